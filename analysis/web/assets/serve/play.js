/** @import {Session} from 'serve/session.js' */
import { button, fill, html, menu, note } from 'shared/dom.js';
import { capital, count, endingText } from 'shared/format.js';
import { endingAt } from 'shared/steps.js';
import { Channel } from 'serve/api.js';
import { takeBack } from 'serve/notation.js';

const LEVEL_NODES = [30, 200, 1000, 5000, 30_000, 200_000, 1_000_000, 5_000_000];

/** A reply waits this long, so that the reader sees their own move land first. */
const REPLY_PAUSE_MS = 250;

/**
 * A game against the engine.
 * @param {Session} session
 */
export function playPanel(session) {
  const { record, stage, setup, loader } = session;
  const side = menu({ name: 'side', 'aria-label': 'Your side' }, [['sente', 'You play Sente'], ['gote', 'You play Gote']]);
  const level = menu({ name: 'level', 'aria-label': 'Strength' },
    LEVEL_NODES.map((nodes, i) => [String(nodes), `Level ${i + 1}: ${count(nodes)} nodes`]));
  level.selectedIndex = 2;
  const state = html('p', { class: 'play-state', 'aria-live': 'polite' });
  const during = html('div', { class: 'row' }, button({ name: 'retract' }, () => takeBack(session), 'Take back'),
    button({ name: 'resign' }, resign, 'Resign'),
    button({ name: 'stop' }, () => session.changeOpponent({ state: 'stopped' }), 'Stop and analyse'));
  let { opponent } = session.facts;

  function begin() {
    const engine = side.value === 'gote' ? 'sente' : 'gote';
    stage.turn(engine === 'sente');
    session.setFacts({ opponent: { side: engine, nodes: Number(level.value), state: 'on', tip: record.current } });
  }

  function resign() {
    const { tip } = session;
    record.edit(() => {
      if (tip && opponent) record.amend(tip, { ending: { result: opponent.side, termination: 'resignation' } });
      session.changeOpponent({ state: 'resigned' });
      record.go(tip);
    });
  }

  function stateOfPlay() {
    const { tip, playing } = session;
    if (!opponent || !tip) return [];
    const ending = !playing && opponent.state !== 'stopped' && endingAt(tip);
    if (ending) return [`${endingText(ending.result, ending.termination)}. ${verdict(ending.result, opponent.side)}`];
    if (!playing) return ['The game is stopped. ', button({ name: 'resume' }, resume, 'Resume')];
    if (record.current !== tip) return ['You are looking at another position. ', button({ name: 'return' }, () => record.go(tip), 'Return to the game')];
    return [session.enginesTurn ? `${capital(opponent.side)} is thinking…` : 'Your move.'];
  }

  function resume() {
    record.edit(() => {
      session.changeOpponent({ state: 'on' });
      record.go(session.tip);
    });
  }

  record.watch(() => {
    if (opponent !== session.facts.opponent && session.facts.opponent) {
      side.value = session.facts.opponent.side === 'sente' ? 'gote' : 'sente';
      level.value = String(session.facts.opponent.nodes);
    }
    opponent = session.facts.opponent;
    during.hidden = !session.playing;
    fill(state, ...stateOfPlay());
  });
  level.addEventListener('change', () => session.playing && session.changeOpponent({ nodes: Number(level.value) }));
  answerMoves(session);
  return [
    state, during,
    html('div', { class: 'row' }, side, level),
    html('div', { class: 'row' },
      button({ name: 'new', class: 'main' }, () => loader.openNew({ position: setup.start }, begin), 'New game'),
      button({ name: 'here' }, begin, 'Play from here')),
    note('The King belongs to nobody. You are in check when your opponent attacks it, and only then may you move it. ' +
      'Whoever has no legal move loses. The tab Rules has the rest.'),
  ];
}

/**
 * Has the engine move whenever the board shows the game at its turn.
 * @param {Session} session
 */
function answerMoves(session) {
  const { record } = session;
  const channel = new Channel();
  let timer = 0;
  let asked = '';
  record.watch(() => {
    const due = session.enginesTurn && record.current === session.tip;
    const request = { ...session.positionRequest(), nodes: session.facts.opponent?.nodes ?? 0 };
    const wanted = due ? JSON.stringify(request) : '';
    if (wanted === asked) return;
    asked = wanted;
    channel.stop();
    clearTimeout(timer);
    if (due) timer = setTimeout(() => channel.ask('reply', request, (frame) => session.advance(frame, true)), REPLY_PAUSE_MS);
  });
}

/**
 * @param {string} result
 * @param {string} engine its side
 */
function verdict(result, engine) {
  return result === 'draw' ? '' : result === engine ? 'The engine has won.' : 'You have won.';
}
