// Reads the notation that Go writes. A spot is a square, such as "7g", or a
// place in a hand, such as "gote:P".

/** @import {Frame, Side} from 'shared/types.js' */

/** @typedef {{kind: string, side?: Side}} Piece The kind is upper case, as in "+P". The King has no side. */

export const RANKS = 'abcdefghi';

/**
 * @param {string} sfen
 * @returns {Side}
 */
export function sideToMove(sfen) {
  return sfen.split(' ')[1] === 'w' ? 'gote' : 'sente';
}

/**
 * What makes two positions the same in the opening tree: the SFEN without its move number.
 * @param {Frame} frame
 */
export function positionKey(frame) {
  return frame.sfen.split(' ', 3).join(' ');
}

/**
 * @param {string} token
 * @returns {Piece}
 */
function readPiece(token) {
  const kind = token.toUpperCase();
  return kind === 'K' ? { kind } : { kind, side: kind === token ? 'sente' : 'gote' };
}

/**
 * Lists what stands on each spot that is not empty.
 * @param {string} sfen
 * @returns {Map<string, Piece & {held?: number}>}
 */
export function readSpots(sfen) {
  const [ranks, , hands] = sfen.split(' ');
  const spots = new Map();
  ranks.split('/').forEach((text, rank) => {
    let file = 9;
    for (const [token] of text.matchAll(/\d|\+?[a-z]/gi)) {
      if (!Number(token)) spots.set(file + RANKS[rank], readPiece(token));
      file -= Number(token) || 1;
    }
  });
  for (const [, held, token] of hands.matchAll(/(\d*)([a-z])/gi)) {
    const piece = readPiece(token);
    spots.set(`${piece.side}:${piece.kind}`, { ...piece, held: Number(held) || 1 });
  }
  return spots;
}

/**
 * The spots that a USI move leaves and reaches.
 * @param {string} move
 * @param {Side} mover
 */
export function moveEnds(move, mover) {
  return { from: move[1] === '*' ? `${mover}:${move[0]}` : move.slice(0, 2), to: move.slice(2, 4) };
}

/**
 * The SFEN of any arrangement, valid or not.
 * @param {Map<string, Piece & {held?: number}>} spots
 * @param {Side} side to move
 */
export function writeSpots(spots, side) {
  /** @type {(piece: Piece) => string} */
  const letter = (piece) => piece.side === 'gote' ? piece.kind.toLowerCase() : piece.kind;
  const ranks = [...RANKS].map((rank) => [...'987654321'].map((file) => spots.get(file + rank))
    .map((piece) => piece ? letter(piece) : '.').join('').replace(/\.+/g, (gap) => String(gap.length)));
  const hands = ['sente', 'gote'].flatMap((owner) => [...'RBGSNLP'].flatMap((kind) => spots.get(`${owner}:${kind}`) ?? []))
    .map((piece) => `${piece.held === 1 ? '' : piece.held}${letter(piece)}`);
  return `${ranks.join('/')} ${side === 'gote' ? 'w' : 'b'} ${hands.join('') || '-'} 1`;
}
