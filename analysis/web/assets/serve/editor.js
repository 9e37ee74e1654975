/** @import {Piece} from 'shared/sfen.js' */
/** @import {Session} from 'serve/session.js' */
import { Board } from 'shared/board.js';
import { button, fill, html, menu, note, svg } from 'shared/dom.js';
import { capital } from 'shared/format.js';
import { SIDES, onSpot, tile } from 'shared/layout.js';
import { spotOf } from 'shared/mover.js';
import { recall, remember } from 'shared/memory.js';
import { drawPiece, pieceName } from 'shared/pieces.js';
import { sideToMove, writeSpots } from 'shared/sfen.js';
import { Channel } from 'serve/api.js';

const PALETTE_KINDS = ['P', 'L', 'N', 'S', 'G', 'B', 'R', '+P', '+L', '+N', '+S', '+B', '+R'];
const KING_ALONE = '9/9/9/9/4K4/9/9/9/9 b - 1';

/** @typedef {Board['spots']} Spots */

/**
 * Takes one piece from a square or a hand.
 * @param {Spots} spots
 * @param {string} spot
 */
function liftPiece(spots, spot) {
  const piece = spots.get(spot);
  if (piece?.held && piece.held > 1) spots.set(spot, { ...piece, held: piece.held - 1 });
  else spots.delete(spot);
  return piece && { kind: piece.kind, side: piece.side };
}

/**
 * Puts a piece on a square, or demoted into the hand that a spot is part of.
 * @param {Spots} spots
 * @param {string} spot
 * @param {Piece} piece
 */
function putPiece(spots, spot, piece) {
  const side = SIDES.find((owner) => spot.startsWith(owner));
  if (side && piece.side) {
    const kind = piece.kind.slice(-1);
    spots.set(`${side}:${kind}`, { kind, side, held: (spots.get(`${side}:${kind}`)?.held ?? 0) + 1 });
  } else if (!side) {
    for (const [other, { kind }] of spots) if (kind === 'K' && piece.kind === 'K') spots.delete(other);
    spots.set(spot, piece);
  }
}

/**
 * A board of its own on which to set up any position.
 * @param {Session} session
 * @param {() => void} done called when the position has gone to the main board
 */
export function positionEditor(session, done) {
  const board = new Board();
  const channel = new Channel();
  const turn = menu({ name: 'turn', 'aria-label': 'Side to move' }, SIDES.map((side) => [side, `${capital(side)} to move`]));
  const problem = html('p', { class: 'note problem', 'aria-live': 'polite' });
  const use = button({ name: 'use', class: 'main' }, finish, 'Use this position');
  const back = button({ name: 'edit-undo' }, () => drafts.length > 1 && drafts.pop() && draw(), 'Undo');
  /** @type {string[]} every state since the editor took the board's position; the last is shown */
  let drafts = recall('sessionStorage', 'draft') ?? [];
  /** @type {Piece | 'move' | 'remove'} */
  let tool = 'move';
  let lifted = '';

  function draw() {
    const sfen = drafts[drafts.length - 1];
    board.show({ sfen }, false);
    pick('');
    turn.value = sideToMove(sfen);
    back.ariaDisabled = String(drafts.length < 2);
    remember('sessionStorage', 'draft', drafts);
    channel.ask('validate', { position: sfen, rules: session.rules }, ({ reason }) => {
      problem.textContent = reason ? `${capital(reason)}.` : 'The position is valid.';
      problem.classList.toggle('invalid', reason !== '');
      use.disabled = reason !== '';
    });
  }

  /** @param {string} sfen */
  function change(sfen) {
    if (sfen !== drafts.at(-1)) drafts.push(sfen);
    draw();
  }

  /** @param {string} spot */
  function pick(spot) {
    lifted = spot;
    fill(board.hints, spot && onSpot(spot, board.flipped, tile('selected')));
  }

  /** @param {string} spot */
  function touch(spot) {
    const spots = new Map(board.spots);
    const there = spots.get(spot);
    if (tool === 'move') {
      if (!lifted || lifted === spot) return pick(there && !lifted ? spot : '');
      const piece = liftPiece(spots, lifted);
      if (!piece || !piece.side && spot.includes(':')) return pick('');
      putPiece(spots, spot, piece);
    } else if (tool === 'remove' || !there?.held && there?.kind === tool.kind && there.side === tool.side) {
      liftPiece(spots, spot);
    } else {
      putPiece(spots, spot, tool);
    }
    change(writeSpots(spots, board.side));
  }

  async function finish() {
    if (!await session.loader.openNew({ position: board.frame.sfen }, () => session.facts.slot?.markUnsaved())) return;
    drafts = [];
    remember('sessionStorage', 'draft', drafts);
    done();
  }

  /** @type {(chosen: typeof tool, name: string, label: string, face: Node | string) => HTMLElement} */
  const toolButton = (chosen, name, label, face) => {
    const made = button({ 'data-tool': name, title: label, 'aria-label': label, 'aria-pressed': String(chosen === tool) }, () => {
      tool = chosen;
      pick('');
      for (const each of tools) each.ariaPressed = String(each === made);
    }, face);
    return made;
  };
  /** @type {Piece[]} */
  const pieces = [...SIDES.flatMap((side) => PALETTE_KINDS.map((kind) => ({ kind, side }))), { kind: 'K' }];
  const tools = [
    toolButton('move', 'move', 'Move a piece', 'Move'), toolButton('remove', 'remove', 'Remove a piece', 'Remove'),
    ...pieces.map((piece) => toolButton(piece, `${piece.side ?? ''}:${piece.kind}`, capital(pieceName(piece)),
      svg('svg', { viewBox: '-50 -50 100 100' }, drawPiece(piece, false)))),
  ];

  board.drawing.addEventListener('pointerdown', (event) => event.button === 0 && spotOf(event.target) && touch(spotOf(event.target)));
  board.drawing.addEventListener('pointerup', (event) => {
    const spot = spotOf(document.elementFromPoint(event.clientX, event.clientY));
    if (lifted && spot && spot !== lifted) touch(spot);
  });
  turn.addEventListener('change', () => change(writeSpots(board.spots, turn.value === 'gote' ? 'gote' : 'sente')));
  return {
    stage: html('div', { class: 'stage editor' }, board.element, html('p', { class: 'status' }, 'Editing a position')),
    content: [
      html('div', { class: 'row' }, use, turn), problem,
      html('div', { class: 'palette' }, ...tools),
      html('div', { class: 'row' }, back, button({ name: 'edit-clear' }, () => change(KING_ALONE), 'Clear'),
        button({ name: 'edit-copy' }, () => change(session.record.current.frame.sfen), "The board's position")),
      note('Choose a piece, and then a square or a hand. Move and Remove act on the pieces that are there.'),
    ],
    onShow() {
      if (drafts.length < 2) drafts = [session.record.current.frame.sfen];
      board.turn(session.stage.board.flipped);
      draw();
    },
  };
}
