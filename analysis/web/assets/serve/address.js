// The address holds the whole line and not an SFEN, which would drop the ko ban
// and the history that repetition needs. The rest of the record is in the browser's
// storage, under a key that the tab's history remembers.

/** @import {Session} from 'serve/session.js' */
import { gameText, plural } from 'shared/format.js';
import { clearMessages, showMessage } from 'serve/messages.js';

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
 * What the list of earlier records calls the one on the board.
 * @param {Session} session
 */
function recordTitle({ record, playing, facts: { opponent, game } }) {
  const names = record.line(record.root).slice(1).map(({ frame }) => frame.name);
  const moves = names.length > 4 ? `${names.slice(0, 4).join(' ')} … (${plural(names.length, 'ply')})` : names.join(' ');
  const kind = opponent && `${playing ? 'Unfinished game' : 'Game'} against the engine`;
  return [kind || game && gameText(game), record.start !== 'startpos' && 'Own start', moves].filter(Boolean).join(' · ') || 'No moves';
}

/**
 * Opens what the address holds, and from then on keeps it and the storage in step with the board.
 * @param {Session} session
 */
export function followAddress(session) {
  const { record, loader, setup } = session;
  let timer = 0;
  let reading = 0;
  let { root, edition } = record;
  let known = location.hash;

  // A record that was opened gets an entry of its own, so that Back returns to the one it replaced.
  function write() {
    clearTimeout(timer);
    // The reader may have just changed the address, and the event be on its way.
    if (reading || location.hash !== known || !session.rules) return;
    const address = addressOf(session);
    const { slot } = session.facts;
    const key = slot?.used ? slot.key : undefined;
    if (record.root !== root) history.pushState({ key }, '', address);
    else if (address !== location.href || key !== history.state?.key) history.replaceState({ key }, '', address);
    root = record.root;
    known = location.hash;
  }

  // Browsers limit how often an address may change, and a held key would pass that.
  function writeSoon() {
    clearTimeout(timer);
    timer = setTimeout(write, 150);
  }

  async function read() {
    reading++;
    known = location.hash;
    if (!await openLink(session, known, history.state) && loader.channel.refusal) {
      const text = `The address cannot be opened: ${loader.channel.refusal}`;
      if (!session.rules) await loader.openNew({ position: setup.start, rules: setup.rules });
      clearMessages(loader.channel);
      showMessage('address', { text, error: true });
    }
    reading--;
    root = record.root;
    write();
  }

  record.watch(() => {
    if (edition === record.edition) return writeSoon();
    edition = record.edition;
    session.facts.slot?.keep(loader.saved(), recordTitle(session));
    write();
  });
  session.stage.onTurn = writeSoon;
  addEventListener('popstate', read);
  read();
}
