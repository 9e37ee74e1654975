import { button, html } from 'shared/dom.js';

/** @typedef {{content: HTMLElement[], onShow?: () => void}} TabPage */

/** A card with pages, of which one is shown. */
export class Tabs {
  selected = '';
  /** Called when another page is shown. */
  onSelect = () => {};
  #pages;

  /** @param {Record<string, TabPage | null>} pages by title; null is left out */
  constructor(pages) {
    this.#pages = Object.entries(pages).flatMap(([title, page]) => page ? {
      title, onShow: page.onShow,
      tab: button({ role: 'tab', name: title.toLowerCase() }, () => this.select(title), title),
      panel: html('div', { role: 'tabpanel', id: title.toLowerCase() + '-panel', 'aria-label': title }, ...page.content),
    } : []);
    this.element = html('section', { class: 'card tabs' },
      html('div', { role: 'tablist' }, ...this.#pages.map(({ tab }) => tab)), ...this.#pages.map(({ panel }) => panel));
  }

  /** @param {string} chosen a title */
  select(chosen) {
    this.selected = chosen;
    for (const { title, tab, panel, onShow } of this.#pages) {
      tab.ariaSelected = String(title === chosen);
      panel.hidden = title !== chosen;
      if (title === chosen) onShow?.();
    }
    this.onSelect();
  }
}
