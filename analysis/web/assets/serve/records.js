// Records in and out: as text, as files, and from the browser's storage.

/** @import {Session} from 'serve/session.js' */
import { button, fill, html, note } from 'shared/dom.js';
import { capital } from 'shared/format.js';
import { SIDES } from 'shared/layout.js';
import { addressOf, openLink } from 'serve/address.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';
import { LEVEL_NODES } from 'serve/play.js';
import { forgetStored, storedRecords } from 'serve/storage.js';

/** In base64, a file of this size still fits a request. */
const MAX_FILE_MB = 2;

/**
 * The field for a position, a move, a record or a link, and the buttons that copy one.
 * @param {Session} session
 */
function textControls(session) {
  const { record, loader } = session;
  const field = html('textarea', { name: 'position', rows: 3, spellcheck: 'false', autocapitalize: 'off', 'aria-label': 'Position' });
  const copied = note('');
  // Text that is typed and not yet loaded stays, whatever happens on the board.
  let typed = false;

  async function load() {
    const given = field.value;
    const link = /^\S*?(#\S*\b(position|rules)=.*)$/.exec(given.trim());
    if (!await (link ? openLink(session, link[1]) : loader.openText({ text: given })) || field.value !== given) return;
    typed = false;
    field.value = record.text();
  }

  /** @type {(name: string, text: () => string) => HTMLElement} */
  const copier = (name, text) => button({ name: `copy-${name}` }, async () => {
    try {
      await navigator.clipboard.writeText(text());
      const dropped = name === 'SFEN' && session.positionInfo?.needs_moves ? ' It leaves out the ko ban or who began the checks, which the moves and the link keep.' : '';
      fill(copied, `Copied the ${name}.${dropped}`);
    } catch {
      const shown = html('input', { readonly: true, value: text(), 'aria-label': name });
      fill(copied, 'The browser does not let this page copy, so copy this: ', shown);
      shown.select();
    }
  }, `Copy ${name}`);

  field.addEventListener('input', () => {
    typed = field.value.trim() !== '';
    clearMessages(loader.channel);
  });
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    load();
  });
  record.watch(() => {
    if (!typed) field.value = record.text();
    fill(copied);
  });
  return [
    note('Type a move, or paste moves, an SFEN, a record or a link.'),
    field,
    html('div', { class: 'row' }, button({ name: 'load', class: 'main' }, load, 'Load'),
      copier('link', () => addressOf(session)), copier('moves', () => record.text()), copier('SFEN', () => record.current.frame.sfen)),
    copied,
  ];
}

/**
 * The record's tags, or else the players of its game against the engine.
 * @param {Session} session
 */
function tagsToSave({ setup, facts: { tags, opponent } }) {
  if (tags || !opponent) return tags;
  const { levels = [opponent.nodes] } = opponent;
  const engine = `oneking (${setup.weights}, level ${levels.map((nodes) => LEVEL_NODES.indexOf(nodes) + 1).join(' and ')})`;
  return SIDES.map((side) => ({ Name: capital(side), Value: side === opponent.side ? engine : 'Human' }));
}

/** @param {Session} session */
function fileControls(session) {
  const { loader, setup } = session;
  const saving = new Channel();
  const chooser = html('input', { type: 'file', name: 'file', hidden: true });

  /** @param {{text: string}} answer */
  function download({ text }) {
    const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
    html('a', { href, download: `oneking-${new Date().toLocaleDateString('sv')}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  chooser.addEventListener('change', () => {
    const file = chooser.files?.[0];
    if (!file) return;
    /** @param {string} text */
    const refuse = (text) => showMessage(loader.channel, { text, error: true });
    const reader = new FileReader();
    reader.onload = () => loader.openText({ file: file.name, data: String(reader.result).split(',')[1] ?? '' });
    reader.onerror = () => refuse(`the file ${file.name} cannot be read`);
    if (file.size > MAX_FILE_MB * 2 ** 20) refuse(`the file ${file.name} is larger than the board's limit of ${MAX_FILE_MB} MB`);
    else reader.readAsDataURL(file);
    chooser.value = ''; // so that choosing the same file again is a change
  });
  return html('div', { class: 'row' }, chooser,
    button({ name: 'reset' }, () => loader.openNew({ position: setup.start }), 'New record'),
    button({ name: 'open' }, () => chooser.click(), 'Open file'),
    button({ name: 'save' }, () => saving.ask('save', { ...loader.tree(), tags: tagsToSave(session) }, download), 'Save file'));
}

/**
 * The other records that this browser keeps.
 * @param {Session} session
 */
function earlierRecords(session) {
  const element = html('div', { class: 'earlier' });

  /** @param {string} key */
  function forget(key) {
    const putBack = forgetStored(key);
    showMessage('forgotten', { text: 'The record is forgotten', action: ['Bring it back', () => {
      putBack();
      clearMessages('forgotten');
      list();
    }] });
    list();
  }

  function list() {
    if (!element.offsetParent) return;
    const rows = storedRecords().filter(({ key }) => key !== session.facts.slot?.key).map(({ key, title, time, saved }) => html('div', {},
      button({ name: 'restore' }, () => session.loader.restore(key), title,
        html('small', {}, `${new Date(time).toLocaleString()} · ${saved.tree.rules}`)),
      button({ name: 'forget' }, () => forget(key), 'Forget')));
    fill(element, html('h2', {}, 'Earlier records'), ...rows, note('This browser keeps each record that you change. Save a file of those that matter: Safari clears them after seven days without a visit.'));
  }

  let { slot } = session.facts;
  session.record.watch(() => {
    if (slot !== session.facts.slot) list();
    slot = session.facts.slot;
  });
  return { element, list };
}

/** @param {Session} session */
export function recordPanel(session) {
  const earlier = earlierRecords(session);
  return { content: [fileControls(session), ...textControls(session), earlier.element], onShow: earlier.list };
}
