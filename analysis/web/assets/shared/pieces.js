/** @import {Piece} from 'shared/sfen.js' */
import { svg } from 'shared/dom.js';
import { recall, remember } from 'shared/memory.js';

/** @type {Record<string, [kanji: string, name: string]>} */
const KINDS = {
  P: ['歩', 'pawn'], L: ['香', 'lance'], N: ['桂', 'knight'], S: ['銀', 'silver'], G: ['金', 'gold'],
  B: ['角', 'bishop'], R: ['飛', 'rook'], K: ['王', 'King'],
  '+P': ['と', 'promoted pawn'], '+L': ['杏', 'promoted lance'], '+N': ['圭', 'promoted knight'],
  '+S': ['全', 'promoted silver'], '+B': ['馬', 'horse'], '+R': ['龍', 'dragon'],
};

/** @type {Record<string, number>} */
const SIZES = { P: 0.86, L: 0.9, N: 0.92, S: 0.96, G: 0.96 };

/** @param {Piece} piece */
export function pieceName(piece) {
  return piece.side ? `${piece.side}'s ${KINDS[piece.kind][1]}` : 'the neutral King';
}

/**
 * Draws a piece round the origin, for a square 100 wide. It carries both
 * letterings, and the style sheet shows one.
 * @param {Piece} piece
 * @param {boolean} flipped whether Gote is at the bottom
 */
export function drawPiece({ kind, side }, flipped) {
  const kanji = svg('text', { class: 'kanji', lang: 'ja', y: side ? 22 : 18 }, KINDS[kind][0]);
  if (!side) {
    // Round, so that it points at nobody.
    const rings = [svg('circle', { class: 'body', r: 44 }), svg('circle', { class: 'rim', r: 37 })];
    return svg('g', { class: 'piece king' }, ...rings, kanji, svg('text', { class: 'letter', y: 16 }, kind));
  }
  const down = (side === 'gote') !== flipped;
  return svg('g', { class: `piece of-${side}${kind.length > 1 ? ' promoted' : ''}`, transform: `scale(${SIZES[kind.slice(-1)] ?? 1})` },
    svg('g', { transform: down && 'rotate(180)' },
      svg('path', { class: 'body', d: 'M0-45 30-33 40 44H-40L-30-33Z' }),
      svg('path', { class: 'foot', d: 'M38.8 35 40 44H-40L-38.8 35Z' }),
      kanji),
    svg('text', { class: 'letter', y: down ? 17 : 16 }, kind));
}

/** Shows the lettering that the reader chose before, or else the one for their language. */
export function restoreLettering() {
  const kanji = recall('localStorage', 'lettering') ?? /^(ja|zh)/.test(navigator.language);
  document.documentElement.classList.toggle('in-kanji', kanji);
}

/** Changes every board on the page between kanji and letters. */
export function switchLettering() {
  remember('localStorage', 'lettering', document.documentElement.classList.toggle('in-kanji'));
}
