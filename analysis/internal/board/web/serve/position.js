/** @import {Session} from './session.js' */
import { button, fill, html, note } from '../shared/dom.js';
import { addressOf } from './address.js';
import { showAlert } from './api.js';

const DEPARTURES = {
  'mutual-draw': 'Mutual perpetual check is a draw, and not a loss for whoever completes it',
  ko: 'After a King move that took nothing, the King may not step straight back',
  'king-only': 'Only a King move answers a check',
  'no-hand': 'What the King takes leaves the game',
};

/**
 * A switch for each departure from the standard rules.
 * @param {Session} session
 */
export function rulesPicker(session) {
  const boxes = Object.keys(DEPARTURES).map((name) => html('input', { type: 'checkbox', name }));
  const title = html('small');
  const show = () => {
    for (const box of boxes) box.checked = session.rules.split(',').includes(box.name);
    title.textContent = session.rules === 'standard' ? 'Standard rules' : 'Departures';
  };
  const element = html('div', { class: 'row', role: 'group', 'aria-label': 'Rules' }, title,
    ...Object.entries(DEPARTURES).map(([name, meaning], i) => html('label', { title: meaning }, boxes[i], name)));
  element.addEventListener('change', async () => {
    const rules = boxes.filter((box) => box.checked).map((box) => box.name).join(',') || 'standard';
    await session.changeRules(rules);
    show();
  });
  session.record.watch(show);
  return element;
}

/**
 * The position as text: to paste, to edit and to copy.
 * @param {Session} session
 */
export function positionPanel(session) {
  const { record } = session;
  const field = html('textarea', { name: 'position', rows: 4, spellcheck: 'false', autocapitalize: 'off', 'aria-label': 'Position' });
  const copied = note('');

  function load() {
    const text = field.value.trim();
    const typed = session.positionInfo?.moves.find(({ move, name }) => text === move || text === name);
    if (typed && !session.enginesTurn) session.play(typed);
    else session.open(/^\d[a-i]\d[a-i]\+?$|^[A-Z]\*\d[a-i]$/.test(text) ? withMove(record.text(), text) : text, session.rules);
  }

  /** @type {(name: string, text: () => string) => HTMLElement} */
  const copier = (name, text) => button({ name: `copy-${name}` }, async () => {
    try {
      await navigator.clipboard.writeText(text());
      const dropped = name === 'SFEN' && record.current.frame.barred ? ' It leaves out the ko ban, which the moves and the link keep.' : '';
      fill(copied, `Copied the ${name}.${dropped}`);
    } catch {
      field.value = text();
      field.select();
      showAlert('The browser does not let this page copy. The text is selected, for you to copy');
    }
  }, `Copy ${name}`);

  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    load();
  });
  record.watch(() => {
    field.value = record.text();
    fill(copied);
  });
  return [
    note('Paste an SFEN or “startpos”, with or without “moves 7g7f …”, or type one move.'),
    field,
    html('div', { class: 'row' }, button({ name: 'load', class: 'main' }, load, 'Load'),
      button({ name: 'reset' }, () => session.open(session.setup.start, session.rules), 'Start position')),
    html('div', { class: 'row' }, copier('link', () => addressOf(session)), copier('moves', () => record.text()), copier('SFEN', () => record.current.frame.sfen)),
    copied,
  ];
}

/**
 * Adds a move that is not legal to a POSITION, so that the server says why not.
 * @param {string} position
 * @param {string} move
 */
function withMove(position, move) {
  return `${position}${position.includes(' moves ') ? '' : ' moves'} ${move}`;
}
