/** @import {StoredGame} from './api.js' */
/** @import {Session} from './session.js' */
import { button, fill, html } from '../shared/dom.js';
import { gameText } from '../shared/format.js';
import { scoreGraph } from '../shared/graph.js';
import { moveList } from '../shared/movelist.js';

/**
 * The moves on the board and, for a stored game, its result and scores.
 * @param {Session} session
 */
export function notationPanel(session) {
  const { record } = session;
  const caption = html('h2', { class: 'caption' });
  const plot = html('div');
  const undo = button({ name: 'undo', title: 'Remove this move and those after it' }, takeBack, 'Take back');
  /** @type {StoredGame | undefined} */
  let game;
  /** @type {ReturnType<typeof scoreGraph> | undefined} */
  let graph;

  function takeBack() {
    const { current } = record;
    // Against the engine its reply goes too, or it would play that again at once.
    const replied = session.opponent && session.opponent !== session.stage.board.side;
    record.remove(replied && current.parent?.parent ? current.parent : current);
  }

  record.watch(() => {
    if (game !== session.game) {
      game = session.game;
      graph = game && scoreGraph(game, (ply) => record.playFromStart(game?.frames.slice(1, ply + 1) ?? []));
      fill(plot, graph?.element);
    }
    caption.textContent = game ? gameText(game) : 'Moves';
    const { ply, parent } = record.current;
    const inGame = record.line().slice(0, ply + 1).every((step, i) => step.frame.move === game?.frames[i]?.move);
    graph?.mark(inGame ? ply : undefined);
    undo.ariaDisabled = String(!parent);
  });
  return html('section', { class: 'card notation' }, html('div', { class: 'row' }, caption, undo), plot, moveList(record));
}
