// The rules, each with a position that shows it.

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} position a POSITION, whose start is drawn
 * @property {string} [centre] the middle of the five by five squares that are drawn; 5e
 * @property {string} [from] the piece whose moves are marked
 * @property {string[]} [dots] all the squares to which it may go
 * @property {string[]} [arrows]
 */

/** @type {Lesson[]} */
export const INVENTORS_LESSONS = [{
  title: 'One King, and it is nobody\'s',
  text: 'You are in check when your opponent attacks the King, and must end that at once: move the King, take the attacker or block it. ' +
    'You may move the King only while you are in check, and not to a square that your opponent attacks.',
  position: '9/9/4r4/9/4K4/9/P8/9/9 b - 1', from: '5e', dots: ['6d', '4d', '6e', '4e', '6f', '4f'],
}, {
  title: 'The King may step into your own attack',
  text: 'That checks your opponent, who may then move the King in turn. Here Sente escapes Gote\'s rook and checks with their own.',
  position: '9/9/4r4/9/4K4/9/5R3/9/9 b - 1', arrows: ['5e4e'],
}, {
  title: 'What the King may take',
  text: 'It takes your opponent\'s undefended pieces, which go to your hand, and never your own. Nothing takes the King, and it blocks both players\' lines.',
  position: '9/p8/9/4s4/4K4/5P3/9/9/9 b - 1', from: '5e', dots: ['6d', '5d', '4d', '6f', '5f'],
}, {
  title: 'Pins',
  text: 'No move may leave you in check. So a piece that shields the King from your opponent must stay on that line.',
  position: '9/p8/4r4/4S4/4K4/9/9/9/9 b - 1', from: '5d', dots: ['5c'],
}, {
  title: 'No legal move loses',
  text: 'In check that is checkmate, and otherwise stalemate. Here Gote\'s pawn mates. A pawn that is dropped may not give checkmate.',
  position: '9/8P/9/9/9/1n7/p8/2g6/K6P1 w - 1', centre: '7g', arrows: ['9g9h'],
}];

/** @type {Lesson} */
export const REPETITION_LESSON = {
  title: 'Repetition',
  text: 'The fourth occurrence of a position is a draw. If one player has checked with every move since the first, that player loses. ' +
    'If both have, it is a mutual perpetual check, and whoever completes it loses. Here Sente begins, so Gote must turn away.',
  position: '9/9/4r4/9/4K4/9/5R3/9/9 b - 1 moves 5e4e 4e5e 5e4e 4e5e 5e4e', arrows: ['5e4e'],
};

/** How Sente's pieces move, by the points of the compass: one step, or any distance. */
export const PIECE_MOVES = [
  { kind: 'P', name: 'Pawn', steps: 'n' },
  { kind: 'L', name: 'Lance', slides: 'n' },
  { kind: 'N', name: 'Knight', steps: 'nnw nne' },
  { kind: 'S', name: 'Silver', steps: 'nw n ne sw se' },
  { kind: 'G', name: 'Gold, +P, +L, +N, +S', steps: 'nw n ne w e s' },
  { kind: 'B', name: 'Bishop', slides: 'nw ne sw se' },
  { kind: 'R', name: 'Rook', slides: 'n w e s' },
  { kind: '+B', name: 'Horse', steps: 'n w e s', slides: 'nw ne sw se' },
  { kind: '+R', name: 'Dragon', steps: 'nw ne sw se', slides: 'n w e s' },
  { kind: 'K', name: 'King', steps: 'nw n ne w e sw s se' },
];
