// The page on which people solve problems, which works from the data in it.

/** @import {Frame, Line} from 'shared/types.js' */
import { button, byId, fill, html, menu, note, pageData } from 'shared/dom.js';
import { capital, plural } from 'shared/format.js';
import { moveList } from 'shared/movelist.js';
import { OPPONENTS_PIECE } from 'shared/mover.js';
import { restoreLettering } from 'shared/pieces.js';
import { Stage } from 'shared/stage.js';

/** @typedef {{stuck?: string, squares?: Record<string, string>, otherwise?: string}} Refusals Package board documents the fields. */
/** @typedef {{legal: string, refusals: Record<string, Refusals>, tries: Frame[][]}} Turn Tries are the other checks, with their defences. */
/** @typedef {Line & {grade: number, themes: string[], turns: Turn[]}} Problem Its frames are the solution. */

/** @type {{rules: string, problems: Problem[]}} */
const { rules: ruleSet, problems } = pageData();
const REPLY_MS = 400;
const SOLVED_KEY = 'oneking-solved';
/** @type {Record<string, string>} */
const THEMES = { 'king-check': 'the King gives check', 'cross-check': 'check answers check', repetition: 'a perpetual check' };

const stage = new Stage();
const { record, mover } = stage;
const solved = new Set(storedSolved());
const choice = menu({ name: 'problem', 'aria-label': 'Problem' }, problems.map((_, i) => [String(i), titleOf(i)]));
const task = html('div');
const verdict = html('p', { class: 'verdict', 'aria-live': 'polite' });
const position = html('div', { class: 'position' });
let problem = problems[0];
let helped = false;
let pendingReply = 0;

/** @returns {string[]} */
function storedSolved() {
  try {
    return JSON.parse(localStorage.getItem(SOLVED_KEY) ?? '[]');
  } catch {
    return []; // the browser may forbid storage
  }
}

function markSolved() {
  for (const start of [problem.start, ...storedSolved()]) solved.add(start);
  choice.selectedOptions[0].text = titleOf(choice.selectedIndex);
  try {
    localStorage.setItem(SOLVED_KEY, JSON.stringify([...solved]));
  } catch {
    // The mark then lasts until the page is closed.
  }
}

/** @param {number} index */
function titleOf(index) {
  const { start, frames, grade } = problems[index];
  return `${solved.has(start) ? '✓ ' : ''}${index + 1}. ${plural(frames.length - 1, 'ply')}, grade ${grade}`;
}

/**
 * @param {'' | 'solved' | 'wrong'} state
 * @param {string} text
 */
function say(state, text) {
  verdict.dataset.state = state;
  verdict.textContent = text;
}

/** The last step on the way to the current one that is in the solution. */
function lastRightStep() {
  const steps = record.line().slice(0, record.current.ply + 1);
  return steps.find((_, ply) => steps[ply + 1]?.frame !== problem.frames[ply + 1]) ?? record.current;
}

/** @param {Frame} chosen */
function attempt({ move }) {
  const { ply } = record.current;
  const right = problem.frames.slice(ply + 1, ply + 3);
  const frames = [right, ...problem.turns[ply / 2].tries].find(([first]) => first.move === move);
  if (!frames) return say('wrong', 'That gives no check. Sente must check with every move.');
  // The defence is in the record at once, so that stepping about cannot lose it.
  const last = record.add(record.current, frames);
  if (frames === right) record.promote(last);
  record.go(frames.length > 1 ? last.parent : last);
  if (frames.length === 1) return;
  say('', 'Gote answers…');
  pendingReply = setTimeout(() => record.go(last), REPLY_MS);
}

/** Sente's turn in the solution, if the board shows one. */
function currentTurn() {
  const { ply, frame } = record.current;
  return lastRightStep() === record.current && !frame.result ? problem.turns[ply / 2] : undefined;
}

