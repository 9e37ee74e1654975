/** @import {Board} from 'shared/board.js' */
/** @import {Frame, Row, Table} from 'shared/types.js' */
import { html, note, onSingleClick, whilePointed } from 'shared/dom.js';
import { count, percent, plural, scoreMeaning, scoreText } from 'shared/format.js';

/** @type {['sente' | 'draws' | 'unfinished' | 'gote', string][]} */
const OUTCOMES = [['sente', 'Sente won'], ['draws', 'drawn'], ['unfinished', 'unfinished'], ['gote', 'Gote won']];

/** @param {Row} row */
function outcomeBar(row) {
  const label = OUTCOMES.map(([key, text]) => `${text}: ${count(row[key] ?? 0)}`).join(', ');
  return html('div', { class: 'outcomes', role: 'img', title: label, 'aria-label': label }, ...OUTCOMES.map(([key]) => {
    const share = (row[key] ?? 0) / row.games;
    const part = html('span', { class: `of-${key}` }, `${Math.round(100 * share)}%`);
    part.style.flexGrow = String(share);
    return share > 0 && part;
  }));
}

/**
 * @param {Row} row
 * @param {number} moved games that moved on from the position
 * @param {boolean} barred
 */
function moveRow(row, moved, barred) {
  const [value, low, high] = row.score.map(percent);
  const unchosen = row.random && (row.random === row.games ? 'not chosen' : `${count(row.random)} not chosen`);
  return html('tr', { 'data-move': row.frame.move, class: barred && 'barred' },
    html('th', { scope: 'row' }, html('button', { type: 'button', disabled: barred }, row.frame.name),
      html('small', {}, barred ? 'barred by ko' : unchosen || row.frame.move)),
    html('td', { title: plural(row.distinct, 'different continuation') },
      count(row.games), html('small', {}, `${percent(row.games / moved)}%`)),
    html('td', {}, outcomeBar(row)),
    html('td', {}, `${value}%`, html('small', {}, row.vague ? 'no interval' : `${low}–${high}`)),
    html('td', { title: scoreMeaning(row.engine) }, scoreText(row.engine), html('small', {}, scoreText(row.minimax))));
}

/**
 * The moves played from the position on a board. Pointing at one shows it as an arrow.
 * @param {Table} table
 * @param {Board} board
 * @param {(frame: Frame) => void} choose
 */
export function openingTable(table, board, choose) {
  const moved = table.rows.reduce((sum, row) => sum + row.games, 0);
  const rows = table.rows.map((row) => {
    const barred = row.frame.move === board.frame.barred;
    const element = moveRow(row, moved, barred);
    if (!barred) {
      onSingleClick(element, () => choose(row.frame));
      whilePointed(element, (on) => board.point('pointed', on && row.frame.move));
    }
    return element;
  });
  const heads = [['Move'], ['Games', 'share'], ['Results', 'Sente, draw, Gote'], ['Score', 'for Sente'], ['Engine', 'minimax']];
  const ended = table.games > moved ? `, and ${count(table.games - moved)} ended here` : '';
  return html('div', { class: 'openings' },
    note(`${plural(table.games, 'game')} reached this position${ended}.`),
    rows.length > 0 && html('div', { class: 'scroll' }, html('table', {},
      html('thead', {}, html('tr', {}, ...heads.map(([main, second]) => html('th', { scope: 'col' }, main, html('small', {}, second))))),
      html('tbody', {}, ...rows))));
}
