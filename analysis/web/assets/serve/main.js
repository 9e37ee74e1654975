// The served page: a board, and panels that each follow the session.

/** @import {Setup} from 'serve/api.js' */
import { button, byId, fill, pageData } from 'shared/dom.js';
import { restoreLettering } from 'shared/pieces.js';
import { followAddress } from 'serve/address.js';
import { enginePanel } from 'serve/analysis.js';
import { Channel } from 'serve/api.js';
import { positionEditor } from 'serve/editor.js';
import { explorerPanel } from 'serve/explorer.js';
import { gamesPanel } from 'serve/games.js';
import { notationPanel } from 'serve/notation.js';
import { playPanel } from 'serve/play.js';
import { recordPanel } from 'serve/records.js';
import { rulesPanel } from 'serve/rules.js';
import { Session } from 'serve/session.js';
import { Tabs } from 'serve/tabs.js';
import { explainRefusals } from 'serve/teach.js';
import { theoryPanel } from 'serve/theory.js';
import { workerFetch } from 'serve/worker.js';

/** Where there is room for only one card beside the board. main.css has the same query. */
const smallScreen = matchMedia('(max-width: 50rem), (max-height: 34rem)');

/** @param {Setup} setup */
function startPage(setup) {
  const session = new Session(setup);
  const { record, stage } = session;
  const { library } = setup;
  const cards = [enginePanel(session), notationPanel(session)];
  const editor = positionEditor(session, () => tabs.select(smallScreen.matches ? 'Moves' : 'Play'));
  const tabs = new Tabs({
    Moves: { content: [] },
    Theory: { content: theoryPanel(session) },
    Explorer: library && { content: explorerPanel(session, library) },
    Games: library && { content: gamesPanel(session, library) },
    Play: { content: playPanel(session) },
    Record: recordPanel(session),
    Edit: editor,
    Rules: rulesPanel(session),
  });
  const home = library ? 'Explorer' : 'Theory';
  byId('main').prepend(stage.element, editor.stage);
  byId('alert').before(tabs.element);

  function arrange() {
    if (smallScreen.matches) return byId('moves-panel').append(...cards);
    tabs.element.before(...cards);
    if (tabs.selected === 'Moves') tabs.select(home);
  }

  tabs.onSelect = () => {
    const editing = tabs.selected === 'Edit';
    editor.stage.hidden = !editing;
    stage.element.hidden = editing;
    byId('main').classList.toggle('editing', editing);
  };
  tabs.select(home);
  arrange();
  smallScreen.addEventListener('change', arrange);
  session.loader.onOpen = () => smallScreen.matches && tabs.select('Moves');

  const inForce = button({ name: 'in-force', title: 'Learn the rules, or change them' }, () => tabs.select('Rules'));
  fill(byId('rules'), inForce);
  let playing = false;
  record.watch(() => {
    inForce.textContent = `Rules: ${session.rules}`;
    if (session.playing && !playing) tabs.select('Play');
    playing = session.playing;
  });
  document.addEventListener('keydown', (event) => stage.element.hidden || pressUndo(session, event) || stage.press(event));
  explainRefusals(session);
  followAddress(session);
}

/**
 * Acts on the keys for undo and redo, and says whether it was one.
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
function pressUndo({ record }, event) {
  const key = event.key.toLowerCase();
  const typing = event.target instanceof Element && event.target.closest('input:not([type=checkbox]), textarea, dialog');
  if (typing || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return false;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) record.redo();
  else record.undo();
  return true;
}

restoreLettering();
// Only the static site has data, which names the worker that stands in for the server.
if (pageData()) window.fetch = workerFetch(pageData());
new Channel().ask('setup', {}, startPage);
