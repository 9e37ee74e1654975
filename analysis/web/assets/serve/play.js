/** @import {Reply} from 'serve/api.js' */
/** @import {Session} from 'serve/session.js' */
import { button, fill, html, menu, note } from 'shared/dom.js';
import { capital, count, endingText } from 'shared/format.js';
import { endingAt, stepsFrom } from 'shared/steps.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';
import { takeBack } from 'serve/notation.js';
import { askFirst } from 'serve/teach.js';

export const LEVEL_NODES = [30, 200, 1000, 5000, 30_000, 200_000, 1_000_000, 5_000_000];

/** A reply waits this long, so that the reader sees their own move land first. */
const REPLY_PAUSE_MS = 250;

const RESIGN = { title: 'Resign the game?', text: 'The engine then wins.', no: 'Play on', yes: 'Resign' };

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
    button({ name: 'resign' }, () => askFirst(stage.board, RESIGN, () => session.playing && returnToGame('resigned')), 'Resign'),
    button({ name: 'stop' }, () => session.changeOpponent({ state: 'stopped' }), 'Stop and analyse'));
  const here = button({ name: 'here' }, playFromHere, 'Play from here');
  let { opponent } = session.facts;
  let { root } = record;

  function begin() {
    const engine = side.value === 'gote' ? 'sente' : 'gote';
    stage.turn(engine === 'sente');
    record.edit(() => {
      session.setFacts({ opponent: { side: engine, nodes: Number(level.value), state: 'on', tip: record.current } });
      session.moveTip(record.current);
    });
  }

  // A record has one main line, with one result and one pair of players. So a game that
  // branches from a finished game, or from someone else's, gets a record of its own.
  function playFromHere() {
    if (record.current.frame.result) return showMessage('play', { text: 'The game is over in this position. Go back a move or more to play from there' });
    const taken = session.facts.tags || record.line(record.root).some(endingAt) || stepsFrom(record.root).some(({ ending }) => ending);
    if (taken) loader.openNew({ position: record.text() }, begin);
    else begin();
  }

  /** @param {'on' | 'resigned'} next */
  function returnToGame(next) {
    const { tip } = session;
    if (!tip || !opponent) return;
    const ending = { result: opponent.side, termination: 'resignation' };
    record.edit(() => {
      if (next === 'resigned') record.amend(tip, { ending });
      session.changeOpponent({ state: next });
      session.moveTip(tip);
      record.go(tip);
    });
  }

  function stateOfPlay() {
    const { tip, playing } = session;
    if (!opponent || !tip) return [];
    const ending = !playing && opponent.state !== 'stopped' && endingAt(tip);
    if (ending) return [`${endingText(ending.result, ending.termination)}. ${verdict(ending.result, opponent.side)}`];
    if (!playing) return ['The game is stopped. ', button({ name: 'resume' }, () => returnToGame('on'), 'Resume')];
    if (record.current !== tip) return ['You are looking at another position. ', button({ name: 'return' }, () => record.go(tip), 'Return to the game')];
    return [session.enginesTurn ? `${capital(opponent.side)} is thinking…` : 'Your move.'];
  }

  record.watch(() => {
    // The menus also hold the choice for the next game, so they follow only what has changed.
    const last = root === record.root ? opponent : undefined;
    ({ opponent } = session.facts);
    ({ root } = record);
    if (opponent && opponent.side !== last?.side) side.value = opponent.side === 'sente' ? 'gote' : 'sente';
    if (opponent && opponent.nodes !== last?.nodes) level.value = String(opponent.nodes);
    here.ariaDisabled = String(Boolean(record.current.frame.result));
    clearMessages('play');
    during.hidden = !session.playing;
    fill(state, ...stateOfPlay());
  });
  level.addEventListener('change', () => session.playing && session.changeOpponent({ nodes: Number(level.value) }));
  answerMoves(session);
  return [
    state, during,
    html('div', { class: 'row' }, side, level),
    html('div', { class: 'row' },
      button({ name: 'new', class: 'main' }, () => loader.openNew({ position: setup.start }, begin), 'New game'), here),
    note('The King belongs to nobody. You are in check when your opponent attacks it, and by the standard rules only then may you move it. ' +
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
  /** @type {(reply: Reply) => void} Undo takes it back together with the move that it answers. */
  const play = ({ frame, variety }) => record.edit(() => {
    session.advance(frame);
    const { nodes = 0, levels = [] } = session.facts.opponent ?? {};
    session.changeOpponent({ variety, levels: [...new Set([...levels, nodes])] });
  }, true);
  record.watch(() => {
    const due = session.enginesTurn && record.current === session.tip;
    const { opponent } = session.facts;
    const request = { ...session.positionRequest(), nodes: opponent?.nodes ?? 0, variety: opponent?.variety };
    const wanted = due ? JSON.stringify(request) : '';
    if (wanted === asked) return;
    asked = wanted;
    channel.stop();
    clearTimeout(timer);
    if (due) timer = setTimeout(() => channel.ask('reply', request, play), REPLY_PAUSE_MS);
  });
}

/**
 * @param {string} result
 * @param {string} engine its side
 */
function verdict(result, engine) {
  return result === 'draw' ? '' : result === engine ? 'The engine has won.' : 'You have won.';
}
