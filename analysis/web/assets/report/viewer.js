/** @import {Game} from 'shared/types.js' */
import { fill, html, menu, note } from 'shared/dom.js';
import { count, gameText } from 'shared/format.js';
import { scoreGraph } from 'shared/graph.js';
import { moveList } from 'shared/movelist.js';
import { Stage } from 'shared/stage.js';

/** @typedef {Game & {title: string, ply: number, caption?: string}} Sample A game, why it is shown, and where it opens. One with a caption is only a line. */

/**
 * Shows a board on which to replay the sample games.
 * @param {HTMLElement} desk
 * @param {Sample[]} samples
 */
export function startViewer(desk, samples) {
  const stage = new Stage();
  const { record } = stage;
  const choice = menu({ name: 'sample', 'aria-label': 'Sample game' }, samples.map(({ title }, i) => [String(i), title]));
  const about = html('div');
  const position = html('code', { class: 'position' });
  /** @type {ReturnType<typeof scoreGraph> | undefined} */
  let graph;

  function open() {
    const game = samples[choice.selectedIndex];
    const shown = game.frames.length - 1;
    graph = scoreGraph(game, (ply) => record.seek(ply));
    fill(about, html('p', { class: 'caption' }, game.caption ?? gameText(game)), !game.caption && graph.element,
      shown < game.plies && note(`This page holds the first ${count(shown)} plies. “oneking serve” shows them all.`));
    record.load(game, game.ply);
  }

  // After a choice by pointer, the arrow keys should step through the game, and not through the list.
  let byPointer = false;
  choice.addEventListener('pointerdown', () => { byPointer = true; });
  choice.addEventListener('keydown', () => { byPointer = false; });
  choice.addEventListener('change', () => {
    open();
    if (byPointer) desk.focus({ preventScroll: true });
  });
  for (const link of document.querySelectorAll('a[data-sample]')) {
    link.addEventListener('click', () => {
      const index = Number(link.getAttribute('data-sample'));
      if (index >= samples.length) return;
      choice.selectedIndex = index;
      open();
    });
  }
  fill(desk, stage.element, html('div', { class: 'beside' }, choice, about, moveList(record), position));
  record.watch(() => {
    graph?.mark(record.current.ply);
    position.textContent = record.text();
  });
  open();
  return stage;
}