/** @type {typeof mover.onRefusal} */
function explainRefusal(from, to) {
  const turn = currentTurn();
  if (!turn) return; // the verdict says what to do
  const { stuck, squares = {}, otherwise } = from ? turn.refusals[from] : { stuck: OPPONENTS_PIECE };
  const reason = to ? `not to ${to}: ${Object.keys(squares).find((each) => squares[each].includes(to)) ?? otherwise}` : stuck;
  if (reason) say('wrong', `${capital(reason)}.`);
}

function followRecord() {
  clearTimeout(pendingReply);
  mover.offer(currentTurn()?.legal.split(' ').map((move) => ({ move, sfen: '' })) ?? []);
  showProgress();
}

function showProgress() {
  const { ply, frame } = record.current;
  const left = problem.frames.length - 1 - ply;
  if (frame.result === 'sente') {
    say('solved', helped ? 'That is the solution.' : 'Solved!');
    if (!helped) markSolved();
  } else if (ply % 2 && !frame.result) {
    say('', 'Gote is to move. Step forward to see the answer, or take the move back.');
  } else if (currentTurn()) {
    say('', ply ? `Right. Now win in ${plural(left, 'ply')}.` : 'Your move.');
  } else {
    say('wrong', `After ${frame.name}, Sente no longer wins in time. Take the move back, and try another.`);
  }
}

/** Goes to Sente's last turn in the solution, and returns its ply. */
function returnToTurn() {
  record.seek(Math.min(lastRightStep().ply, problem.frames.length - 2) & ~1);
  return record.current.ply;
}

function takeBack() {
  if (lastRightStep() === record.current) record.go(record.current.parent);
  returnToTurn();
}

function hint() {
  helped = true;
  const ply = returnToTurn();
  stage.board.point('best', problem.frames[ply + 1].move);
}

function showSolution() {
  helped = true;
  record.promote(record.add(record.root, problem.frames.slice(1)));
  record.go(record.root);
  say('', 'Step through the solution with the arrows.');
}

/** Opens the problem whose number is in the address. */
function openProblem() {
  const index = Math.max(0, Math.min(problems.length, Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
  choice.selectedIndex = index;
  problem = problems[index];
  helped = false;
  const themes = problem.themes.map((theme) => THEMES[theme]).join(', ');
  fill(task, html('h2', {}, `Sente wins in ${plural(problem.frames.length - 1, 'ply')}`), Boolean(themes) && note(`Themes: ${themes}.`));
  position.textContent = problem.start;
  record.load({ start: problem.start, frames: problem.frames.slice(0, 1) }, 0);
}

/** @param {number} index which wraps round */
function goToProblem(index) {
  location.replace(`#${(index + problems.length) % problems.length + 1}`);
}

function startProblems() {
  restoreLettering();
  mover.onMove = attempt;
  mover.onRefusal = explainRefusal;
  mover.onPick = showProgress;
  choice.addEventListener('change', () => goToProblem(choice.selectedIndex));
  fill(byId('desk'), stage.element, html('div', { class: 'beside' }, task, verdict,
    html('div', { class: 'row' }, button({ name: 'retry' }, takeBack, 'Take back'), button({ name: 'hint' }, hint, 'Hint'),
      button({ name: 'solution' }, showSolution, 'Solution')),
    html('div', { class: 'row' }, button({ name: 'previous', 'aria-label': 'Previous problem' }, () => goToProblem(choice.selectedIndex - 1), '‹'), choice,
      button({ name: 'next', 'aria-label': 'Next problem' }, () => goToProblem(choice.selectedIndex + 1), '›')),
    moveList(record),
    note('Check with every move. A ply is one move of either player. The King is neutral: by the standard rules, whoever is in check may move it, even into their own attack, which checks back.'),
    note(`Gote holds only what is shown. Rules: ${ruleSet}.`), position));
  record.watch(followRecord);
  addEventListener('hashchange', openProblem);
  document.addEventListener('keydown', (event) => stage.press(event));
  openProblem();
}

if (problems.length > 0) startProblems();
else fill(byId('desk'), note('These games gave no problem. Mine more of them.'));
