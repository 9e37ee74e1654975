// What the board says and asks while a move is being made.

/** @import {Board} from 'shared/board.js' */
/** @import {Frame} from 'shared/types.js' */
/** @import {Session} from 'serve/session.js' */
import { button, html, showDialog } from 'shared/dom.js';
import { OPPONENTS_PIECE } from 'shared/mover.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';

/**
 * Says why, when a piece that cannot move is touched or one is sent where it may not go.
 * @param {Session} session
 */
export function explainRefusals(session) {
  const { mover } = session.stage;
  const channel = new Channel();
  const hush = () => {
    channel.stop();
    clearMessages('refusal');
  };
  /** @param {string} text */
  const say = (text) => text && showMessage('refusal', { text });
  mover.onRefusal = (from, to) => {
    if (!session.positionInfo) return;
    channel.stop();
    if (session.enginesTurn) say("it is the engine's turn");
    else if (!from) say(OPPONENTS_PIECE);
    else channel.ask('refusal', { ...session.positionRequest(), from, to }, ({ reason }) => say(reason));
  };
  mover.onPick = hush;
  session.watchPosition(hush);
}

/**
 * Asks before something that loses the game.
 * @param {Board} board
 * @param {{title: string, text: string, no: string, yes: string}} question
 * @param {() => void} act
 */
export function askFirst(board, { title, text, no, yes }, act) {
  showDialog(board.element, html('dialog', { class: 'question', 'aria-label': title }, html('h2', {}, title), html('p', {}, text),
    html('div', { class: 'row' }, button({ name: 'cancel', class: 'main' }, () => {}, no), button({ name: 'anyway' }, act, yes))));
}

/**
 * Asks before a move that loses by repetition.
 * @param {Board} board
 * @param {Frame} frame
 * @param {string} why
 * @param {() => void} play
 */
export function confirmFoul(board, frame, why, play) {
  const when = frame.result ? 'The position would stand for the fourth time.' : 'The reply can bring a position about for the fourth time.';
  askFirst(board, { title: `${frame.name} loses by repetition`, text: `${when} ${why}`, no: 'Choose another move', yes: 'Play it' }, play);
}
