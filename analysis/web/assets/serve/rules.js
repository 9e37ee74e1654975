/** @import {Lesson} from 'serve/lessons.js' */
/** @import {Session} from 'serve/session.js' */
import { button, html, note, svg } from 'shared/dom.js';
import { RANKS, readSpots } from 'shared/sfen.js';
import { centre, drawArrow, onSpot } from 'shared/layout.js';
import { drawPiece } from 'shared/pieces.js';
import { INVENTORS_LESSONS, PIECE_MOVES, REPETITION_LESSON } from 'serve/lessons.js';

/**
 * Five by five squares of a position.
 * @param {string} label
 * @param {ReturnType<typeof readSpots>} spots
 * @param {Pick<Lesson, 'centre' | 'dots' | 'arrows'>} marks
 */
function smallDiagram(label, spots, { centre: middle = '5e', dots = [], arrows = [] }) {
  const [x, y] = centre(middle, false).map((at) => at - 250);
  return svg('svg', { class: 'diagram', viewBox: `${x} ${y} 500 500`, role: 'img', 'aria-label': label },
    svg('rect', { class: 'wood', x, y, width: 500, height: 500 }),
    svg('path', { class: 'lines', d: [100, 200, 300, 400].map((step) => `M${x + step} ${y}v500M${x} ${y + step}h500`).join('') }),
    ...[...spots].map(([spot, piece]) => onSpot(spot, false, drawPiece(piece, false))),
    ...dots.map((spot) => onSpot(spot, false, svg('circle', spots.has(spot) ? { class: 'hint taking', r: 45 } : { class: 'hint', r: 18 }))),
    ...arrows.map((move) => drawArrow(move.slice(0, 2), move.slice(2, 4), false, 'best')));
}

/** @param {typeof PIECE_MOVES[number]} moves */
function pieceDiagram({ kind, name, steps = '', slides = '' }) {
  /** @type {(directions: string, distance: number) => string[]} */
  const squares = (directions, distance) => directions.split(' ').filter(Boolean).map((direction) => {
    /** @type {(letter: string) => number} */
    const times = (letter) => distance * (direction.split(letter).length - 1);
    return `${5 + times('w') - times('e')}${RANKS[4 + times('s') - times('n')]}`;
  });
  const spots = new Map([['5e', { kind, side: kind === 'K' ? undefined : /** @type {const} */ ('sente') }]]);
  const marks = { dots: squares(steps, 1), arrows: squares(slides, 2).map((to) => `5e${to}`) };
  return html('figure', {}, smallDiagram(`How it moves: ${name}`, spots, marks), html('figcaption', {}, name));
}

/**
 * A switch for each rule that is not standard.
 * @param {Session} session
 */
function rulesPicker(session) {
  const { table } = session.setup;
  const boxes = table.map(({ name }) => html('input', { type: 'checkbox', name }));
  let changing = 0;
  const show = () => {
    if (changing === 0) for (const box of boxes) box.checked = session.rules.split(',').includes(box.name);
  };
  /** @type {(readings: boolean) => HTMLElement[]} */
  const switches = (readings) => table.flatMap(({ name, description, reading, contradicts }, i) => reading !== readings ? [] : html('label', {}, boxes[i],
    html('span', {}, html('b', {}, name), ` ${description}`, Boolean(contradicts?.length) && ` It switches off ${contradicts?.join(' and ')}.`)));
  const element = html('div', { class: 'switches', role: 'group', 'aria-label': 'Rules' },
    html('h2', {}, 'Other readings'),
    note('With none ticked, the rules are the standard ones above. A switch keeps your moves, and strikes out any that it forbids.'),
    ...switches(true), html('h2', {}, "Changes to the inventor's game"), ...switches(false));
  element.addEventListener('change', async ({ target }) => {
    const { contradicts } = table[boxes.findIndex((box) => box === target)];
    for (const box of boxes) if (contradicts?.includes(box.name)) box.checked = false;
    changing++;
    await session.loader.changeRules(boxes.filter((box) => box.checked).map((box) => box.name).join(',') || 'standard');
    changing--;
    show();
  });
  session.record.watch(show);
  return element;
}

/**
 * Teaches the standard rules, and has the switches for the others.
 * @param {Session} session
 */
export function rulesPanel(session) {
  /** @param {Lesson} lesson */
  const tryOut = ({ position }) => session.loader.openNew({ position, rules: 'standard' }, () => {
    session.setFacts({ lesson: true });
    session.stage.turn(false);
  });
  /** @param {Lesson} lesson */
  const show = (lesson) => html('div', { class: 'lesson', 'data-from': lesson.from, 'data-dots': lesson.dots?.join(' ') },
    smallDiagram(lesson.title, readSpots(lesson.position), lesson),
    html('div', {}, html('h3', {}, lesson.title), html('p', {}, lesson.text),
      button({ name: 'try' }, () => tryOut(lesson), 'Try it')));
  const picker = rulesPicker(session);
  const inForce = html('span');
  const top = html('div', { class: 'row' }, button({ name: 'switches' }, () => picker.scrollIntoView(), 'Change the rules'), inForce);
  session.record.watch(() => {
    inForce.textContent = session.rules === 'standard' ? '' : `The lessons teach the standard rules, and the board now has ${session.rules}.`;
  });
  return {
    onShow: () => top.parentElement?.scrollTo(0, 0),
    content: [
      top,
      html('h2', {}, "The inventor's rules"),
      note('One King Shogi is a variant by Daniil Frolov (The Chess Variant Pages, 2014). Sente, in blue, moves first.'),
      ...INVENTORS_LESSONS.map(show),
      html('h3', {}, 'The pieces are those of shogi'),
      html('div', { class: 'piece-moves' }, ...PIECE_MOVES.map(pieceDiagram)),
      html('p', {}, 'A piece may promote on a move into, within or out of the last three ranks. What you take goes to your hand, demoted, ' +
        'and for a move you may drop it on an empty square. You may not have two unpromoted pawns on a file, nor a piece that could never move.'),
      html('h2', {}, 'Our reading, where he is silent'),
      show(REPETITION_LESSON),
      picker,
    ],
  };
}
