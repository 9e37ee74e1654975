/** @import {SearchInfo} from './api.js' */
/** @import {Session} from './session.js' */
import { button, fill, html, menu, whilePointed } from '../shared/dom.js';
import { capital, count, squashScore, plural, scoreText } from '../shared/format.js';
import { Channel } from './api.js';

/**
 * The engine's best lines, which follow the board. It pauses while the page is
 * hidden, and during a game against it.
 * @param {Session} session
 */
export function enginePanel(session) {
  const { record, stage: { board }, setup } = session;
  const channel = new Channel();
  const on = html('input', { type: 'checkbox', name: 'engine', checked: true });
  const wanted = menu({ name: 'lines', 'aria-label': 'Lines to show' }, [1, 2, 3, 4, 5].map((n) => [String(n), plural(n, 'line')]));
  wanted.value = '3';
  const score = html('strong', { title: "Sente's score. +M5 is a forced win in five plies" });
  const state = html('small', { title: `Weights: ${setup.weights}. A search stops after ${setup.seconds} s.` });
  const share = html('div');
  const lines = html('div', { class: 'lines' });
  const results = html('div', {}, html('div', { class: 'gauge' }, share), lines);
  const caution = html('p', { class: 'warning' });
  let finished = false;
  // Redrawing the lines while a button is down would lose the click.
  let pressed = false;
  /** @type {SearchInfo | undefined} */
  let withheld;

  /** @param {SearchInfo['lines']} found */
  function showLines(found) {
    fill(lines, ...Array.from({ length: Number(wanted.value) }, (_, i) => {
      if (!found[i]) return html('div');
      const { frames } = found[i];
      const row = html('div', {}, html('b', {}, scoreText(found[i].score)), ...frames.map((frame, ply) =>
        button({ title: frame.move, tabindex: ply > 0 && -1 }, () => record.play(...frames.slice(0, ply + 1)), frame.name)));
      whilePointed(row, (pointed) => board.point('pointed', pointed && frames[0]?.move));
      return row;
    }));
  }

  /** @param {SearchInfo} info */
  function show(info) {
    withheld = pressed ? info : undefined;
    const [best] = info.lines;
    if (pressed || !best) return;
    finished = info.done;
    score.textContent = scoreText(best.score);
    state.textContent = `Depth ${info.depth}${finished ? ', done' : ''} · ${count(info.nodes)} nodes · ${setup.weights}`;
    share.style.width = `${50 + 50 * squashScore(best.score)}%`;
    board.point('best', best.frames[0]?.move);
    showLines(info.lines);
  }

  async function restart() {
    channel.stop();
    finished = false;
    withheld = undefined;
    board.point('best', undefined);
    score.textContent = '';
    showLines([]);
    caution.textContent = `${capital(session.warning)}.`;
    caution.hidden = !session.warning;
    const over = record.current.frame.result;
    results.hidden = !on.checked || Boolean(session.opponent);
    results.style.visibility = over ? 'hidden' : '';
    state.textContent = !on.checked ? 'Off' : over ? 'The game is over' : session.opponent ? 'No hints while you play' : 'Thinking…';
    if (results.hidden || over || document.hidden || !session.rules) return;
    if (await channel.ask('analyse', { ...session.positionRequest(), lines: Number(wanted.value) }, show) === 'failed') {
      fill(state, button({}, restart, 'Try again'));
    }
  }

  lines.addEventListener('pointerdown', () => { pressed = true; });
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => setTimeout(() => {
      pressed = false;
      if (withheld) show(withheld);
    }));
  }
  on.addEventListener('change', restart);
  wanted.addEventListener('change', restart);
  document.addEventListener('visibilitychange', () => finished || restart());
  record.watch(restart);
  return html('section', { class: 'card engine' }, html('div', { class: 'row' }, html('label', {}, on, 'Engine'), score, state, wanted), results, caution);
}
