// What the board says while a move is being made.

/** @import {Board} from 'shared/board.js' */
/** @import {Frame} from 'shared/types.js' */
/** @import {Session} from 'serve/session.js' */
import { button, html, showDialog } from 'shared/dom.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';

/**
 * Says why, when a piece that cannot move is touched or one is sent where it may not go.
 * @param {Session} session
 */
export function explainRefusals(session) {
  const { board, mover } = session.stage;
  const channel = new Channel();
  const hush = () => {
    channel.stop();
    clearMessages('refusal');
  };
  /** @param {string} text */
  const say = (text) => text && showMessage('refusal', { text });
  mover.onRefusal = (from, to) => {
    const piece = board.spots.get(from);
    if (!piece || to.includes(':') || !session.positionInfo) return;
    if (session.enginesTurn) return void say("it is the engine's turn");
    if (piece.side && piece.side !== board.side) return void say('that piece belongs to the side that is not to move');
    channel.ask('refusal', { ...session.positionRequest(), from: piece.held ? `${piece.kind}*` : from, to }, ({ reason }) => say(reason));
  };
  board.drawing.addEventListener('pointerdown', hush, { capture: true });
  session.watchPosition(hush);
}

/**
 * Asks before a move that loses by repetition.
 * @param {Board} board
 * @param {Frame} frame
 * @param {string} termination
 * @param {() => void} play
 */
export function confirmFoul(board, frame, termination, play) {
  const when = frame.result ? 'The position would stand for the fourth time.' : 'The reply can bring a position about for the fourth time.';
  const why = termination === 'perpetual_check' ? 'You have checked with every move since it first stood, so you would lose.'
    : 'Both players have checked with every move since it first stood, and whoever completes that loses.';
  const dialog = html('dialog', { class: 'foul', 'aria-label': 'Play a losing move?' },
    html('h2', {}, `${frame.name} loses by repetition`), html('p', {}, `${when} ${why}`),
    html('div', { class: 'row' }, button({ name: 'cancel', class: 'main' }, () => {}, 'Choose another move'), button({ name: 'anyway' }, play, 'Play it')));
  showDialog(board.element, dialog);
}
