/** @import {Step} from 'shared/record.js' */
/** @import {Frame, GameFacts, Side} from 'shared/types.js' */
/** @import {PositionInfo, Setup, Tag} from 'serve/api.js' */
/** @import {Slot} from 'serve/storage.js' */
import { Stage } from 'shared/stage.js';
import { nearestStep } from 'shared/steps.js';
import { Channel } from 'serve/api.js';
import { Loader } from 'serve/loader.js';
import { confirmFoul } from 'serve/teach.js';

/**
 * @typedef {object} Opponent The engine in a game against it.
 * @property {Side} side that it plays
 * @property {number} nodes
 * @property {number[]} [levels] each number of nodes with which it has moved
 * @property {'on' | 'stopped' | 'resigned'} state
 * @property {number} [variety] how many games the engine's random choices could have led to
 * @property {Step} tip where the game stands, wherever the reader is looking
 */

/** @typedef {{rules: string, moves: (string | undefined)[], scores: (number | null)[], plies: number, random_plies: number}} Graph The scores along one line. */

/**
 * @typedef {object} Facts What belongs to a record besides its moves.
 * @property {string} rules
 * @property {Slot} [slot]
 * @property {string} [warning] a caution about the weights under these rules
 * @property {Tag[]} [tags]
 * @property {GameFacts & {id: number}} [game] the stored game that was opened, from which the reader may have strayed
 * @property {boolean} [lesson] whether it was opened from the rules' lessons
 * @property {Graph} [graph]
 * @property {Opponent} [opponent]
 */

export const NO_HINTS = 'No hints while you play.';

/** What the panels share: the board, its record, and what the server says of the position. */
export class Session {
  stage = new Stage();
  record = this.stage.record;
  loader = new Loader(this);
  /**
   * The legal moves and the statistics, once the server has answered.
   * @type {PositionInfo | undefined}
   */
  positionInfo;

  #asking = new Channel();
  #situation = '';
  /** @type {Frame | undefined} */
  #shown;
  /** @type {(() => void)[]} */
  #infoWatchers = [];
  /** @type {(() => void)[]} */
  #positionWatchers = [];

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.stage.mover.onMove = (frame) => this.play(frame);
    this.record.watch(() => this.#follow());
  }

  get facts() {
    return /** @type {Facts} */ (this.record.facts);
  }

  /** @param {Partial<Facts>} facts */
  setFacts(facts) {
    this.record.setFacts(facts);
  }

  /** Undefined until a record is on the board. */
  get rules() {
    return this.facts.rules;
  }

  get warning() {
    return this.facts.warning ?? '';
  }

  /** Where the game against the engine stands, if there has been one. */
  get tip() {
    const { opponent } = this.facts;
    return opponent && nearestStep(opponent.tip);
  }

  /** Whether a game against the engine is on and unfinished. */
  get playing() {
    return this.facts.opponent?.state === 'on' && !this.tip?.frame.result;
  }

  get enginesTurn() {
    return this.playing && this.facts.opponent?.side === this.stage.board.side;
  }

  /** @param {() => void} watcher called when the position changes, and again when its positionInfo comes */
  watch(watcher) {
    this.#infoWatchers.push(watcher);
  }

  /** @param {() => void} watcher called when the position or the rules change, or a game begins or ends */
  watchPosition(watcher) {
    this.#positionWatchers.push(watcher);
  }

  positionRequest() {
    return { position: this.record.text(), rules: this.rules };
  }

  /** @param {Partial<Opponent>} fields */
  changeOpponent(fields) {
    const { opponent } = this.facts;
    if (opponent) this.setFacts({ opponent: { ...opponent, ...fields } });
  }

  /**
   * Makes a step the one where the game stands. The game as played is always the main line.
   * @param {Step} tip
   */
  moveTip(tip) {
    this.record.edit(() => {
      this.record.promote(tip);
      this.changeOpponent({ tip });
    });
  }

  /**
   * Plays the reader's move, after asking if it loses by repetition.
   * @param {Frame} frame
   */
  play(frame) {
    const { current } = this.record;
    const foul = this.positionInfo?.fouls[frame.move ?? ''];
    const play = () => this.record.current === current && this.advance(frame);
    if (foul) confirmFoul(this.stage.board, frame, foul, play);
    else play();
  }

  /**
   * Plays a move. A game against the engine goes on from it.
   * @param {Frame} frame
   */
  advance(frame) {
    const { record, playing } = this;
    record.edit(() => {
      record.play(frame);
      if (playing) this.moveTip(record.current);
    });
  }

  #follow() {
    this.loader.tidy();
    const situation = JSON.stringify([this.positionRequest(), this.playing]);
    if (situation === this.#situation && this.#shown === this.record.current.frame) return this.#offerMoves();
    this.#situation = situation;
    this.#shown = this.record.current.frame;
    this.#setInfo(undefined);
    for (const watcher of this.#positionWatchers) watcher();
    this.#asking.ask('position', this.positionRequest(), (info) => this.#setInfo(info));
  }

  /** @param {PositionInfo | undefined} info */
  #setInfo(info) {
    this.positionInfo = info;
    this.#offerMoves();
    for (const watcher of this.#infoWatchers) watcher();
  }

  #offerMoves() {
    this.stage.mover.offer(this.enginesTurn ? [] : this.positionInfo?.moves ?? []);
  }
}
