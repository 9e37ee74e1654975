/** @import {Board} from 'shared/board.js' */
/** @import {Piece} from 'shared/sfen.js' */
import { button, html, showDialog, svg } from 'shared/dom.js';
import { drawPiece } from 'shared/pieces.js';

/**
 * Asks, over a square, whether a piece promotes. Escape or a click elsewhere
 * closes the dialog without an answer.
 * @param {Board} board
 * @param {Piece} piece
 * @param {string} square
 * @param {(promote: boolean) => void} answer
 */
export function askPromotion(board, piece, square, answer) {
  const choices = [true, false].map((promote) => button({ name: promote ? 'promote' : 'stay' }, () => answer(promote),
    svg('svg', { viewBox: '-50 -50 100 100', 'aria-hidden': 'true' },
      drawPiece({ ...piece, kind: (promote ? '+' : '') + piece.kind }, board.flipped)),
    promote ? 'Promote' : 'Do not'));
  const dialog = html('dialog', { class: 'promotion', 'aria-label': 'Promote the piece?' }, ...choices);
  showDialog(board.element, dialog);

  const box = (board.drawing.querySelector(`[data-spot="${square}"]`) ?? board.element).getBoundingClientRect();
  /** @type {(middle: number, size: number, room: number) => string} */
  const fit = (middle, size, room) => `${Math.max(4, Math.min(middle - size / 2, room - size - 4))}px`;
  dialog.style.left = fit(box.left + box.width / 2, dialog.offsetWidth, innerWidth);
  dialog.style.top = fit(box.top + box.height / 2, dialog.offsetHeight, innerHeight);
  return dialog;
}
