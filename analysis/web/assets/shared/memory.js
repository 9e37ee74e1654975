// Small choices that outlive a page. Browsers may deny storage, and a choice then lasts as long as the page.

/**
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} name
 */
export function recall(storage, name) {
  try {
    return JSON.parse(window[storage].getItem(`oneking-${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} name
 * @param {unknown} value
 */
export function remember(storage, name, value) {
  try {
    window[storage].setItem(`oneking-${name}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
