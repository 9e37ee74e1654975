/** @import {Frame, Line} from 'shared/types.js' */
/** @import {Stage} from 'shared/stage.js' */
import { html, note, onSingleClick, whilePointed } from 'shared/dom.js';
import { scoreMeaning, scoreText } from 'shared/format.js';
import { BEYOND_THE_PAGE, startDesk } from 'report/explorer.js';

/** @typedef {{frame: Frame, value: number, low: number, high: number, support: number, opening?: string, next?: number}} WalkMove */
/** @typedef {{root: Line, positions: WalkMove[][]}} Walk Part of a theory; walk.go documents each field. */

/**
 * @param {Stage} stage
 * @param {WalkMove} move
 */
function moveRow({ board, mover }, { frame, value, low, high, support, opening }) {
  const row = html('tr', { 'data-move': frame.move },
    html('th', { scope: 'row' }, html('button', { type: 'button' }, frame.name), opening && html('small', {}, opening.split(/[,:] /).at(-1))),
    html('td', { title: scoreMeaning(value) }, scoreText(value)),
    html('td', {}, low < high && `${scoreText(low)} to ${scoreText(high)}`),
    html('td', {}, String(support)));
  whilePointed(row, (on) => board.point('pointed', on && frame.move));
  return onSingleClick(row, () => mover.onMove(frame));
}

/**
 * Shows a board beside the theory's moves from its position. A link with data-line takes it to that POSITION.
 * @param {HTMLElement} desk
 * @param {Walk} walk
 */
export function startWalk(desk, { root, positions }) {
  const given = root.frames.length - 1;

  /**
   * Follows USI moves from the theory's start, as far as the page has them.
   * @param {(string | undefined)[]} moves
   */
  function follow(moves) {
    /** @type {WalkMove[]} */
    const path = [];
    /** @type {WalkMove[] | undefined} */
    let choices = positions[0];
    for (const move of moves) {
      /** @type {WalkMove | undefined} */
      const chosen = choices?.find(({ frame }) => frame.move === move);
      if (chosen) path.push(chosen);
      choices = chosen?.next ? positions[chosen.next] : undefined;
    }
    return { path, choices };
  }

  const stage = startDesk(desk, root, (shown) => {
    const { record, mover } = shown;
    if (record.current.ply < given) return note('The theory starts further on.');
    const { path, choices } = follow(record.line().slice(given + 1, record.current.ply + 1).map((step) => step.frame.move));
    const name = path.filter((move) => move.opening).at(-1)?.opening;
    const caption = name !== undefined && html('p', { class: 'caption' }, name);
    if (!choices) {
      return html('div', {}, caption, note(path.at(-1)?.support ? `This page holds only part of the theory. ${BEYOND_THE_PAGE}` : 'The theory ends here.'));
    }
    mover.offer(choices.map(({ frame }) => frame));
    return html('div', {}, caption, html('div', { class: 'scroll' }, html('table', {},
      html('thead', {}, html('tr', {}, ...['Move', "Sente's value", '90% range', 'Support'].map((head) => html('th', { scope: 'col' }, head)))),
      html('tbody', {}, ...choices.map((move) => moveRow(shown, move))))));
  });

  for (const link of document.querySelectorAll('a[data-line]')) {
    link.addEventListener('click', () => {
      const moves = (link.getAttribute('data-line')?.split(' moves ')[1] ?? '').split(' ').slice(given);
      const ply = given + moves.length;
      // The best play follows, for the Forward button.
      for (let next = follow(moves).choices; next && moves.length < ply + 40; next = follow(moves).choices) moves.push(next[0].frame.move ?? '');
      stage.record.load({ ...root, frames: [...root.frames, ...follow(moves).path.map(({ frame }) => frame)] }, ply);
    });
  }
  return stage;
}
