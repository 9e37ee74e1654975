// Errors and notices. Each has a cause, and goes when its cause does.

import { button, byId, fill, html, withCode } from 'shared/dom.js';
import { capital } from 'shared/format.js';

/** @typedef {{text: string, error?: boolean, action?: [label: string, act: () => void]}} Message The text has no full stop. */

/** @type {Map<object | string, Message>} */
const messages = new Map();

/**
 * Shows a message, in place of the last with the same cause.
 * @param {object | string} cause
 * @param {Message} message
 */
export function showMessage(cause, message) {
  const same = messages.get(cause)?.text === message.text;
  messages.set(cause, message);
  if (!same) drawMessages();
}

/** @param {...(object | string)} causes */
export function clearMessages(...causes) {
  if (causes.filter((cause) => messages.delete(cause)).length > 0) drawMessages();
}

// A lost connection fails several requests, which share one row and one button.
function drawMessages() {
  const distinct = new Map([...messages.values()].map((message) => [message.text, message]));
  fill(byId('alert'), ...[...distinct.values()].map(({ text, error, action }) => {
    const alike = () => [...messages].filter(([, other]) => other.text === text);
    return html('div', { class: error ? 'error' : 'notice' }, html('span', {}, ...withCode(`${capital(text)}.`)),
      action && button({ name: 'act' }, () => alike().forEach(([, other]) => other.action?.[1]()), action[0]),
      button({ name: 'close', 'aria-label': 'Close' }, () => clearMessages(...alike().map(([cause]) => cause)), '×'));
  }));
}
