/** @import {Library, PositionInfo} from 'serve/api.js' */
/** @import {Session} from 'serve/session.js' */
import { fill, html, note, withCode } from 'shared/dom.js';
import { plural } from 'shared/format.js';
import { positionKey } from 'shared/sfen.js';
import { openingTable } from 'shared/table.js';
import { gameRow } from 'serve/games.js';
import { NO_HINTS } from 'serve/session.js';

/** @param {Library} library */
function basisText({ games, kind, rules, nodes, opening }) {
  const conditions = [`rules ${rules}`, nodes && `${plural(nodes, 'node')} a move`, opening && `openings ${opening}`];
  return `From ${plural(games, 'game')} (${kind}): ${conditions.filter(Boolean).join('; ')}. ` +
    "Scores are Sente's, over their 95% interval. “Not chosen” marks moves drawn at random or given by a list or a book.";
}

/**
 * What the stored games played from the position on the board.
 * @param {Session} session
 * @param {Library} library
 */
export function explorerPanel(session, library) {
  const { record, stage: { board } } = session;
  const panel = html('div');

  /** @param {number} id */
  function openHere(id) {
    const here = positionKey(record.current.frame);
    session.loader.openGame(id, ({ frames }) => Math.max(0, frames.findIndex((frame) => positionKey(frame) === here)));
  }

  /** @param {PositionInfo} positionInfo */
  function content({ moves, table, examples }) {
    if (session.rules !== library.rules) return [note(`The stored games were played under the rules ${library.rules}, and say nothing of these.`)];
    if (record.current.frame.result) return [note('The game is over.')];
    if (!table) return [note(`No stored game reached this position in its first ${plural(library.plies, 'ply')}.`)];
    return [
      openingTable(table, board, ({ move }) => {
        // The table's own frame knows nothing of repetition.
        const legal = moves.find((frame) => frame.move === move);
        if (legal) session.play(legal);
      }),
      examples.length > 0 && html('h2', {}, 'Example games'),
      html('table', { class: 'games' }, html('tbody', {}, ...examples.map((game) => gameRow(game, openHere)))),
    ];
  }

  // The old table stays until the new one comes, so that a walk does not flicker.
  let byKeyboard = false;
  session.watch(() => {
    byKeyboard ||= panel.querySelector(':focus-visible') !== null;
    if (session.playing) fill(panel, note(NO_HINTS));
    panel.classList.toggle('stale', !session.positionInfo);
    panel.inert = !session.positionInfo;
    if (!session.positionInfo || session.playing) return;
    fill(panel, ...content(session.positionInfo));
    panel.parentElement?.scrollTo(0, 0);
    if (byKeyboard) panel.querySelector('button')?.focus({ preventScroll: true });
    byKeyboard = false;
  });
  return [...library.warnings.map((text) => html('p', { class: 'warning' }, ...withCode(text))), panel, note(basisText(library))];
}
