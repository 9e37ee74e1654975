/** @import {ReviewInfo} from 'serve/api.js' */
/** @import {Graph, Session} from 'serve/session.js' */
import { button } from 'shared/dom.js';
import { Channel } from 'serve/api.js';
import { clearMessages, showMessage } from 'serve/messages.js';
import { rewrite } from 'serve/tree.js';

/**
 * Has the server review the line on the board, and adds its marks, comments and better moves
 * to the record as it is by then.
 * @param {Session} session
 */
export function reviewButton(session) {
  const { record } = session;
  const channel = new Channel();
  const element = button({ name: 'review', title: 'Mark the errors in this line' }, () => running ? stop() : start(), 'Review');
  let running = false;
  /** @type {Graph | undefined} that of the review whose summary is shown */
  let summarised;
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
    const moves = record.line().slice(1).map(({ frame }) => frame.move);
    /** @type {ReviewInfo} */
    let info = { done: 0, total: 1, summary: '' };
    running = true;
    clearMessages('review');
    element.textContent = 'Stop 0%';
    element.title = 'Stop the review';
    const finished = await channel.ask('review', { position: record.text(Infinity), rules }, (latest) => {
      info = latest;
      if (!info.review) element.textContent = `Stop ${Math.floor(100 * info.done / info.total)}%`;
    });
    const { review, summary } = info;
    if (finished && review) {
      await session.loader.rework(channel, 'annotate', { review }, (tree) => {
        stop();
        rewrite(record, tree);
        // The stored game's heading goes with its graph.
        const game = String(session.facts.graph?.moves) === String(moves) && session.facts.graph?.rules === rules ? session.facts.game : undefined;
        summarised = { rules, scores: review.graph, plies: moves.length, random_plies: 0, moves };
        session.setFacts({ game, graph: summarised });
        showMessage('summary', { text: summary });
      });
    }
    if (channel.refusal) {
      const text = channel.refusal;
      stop();
      showMessage('review', { text, error: true });
    }
  }

  record.watch(() => {
    if (root !== record.root || rules !== session.rules || session.playing) {
      stop();
      clearMessages('review', 'summary');
    }
    if (session.facts.graph !== summarised) clearMessages('summary');
    ({ root } = record);
    ({ rules } = session);
    element.ariaDisabled = String(!running && (session.playing || record.line().length < 2));
  });
  return element;
}
