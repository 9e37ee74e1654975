import { Board } from 'shared/board.js';
import { button, html, svg } from 'shared/dom.js';
import { endingText, statusText } from 'shared/format.js';
import { Mover } from 'shared/mover.js';
import { switchLettering } from 'shared/pieces.js';
import { MoveRecord } from 'shared/record.js';
import { nextStep } from 'shared/steps.js';

/** A board that follows a record, with its status line, buttons and keys. */
export class Stage {
  record = new MoveRecord();
  board = new Board();
  mover = new Mover(this.board);
  /** Called when the reader turns the board. */
  onTurn = () => {};

  #status = html('p', { class: 'status', 'aria-live': 'polite' });
  #steps = {
    first: () => this.record.seek(0),
    back: () => this.record.go(this.record.current.parent),
    forward: () => this.record.go(nextStep(this.record.current)),
    last: () => this.record.seek(Infinity),
    flip: () => this.turn(!this.board.flipped),
  };
  #backward = [
    iconButton('first', 'Start (Home)', 'M6 5v14M18 5l-8 7 8 7', this.#steps.first),
    iconButton('back', 'Back (←)', 'M15 5l-8 7 8 7', this.#steps.back),
  ];
  #onward = [
    iconButton('forward', 'Forward (→)', 'M9 5l8 7-8 7', this.#steps.forward),
    iconButton('last', 'End (End)', 'M18 5v14M6 5l8 7-8 7', this.#steps.last),
  ];
  element = html('div', { class: 'stage' }, this.board.element, this.#status, html('div', { class: 'controls' },
    iconButton('flip', 'Turn the board (F)', 'M8 20V5L4 9M16 4v15l4-4', this.#steps.flip),
    ...this.#backward, ...this.#onward,
    button({ name: 'lettering', title: 'Kanji or letters' }, switchLettering,
      html('span', { class: 'letter' }, 'Kanji'), html('span', { class: 'kanji' }, 'Letters'))));

  constructor() {
    this.record.watch(() => {
      const { frame, parent, ending } = this.record.current;
      if (frame !== this.board.frame) {
        this.board.show(frame, parent?.frame === this.board.frame && !this.mover.dropped);
        this.mover.offer([]);
      }
      this.#status.textContent = ending && !frame.result ? endingText(ending.result, ending.termination) : statusText(frame);
      // A disabled button would drop the focus, and the keys with it.
      for (const each of this.#backward) each.ariaDisabled = String(!parent);
      for (const each of this.#onward) each.ariaDisabled = String(!nextStep(this.record.current));
    });
  }

  /** @param {boolean} flipped whether Gote is at the bottom */
  turn(flipped) {
    this.mover.deselect();
    this.board.turn(flipped);
    this.onTurn();
  }

  /**
   * Acts on a key, unless it is meant for a field, a dialog or the browser.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const typing = event.target instanceof Element && event.target.closest('input:not([type=checkbox]), textarea, select, dialog');
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const { first, back, forward, last, flip } = this.#steps;
    const action = { Home: first, ArrowLeft: back, ArrowRight: forward, End: last, f: flip }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} path
 * @param {() => void} action
 */
function iconButton(name, title, path, action) {
  return button({ name, title, 'aria-label': title }, action, svg('svg', { viewBox: '0 0 24 24' }, svg('path', { d: path })));
}
