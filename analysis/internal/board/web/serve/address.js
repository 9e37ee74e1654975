// The address holds the whole line and not an SFEN, which would drop the ko ban
// and the history that repetition needs.

/** @import {Session} from './session.js' */
import { alertMessage, showAlert } from './api.js';

/** @param {Session} session */
export function addressOf(session) {
  const { record, game, stage } = session;
  const fields = new URLSearchParams({ rules: session.rules, position: record.text(Infinity) });
  if (record.current.children.length) fields.set('ply', String(record.current.ply));
  if (game) fields.set('game', String(game.id));
  if (stage.board.flipped) fields.set('view', 'gote');
  const readable = String(fields).replaceAll('%2F', '/').replaceAll('%2C', ',').replaceAll('*', '%2A');
  return `${location.origin}${location.pathname}#${readable}`;
}

/** @param {Session} session */
async function openAddress(session) {
  const { setup, record, stage } = session;
  const fields = new URLSearchParams(location.hash.slice(1));
  const ply = /^\d+$/.test(fields.get('ply') ?? '') ? Number(fields.get('ply')) : Infinity;
  const game = /^\d+$/.test(fields.get('game') ?? '') ? Number(fields.get('game')) : Infinity;
  stage.turn(fields.get('view') === 'gote');
  if (!await session.open(fields.get('position') ?? setup.start, fields.get('rules') ?? setup.rules, ply)) {
    if (session.rules) return;
    // The board would be empty. Loading clears the alert, which is then put back.
    const cause = alertMessage;
    await session.open(setup.start, setup.rules);
    showAlert(`The address cannot be opened: ${cause}`);
  } else if (game < (setup.library?.games ?? 0)) {
    // The link may come from a server with other games, so its moves decide.
    await session.openGame(game, ({ rules, start, frames }) => {
      const line = record.line();
      const same = rules === session.rules && start === record.start && frames.length === line.length &&
        frames.every(({ move }, i) => move === line[i].frame.move);
      return same ? record.current.ply : undefined;
    });
  }
}

/**
 * Opens what the address holds, and from then on keeps the two in step.
 * @param {Session} session
 */
export function followAddress(session) {
  const { record } = session;
  let timer = 0;
  let reading = 0;
  let root = record.root;
  let known = location.hash;

  // A line that was loaded gets an entry of its own, so that Back returns to the one it replaced.
  function write() {
    // The reader may have just changed the address, and the event be on its way.
    if (reading || location.hash !== known) return;
    history[record.root === root ? 'replaceState' : 'pushState'](null, '', addressOf(session));
    root = record.root;
    known = location.hash;
  }

  // Browsers limit how often an address may change, and a held key would pass that.
  function writeSoon() {
    clearTimeout(timer);
    if (session.rules) timer = setTimeout(write, 150);
  }

  async function read() {
    reading++;
    known = location.hash;
    await openAddress(session);
    reading--;
    root = record.root;
    writeSoon();
  }

  record.watch(writeSoon);
  session.stage.onTurn = writeSoon;
  addEventListener('hashchange', read);
  read();
}
