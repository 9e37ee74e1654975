// The address holds the whole line and not an SFEN, which would drop the ko ban
// and the history that repetition needs. The rest of the record is in the browser's
// storage, under a key that the tab's history remembers.

/** @import {Session} from 'serve/session.js' */
import { clearMessages, showMessage } from 'serve/messages.js';

// Safari throws an error at the 101st change of the address within 30 seconds, and a held key
// would pass that. So the page may make a burst of changes, and after it one in each interval.
const WRITE_BURST = 30;
const WRITE_INTERVAL_MS = 500;

/** @param {Session} session */
export function addressOf({ record, facts, stage }) {
  const fields = new URLSearchParams({ rules: facts.rules, position: record.text(Infinity) });
  if (record.current.children.length) fields.set('ply', String(record.current.ply));
  if (facts.game) fields.set('game', String(facts.game.id));
  if (stage.board.flipped) fields.set('view', 'gote');
  const readable = String(fields).replaceAll('%2F', '/').replaceAll('%2C', ',').replaceAll('*', '%2A');
  return `${location.origin}${location.pathname}#${readable}`;
}

/**
 * Opens a link, and says whether it could.
 * @param {Session} session
 * @param {string} hash the link from its "#"
 * @param {{key?: string} | null} entry the state of the tab's history, if this page wrote the link there
 */
export async function openLink(session, hash, entry = null) {
  const { setup, record, stage, loader } = session;
  const fields = new URLSearchParams(hash.slice(1));
  /** @type {(name: string) => number} */
  const number = (name) => /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : Infinity;
  const position = fields.get('position') ?? setup.start;
  stage.turn(fields.get('view') === 'gote');
  if (entry?.key && await loader.restore(entry.key, position.split(' moves ')[1]?.split(' ').slice(0, number('ply')) ?? [])) return true;
  const where = { position, rules: fields.get('rules') ?? setup.rules, ply: number('ply') };
  if (!await (entry || fields.has('game') ? loader.openNew(where) : loader.openLine(where))) return false;
  if (number('game') < (setup.library?.games ?? 0)) {
    // The link may come from a server with other games, so its moves decide.
    await loader.openGame(number('game'), ({ rules, start, frames }) => {
      const line = record.line();
      const same = rules === session.rules && start === record.start && frames.length === line.length &&
        frames.every(({ move }, i) => move === line[i].frame.move);
      return same ? record.current.ply : undefined;
    });
  }
  return true;
}

/**
 * Opens what the address holds, and from then on keeps it and the storage in step with the board.
 * @param {Session} session
 */
export function followAddress(session) {
  const { record, loader, setup } = session;
  let timer = 0;
  /** When the changes so far would have been made, at one in each interval. */
  let paidUntil = 0;
  let { root, edition } = record;
  let known = location.hash;

  // A record that was opened gets an entry of its own, so that Back returns to the one it replaced.
  function write() {
    clearTimeout(timer);
    // The reader may have just changed the address, and the event be on its way.
    if (loader.browsing || location.hash !== known || !session.rules) return;
    const address = addressOf(session);
    const { slot } = session.facts;
    const key = slot?.used ? slot.key : undefined;
    if (record.root === root && address === location.href && key === history.state?.key) return;
    const wait = paidUntil - performance.now() - WRITE_BURST * WRITE_INTERVAL_MS;
    if (wait > 0) return writeIn(wait);
    paidUntil = Math.max(paidUntil, performance.now()) + WRITE_INTERVAL_MS;
    if (record.root === root) history.replaceState({ key }, '', address);
    else history.pushState({ key }, '', address);
    root = record.root;
    known = location.hash;
  }

  /** @param {number} ms */
  function writeIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(write, ms);
  }

  // Stepping through a line should leave the burst for edits.
  const writeSoon = () => writeIn(150);

  async function read() {
    loader.browsing++;
    known = location.hash;
    if (!await openLink(session, known, history.state) && loader.channel.refusal) {
      const text = `The address cannot be opened: ${loader.channel.refusal}`;
      if (!session.rules) await loader.openNew({ position: setup.start, rules: setup.rules });
      clearMessages(loader.channel);
      showMessage('address', { text, error: true });
    }
    loader.browsing--;
    root = record.root;
    write();
  }

  record.watch(() => {
    if (edition === record.edition) return writeSoon();
    edition = record.edition;
    loader.keep();
    write();
  });
  session.stage.onTurn = writeSoon;
  addEventListener('popstate', read);
  read();
}
