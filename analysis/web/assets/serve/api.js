// The server's routes; package server documents each field.

/** @import {Frame, Game, GameFacts, Line, Notes, Table} from 'shared/types.js' */
import { clearMessages, showMessage } from 'serve/messages.js';

/** @typedef {{position: string, rules: string}} PositionRequest */
/** @typedef {{rules: string, warning?: string}} WithRules */
/** @typedef {GameFacts & {id: number, dataset?: string, name?: string}} ListedGame */
/** @typedef {Game & WithRules & {id: number}} StoredGame */
/** @typedef {{moves: Frame[], fouls: Record<string, string>, needs_moves: boolean, opening: string, table: Table | null, examples: ListedGame[]}} PositionInfo */
/** @typedef {{depth: number, nodes: number, seconds: number, done: boolean, lines: {score: number, frames: Frame[]}[]}} SearchInfo */

/** @typedef {{Name: string, Value: string}} Tag */
/** @typedef {{start: string, rules: string, tags?: Tag[], steps: (Notes & {ply: number, move?: string})[]}} Tree */
/** @typedef {Tree & WithRules & {frames: Frame[], continues?: boolean}} JudgedTree */
/** @typedef {{done: number, total: number, review?: {graph: number[]}, summary: string}} ReviewInfo */
/** @typedef {{frame: Frame, variety: number}} Reply */
/** @typedef {{name: string, rules: string, start: string, weights: string, nodes: number, positions: number}} TheoryFacts */
/** @typedef {{value: number, low: number, high: number}} Ranged */
/** @typedef {Ranged & {support: number, checked: boolean, frames: Frame[]}} TheoryMove */
/** @typedef {Ranged & {depth: number, rest: number | null, moves: TheoryMove[]}} TheoryEntry */

/**
 * @typedef {object} Library
 * @property {string} rules
 * @property {string} kind
 * @property {number} nodes
 * @property {string} opening
 * @property {number} games
 * @property {number} plies
 * @property {string[]} terminations
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Setup
 * @property {string} rules
 * @property {{name: string, description: string, reading: boolean, contradicts: string[] | null}[]} table
 * @property {string} start
 * @property {string} weights
 * @property {number} seconds
 * @property {Library | null} library
 * @property {TheoryFacts} theory
 * @property {string} names_note
 */

/**
 * @typedef {object} Routes Each is its request and its answer.
 * @property {[{}, Setup]} setup
 * @property {[PositionRequest, Line & WithRules]} line
 * @property {[PositionRequest, PositionInfo]} position
 * @property {[PositionRequest & {from: string, to: string}, {reason: string}]} refusal
 * @property {[PositionRequest, {reason: string}]} validate
 * @property {[PositionRequest, TheoryEntry | null]} theory
 * @property {[Tree, JudgedTree]} tree
 * @property {[PositionRequest & {text?: string, file?: string, data?: string}, JudgedTree]} open
 * @property {[PositionRequest, ReviewInfo]} review
 * @property {[Tree & {review?: object}, JudgedTree]} annotate
 * @property {[Tree, {text: string}]} save
 * @property {[{index?: number, result: string, termination: string, skip: number}, {total: number, games: ListedGame[]}]} games
 * @property {[{id: number}, StoredGame]} game
 * @property {[PositionRequest & {lines: number}, SearchInfo]} analyse
 * @property {[PositionRequest & {nodes: number, variety?: number}, Reply]} reply
 */

const RETRY_MS = 3000;

/** An answer that did not come. If the request was refused, asking again is of no use. */
export class Failure extends Error {
  refused = false;
}

/** Keeps one request in flight. A new one aborts the last, whose answers and error are dropped. */
export class Channel {
  #controller = new AbortController();
  /** Why the last request was refused. */
  refusal = '';

  stop() {
    this.#controller.abort();
    clearMessages(this);
  }

  /**
   * Calls receive with each answer as it comes. An error is shown to the reader. Unless it
   * is a refusal, the request is repeated until it succeeds or is stopped.
   * @template {keyof Routes} R
   * @param {R} route
   * @param {Routes[R][0]} request
   * @param {(answer: Routes[R][1]) => void} receive
   * @returns {Promise<boolean>} whether it was answered to the end
   */
  async ask(route, request, receive) {
    this.stop();
    this.refusal = '';
    const { signal } = this.#controller = new AbortController();
    while (!signal.aborted) {
      let failure;
      for await (const line of answerLines(route, request, signal)) {
        if (signal.aborted) return false;
        if (line instanceof Failure) {
          failure = line;
        } else {
          clearMessages(this);
          receive(JSON.parse(line));
        }
      }
      if (!failure) return true;
      const { message: text, refused } = failure;
      if (refused) {
        this.refusal = text;
        showMessage(this, { text, error: true });
        return false;
      }
      await new Promise((retry) => {
        showMessage(this, { text, error: true, action: ['Try again', () => retry(undefined)] });
        setTimeout(retry, RETRY_MS);
      });
    }
    return false;
  }
}

/**
 * Yields the lines of an answer, and last a Failure if there is one.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function* answerLines(route, request, signal) {
  try {
    const response = await fetch(`api/${route}`, { method: 'POST', body: JSON.stringify(request), signal });
    if (!response.ok || !response.body) {
      yield Object.assign(new Failure((await response.text()).trim()), { refused: response.status < 500 });
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (rest + part.value).split('\n');
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    yield error instanceof Failure ? error : new Failure('The server does not answer. Your moves are kept; if “oneking serve” has stopped, start it again');
  }
}
