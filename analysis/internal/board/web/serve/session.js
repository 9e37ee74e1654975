/** @import {Frame, Line} from '../shared/types.js' */
/** @import {PositionInfo, WithRules, Setup, StoredGame} from './api.js' */
import { Stage } from '../shared/stage.js';
import { Channel, showAlert } from './api.js';

/** What the panels share: the board, the rules in force, and what the server says of the position. */
export class Session {
  stage = new Stage();
  record = this.stage.record;
  rules = '';
  /** A caution about the weights under these rules. */
  warning = '';
  /**
   * The stored game that was opened, from which the reader may have strayed.
   * @type {StoredGame | undefined}
   */
  game;
  /**
   * The legal moves and the statistics, once the server has answered.
   * @type {PositionInfo | undefined}
   */
  positionInfo;
  /**
   * The side that the engine plays, if a game against it is on.
   * @type {string | undefined}
   */
  opponent;

  #loading = new Channel();
  #asking = new Channel();
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.stage.mover.onMove = (frame) => this.play(frame);
    this.record.watch(() => {
      this.positionInfo = undefined;
      this.#changed();
      this.#asking.ask('position', this.positionRequest(), (positionInfo) => {
        this.positionInfo = positionInfo;
        this.#changed();
      });
    });
  }

  /** @param {() => void} watcher called when the position, its positionInfo or the opponent change */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  positionRequest() {
    return { position: this.record.text(), rules: this.rules };
  }

  get enginesTurn() {
    return this.opponent === this.stage.board.side && !this.record.current.frame.result;
  }

  /** @param {string | undefined} side for the engine to play, or none */
  oppose(side) {
    this.opponent = side;
    this.record.go(this.record.current);
  }

  /**
   * Plays a legal move. Against the engine it replaces any move that followed.
   * @param {Frame} frame
   */
  play(frame) {
    if (this.opponent) this.record.cut();
    this.record.play(frame);
  }

  /**
   * Puts a POSITION on the board, unless the server refuses it.
   * @param {string} position
   * @param {string} rules
   */
  async open(position, rules, ply = Infinity) {
    return await this.#loading.ask('line', { position, rules }, (line) => this.#load(line, undefined, ply)) === 'done';
  }

  /**
   * Changes the rules, unless they forbid the way to the position. The moves
   * after it stay for as long as they are legal.
   * @param {string} rules
   */
  async changeRules(rules) {
    const { ply } = this.record.current;
    const later = this.record.line().slice(ply + 1).map((step) => step.frame.move);
    await this.#loading.ask('line', { ...this.positionRequest(), rules, later }, (line) => this.#load(line, undefined, ply));
  }

  /**
   * Puts a stored game on the board.
   * @param {number} id
   * @param {(game: StoredGame) => number | undefined} choosePly undefined leaves the board alone
   */
  async openGame(id, choosePly) {
    await this.#loading.ask('game', { id }, (game) => {
      const ply = choosePly(game);
      if (ply !== undefined) this.#load(game, game, ply);
    });
  }

  /**
   * @param {Line & WithRules} line
   * @param {StoredGame | undefined} game
   * @param {number} ply
   */
  #load(line, game, ply) {
    showAlert('');
    this.rules = line.rules;
    this.warning = line.warning ?? '';
    this.game = game;
    this.opponent = undefined;
    this.record.load(line, ply);
  }

  #changed() {
    this.stage.mover.offer(this.enginesTurn ? [] : this.positionInfo?.moves ?? []);
    for (const watcher of this.#watchers) watcher();
  }
}
