/** @import {MoveRecord, Step} from 'shared/record.js' */
import { button, html } from 'shared/dom.js';
import { endingText } from 'shared/format.js';
import { notesOf } from 'shared/steps.js';

/**
 * Lists a record's moves, with variations set in, and keeps the current one in view.
 * @param {MoveRecord} record
 */
export function moveList(record) {
  const element = html('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  /**
   * What is drawn of each step. A large record would be slow to draw anew at every edit.
   * @type {WeakMap<Step, {look: string, move?: HTMLElement, nodes: HTMLElement[]}>}
   */
  const entries = new WeakMap();
  /** @type {WeakMap<Step, HTMLElement>} by the variation's first step */
  const boxes = new WeakMap();
  let edition = -1;
  /** @type {HTMLElement | undefined} */
  let current;

  /** @param {Step} step */
  function entry(step) {
    const look = JSON.stringify([step.frame.name, step.frame.illegal, notesOf(step)]);
    let drawn = entries.get(step);
    if (drawn?.look !== look) {
      const { frame: { move: usi, name, illegal }, glyphs, before, comment, after, review, ending } = step;
      const mark = step.mark ?? review?.mark;
      const move = step.parent && button({ title: illegal ?? usi, tabindex: -1, disabled: Boolean(illegal), 'data-mark': mark }, () => record.go(step),
        html('small', {}, String(step.ply)), `${name}${mark ?? ''}`);
      const behind = comments(glyphs?.map((glyph) => `$${glyph}`).join(' '), comment, after,
        review?.comment && `Review: ${review.comment}`, ending && `${endingText(ending.result, ending.termination)}.`);
      entries.set(step, drawn = { look, move, nodes: comments(before).concat(move ?? [], behind) });
    }
    return drawn;
  }

  /**
   * Makes a box list a step and all after it.
   * @param {HTMLElement} box
   * @param {Step} first
   */
  function list(box, first) {
    const nodes = [...entry(first).nodes];
    for (let step = first; step.children.length; step = step.children[0]) {
      const [main, ...others] = step.children;
      nodes.push(...entry(main).nodes, ...others.map((other) => {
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
    current = entry(record.current).move;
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

/**
 * @param {...(string | undefined)} texts
 * @returns {HTMLElement[]}
 */
function comments(...texts) {
  return texts.flatMap((text) => text ? html('span', { class: 'comment' }, text) : []);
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
