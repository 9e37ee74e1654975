/** @import {SearchInfo} from 'serve/api.js' */
/** @import {Session} from 'serve/session.js' */
import { fill, html, menu, withCode } from 'shared/dom.js';
import { capital, plural, scoreMeaning, scoreText, winningChance } from 'shared/format.js';
import { recall, remember } from 'shared/memory.js';
import { Channel } from 'serve/api.js';
import { lineButtons } from 'serve/line.js';
import { NO_HINTS } from 'serve/session.js';

/** A move that gives away this much of the winning chance gets no arrow. */
const ARROW_RANGE = 0.1;

/**
 * The engine's best lines, which follow the board. It pauses while the page is
 * hidden, and during a game against it.
 * @param {Session} session
 */
export function enginePanel(session) {
  const { record, stage: { board }, setup } = session;
  const channel = new Channel();
  const on = html('input', { type: 'checkbox', name: 'engine', checked: recall('localStorage', 'engine') ?? true });
  const wanted = menu({ name: 'lines', 'aria-label': 'Lines to show' }, [1, 2, 3, 4, 5].map((n) => [String(n), plural(n, 'line')]));
  wanted.value = '3';
  const score = html('strong');
  const state = html('small', { title: `Weights: ${setup.weights}. A search stops after ${setup.seconds} s.` });
  const share = html('div');
  const gauge = html('div', { class: 'gauge', role: 'img' }, share);
  const lines = html('div', { class: 'lines' });
  const results = html('div', { hidden: !on.checked }, gauge, lines);
  const caution = html('p', { class: 'warning', hidden: true });
  let finished = false;
  // Redrawing the lines while a button is down would lose the click.
  let pressed = false;
  /** @type {SearchInfo | undefined} */
  let withheld;

  /** @param {SearchInfo['lines']} found */
  function showLines(found) {
    fill(lines, ...Array.from({ length: Number(wanted.value) }, (_, i) => {
      if (!found[i]) return html('div');
      const value = html('b', { title: scoreMeaning(found[i].score) }, scoreText(found[i].score));
      return lineButtons(session, found[i].frames, value);
    }));
  }

  /** @param {SearchInfo} info */
  function show(info) {
    withheld = pressed ? info : undefined;
    const [best, ...others] = info.lines;
    if (pressed || !best) return;
    finished = info.done;
    score.textContent = scoreText(best.score);
    state.textContent = `Depth ${info.depth}${finished ? ', done' : ''} · ${plural(info.nodes, 'node')} · ${setup.weights}`;
    score.title = gauge.title = scoreMeaning(best.score);
    share.style.width = `${100 * winningChance(best.score)}%`;
    board.point('best', best.frames[0]?.move);
    board.suggest(others.flatMap(({ score: other, frames }) => {
      const weight = 1 - Math.abs(winningChance(other) - winningChance(best.score)) / ARROW_RANGE;
      return frames[0]?.move && weight > 0 ? { move: frames[0].move, weight: weight * 0.7 } : [];
    }));
    showLines(info.lines);
  }

  function restart() {
    channel.stop();
    finished = false;
    withheld = undefined;
    board.point('best', undefined);
    board.suggest([]);
    score.textContent = '';
    showLines([]);
    fill(caution, ...withCode(`${capital(session.warning)}.`));
    caution.hidden = !session.warning;
    const over = record.current.frame.result;
    results.hidden = !on.checked || session.playing;
    results.style.visibility = over ? 'hidden' : '';
    state.textContent = session.playing ? NO_HINTS : !on.checked ? 'Off' : over ? 'The game is over' : 'Thinking…';
    if (results.hidden || over || document.hidden || !session.rules) return;
    channel.ask('analyse', { ...session.positionRequest(), lines: Number(wanted.value) }, show);
  }

  lines.addEventListener('pointerdown', () => { pressed = true; });
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => setTimeout(() => {
      pressed = false;
      if (withheld) show(withheld);
    }));
  }
  on.addEventListener('change', () => {
    remember('localStorage', 'engine', on.checked);
    restart();
  });
  wanted.addEventListener('change', restart);
  document.addEventListener('visibilitychange', () => finished || restart());
  showLines([]);
  session.watchPosition(restart);
  return html('section', { class: 'card engine' }, html('div', { class: 'row' }, html('label', {}, on, 'Engine'), score, state, wanted), results, caution);
}
