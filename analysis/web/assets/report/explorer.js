/** @import {Line, Table} from 'shared/types.js' */
import { fill, html, note } from 'shared/dom.js';
import { plural } from 'shared/format.js';
import { moveList } from 'shared/movelist.js';
import { positionKey } from 'shared/sfen.js';
import { Stage } from 'shared/stage.js';
import { openingTable } from 'shared/table.js';

/**
 * @typedef {object} Excerpt The most played part of the opening tree.
 * @property {Line} root
 * @property {number} plies how far into each game the whole tree reaches
 * @property {Record<string, Table>} tables by the first three fields of the SFEN
 */

export const BEYOND_THE_PAGE = 'To go further, paste the line below into the board of “oneking serve”.';

/**
 * Shows a board beside the moves played from its position.
 * @param {HTMLElement} desk
 * @param {Excerpt} tree
 */
export function startExplorer(desk, tree) {
  return startDesk(desk, tree.root, ({ record, board, mover }) => {
    const { frame, ply } = record.current;
    const table = tree.tables[positionKey(frame)];
    if (!table) {
      return note(ply >= tree.plies ? `The tree ends here: it holds the first ${plural(tree.plies, 'ply')} of each game.`
        : `This page holds only the most played positions. ${BEYOND_THE_PAGE}`);
    }
    mover.offer(table.rows.map((row) => row.frame).filter(({ move }) => move !== frame.barred));
    return openingTable(table, board, mover.onMove);
  });
}

/**
 * Shows a board at the end of a line, beside a panel of the moves from its position.
 * @param {HTMLElement} desk
 * @param {Line} root
 * @param {(stage: Stage) => HTMLElement} movesPanel offers the moves on the board too
 */
export function startDesk(desk, root, movesPanel) {
  const stage = new Stage();
  const { record, mover } = stage;
  const panel = html('div');
  const position = html('code', { class: 'position' });
  mover.onMove = (frame) => {
    // The row that has the focus is about to go.
    desk.focus({ preventScroll: true });
    record.play(frame);
  };

  function content() {
    const { frame, ply } = record.current;
    if (frame.result) return note('The game is over.');
    // Only Go can judge a repetition, so a walk stops where it first repeats a position.
    const first = record.line().findIndex((step) => positionKey(step.frame) === positionKey(frame));
    if (first < ply) return note(`This repeats the position after ply ${first}. Go back there to try another move.`);
    return movesPanel(stage);
  }

  fill(desk, stage.element, html('div', { class: 'beside' }, moveList(record), panel, position));
  record.watch(() => {
    fill(panel, content());
    position.textContent = record.text();
  });
  record.load(root, Infinity);
  return stage;
}
