/** @import {Frame, GameFacts} from 'shared/types.js' */
import { sideToMove } from 'shared/sfen.js';

// docs/engine.md describes the scale.
const MATE = 32000;
const CYCLE_WIN = 31000;
const DECIDED = 30000;
const SCORE_SCALE = 2000;

/** @param {string} name such as "perpetual_check" */
export function words(name) {
  return name === 'max_plies' ? 'no result' : name.replaceAll('_', ' ');
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} n */
export function count(n) {
  return n.toLocaleString('en-US');
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function plural(n, noun) {
  return `${count(n)} ${n === 1 ? noun : noun.replace(/y$/, 'ie') + 's'}`;
}

/**
 * A share in per cent, to one decimal. Halves round up, as in the reports' text.
 * @param {number} share
 */
export function percent(share) {
  return (Math.round(1000 * share + 1e-9) / 10).toFixed(1);
}

/**
 * A score with its sign. +M5 is a forced win for Sente in five plies, and +Cycle a
 * cycle of checks that Sente is judged to win. A game that is won has its result.
 * @param {number | null | undefined} score
 */
export function scoreText(score) {
  if (score === null || score === undefined) return '–';
  const size = Math.abs(score);
  if (size === MATE) return score > 0 ? '1-0' : '0-1';
  return (score > 0 ? '+' : score < 0 ? '−' : '') + (size > CYCLE_WIN ? `M${MATE - size}` : size >= DECIDED ? 'Cycle' : size);
}

/**
 * A score in words.
 * @param {number | null | undefined} score
 */
export function scoreMeaning(score) {
  if (score === null || score === undefined) return 'No score';
  const size = Math.abs(score);
  const winner = score > 0 ? 'Sente' : 'Gote';
  if (size === MATE) return `${winner} has won`;
  if (size > CYCLE_WIN) return `${winner} wins by force in ${plural(MATE - size, 'ply')}`;
  if (size >= DECIDED) return `${winner} wins a cycle of checks: judged, not proved`;
  return `Sente's winning chance is ${Math.round(100 * winningChance(score))}%`;
}

/** @param {number} score */
export function winningChance(score) {
  return 1 / (1 + Math.exp(-score / SCORE_SCALE));
}

/**
 * The winning chance as a number from -1 to 1, for drawing.
 * @param {number} score
 */
export function squashScore(score) {
  return 2 * winningChance(score) - 1;
}

/**
 * @param {string} result
 * @param {string} termination
 */
export function endingText(result, termination) {
  if (termination === 'max_plies') return 'Unfinished';
  if (termination === 'agreed') return 'Draw by agreement';
  return `${result === 'draw' ? 'Draw' : capital(result) + ' wins'} by ${words(termination)}`;
}

/** @param {GameFacts} game */
export function gameText(game) {
  return `Game ${game.index}: ${endingText(game.result, game.termination)}, ${plural(game.plies, 'ply')}`;
}

/** @param {Frame} frame */
export function statusText(frame) {
  if (frame.result && frame.termination) return endingText(frame.result, frame.termination);
  const ban = frame.check && frame.barred ? `; ko bars ${frame.barred.slice(2)}` : '';
  return `${capital(sideToMove(frame.sfen))} to move${frame.check ? ', in check' : ''}${ban}`;
}
