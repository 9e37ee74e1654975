/** @import {MoveRecord, Step} from './record.js' */
import { button, fill, html } from './dom.js';
import { endingText } from './format.js';

/**
 * Lists a record's moves, with variations set in, and keeps the current one in view.
 * @param {MoveRecord} record
 */
export function moveList(record) {
  const element = html('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  /** @type {Map<Step, HTMLElement>} */
  const buttons = new Map();
  let edition = -1;

  /** @param {Step} step */
  function entry(step) {
    const { move, name, illegal } = step.frame;
    const made = button({ title: illegal ?? move, tabindex: -1, disabled: Boolean(illegal), 'data-mark': step.mark }, () => record.go(step),
      html('small', {}, String(step.ply)), `${name}${step.mark ?? ''}`);
    buttons.set(step, made);
    return [made, ...notesOn(step)];
  }

  /**
   * @param {Step} from
   * @returns {HTMLElement[]}
   */
  function after(from) {
    const entries = [];
    for (let step = from; step.children.length; step = step.children[0]) {
      const [main, ...others] = step.children;
      entries.push(...entry(main), ...others.map((other) => html('div', { class: 'variation' }, ...entry(other), ...after(other))));
    }
    return entries;
  }

  function follow() {
    if (edition !== record.edition) {
      edition = record.edition;
      buttons.clear();
      fill(element, ...notesOn(record.root), ...after(record.root));
    }
    element.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const current = buttons.get(record.current);
    current?.setAttribute('aria-current', 'step');
    // scrollIntoView would move the page as well.
    const top = current?.offsetTop ?? 0;
    const lowest = top + (current?.offsetHeight ?? 0) + 4 - element.clientHeight;
    element.scrollTop = Math.max(lowest, Math.min(element.scrollTop, top - 4));
  }
  record.watch(follow);
  // A list in a closed tab cannot scroll until it is shown.
  new ResizeObserver(follow).observe(element);
  return element;
}

/** @param {Step} step */
function notesOn({ comment, ending }) {
  return [comment, ending && `${endingText(ending.result, ending.termination)}.`]
    .flatMap((text) => text ? html('span', { class: 'comment' }, text) : []);
}
