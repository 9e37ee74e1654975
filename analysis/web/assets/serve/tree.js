// A record as the server and the browser's storage take it: a list of steps, depth first.

/** @import {MoveRecord, Step} from 'shared/record.js' */
/** @import {Line} from 'shared/types.js' */
/** @import {JudgedTree, Tree, WithRules} from 'serve/api.js' */
import { hasNotes, nearestStep, notesOf } from 'shared/steps.js';

/**
 * @param {Step[]} steps depth first
 * @returns {Tree['steps']}
 */
export function listSteps(steps) {
  return steps.map((step) => ({ ply: step.ply, move: step.frame.move, ...notesOf(step) }));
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
  return !tags && steps.every((step, i) => step.ply === i && !hasNotes(step));
}

/**
 * Adds a tree's moves to a record with the same start, and returns the record's step for each of the tree's.
 * @param {MoveRecord} record
 * @param {JudgedTree} tree
 */
function addMoves(record, { steps, frames }) {
  /** @type {Step[]} */
  const path = [];
  return steps.map(({ ply }, i) => path[ply] = ply === 0 ? record.root : record.add(path[ply - 1], [frames[i]]));
}

/**
 * @param {string | undefined} old
 * @param {string | undefined} added
 */
function joinComments(old, added) {
  return old && added && !old.includes(added) ? `${old} ${added}` : old ?? added;
}

/**
 * Adds a tree's moves and notes to a record with the same start, and returns the record's step for each of the tree's.
 * @param {MoveRecord} record
 * @param {JudgedTree} tree
 */
export function graft(record, tree) {
  const steps = addMoves(record, tree);
  tree.steps.forEach((notes, i) => {
    const old = steps[i];
    if (!hasNotes(notes)) return;
    record.amend(old, {
      mark: notes.mark ?? old.mark, review: notes.review ?? old.review, ending: notes.ending ?? old.ending,
      glyphs: old.glyphs ? [...new Set(old.glyphs.concat(notes.glyphs ?? []))] : notes.glyphs,
      before: joinComments(old.before, notes.before), comment: joinComments(old.comment, notes.comment), after: joinComments(old.after, notes.after),
    });
  });
  return steps;
}

/**
 * Makes a record hold just what a tree does. The steps that both have stay the same
 * objects, so the reader's place and a game's tip hold.
 * @param {MoveRecord} record
 * @param {JudgedTree} tree
 */
export function rewrite(record, tree) {
  const steps = addMoves(record, tree);
  const kept = new Set(steps);
  steps.forEach((step, i) => record.amend(step, { ...notesOf(tree.steps[i]), children: step.children.filter((child) => kept.has(child)) }));
  record.go(nearestStep(record.current));
}
