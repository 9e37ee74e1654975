/** @import {Session} from './session.js' */
import { button, fill, html, menu, note } from '../shared/dom.js';
import { capital, count, statusText } from '../shared/format.js';
import { Channel } from './api.js';

const LEVEL_NODES = [30, 200, 1000, 5000, 30_000, 200_000, 1_000_000, 5_000_000];

/** A reply waits this long, so that the reader sees their own move land first. */
const REPLY_PAUSE_MS = 250;

/**
 * A game against the engine.
 * @param {Session} session
 */
export function playPanel(session) {
  const { record, stage, setup } = session;
  const channel = new Channel();
  const side = menu({ name: 'side', 'aria-label': 'Your side' }, [['sente', 'You play Sente'], ['gote', 'You play Gote']]);
  const level = menu({ name: 'level', 'aria-label': 'Strength' },
    LEVEL_NODES.map((nodes, i) => [String(nodes), `Level ${i + 1}: ${count(nodes)} nodes`]));
  level.selectedIndex = 2;
  const state = html('p', { class: 'play-state', 'aria-live': 'polite' });
  const stop = button({ name: 'stop', hidden: true }, () => session.oppose(undefined), 'Stop and analyse');
  let timer = 0;

  function begin() {
    stage.turn(side.value === 'gote');
    record.cut();
    session.oppose(side.value === 'gote' ? 'sente' : 'gote');
  }

  async function reply() {
    if (await channel.ask('reply', { ...session.positionRequest(), nodes: Number(level.value) }, (frame) => session.play(frame)) === 'failed') {
      fill(state, button({}, () => record.go(record.current), 'Ask the engine again'));
    }
  }

  record.watch(() => {
    channel.stop();
    clearTimeout(timer);
    stop.hidden = !session.opponent;
    const { frame, children } = record.current;
    if (!session.opponent) state.textContent = '';
    else if (frame.result) state.textContent = `${statusText(frame)}. ${verdict(frame.result, session.opponent)}`;
    else if (!session.enginesTurn) state.textContent = 'Your move.';
    else if (children.length) state.textContent = 'You are looking back. Step to one of your turns to play from it.';
    else {
      state.textContent = `${capital(session.opponent)} is thinking…`;
      timer = setTimeout(reply, REPLY_PAUSE_MS);
    }
  });
  return [
    html('div', { class: 'row' }, side, level),
    html('div', { class: 'row' },
      button({ name: 'new', class: 'main' }, async () => await session.open(setup.start, session.rules) && begin(), 'New game'),
      button({ name: 'here' }, begin, 'Play from here'), stop),
    state,
    note('The King belongs to nobody. You are in check when your opponent attacks it, and only then may you move it. ' +
      'Whoever has no legal move loses. The game follows the rules chosen at the top.'),
  ];
}

/**
 * @param {string} result
 * @param {string} engine its side
 */
function verdict(result, engine) {
  return result === 'draw' ? '' : result === engine ? 'The engine has won.' : 'You have won.';
}
