// The two boards of a report or an atlas, which work from the data in the page.

/** @import {Excerpt} from 'report/explorer.js' */
/** @import {Sample} from 'report/viewer.js' */
/** @import {Walk} from 'report/walk.js' */
import { byId, pageData } from 'shared/dom.js';
import { restoreLettering } from 'shared/pieces.js';
import { startExplorer } from 'report/explorer.js';
import { startViewer } from 'report/viewer.js';
import { startWalk } from 'report/walk.js';

/** @type {({tree: Excerpt} | {theory: Walk}) & {samples: Sample[]}} */
const embedded = pageData();

restoreLettering();
const stages = [
  'tree' in embedded ? startExplorer(byId('tree-desk'), embedded.tree) : startWalk(byId('tree-desk'), embedded.theory),
  startViewer(byId('game-desk'), embedded.samples),
];

/**
 * How many pixels of an element's height are on the screen.
 * @param {Element} element
 */
function heightInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

// Keys go to the board in use, or else to the one most in view. Until a board
// is in use, Home and End still scroll the page.
document.addEventListener('keydown', (event) => {
  const seen = stages.filter(({ element }) => heightInView(element) > 0).sort((a, b) => heightInView(b.element) - heightInView(a.element));
  const inUse = seen.find(({ element }) => element.parentElement?.contains(document.activeElement));
  (inUse ?? (event.key.startsWith('Arrow') ? seen[0] : undefined))?.press(event);
});
