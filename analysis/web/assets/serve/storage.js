// Keeps records in the browser. The page removes one only when the reader asks.

/** @import {Tree} from 'serve/api.js' */
/** @import {Graph, Opponent, Session} from 'serve/session.js' */
/** @import {GameFacts} from 'shared/types.js' */
import { gameText, plural } from 'shared/format.js';
import { clearMessages, showMessage } from 'serve/messages.js';

/**
 * @typedef {object} Saved
 * @property {Tree} tree
 * @property {Omit<Opponent, 'tip'> & {tip: number}} [opponent] its tip is an index of the steps
 * @property {GameFacts & {id: number}} [game]
 * @property {Graph} [graph]
 */

/** @typedef {{version: number, time: number, title: string, saved: Saved}} Stored */

const RECORD_PREFIX = 'oneking-record-';
const STORAGE_VERSION = 1;

const newRecordKey = () => RECORD_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-');

/**
 * What the list of earlier records calls the one on the board.
 * @param {Session} session
 */
export function recordTitle({ record, playing, facts: { opponent, game } }) {
  const names = record.line(record.root).slice(1).map(({ frame }) => frame.name);
  const moves = names.length > 4 ? `${names.slice(0, 4).join(' ')} … (${plural(names.length, 'ply')})` : names.join(' ');
  const kind = opponent && `${playing ? 'Unfinished game' : 'Game'} against the engine`;
  return [kind || game && gameText(game), record.start !== 'startpos' && 'Own start', moves].filter(Boolean).join(' · ') || 'No moves';
}

/** One record's place in the storage. */
export class Slot {
  key = newRecordKey();
  /** The record as last kept, or as it was opened if a link can open it again. */
  content = '';
  /** @type {string | null} what this page last read or wrote there */
  #text = null;

  /** @param {string} [key] of a record that is stored */
  constructor(key) {
    if (!key) return;
    this.key = key;
    this.#text = localStorage.getItem(key);
    this.content = JSON.stringify(readStored(key)?.saved);
  }

  /** Has the record kept even if it is never changed. */
  markUnsaved() {
    this.content = '';
  }

  get used() {
    return this.#text !== null;
  }

  /**
   * @param {Saved} saved
   * @param {string} title
   */
  keep(saved, title) {
    const content = JSON.stringify(saved);
    if (content === this.content) return;
    const text = JSON.stringify({ version: STORAGE_VERSION, time: Date.now(), title, saved });
    try {
      // Another tab has changed the record, so both versions are kept.
      if (localStorage.getItem(this.key) !== this.#text) this.key = newRecordKey();
      localStorage.setItem(this.key, text);
    } catch {
      showMessage('storage', { error: true, text: 'The browser does not keep this record: its storage is full or off. Save the record to a file, or forget earlier ones' });
      return;
    }
    clearMessages('storage');
    this.content = content;
    this.#text = text;
  }
}

/**
 * @param {string} key
 * @returns {Stored | undefined}
 */
export function readStored(key) {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? '');
    return stored.version === STORAGE_VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** The stored records with their keys, the latest first. */
export function storedRecords() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(RECORD_PREFIX)).flatMap((key) => {
      const stored = readStored(key);
      return stored ? { key, ...stored } : [];
    }).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/**
 * Removes a record, and returns the function that puts it back.
 * @param {string} key
 */
export function forgetStored(key) {
  const text = localStorage.getItem(key) ?? '';
  localStorage.removeItem(key);
  return () => localStorage.setItem(key, text);
}
