/** @import {Graph, Session} from 'serve/session.js' */
import { button, fill, html, menu } from 'shared/dom.js';
import { gameText } from 'shared/format.js';
import { scoreGraph } from 'shared/graph.js';
import { moveList } from 'shared/movelist.js';
import { hasNotes, pathTo, stepAfter, stepsFrom } from 'shared/steps.js';
import { reviewButton } from 'serve/review.js';

const MARKS = ['', '!', '!!', '!?', '?!', '?', '??'];

/**
 * Goes back a move, and against the engine to the reader's turn. The moves leave
 * the record only if nothing follows them and nothing is said of them.
 * @param {Session} session
 */
export function takeBack(session) {
  const { record, stage, tip, facts: { opponent } } = session;
  const { current } = record;
  const inGame = session.playing || opponent?.state === 'on' && current === tip;
  const replied = inGame && opponent?.side !== stage.board.side;
  const first = replied && current.parent?.parent ? current.parent : current;
  if (!first.parent) return;
  const bare = stepsFrom(first).every((step) => [first, current].includes(step) && !hasNotes(step));
  record.edit(() => {
    if (bare) record.remove(first);
    record.go(first.parent);
    if (inGame) session.moveTip(record.current);
  });
}

/**
 * The mark and the comment of the current move.
 * @param {Session} session
 */
function annotator({ record }) {
  const mark = menu({ name: 'mark', 'aria-label': 'Mark' }, MARKS.map((text) => [text, text || 'No mark']));
  const field = html('textarea', { name: 'comment', rows: 2, 'aria-label': 'Comment', placeholder: 'A comment on this move' });
  // What is typed without another edit between is one step of undo.
  let typed = { edition: -1, step: record.current };
  mark.addEventListener('change', () => record.amend(record.current, { mark: mark.value || undefined }));
  field.addEventListener('input', () => {
    const step = record.current;
    record.edit(() => record.amend(step, { comment: field.value || undefined }), typed.edition === record.edition && typed.step === step);
    typed = { edition: record.edition, step };
  });
  record.watch(() => {
    const { comment = '', parent } = record.current;
    if (field.value !== comment) field.value = comment;
    mark.value = record.current.mark ?? '';
    mark.disabled = !parent;
  });
  const element = html('div', { class: 'annotator', hidden: true }, field, mark);
  const toggle = button({ name: 'annotate', 'aria-expanded': 'false' }, () => {
    element.hidden = !element.hidden;
    toggle.ariaExpanded = String(!element.hidden);
    field.focus();
  }, 'Comment');
  return { element, toggle };
}

/**
 * The moves on the board, the buttons that edit them, and any result and scores.
 * @param {Session} session
 */
export function notationPanel(session) {
  const { record } = session;
  const caption = html('h2', { class: 'caption' });
  const plot = html('div');
  const notes = annotator(session);
  const undo = button({ name: 'undo', title: 'Undo the last change (Ctrl+Z)' }, () => record.undo(), 'Undo');
  const redo = button({ name: 'redo', title: 'Redo it (Ctrl+Y)' }, () => record.redo(), 'Redo');
  const back = button({ name: 'take-back', title: 'Go back, and remove the move if nothing follows it' }, () => takeBack(session), 'Take back');
  const promote = button({ name: 'main-line', title: 'Make this variation the main line' }, () => record.promote(record.current), 'Main line');
  const remove = button({ name: 'delete', title: 'Remove this move and all after it' }, () => record.remove(record.current), 'Delete');
  /** @type {Graph | undefined} */
  let scored;
  /** @type {ReturnType<typeof scoreGraph> | undefined} */
  let graph;

  record.watch(() => {
    const { game, tags = [], graph: wanted } = session.facts;
    if (scored !== wanted) {
      scored = wanted;
      graph = wanted && scoreGraph(wanted, (ply) => record.go(stepAfter(record.root, wanted.moves.slice(0, ply))));
      fill(plot, graph?.element);
    }
    const path = pathTo(record.current).slice(1);
    const sameRules = scored?.rules === session.rules;
    const onLine = sameRules && path.every(({ frame }, i) => frame.move === scored?.moves[i]);
    plot.hidden = !sameRules || session.playing;
    graph?.mark(onLine ? path.length : undefined);
    const players = ['Sente', 'Gote'].map((name) => tags.find(({ Name }) => Name === name)?.Value);
    if (game) caption.textContent = onLine && !session.playing ? gameText(game) : `Your own line from game ${game.index}`;
    else caption.textContent = players.some(Boolean) ? players.map((name) => name ?? '?').join(' – ') : '';
    undo.ariaDisabled = String(!record.canUndo);
    redo.ariaDisabled = String(!record.canRedo);
    back.ariaDisabled = remove.ariaDisabled = String(path.length === 0);
    promote.ariaDisabled = String(path.every((step) => step.parent?.children[0] === step));
  });
  const opening = html('p', { class: 'note opening', title: session.setup.names_note });
  session.watch(() => {
    // The last name stays until the server has answered, so that it does not flicker.
    const name = session.positionInfo?.opening;
    if (name !== undefined) fill(opening, name !== '' && `${name} `, name !== '' && html('small', {}, '(our name)'));
  });
  return html('section', { class: 'card notation' },
    html('div', { class: 'row tools' }, undo, redo, back, notes.toggle, promote, remove, reviewButton(session)), notes.element, caption, plot, moveList(record), opening);
}
