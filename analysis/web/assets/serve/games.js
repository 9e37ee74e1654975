/** @import {Library, ListedGame} from 'serve/api.js' */
/** @import {Session} from 'serve/session.js' */
import { button, fill, html, menu, note } from 'shared/dom.js';
import { capital, count, endingText, plural, words } from 'shared/format.js';
import { Channel } from 'serve/api.js';

/**
 * @param {ListedGame} game
 * @param {(id: number) => void} choose
 */
export function gameRow(game, choose) {
  const row = html('tr', { 'data-game': game.id },
    html('th', { scope: 'row' }, html('button', { type: 'button' }, `Game ${game.index}`),
      game.dataset && html('small', { title: game.dataset }, game.dataset)),
    html('td', {}, game.name && `${game.name}: `, endingText(game.result, game.termination)),
    html('td', {}, plural(game.plies, 'ply')));
  row.addEventListener('click', () => choose(game.id));
  return row;
}

/**
 * A list of every stored game, to filter and to open.
 * @param {Session} session
 * @param {Library} library
 */
export function gamesPanel(session, library) {
  const channel = new Channel();
  const index = html('input', { type: 'number', name: 'index', min: 0, max: 1e12, placeholder: 'Number', 'aria-label': "The game's number" });
  const result = menu({ name: 'result', 'aria-label': 'Result' }, [['', 'Any result'], ['sente', 'Sente wins'], ['gote', 'Gote wins'], ['draw', 'Draw']]);
  const ending = menu({ name: 'ending', 'aria-label': 'Ending' },
    ['', ...library.terminations].map((name) => [name, capital(words(name)) || 'Any ending']));
  const total = note('');
  const rows = html('tbody');
  const more = button({ name: 'more', hidden: true }, () => list(rows.children.length), 'Show more');

  /** @param {number} skip */
  function list(skip) {
    // Until the answer comes, nothing may be listed under a filter that it does not match.
    channel.stop();
    more.hidden = true;
    if (skip === 0) {
      fill(rows);
      total.textContent = index.checkValidity() ? 'Searching…' : "A game's number is a whole number from 0.";
    }
    if (!index.checkValidity()) return;
    const filter = { index: index.value ? Number(index.value) : undefined, result: result.value, termination: ending.value };
    channel.ask('games', { ...filter, skip }, (found) => {
      rows.append(...found.games.map((game) => gameRow(game, (id) => session.loader.openGame(id, () => 0))));
      total.textContent = `${count(found.total)} of ${plural(library.games, 'game')}.`;
      more.hidden = rows.children.length >= found.total;
    });
  }

  for (const field of [index, result, ending]) field.addEventListener('input', () => list(0));
  list(0);
  return [html('div', { class: 'row' }, index, result, ending), total, html('table', { class: 'games' }, rows), more];
}
