/** @import {Session} from 'serve/session.js' */
import { button } from 'shared/dom.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';
import { graft, listSteps } from 'serve/tree.js';

/**
 * Has the server review the line on the board, and adds its marks, comments and better moves.
 * @param {Session} session
 */
export function reviewButton(session) {
  const { record } = session;
  const channel = new Channel();
  const element = button({ name: 'review', title: 'Mark the errors in this line' }, () => running ? stop() : start(), 'Review');
  let running = false;
  let { root } = record;
  let { rules } = session;

  function stop() {
    channel.stop();
    running = false;
    element.textContent = 'Review';
    element.title = 'Mark the errors in this line';
  }

  async function start() {
    if (element.ariaDisabled === 'true') return;
    const line = record.line();
    const sent = listSteps(line).map((step) => ({ ...step, ending: undefined }));
    running = true;
    element.textContent = 'Stop 0%';
    element.title = 'Stop the review';
    await channel.ask('review', { start: record.start, rules, steps: sent }, ({ done, total, tree, scores, summary }) => {
      if (!tree) return void (element.textContent = `Stop ${Math.floor(100 * done / total)}%`);
      stop();
      record.edit(() => {
        // The answer has the notes that were sent. Any that have changed since are kept beside it.
        line.forEach((step, i) => {
          if (step.comment === sent[i].comment) record.amend(step, { comment: undefined });
          if (step.mark === sent[i].mark) record.amend(step, { mark: undefined });
        });
        graft(record, tree);
        const moves = sent.slice(1).map(({ move }) => move);
        // The stored game's heading goes with its graph.
        const game = String(session.facts.graph?.moves) === String(moves) && session.facts.graph?.rules === rules ? session.facts.game : undefined;
        session.setFacts({ game, graph: { rules, scores, plies: moves.length, random_plies: 0, moves } });
      });
      showMessage('review', { text: summary });
    });
    if (channel.refusal) {
      const text = channel.refusal;
      stop();
      showMessage('review', { text, error: true });
    }
  }

  record.watch(() => {
    if (root !== record.root || rules !== session.rules || session.playing) {
      stop();
      clearMessages('review');
    }
    ({ root } = record);
    ({ rules } = session);
    element.ariaDisabled = String(!running && (session.playing || record.line().length < 2));
  });
  return element;
}
