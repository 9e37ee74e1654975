/** @import {Ranged, TheoryEntry, TheoryMove} from 'serve/api.js' */
/** @import {Session} from 'serve/session.js' */
import { button, fill, html, note, onSingleClick, whilePointed } from 'shared/dom.js';
import { count, plural, scoreMeaning, scoreText } from 'shared/format.js';
import { Channel } from 'serve/api.js';
import { lineButtons } from 'serve/line.js';
import { NO_HINTS } from 'serve/session.js';

/**
 * Empty for a win or a loss, which has no range.
 * @param {Ranged} ranged
 */
function rangeText({ low, high }) {
  return low === high ? '' : `${scoreText(low)} to ${scoreText(high)}`;
}

/**
 * @param {Session} session
 * @param {TheoryMove} move
 */
function theoryRow(session, move) {
  const { value, support, checked, frames } = move;
  const [first] = frames;
  const name = onSingleClick(html('button', { type: 'button', title: first.move }, first.name), () => session.play(first));
  whilePointed(name, (on) => session.stage.board.point('pointed', on && first.move));
  const line = lineButtons(session, frames);
  line.firstElementChild?.remove();
  return html('tr', { 'data-theory': first.move },
    html('th', { scope: 'row' }, name),
    html('td', { title: scoreMeaning(value) }, scoreText(value), html('small', {}, rangeText(move))),
    html('td', {}, count(support), html('small', {}, checked && 'checked')),
    html('td', {}, line));
}

/**
 * What the theory knows of the position on the board.
 * @param {Session} session
 */
export function theoryPanel(session) {
  const { setup: { theory }, loader, record } = session;
  const channel = new Channel();
  const panel = html('div', { class: 'theory' });
  const toStart = () => button({ name: 'theory-start' }, () => loader.openLine({ position: theory.start, rules: theory.rules }), "Go to the theory's start");

  /** @param {TheoryEntry | null} entry */
  function content(entry) {
    if (!entry) return [note('The theory has not searched this position.'), toStart()];
    const heads = [['Move'], ["Sente's value", '90% range'], ['Support', 'searches'], ['Main line']];
    const range = rangeText(entry);
    return [
      note(`Value ${scoreText(entry.value)}${range && ` (${range})`}. ${scoreMeaning(entry.value)}. This position was searched to depth ${entry.depth}.`),
      html('table', {},
        html('thead', {}, html('tr', {}, ...heads.map(([main, second]) => html('th', { scope: 'col' }, main, html('small', {}, second))))),
        html('tbody', {}, ...entry.moves.map((move) => theoryRow(session, move)))),
      entry.rest !== null && note(`The best of the other moves scored ${scoreText(entry.rest)}.`),
    ];
  }

  // The old table stays until the new one comes, so that a walk does not flicker.
  let byKeyboard = false;
  /** @param {...(HTMLElement | false)} children */
  function show(...children) {
    fill(panel, ...children);
    panel.inert = false;
    panel.classList.remove('stale');
    panel.parentElement?.scrollTo(0, 0);
    if (byKeyboard) panel.querySelector('button')?.focus({ preventScroll: true });
    byKeyboard = false;
  }

  session.watchPosition(() => {
    channel.stop();
    byKeyboard ||= panel.querySelector(':focus-visible') !== null;
    if (session.playing) return show(note(NO_HINTS));
    if (session.rules !== theory.rules) return show(note(`This theory is for the rules ${theory.rules}, and says nothing of these.`), toStart());
    if (record.current.frame.result) return show(note('The game is over.'));
    panel.inert = true;
    panel.classList.add('stale');
    channel.ask('theory', session.positionRequest(), (entry) => show(...content(entry)));
  });
  return [panel, note(`Theory ${theory.name}: ${plural(theory.positions, 'position')}, each searched with about ${plural(theory.nodes, 'node')} and the weights ` +
    `${theory.weights}. Values are backed up by minimax, and are the engine's judgement. Nine times in ten, a value stays in its range as the theory grows fourfold. ` +
    'Support counts the searches on the line that carries the value, and “checked” says that the value held when the end of that line was searched further.')];
}
