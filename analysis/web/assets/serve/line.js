/** @import {Frame} from 'shared/types.js' */
/** @import {Session} from 'serve/session.js' */
import { html, onSingleClick, whilePointed } from 'shared/dom.js';

/**
 * A line from the position on the board. A click plays it up to that move.
 * @param {Session} session
 * @param {Frame[]} frames
 * @param {...HTMLElement} before
 */
export function lineButtons({ record, stage }, frames, ...before) {
  const row = html('div', { class: 'line' }, ...before, ...frames.map((frame, ply) => onSingleClick(
    html('button', { type: 'button', title: frame.move, tabindex: ply > 0 && -1 }, frame.name),
    () => record.play(...frames.slice(0, ply + 1)))));
  whilePointed(row, (pointed) => stage.board.point('pointed', pointed && frames[0]?.move));
  return row;
}
