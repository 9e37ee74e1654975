// Elements are built from nodes and strings, never from markup, so text stays text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * Replaces an element's children, leaving out those that are false or undefined.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {...Child} children
 */
export function button(attributes, action, ...children) {
  const element = html('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', action);
  return element;
}

/**
 * Makes a click on a listed move play it. The list then changes under the pointer, so
 * the second half of a double click would play another.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {() => void} action
 */
export function onSingleClick(element, action) {
  element.addEventListener('click', (event) => event.detail > 1 || action());
  return element;
}

/**
 * A drop-down list.
 * @param {Attributes} attributes
 * @param {[value: string, text: string][]} options
 */
export function menu(attributes, options) {
  return html('select', attributes, ...options.map(([value, text]) => html('option', { value }, text)));
}

/**
 * @param {string} text
 */
export function note(text) {
  return html('p', { class: 'note' }, text);
}

/**
 * A message from Go, whose commands stand in backticks as they do on a terminal.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, i) => i % 2 ? html('code', {}, part) : part);
}

/**
 * @param {string} id of an element that the page is known to have
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** The Data of the web.Page that this is. */
export function pageData() {
  return JSON.parse(document.querySelector('script[type="application/json"]')?.textContent ?? '');
}

/**
 * Calls point(true) while the mouse or the keyboard is on an element, and point(false) after.
 * @param {HTMLElement} element
 * @param {(on: boolean) => void} point
 */
export function whilePointed(element, point) {
  element.addEventListener('pointerenter', (event) => point(event.pointerType === 'mouse'));
  element.addEventListener('pointerleave', () => point(false));
  element.addEventListener('focusin', () => point(true));
  element.addEventListener('focusout', () => point(false));
}

/**
 * Shows a dialog until Escape or any click closes it.
 * @param {Element} parent
 * @param {HTMLDialogElement} dialog
 */
export function showDialog(parent, dialog) {
  // The tap that opened the dialog ends in a click on it, which is no answer.
  let pressed = false;
  dialog.addEventListener('pointerdown', () => { pressed = true; });
  dialog.addEventListener('click', (event) => {
    if (pressed || event.detail === 0) dialog.close();
    else event.stopPropagation();
  }, { capture: true });
  dialog.addEventListener('close', () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
}
