/** @import {Game} from 'shared/types.js' */
import { html, note, svg } from 'shared/dom.js';
import { plural, scoreText, squashScore } from 'shared/format.js';

/**
 * Outlines the scores on one side of level. A ply without a score leaves a gap.
 * @param {(number | null)[]} scores
 * @param {(a: number, b: number) => number} clip
 */
function scoreArea(scores, clip) {
  return scores.map((score, ply) => {
    if (score === null) return '';
    const y = clip(0, -squashScore(score)).toFixed(3);
    const opening = (scores[ply - 1] ?? null) === null ? `M${ply} 0` : '';
    const closing = (scores[ply + 1] ?? null) === null ? `H${ply + 1}V0Z` : '';
    return `${opening}L${ply} ${y}${closing}`;
  }).join('');
}

/**
 * The engine's scores through a stored game. Clicking or dragging goes to a ply.
 * @param {Pick<Game, 'scores' | 'plies' | 'random_plies'>} game
 * @param {(ply: number) => void} seek
 * @returns {{element: HTMLElement, mark: (ply: number | undefined) => void}}
 */
export function scoreGraph(game, seek) {
  if (game.scores.every((score) => score === null)) return { element: note('This game has no engine scores.'), mark() {} };
  const plies = game.scores.length;
  const cursor = svg('path', { class: 'cursor' });
  const plot = svg('svg', { viewBox: `0 -1.05 ${plies} 2.1`, preserveAspectRatio: 'none', role: 'img', 'aria-label': "Sente's score by ply" },
    svg('rect', { class: 'unchosen', y: -1.05, width: game.random_plies, height: 2.1 }),
    svg('path', { class: 'area of-sente', d: scoreArea(game.scores, Math.min) }),
    svg('path', { class: 'area of-gote', d: scoreArea(game.scores, Math.max) }),
    svg('path', { class: 'even', d: `M0 0H${plies}` }), cursor);
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const box = plot.getBoundingClientRect();
    if (event.buttons === 1) seek(Math.max(0, Math.min(plies, Math.round(plies * (event.clientX - box.left) / box.width))));
  };
  plot.addEventListener('pointerdown', follow);
  plot.addEventListener('pointermove', follow);
  const reading = html('output');
  const element = html('div', { class: 'graph' },
    html('div', { class: 'curve' }, plot, html('small', {}, 'Sente ahead'), html('small', {}, 'Gote ahead')),
    html('p', { class: 'note' }, reading, game.random_plies > 0 && ` Shaded: ${plural(game.random_plies, 'ply')} not chosen by the players.`));
  return {
    element,
    mark(ply) {
      cursor.setAttribute('d', ply === undefined ? '' : `M${ply} -1.05v2.1`);
      const score = ply === undefined ? null : game.scores[ply] ?? null;
      reading.value = ply === undefined ? 'You have left the game.' : `Ply ${ply} of ${game.plies}: ${score === null ? 'no score' : 'score ' + scoreText(score)}.`;
    },
  };
}
