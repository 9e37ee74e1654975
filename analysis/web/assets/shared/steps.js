// Walks through a record's tree.

/** @import {Step} from 'shared/record.js' */
/** @import {Ending, Notes} from 'shared/types.js' */

/**
 * The steps from the root to a step.
 * @param {Step} last
 */
export function pathTo(last) {
  const steps = [last];
  for (let step = last.parent; step; step = step.parent) steps.push(step);
  return steps.reverse();
}

/**
 * A step and all that follow it, depth first and the main line first.
 * @param {Step} first
 */
export function stepsFrom(first) {
  const steps = [];
  const waiting = [first];
  for (let step = waiting.pop(); step; step = waiting.pop()) {
    steps.push(step);
    waiting.push(...[...step.children].reverse());
  }
  return steps;
}

/**
 * The step that continues a line.
 * @param {Step} step
 */
export function nextStep(step) {
  return step.children.find((child) => !child.frame.illegal);
}

/**
 * The last step on the way to one that has been neither removed nor made illegal.
 * @param {Step} wanted
 */
export function nearestStep(wanted) {
  const path = pathTo(wanted);
  return path.find((step, i) => !step.children.includes(path[i + 1]) || path[i + 1].frame.illegal) ?? wanted;
}

/**
 * The step that moves lead to, if the tree has them all.
 * @param {Step} from
 * @param {(string | undefined)[]} moves
 */
export function stepAfter(from, moves) {
  /** @type {Step | undefined} */
  let step = from;
  for (const move of moves) step = step?.children.find(({ frame }) => frame.move === move && !frame.illegal);
  return step;
}

/**
 * How the game ends at a step, by the rules or otherwise.
 * @param {Step} step
 * @returns {Ending | undefined}
 */
export function endingAt({ frame: { result, termination }, ending }) {
  return result && termination ? { result, termination } : ending;
}

/**
 * All of a step's notes, and nothing else of it.
 * @param {Notes} step
 * @returns {Notes}
 */
export function notesOf({ mark, glyphs, before, comment, after, review, ending }) {
  return { mark, glyphs, before, comment, after, review, ending };
}

/** @param {Notes} step */
export function hasNotes(step) {
  return Object.values(notesOf(step)).some(Boolean);
}
