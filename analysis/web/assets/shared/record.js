/** @import {Frame, Line, Notes} from 'shared/types.js' */
import { nextStep, pathTo } from 'shared/steps.js';

/** @typedef {Notes & {frame: Frame, ply: number, parent?: Step, children: Step[]}} Step A position in a record. Its first child is the main line. */

/**
 * @typedef {object} Reversal What takes an edit back.
 * @property {[target: object, fields: object][]} changes the old values, oldest first
 * @property {Step} place where the reader stood
 */

const UNDO_STEPS = 200;

/**
 * The moves on a board, with their variations, and the place reached in them.
 *
 * Nothing that was entered is lost. Playing a move only ever adds to the tree, and
 * every change goes through edit, which keeps what was there for undo.
 */
export class MoveRecord {
  /** The first position, as POSITION text. */
  start = 'startpos';
  /** @type {Step} */
  root = newStep({ sfen: '' });
  current = this.root;
  /**
   * What else a page knows of the record. Undo restores it with the moves.
   * @type {object}
   */
  facts = {};
  /** Grows with every change but a change of place. */
  edition = 0;

  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {Reversal[]} */
  #past = [];
  /** @type {Reversal[]} */
  #future = [];
  /** @type {Reversal | undefined} of the edit under way */
  #editing;

  /** @param {() => void} watcher called after every change */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Makes several changes as one step of undo, and tells the watchers once.
   * @param {() => void} change
   * @param {boolean} joined whether undo takes it back together with the edit before
   */
  edit(change, joined = false) {
    if (this.#editing) return change();
    const wasEmpty = !this.root.frame.sfen;
    /** @type {Reversal} */
    const reversal = { changes: [], place: this.current };
    this.#editing = reversal;
    try {
      change();
    } finally {
      this.#editing = undefined;
    }
    if (reversal.changes.length > 0 && !wasEmpty) {
      const last = this.#past.at(-1);
      if (!joined) this.#past = [...this.#past.slice(1 - UNDO_STEPS), reversal];
      else if (last) last.changes = last.changes.concat(reversal.changes);
      this.#future = [];
    }
    this.go(this.current);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * Starts again with one line.
   * @param {Line} line
   * @param {number} ply where in it to stand
   */
  load({ start, frames }, ply) {
    this.edit(() => {
      this.#assign(this, { start, root: newStep(frames[0]) });
      this.add(this.root, frames.slice(1));
      this.seek(ply, this.root);
    });
  }

  /**
   * Follows moves from a step, and returns the last. A new move begins a variation.
   * @param {Step} from
   * @param {Frame[]} frames
   */
  add(from, frames) {
    let step = from;
    this.edit(() => {
      for (const frame of frames) {
        const parent = step;
        step = parent.children.find((child) => child.frame.move === frame.move) ?? newStep(frame, parent);
        if (!parent.children.includes(step)) this.amend(parent, { children: [...parent.children, step] });
      }
    });
    return step;
  }

  /**
   * Plays moves from the current position.
   * @param {...Frame} frames
   */
  play(...frames) {
    this.edit(() => this.go(this.add(this.current, frames)));
  }

  /**
   * @param {Step} step
   * @param {Partial<Step>} fields
   */
  amend(step, fields) {
    this.#assign(step, fields);
  }

  /** @param {object} facts that replace those of the same names */
  setFacts(facts) {
    this.#assign(this, { facts: { ...this.facts, ...facts } });
  }

  /**
   * Removes a move and all after it, and goes to the position before it.
   * @param {Step} step
   */
  remove(step) {
    const { parent } = step;
    if (!parent) return;
    this.edit(() => {
      this.amend(parent, { children: parent.children.filter((child) => child !== step) });
      this.go(parent);
    });
  }

  /**
   * Makes the way to a step the main line.
   * @param {Step} last
   */
  promote(last) {
    this.edit(() => {
      for (const step of pathTo(last)) {
        const { parent } = step;
        if (parent && parent.children[0] !== step) this.amend(parent, { children: [step, ...parent.children.filter((child) => child !== step)] });
      }
    });
  }

  /** @param {Step | undefined} step */
  go(step) {
    if (!step) return;
    this.current = step;
    if (!this.#editing) for (const watcher of this.#watchers) watcher();
  }

  /**
   * Goes as near to a ply as the line through a step allows.
   * @param {number} ply
   */
  seek(ply, through = this.current) {
    const line = this.line(through);
    this.go(line[Math.max(0, Math.min(ply, line.length - 1))]);
  }

  /** The steps from the root to the end of the line that runs through a step. */
  line(through = this.current) {
    const steps = pathTo(through);
    for (let step = nextStep(through); step; step = nextStep(step)) steps.push(step);
    return steps;
  }

  /** The POSITION text of a line up to a ply. It keeps the moves, on which ko and repetition depend. */
  text(ply = this.current.ply, through = this.current) {
    const moves = this.line(through).slice(1, ply + 1).map((step) => step.frame.move);
    return moves.length ? `${this.start} moves ${moves.join(' ')}` : this.start;
  }

  /**
   * The one way in which a record changes.
   * @param {object} target
   * @param {object} fields
   */
  #assign(target, fields) {
    this.edit(() => {
      this.edition++;
      this.#editing?.changes.push([target, exchangeFields(target, fields)]);
    });
  }

  /**
   * @param {Reversal[]} from
   * @param {Reversal[]} to
   */
  #travel(from, to) {
    const reversal = from.pop();
    if (!reversal) return;
    to.push({ changes: reversal.changes.reverse().map(([target, fields]) => [target, exchangeFields(target, fields)]), place: this.current });
    this.current = reversal.place;
    this.edition++;
    this.go(this.current);
  }
}

/**
 * Sets fields, and returns their old values.
 * @param {object} target
 * @param {object} fields
 */
function exchangeFields(target, fields) {
  const old = Object.fromEntries(Object.keys(fields).map((name) => [name, Reflect.get(target, name)]));
  Object.assign(target, fields);
  return old;
}

/**
 * @param {Frame} frame
 * @param {Step} [parent]
 * @returns {Step}
 */
function newStep(frame, parent) {
  return { frame, ply: parent ? parent.ply + 1 : 0, parent, children: [] };
}
