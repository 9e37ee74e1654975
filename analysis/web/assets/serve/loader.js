/** @import {JudgedTree, StoredGame, Tree} from 'serve/api.js' */
/** @import {Facts, Session} from 'serve/session.js' */
/** @import {Saved} from 'serve/storage.js' */
import { plural } from 'shared/format.js';
import { nearestStep, stepAfter, stepsFrom } from 'shared/steps.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';
import { Slot, readStored, recordTitle } from 'serve/storage.js';
import { graft, isBareLine, lineAsTree, listSteps } from 'serve/tree.js';

/** @typedef {{position: string, rules?: string, ply?: number}} Place Left out, the rules are those in force, and the ply is the last. */

/** The terminations that the moves themselves show. */
const BY_RULES = ['checkmate', 'stalemate', 'repetition', 'perpetual_check', 'mutual_perpetual_check'];

/**
 * Brings moves to the board. A line is added to the record there if it has the same start
 * and rules. Anything else takes the record's place, and leaves it in undo and in storage.
 */
export class Loader {
  /** Called when a stored game or a file has been opened. */
  onOpen = () => {};
  channel = new Channel();
  /** Counts the addresses that are being opened. The tab's history has the records that they replace. */
  browsing = 0;
  #session;
  /** The edition of the record when the last notice was shown. */
  #noticed = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Tree} */
  tree() {
    const { record, facts: { rules, tags } } = this.#session;
    return { start: record.start, rules, tags, steps: listSteps(stepsFrom(record.root)) };
  }

  /** @returns {Saved} */
  saved() {
    const { record, tip, facts: { opponent, game, graph } } = this.#session;
    return { tree: this.tree(), opponent: opponent && tip && { ...opponent, tip: stepsFrom(record.root).indexOf(tip) }, game, graph };
  }

  /** Stores the record, if it has changed. */
  keep() {
    this.#session.facts.slot?.keep(this.saved(), recordTitle(this.#session));
  }

