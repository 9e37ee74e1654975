// The page of a reviewed game, which works from the data in it.

/** @import {Step} from 'shared/record.js' */
/** @import {Ending, Frame} from 'shared/types.js' */
import { button, byId, fill, html, note, pageData } from 'shared/dom.js';
import { plural } from 'shared/format.js';
import { scoreGraph } from 'shared/graph.js';
import { moveList } from 'shared/movelist.js';
import { restoreLettering } from 'shared/pieces.js';
import { Stage } from 'shared/stage.js';

/** @typedef {{ply: number, frame: Frame, mark?: string, comment?: string}} NotedFrame */
/** @typedef {{ply: number, best: string, mark: string, missed_win: number}} Verdict */
/** @typedef {Record<'inaccuracies' | 'mistakes' | 'blunders' | 'missed_wins' | 'mean_loss', number>} Player */

/**
 * @typedef {object} ReviewedGame
 * @property {{moves: Verdict[], graph: number[], players: Player[], rules: string, weights: string, nodes: number, opening: string, theory_weights: string}} review
 * @property {string} start
 * @property {NotedFrame[]} steps the start and then the moves, depth first
 * @property {string[]} names of Sente and Gote
 * @property {string} names_note says whose the names of openings are
 * @property {Ending} [ending] one that the moves do not show
 */

/** @type {ReviewedGame} */
const reviewed = pageData();
const { review } = reviewed;
const stage = new Stage();
const faults = review.moves.filter((move) => move.mark || move.missed_win);

/** Loads the record, and returns its main line. */
function loadSteps() {
  const { record } = stage;
  record.edit(() => {
    record.load({ start: reviewed.start, frames: [reviewed.steps[0].frame] }, 0);
    /** @type {Step[]} */
    const path = [record.root];
    for (const { ply, frame, mark, comment } of reviewed.steps) {
      if (ply > 0) path[ply] = record.add(path[ply - 1], [frame]);
      record.amend(path[ply], { mark, comment });
    }
    record.amend(record.line()[review.moves.length], { ending: reviewed.ending });
  });
  return record.line();
}

function playersTable() {
  /** @type {[string, (player: Player) => number | string][]} */
  const rows = [
    ['Inaccuracies ?!', (player) => player.inaccuracies],
    ['Mistakes ?', (player) => player.mistakes],
    ['Blunders ??', (player) => player.blunders],
    ['Forced wins missed', (player) => player.missed_wins],
    ['Points lost a move', (player) => (100 * player.mean_loss).toFixed(1)],
  ];
  return html('table', {}, html('thead', {}, html('tr', {}, html('th'), ...reviewed.names.map((name) => html('th', {}, name)))),
    html('tbody', {}, ...rows.map(([label, value]) => html('tr', {}, html('td', {}, label), ...review.players.map((player) => html('td', {}, String(value(player))))))));
}

function method() {
  return [
    'A mark stands for 5, 10 or 15 points of winning chance lost, of 100.',
    `Rules ${review.rules}, weights ${review.weights}, ${plural(review.nodes, 'node')} a position.`,
    review.theory_weights && `The opening is judged by a theory with the weights ${review.theory_weights}.`,
    review.opening && reviewed.names_note,
  ].filter(Boolean).join(' ');
}

restoreLettering();
const mainLine = loadSteps();
const graph = scoreGraph({ scores: review.graph, plies: review.moves.length, random_plies: 0 }, (ply) => stage.record.go(mainLine[ply]));
const verdict = html('p', { class: 'verdict', 'aria-live': 'polite' });

// A jump stops before the move, where arrows show it beside the better one.
const earlierFault = () => faults.filter(({ ply }) => ply < stage.record.current.ply).at(-1);
const laterFault = () => faults.find(({ ply }) => ply > stage.record.current.ply);
const jumps = [earlierFault, laterFault].map((find, i) => ({
  find, element: button({ name: ['earlier', 'later'][i] }, () => stage.record.go(mainLine[find()?.ply ?? -1]), ['Previous error', 'Next error'][i]),
}));

function showVerdict() {
  const { current } = stage.record;
  const inGame = mainLine[current.ply] === current;
  const fault = inGame ? faults.find(({ ply }) => ply === current.ply) : undefined;
  const step = fault ? mainLine[current.ply + 1] : current;
  graph.mark(inGame ? current.ply : undefined);
  stage.board.point('best', fault?.best);
  stage.board.suggest(fault ? [{ move: step.frame.move ?? '', weight: 0.3 }] : []);
  fill(verdict, Boolean(step.comment && step.frame.name) && html('strong', {}, `${fault ? 'Next: ' : ''}${step.ply}. ${step.frame.name}${step.mark ?? ''} `), step.comment);
  for (const { find, element } of jumps) element.ariaDisabled = String(!find());
}

fill(byId('desk'), stage.element, html('div', { class: 'beside' }, Boolean(review.opening) && html('p', { class: 'opening' }, review.opening),
  html('div', { class: 'jumps' }, ...jumps.map(({ element }) => element)), verdict, graph.element, moveList(stage.record), playersTable(),
  note(method())));
stage.record.watch(showVerdict);
stage.record.go(mainLine[0]);
document.addEventListener('keydown', (event) => stage.press(event));
