/** @import {MoveRecord, Step} from 'shared/record.js' */
import { button, html } from 'shared/dom.js';
import { endingText } from 'shared/format.js';

/**
 * Lists a record's moves, with variations set in, and keeps the current one in view.
 * @param {MoveRecord} record
 */
export function moveList(record) {
  const element = html('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  /**
   * What is drawn of each step. A large record would be slow to draw anew at every edit.
   * @type {WeakMap<Step, {look: string, nodes: HTMLElement[]}>}
   */
  const entries = new WeakMap();
  /** @type {WeakMap<Step, HTMLElement>} by the variation's first step */
  const boxes = new WeakMap();
  let edition = -1;
  /** @type {HTMLElement | undefined} */
  let current;

  /** @param {Step} step */
  function entry(step) {
    const { frame: { move, name, illegal }, mark, comment, ending } = step;
    const look = JSON.stringify([name, illegal, mark, comment, ending]);
    let drawn = entries.get(step);
    if (drawn?.look !== look) {
      const own = step.parent ? [button({ title: illegal ?? move, tabindex: -1, disabled: Boolean(illegal), 'data-mark': mark }, () => record.go(step),
        html('small', {}, String(step.ply)), `${name}${mark ?? ''}`)] : [];
      entries.set(step, drawn = { look, nodes: [...own, ...notesOn(step)] });
    }
    return drawn.nodes;
  }

  /**
   * Makes a box list a step and all after it.
   * @param {HTMLElement} box
   * @param {Step} first
   */
  function list(box, first) {
    const nodes = [...entry(first)];
    for (let step = first; step.children.length; step = step.children[0]) {
      const [main, ...others] = step.children;
      nodes.push(...entry(main), ...others.map((other) => {
        const variation = boxes.get(other) ?? html('div', { class: 'variation' });
        boxes.set(other, variation);
        list(variation, other);
        return variation;
      }));
    }
    arrangeChildren(box, nodes);
  }

  function follow() {
    if (edition !== record.edition) {
      edition = record.edition;
      list(element, record.root);
    }
    current?.removeAttribute('aria-current');
    current = record.current.parent && entry(record.current)[0];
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

/**
 * Gives an element these children, and leaves alone those that are in place.
 * @param {HTMLElement} parent
 * @param {Element[]} children
 */
function arrangeChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