  /**
   * Adds a POSITION, and goes to a ply of it.
   * @param {Place} place
   */
  openLine({ position, rules = this.#session.rules, ply = Infinity }) {
    return this.channel.ask('line', { position, rules }, (line) => this.#add(lineAsTree(line), ply));
  }

  /**
   * Begins a new record with a POSITION.
   * @param {Place} place
   * @param {() => void} more further changes, which undo takes back with it
   */
  openNew({ position, rules = this.#session.rules, ply = Infinity }, more = () => {}) {
    return this.channel.ask('line', { position, rules }, (line) => this.#session.record.edit(() => {
      this.#replace(lineAsTree(line), ply);
      more();
    }));
  }

  /** @param {{text: string} | {file: string, data: string}} source typed text, or a file in base64 */
  openText(source) {
    const session = this.#session;
    const { record } = session;
    return this.channel.ask('open', { ...session.positionRequest(), ...source }, (tree) => record.edit(() => {
      const { playing, enginesTurn } = session;
      const { current } = record;
      const whole = 'file' in source || !tree.continues && !isBareLine(tree);
      if (whole) this.#replace(tree, 0);
      else this.#add(tree, Infinity);
      // In a game, one typed move is the reader's own.
      if (playing && !enginesTurn && record.current.parent === current) session.moveTip(record.current);
      session.facts.slot?.markUnsaved();
      if (whole) this.onOpen();
    }));
  }

  /**
   * @param {number} id of a stored game
   * @param {(game: StoredGame) => number | undefined} choosePly undefined leaves the board alone
   */
  openGame(id, choosePly) {
    return this.channel.ask('game', { id }, (game) => {
      const ply = choosePly(game);
      if (ply === undefined) return;
      const { index, plies, result, termination, rules, scores, frames } = game;
      const tree = lineAsTree(game);
      if (!BY_RULES.includes(termination)) tree.steps[plies].ending = { result, termination };
      this.#replace(tree, ply, {
        game: { id, index, plies, result, termination },
        graph: { rules, scores, plies, random_plies: game.random_plies, moves: frames.slice(1).map(({ move }) => move) },
      });
      this.onOpen();
    });
  }

  /**
   * Opens a record from the browser's storage.
   * @param {string} key
   * @param {string[]} [moves] that lead to where to stand
   */
  async restore(key, moves) {
    const { record } = this.#session;
    const saved = readStored(key)?.saved;
    if (!saved) return false;
    return this.channel.ask('tree', saved.tree, (tree) => record.edit(() => {
      const steps = this.#replace(tree, Infinity, { slot: new Slot(key), game: saved.game, graph: saved.graph });
      if (saved.opponent) this.#session.setFacts({ opponent: { ...saved.opponent, tip: steps[saved.opponent.tip] } });
      record.go((moves && stepAfter(record.root, moves)) ?? this.#session.tip);
    }));
  }

  /**
   * Judges every move by other rules. Those that become illegal stay in the record, struck out.
   * @param {string} rules
   */
  async changeRules(rules) {
    const { record } = this.#session;
    await this.rework(this.channel, 'tree', { rules }, ({ frames, warning }) => {
      stepsFrom(record.root).forEach((step, i) => {
        const { illegal } = frames[i];
        record.amend(step, { frame: illegal ? { ...step.frame, illegal } : frames[i] });
      });
      this.#session.setFacts({ rules, warning });
      record.go(nearestStep(record.current));
      const illegal = frames.filter((frame) => frame.illegal);
      if (illegal.length === 0) return;
      this.#notify(`These rules strike out ${plural(illegal.length, 'move')}, from ${illegal[0].move}: ${illegal[0].illegal}. Switch back, and they return`);
    });
  }

  /**
   * Sends the record to a route, and applies the answer as one edit. If the record has changed
   * meanwhile it is sent again, so that no edit is overwritten.
   * @param {Channel} channel
   * @param {'tree' | 'annotate'} route
   * @param {object} fields that the request has besides the record's
   * @param {(tree: JudgedTree) => void} apply
   */
  async rework(channel, route, fields, apply) {
    const { record } = this.#session;
    const { edition } = record;
    let outdated = false;
    const answered = await channel.ask(route, { ...this.tree(), ...fields }, (tree) => {
      outdated = record.edition !== edition;
      if (!outdated) record.edit(() => apply(tree));
    });
    if (answered && outdated) await this.rework(channel, route, fields, apply);
  }

  /**
   * @param {JudgedTree} tree
   * @param {number} ply where in its main line to stand
   */
  #add(tree, ply) {
    const { record, rules } = this.#session;
    if (tree.start !== record.start || tree.rules !== rules) return void this.#replace(tree, ply);
    record.edit(() => record.go(graft(record, tree).filter((step, i) => step.ply === i && i <= ply).at(-1)));
  }

  /**
   * Returns the record's step for each of the tree's.
   * @param {JudgedTree} tree
   * @param {number} ply
   * @param {Partial<Facts>} facts
   */
  #replace(tree, ply, facts = {}) {
    const { record, stage, setup, playing, facts: { slot: old, rules: oldRules, game, lesson } } = this.#session;
    const { start, frames, rules, warning, tags } = tree;
    // A line from a link is not stored until it changes, and no list offers it again.
    if (old && !old.used && !game && !lesson && !this.browsing && record.text(Infinity) !== setup.start) {
      old.markUnsaved();
      this.keep();
    }
    const slot = facts.slot ?? new Slot();
    /** @type {ReturnType<typeof graft>} */
    let steps = [];
    record.edit(() => {
      record.load({ start, frames: frames.slice(0, 1) }, 0);
      steps = graft(record, tree);
      record.seek(ply);
      this.#session.setFacts({ rules, warning, tags, game: undefined, lesson: undefined, graph: undefined, opponent: undefined, ...facts, slot });
      if (!facts.slot) slot.content = JSON.stringify(this.saved());
    });
    const kept = old?.used && old.key !== slot.key;
    const text = [
      oldRules && rules !== oldRules && !this.browsing && `The rules are now ${rules}, and were ${oldRules}`,
      kept && (playing ? 'Your game against the engine is kept' : 'Your earlier record is kept'),
    ].filter(Boolean).join('. ');
    const { flipped } = stage.board;
    const goBack = async () => kept && await this.restore(old.key) && stage.turn(flipped);
    // An enclosing edit has yet to tell the watchers, which clear the last notice.
    if (text) queueMicrotask(() => this.#notify(text, kept ? ['Return to it', goBack] : ['Undo', () => record.undo()]));
    return steps;
  }

  /**
   * Shows a notice that lasts until the record next changes.
   * @param {string} text
   * @param {[string, () => void]} [action]
   */
  #notify(text, action) {
    this.#noticed = this.#session.record.edition;
    showMessage('loader', { text, action });
  }

  /** Clears the messages that the last change of the record has outdated. */
  tidy() {
    clearMessages(this.channel, 'address');
    if (this.#session.record.edition !== this.#noticed) clearMessages('loader');
  }
}
