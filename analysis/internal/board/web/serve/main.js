// The served page: a board, and panels that each follow the session.

/** @import {Setup} from './api.js' */
import { button, byId, fill, html, note } from '../shared/dom.js';
import { restoreLettering } from '../shared/pieces.js';
import { followAddress } from './address.js';
import { enginePanel } from './analysis.js';
import { Channel } from './api.js';
import { explorerPanel } from './explorer.js';
import { gamesPanel } from './games.js';
import { notationPanel } from './notation.js';
import { playPanel } from './play.js';
import { positionPanel, rulesPicker } from './position.js';
import { Session } from './session.js';

/**
 * @param {Record<string, HTMLElement[]>} contents by title
 * @param {string} first
 */
function tabs(contents, first) {
  const pages = Object.entries(contents).map(([title, content]) => ({
    title,
    tab: button({ role: 'tab', name: title.toLowerCase() }, () => select(title), title),
    panel: html('div', { role: 'tabpanel', id: title.toLowerCase() + '-panel', 'aria-label': title }, ...content),
  }));

  /** @param {string} chosen */
  function select(chosen) {
    for (const { title, tab, panel } of pages) {
      tab.ariaSelected = String(title === chosen);
      panel.hidden = title !== chosen;
    }
  }

  select(first);
  return html('section', { class: 'card tabs' }, html('div', { role: 'tablist' }, ...pages.map(({ tab }) => tab)), ...pages.map(({ panel }) => panel));
}

/** @param {Setup} setup */
function startPage(setup) {
  const session = new Session(setup);
  const { library } = setup;
  const noGames = () => [note('There are no stored games. Name some when you start the server: oneking serve DATASET')];
  fill(byId('rules'), rulesPicker(session));
  fill(byId('main'), session.stage.element, html('div', { class: 'panels' }, enginePanel(session), notationPanel(session), tabs({
    Explorer: library ? explorerPanel(session, library) : noGames(),
    Games: library ? gamesPanel(session, library) : noGames(),
    Play: playPanel(session),
    Position: positionPanel(session),
  }, library ? 'Explorer' : 'Play')));
  document.addEventListener('keydown', (event) => session.stage.press(event));
  followAddress(session);
}

restoreLettering();
new Channel().ask('setup', {}, startPage);
