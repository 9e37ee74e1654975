/** @import {Board} from 'shared/board.js' */
/** @import {Frame} from 'shared/types.js' */
import { fill, svg } from 'shared/dom.js';
import { onSpot, tile } from 'shared/layout.js';
import { drawPiece } from 'shared/pieces.js';
import { askPromotion } from 'shared/promotion.js';
import { moveEnds } from 'shared/sfen.js';

/** @param {EventTarget | null} target */
export function spotOf(target) {
  return (target instanceof Element && target.closest('[data-spot]')?.getAttribute('data-spot')) || '';
}

export const OPPONENTS_PIECE = 'that piece belongs to the side that is not to move';

/** Lets the reader choose among given moves, by two clicks or by dragging. */
export class Mover {
  /**
   * Called with the move chosen.
   * @type {(frame: Frame) => void}
   */
  onMove = () => {};
  /**
   * Called when a piece that cannot move is touched, with '' for to, or one is sent where it may not go.
   * From is a square or a piece in hand such as 'P*', and undefined for a piece of the opponent's.
   * @type {(from: string | undefined, to: string) => void}
   */
  onRefusal = () => {};
  /** Called when a piece that can move is picked up, which begins a new attempt. */
  onPick = () => {};
  /** True during onMove if the piece was dragged, and so is already in place. */
  dropped = false;

  #board;
  /** @type {{from: string, to: string, frame: Frame}[]} */
  #choices = [];
  #selected = '';
  /** Whether the last click was on a piece that cannot move, so that the next may be where it was meant to go. */
  #stuck = false;
  /** @type {{again: boolean} | undefined} */
  #press;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { drawing } = board;
    drawing.addEventListener('pointerdown', (event) => this.#down(event));
    drawing.addEventListener('pointermove', (event) => this.#drag(event));
    drawing.addEventListener('pointerup', (event) => this.#up(event));
    drawing.addEventListener('pointercancel', () => this.#select(''));
    // A finger on a piece that can move drags it. Anywhere else it scrolls the page.
    drawing.addEventListener('touchstart', (event) => {
      if (event.cancelable && this.#canMove(spotOf(event.target))) event.preventDefault();
    }, { passive: false });
  }

  /** @param {Frame[]} frames the moves that may be chosen in the position shown */
  offer(frames) {
    this.#choices = frames.map((frame) => ({ ...moveEnds(frame.move ?? '', this.#board.side), frame }));
    this.#board.element.dataset.moves = String(frames.length);
    this.#dialog?.close();
    this.deselect();
  }

  deselect() {
    this.#select('');
  }

  /** @param {string} spot */
  #canMove(spot) {
    return this.#choices.some(({ from }) => from === spot);
  }

  /** @param {string} spot or '' for none */
  #select(spot) {
    const { hints, lifted, flipped, spots } = this.#board;
    this.#board.pieceOn(this.#selected)?.classList.remove('away');
    this.#selected = spot;
    this.#press = undefined;
    this.#stuck = false;
    const targets = new Set(this.#choices.filter(({ from }) => from === spot).map(({ to }) => to));
    fill(lifted);
    fill(hints, spot && onSpot(spot, flipped, tile('selected')), ...[...targets].map((to) => onSpot(to, flipped,
      svg('circle', spots.has(to) ? { class: 'hint taking', r: 45 } : { class: 'hint', r: 14 }))));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const spot = spotOf(event.target);
    if (event.button !== 0) return this.deselect();
    if (this.#moveTo(spot)) return;
    const selected = this.#selected;
    if (this.#canMove(spot)) {
      this.#select(spot);
      this.#press = { again: spot === selected };
      this.#board.drawing.setPointerCapture(event.pointerId);
      return this.onPick();
    }
    const target = this.#stuck && this.#board.spots.get(spot)?.side !== this.#board.side;
    this.deselect();
    if (selected) this.#refuse(selected, spot);
    else if (!target) this.#stuck = this.#refuse(spot, '');
  }

  /**
   * Reports an attempt to move, and says whether it was one.
   * @param {string} from a spot
   * @param {string} to a spot, or ''
   */
  #refuse(from, to) {
    const piece = this.#board.spots.get(from);
    if (!piece || to.includes(':')) return false;
    const opponents = piece.side && piece.side !== this.#board.side;
    this.onRefusal(opponents ? undefined : piece.held ? `${piece.kind}*` : from, to);
    return true;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const { drawing, lifted, spots, flipped } = this.#board;
    drawing.classList.toggle('movable', Boolean(this.#press) || this.#canMove(spotOf(event.target)));
    const piece = this.#press && spots.get(this.#selected);
    if (!piece) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
    this.#board.pieceOn(this.#selected)?.classList.add('away');
    fill(lifted, svg('g', { transform: `translate(${at.x} ${at.y}) scale(1.12)` }, drawPiece(piece, flipped)));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#press) return;
    const spot = spotOf(document.elementFromPoint(event.clientX, event.clientY));
    if (spot === this.#selected) return this.#select(this.#press.again ? '' : spot);
    this.dropped = true;
    if (!this.#moveTo(spot)) {
      this.#refuse(this.#selected, spot);
      this.deselect();
    }
    this.dropped = false;
  }

  /**
   * Moves the selected piece, if it may go to the spot.
   * @param {string} spot
   */
  #moveTo(spot) {
    const ways = this.#choices.filter(({ from, to }) => from === this.#selected && to === spot).map(({ frame }) => frame);
    const piece = this.#board.spots.get(this.#selected);
    if (!piece || ways.length === 0) return false;
    this.deselect();
    if (ways.length === 1) {
      this.onMove(ways[0]);
    } else {
      this.#dialog = askPromotion(this.#board, piece, spot, (promote) => {
        this.onMove(ways[0].move?.endsWith('+') === promote ? ways[0] : ways[1]);
      });
    }
    return true;
  }
}
