// A record as the server and the browser's storage take it: a list of steps, depth first.

/** @import {MoveRecord, Step} from 'shared/record.js' */
/** @import {Line} from 'shared/types.js' */
/** @import {JudgedTree, Tree, WithRules} from 'serve/api.js' */

/**
 * @param {Step[]} steps depth first
 * @returns {Tree['steps']}
 */
export function listSteps(steps) {
  return steps.map(({ ply, frame, mark, comment, ending }) => ({ ply, move: frame.move, mark, comment, ending }));
}

/**
 * @param {Line & WithRules} line
 * @returns {JudgedTree}
 */
export function lineAsTree({ start, rules, warning, frames }) {
  return { start, rules, warning, frames, steps: frames.map(({ move }, ply) => ({ ply, move })) };
}

/**
 * Whether a tree is only a line of moves, with nothing said of them.
 * @param {Tree} tree
 */
export function isBareLine({ steps, tags }) {
  return !tags && steps.every(({ ply, comment, mark }, i) => ply === i && !comment && !mark);
}

/**
 * Adds a tree to a record with the same start, and returns the record's step for each of the tree's.
 * @param {MoveRecord} record
 * @param {JudgedTree} tree
 */
export function graft(record, { steps, frames }) {
  /** @type {Step[]} */
  const path = [];
  return steps.map(({ ply, mark, comment, ending }, i) => {
    const step = path[ply] = ply === 0 ? record.root : record.add(path[ply - 1], [frames[i]]);
    if (mark) record.amend(step, { mark });
    if (ending) record.amend(step, { ending });
    if (comment && !step.comment?.includes(comment)) record.amend(step, { comment: `${step.comment ?? ''} ${comment}`.trim() });
    return step;
  });
}
