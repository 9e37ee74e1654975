/** @import {Frame, Line} from './types.js' */

/**
 * @typedef {object} Step A position in a record.
 * @property {Frame} frame
 * @property {number} ply
 * @property {Step} [parent]
 * @property {Step[]} children the main line first
 */

/** The moves on a board, with their variations, and the place reached in them. */
export class MoveRecord {
  /** The first position, as POSITION text. */
  start = 'startpos';
  /** @type {Step} */
  root = { frame: { sfen: '' }, ply: 0, children: [] };
  current = this.root;
  /** Grows whenever a step is added or removed. */
  edition = 0;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {() => void} watcher called after every change */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Starts again with one line.
   * @param {Line} line
   * @param {number} ply where in it to stand
   */
  load({ start, frames }, ply) {
    this.start = start;
    this.root = { frame: frames[0], ply: 0, children: [] };
    this.edition++;
    frames.slice(1).reduce((step, frame) => this.#child(step, frame), this.root);
    this.seek(ply, this.root);
  }

  /**
   * Plays moves from the current position. A new move begins a variation.
   * @param {...Frame} frames
   */
  play(...frames) {
    this.go(frames.reduce((step, frame) => this.#child(step, frame), this.current));
  }

  /**
   * Plays a move, and forgets any other that followed the current position.
   * @param {Frame} frame
   */
  playInstead(frame) {
    this.current.children = [this.#child(this.current, frame)];
    this.edition++;
    this.play(frame);
  }

  /**
   * Plays moves from the first position.
   * @param {Frame[]} frames
   */
  playFromStart(frames) {
    this.current = this.root;
    this.play(...frames);
  }

  /** Forgets the moves after the current position. */
  cut() {
    this.current.children = [];
    this.edition++;
    this.go(this.current);
  }

  /**
   * Removes a move and all after it, and goes to the position before it.
   * @param {Step} step
   */
  remove(step) {
    if (!step.parent) return;
    step.parent.children = step.parent.children.filter((child) => child !== step);
    this.edition++;
    this.go(step.parent);
  }

  /** @param {Step | undefined} step */
  go(step) {
    if (!step) return;
    this.current = step;
    for (const watcher of this.#watchers) watcher();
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
    const steps = [through];
    for (let step = through.parent; step; step = step.parent) steps.push(step);
    steps.reverse();
    for (let step = through.children[0]; step; step = step.children[0]) steps.push(step);
    return steps;
  }

  /** The POSITION text of the current line up to a ply. It keeps the moves, on which ko and repetition depend. */
  text(ply = this.current.ply) {
    const moves = this.line().slice(1, ply + 1).map((step) => step.frame.move);
    return moves.length ? `${this.start} moves ${moves.join(' ')}` : this.start;
  }

  /**
   * @param {Step} parent
   * @param {Frame} frame
   */
  #child(parent, frame) {
    let step = parent.children.find((child) => child.frame.move === frame.move);
    if (!step) {
      step = { frame, ply: parent.ply + 1, parent, children: [] };
      parent.children.push(step);
      this.edition++;
    }
    return step;
  }
}
