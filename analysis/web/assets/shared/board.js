/** @import {Frame} from 'shared/types.js' */
import { fill, html, svg } from 'shared/dom.js';
import { statusText } from 'shared/format.js';
import { SPOTS, VIEW_BOX, centre, drawArrow, drawBackground, onSpot, tile } from 'shared/layout.js';
import { drawPiece, pieceName } from 'shared/pieces.js';
import { moveEnds, readSpots, sideToMove } from 'shared/sfen.js';

const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Draws a position. Mover adds the moving of pieces. */
export class Board {
  flipped = false;
  /** @type {Frame} */
  frame = { sfen: '9/9/9/9/9/9/9/9/9 b -' };
  spots = readSpots(this.frame.sfen);

  #background = svg('g');
  #marks = svg('g');
  #pieces = svg('g');
  #arrows = svg('g');
  /** The layer for Mover's marks. */
  hints = svg('g');
  /** The layer for a piece that is being dragged. */
  lifted = svg('g');
  /** These are never redrawn, since removing an element ends a touch on it. */
  #targets = svg('g');
  /** @type {Map<string, string>} */
  #arrowMoves = new Map();
  /** @type {{move: string, weight: number}[]} */
  #alternatives = [];

  drawing = svg('svg', { viewBox: VIEW_BOX, role: 'img' },
    this.#background, this.#marks, this.#pieces, this.hints, this.#arrows, this.lifted, this.#targets);
  element = html('div', { class: 'board' }, this.drawing);

  constructor() {
    this.turn(false);
  }

  get side() {
    return sideToMove(this.frame.sfen);
  }

  /** @param {boolean} flipped whether Gote is at the bottom */
  turn(flipped) {
    this.flipped = flipped;
    fill(this.#background, ...drawBackground(flipped));
    fill(this.#targets, ...SPOTS.map((spot) => {
      const target = onSpot(spot, flipped, tile('target'));
      target.dataset.spot = spot;
      return target;
    }));
    this.#draw();
  }

  /**
   * Shows a position, without arrows.
   * @param {Frame} frame
   * @param {boolean} slide whether the piece that has moved slides into place
   */
  show(frame, slide) {
    const last = frame.move && moveEnds(frame.move, this.side);
    this.frame = frame;
    this.spots = readSpots(frame.sfen);
    this.#arrowMoves.clear();
    this.#alternatives = [];
    this.#draw();
    if (last && slide && !lessMotion.matches) {
      const path = [last.from, last.to].map((spot) => ({ transform: `translate(${centre(spot, this.flipped).join('px,')}px)` }));
      this.pieceOn(last.to)?.animate(path, { duration: 130, easing: 'ease-out' });
    }
  }

  /**
   * Sets the arrow of one style to a move of the side to move, or removes it.
   * @param {'best' | 'pointed'} style
   * @param {string | false | undefined} move
   */
  point(style, move) {
    if (move) this.#arrowMoves.set(style, move);
    else this.#arrowMoves.delete(style);
    this.#drawArrows();
  }

  /** @param {{move: string, weight: number}[]} alternatives to the best move, each drawn as strongly as its weight, from 0 to 1 */
  suggest(alternatives) {
    this.#alternatives = alternatives;
    this.#drawArrows();
  }

  /** @param {string} spot */
  pieceOn(spot) {
    return this.#pieces.querySelector(`[data-on="${spot}"]`);
  }

  #draw() {
    this.element.dataset.sfen = this.frame.sfen;
    this.element.dataset.turn = this.frame.result ? '' : this.side;
    const places = [...this.spots].map(([spot, piece]) => `${pieceName(piece)} ${piece.held ? `in hand: ${piece.held}` : spot}`);
    this.drawing.setAttribute('aria-label', [statusText(this.frame), ...places].join(', '));
    fill(this.#pieces, ...[...this.spots].map(([spot, piece]) => {
      const several = (piece.held ?? 1) > 1;
      const drawn = onSpot(spot, this.flipped, drawPiece(piece, this.flipped), several && svg('g', { class: 'held' },
        svg('circle', { cx: 30, cy: 28, r: 20 }), svg('text', { x: 30, y: 37 }, String(piece.held))));
      drawn.dataset.on = spot;
      return drawn;
    }));
    this.#drawMarks();
    this.#drawArrows();
  }

  #drawMarks() {
    const { move, check } = this.frame;
    const last = move ? Object.values(moveEnds(move, this.side === 'sente' ? 'gote' : 'sente')) : [];
    const king = [...this.spots.keys()].find((spot) => !this.spots.get(spot)?.side);
    fill(this.#marks,
      ...last.map((spot) => onSpot(spot, this.flipped, tile('last'))),
      // A burst, so that check does not rest on colour.
      check && king && onSpot(king, this.flipped, svg('path', { class: 'check', d: checkBurst() })));
  }

  #drawArrows() {
    /** @type {(move: string, style: string, weight?: number) => SVGElement} */
    const arrow = (move, style, weight) => {
      const { from, to } = moveEnds(move, this.side);
      return drawArrow(from, to, this.flipped, style, weight);
    };
    fill(this.#arrows, ...this.#alternatives.map(({ move, weight }) => arrow(move, 'other', weight)),
      ...[...this.#arrowMoves].map(([style, move]) => arrow(move, style)));
  }
}

export function checkBurst() {
  const points = Array.from({ length: 32 }, (_, i) => {
    const reach = i % 2 ? 48 : 62;
    return [Math.cos, Math.sin].map((part) => (reach * part(i * Math.PI / 16)).toFixed(1));
  });
  return `M${points.join(' ')}Z`;
}
