// Where things are in the board's drawing, in which a square is 100 wide.

/** @import {Side} from 'shared/types.js' */
import { svg } from 'shared/dom.js';
import { capital } from 'shared/format.js';
import { RANKS } from 'shared/sfen.js';

export const VIEW_BOX = '-4 -146 944 1170';
export const HAND_KINDS = [...'RBGSNLP'];

/** @type {Side[]} */
export const SIDES = ['sente', 'gote'];

export const SPOTS = [
  ...[...RANKS].flatMap((rank) => [...'987654321'].map((file) => file + rank)),
  ...SIDES.flatMap((side) => HAND_KINDS.map((kind) => `${side}:${kind}`)),
];

/**
 * @param {string} spot
 * @param {boolean} flipped
 * @returns {[x: number, y: number]}
 */
export function centre(spot, flipped) {
  const [side, kind] = spot.split(':');
  if (kind) return [248 + 100 * HAND_KINDS.indexOf(kind), (side === 'gote') === flipped ? 968 : -92];
  const x = 950 - 100 * Number(spot[0]);
  const y = 50 + 100 * RANKS.indexOf(spot[1]);
  return flipped ? [900 - x, 900 - y] : [x, y];
}

/**
 * Puts drawings that are made round the origin on a spot.
 * @param {string} spot
 * @param {boolean} flipped
 * @param {...(SVGElement | false)} drawings
 */
export function onSpot(spot, flipped, ...drawings) {
  return svg('g', { transform: `translate(${centre(spot, flipped)})` }, ...drawings);
}

/** @param {string} style */
export function tile(style) {
  return svg('rect', { class: style, x: -50, y: -50, width: 100, height: 100 });
}

/**
 * The wood, the lines, the coordinates and the two trays.
 * @param {boolean} flipped
 */
export function drawBackground(flipped) {
  const steps = [...RANKS].map((_, i) => i);
  return [
    svg('rect', { class: 'wood', width: 900, height: 900, rx: 4 }),
    svg('path', { class: 'zone', d: 'M0 0h900v300H0ZM0 600h900v300H0Z' }),
    svg('path', { class: 'lines', d: steps.slice(1).map((i) => `M${100 * i} 0v900M0 ${100 * i}h900`).join('') }),
    ...[300, 600].flatMap((cx) => [300, 600].map((cy) => svg('circle', { class: 'star', cx, cy, r: 6 }))),
    ...steps.map((i) => svg('text', { class: 'axis', x: centre(`${i + 1}a`, flipped)[0], y: -9 }, String(i + 1))),
    ...steps.map((i) => svg('text', { class: 'axis', x: 922, y: centre(`1${RANKS[i]}`, flipped)[1] + 9 }, RANKS[i])),
    ...SIDES.map((side) => svg('g', { class: `tray of-${side}`, transform: `translate(0 ${centre(`${side}:P`, flipped)[1]})` },
      svg('rect', { y: -52, width: 900, height: 104, rx: 10 }),
      svg('circle', { cx: 34, r: 12 }),
      svg('text', { x: 60, y: 11 }, capital(side)))),
  ];
}

/**
 * @param {string} from
 * @param {string} to
 * @param {boolean} flipped
 * @param {string} style
 * @param {number} weight from 0 to 1, which sets the width
 */
export function drawArrow(from, to, flipped, style, weight = 1) {
  const [x, y] = centre(from, flipped);
  const [endX, endY] = centre(to, flipped);
  const tip = Math.hypot(endX - x, endY - y) - 6;
  const turn = Math.atan2(endY - y, endX - x) * 180 / Math.PI;
  return svg('path', {
    class: `arrow ${style}`, transform: `translate(${x} ${y}) rotate(${turn}) scale(1 ${0.4 + 0.6 * weight})`,
    d: `M28-8H${tip - 36}V-24L${tip} 0 ${tip - 36} 24V8H28Z`,
  });
}
