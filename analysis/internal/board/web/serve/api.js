// The server's routes; package server documents each field.

/** @import {Frame, Game, GameFacts, Line, Table} from '../shared/types.js' */
import { button, byId, fill, html } from '../shared/dom.js';
import { capital } from '../shared/format.js';

/** @typedef {{position: string, rules: string}} PositionRequest */
/** @typedef {{rules: string, warning?: string}} WithRules */
/** @typedef {GameFacts & {id: number, dataset?: string, name?: string}} ListedGame */
/** @typedef {Game & WithRules & {id: number}} StoredGame */
/** @typedef {{moves: Frame[], table: Table | null, examples: ListedGame[]}} PositionInfo */
/** @typedef {{depth: number, nodes: number, seconds: number, done: boolean, lines: {score: number, frames: Frame[]}[]}} SearchInfo */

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

/** @typedef {{rules: string, start: string, weights: string, seconds: number, library: Library | null}} Setup */

/**
 * @typedef {object} Routes Each is its request and its answer.
 * @property {[{}, Setup]} setup
 * @property {[PositionRequest & {later?: (string | undefined)[]}, Line & WithRules]} line
 * @property {[PositionRequest, PositionInfo]} position
 * @property {[{index?: number, result: string, termination: string, skip: number}, {total: number, games: ListedGame[]}]} games
 * @property {[{id: number}, StoredGame]} game
 * @property {[PositionRequest & {lines: number}, SearchInfo]} analyse
 * @property {[PositionRequest & {nodes: number}, Frame]} reply
 */

/** Keeps one request in flight. A new one aborts the last, whose answers are dropped. */
export class Channel {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /**
   * Calls receive with each answer as it comes. An error is shown to the reader.
   * @template {keyof Routes} R
   * @param {R} route
   * @param {Routes[R][0]} request
   * @param {(answer: Routes[R][1]) => void} receive
   * @returns {Promise<'done' | 'failed' | 'stopped'>}
   */
  async ask(route, request, receive) {
    this.stop();
    const { signal } = this.#controller = new AbortController();
    let answered = false;
    for await (const line of answerLines(route, request, signal)) {
      if (signal.aborted) break;
      if (line instanceof Error) {
        showAlert(line.message);
        return 'failed';
      }
      answered = true;
      receive(JSON.parse(line));
    }
    return answered && !signal.aborted ? 'done' : 'stopped';
  }
}

/**
 * Yields the lines of an answer, and last an Error if it fails.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function* answerLines(route, request, signal) {
  try {
    const response = await fetch(`api/${route}`, { method: 'POST', body: JSON.stringify(request), signal });
    if (!response.ok || !response.body) {
      yield new Error((await response.text()).trim());
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (rest + part.value).split('\n');
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch {
    yield new Error('The server does not answer. Start “oneking serve” again, and reload this page');
  }
}

/** What the reader was last told. */
export let alertMessage = '';

/** @param {string} message or '' to clear the last */
export function showAlert(message) {
  alertMessage = message;
  if (message) fill(byId('alert'), html('span', {}, `${capital(message)}.`), button({}, () => showAlert(''), 'Close'));
  else fill(byId('alert'));
}
