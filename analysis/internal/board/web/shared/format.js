/** @import {Frame, GameFacts} from './types.js' */
import { sideToMove } from './sfen.js';

const MATE = 32000;

/** @param {string} name such as "perpetual_check" */
export function words(name) {
  return name === 'max_plies' ? 'the ply limit' : name.replaceAll('_', ' ');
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
 * A score with its sign. +M5 is a forced win for Sente in five plies.
 * @param {number | null | undefined} score
 */
export function scoreText(score) {
  if (score === null || score === undefined) return '–';
  const size = Math.abs(score);
  return (score > 0 ? '+' : score < 0 ? '−' : '') + (size > MATE - 1000 ? `M${MATE - size}` : size);
}

/**
 * Squeezes a score into -1 to 1, for drawing.
 * @param {number} score
 */
export function squashScore(score) {
  return Math.tanh(score / 1000);
}

/**
 * @param {string} result
 * @param {string} termination
 */
export function endingText(result, termination) {
  if (termination === 'max_plies') return 'Unfinished at the ply limit';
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
