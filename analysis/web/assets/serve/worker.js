// The static site has no server. A worker runs its routes as WebAssembly, and package
// site/engine describes the messages.

import { html } from 'shared/dom.js';
import { Failure } from 'serve/api.js';

/** @typedef {{worker: string, engine: string, bytes: number}} Files The addresses of the worker and its program, and the program's size. */
/** @typedef {{id?: number, status?: number, data?: Uint8Array, loaded?: number, ready?: boolean, failure?: string}} WorkerMessage */

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/**
 * Starts the worker, and shows its progress until it takes requests.
 * @param {Files} files
 * @param {(message: WorkerMessage) => void} receive called with each part of an answer, or with a failure
 * @returns {Promise<Worker>}
 */
function startWorker(files, receive) {
  const text = html('span', {}, 'Loading the engine');
  const bar = html('progress', { max: files.bytes, value: 0 });
  const loading = html('label', { class: 'loading' }, text, bar);
  /** @type {Promise<Worker>} */
  const started = new Promise((resolve, reject) => {
    const worker = new Worker(files.worker);
    /** @param {string} failure */
    const fail = (failure) => {
      worker.terminate();
      reject(new Error(failure));
      receive({ failure });
    };
    worker.onerror = (event) => fail(event.message ?? `${files.worker} does not load`);
    worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
      if (data.failure) return fail(data.failure);
      if (data.ready) return resolve(worker);
      if (!data.loaded) return receive(data);
      bar.value = data.loaded;
      text.textContent = data.loaded < files.bytes ? `Loading the engine: ${megabytes(data.loaded)} of ${megabytes(files.bytes)} MB` : 'Starting the engine';
    };
    worker.postMessage(files.engine);
    document.body.append(loading);
  });
  return started.finally(() => loading.remove());
}

/**
 * Returns a fetch for the routes. After a failure, the next request starts the worker afresh.
 * @param {Files} files
 * @returns {typeof fetch}
 */
export function workerFetch(files) {
  /** @type {Map<number | undefined, (message: WorkerMessage) => void>} */
  const waiting = new Map();
  /** @type {Promise<Worker> | undefined} */
  let starting;
  let requests = 0;
  /** @param {string} failure */
  const unavailable = (failure) => new Failure(`The engine does not run (${failure}). Your moves are kept`);

  /** @param {WorkerMessage} message */
  function receive(message) {
    if (!message.failure) return waiting.get(message.id)?.(message);
    starting = undefined;
    for (const each of waiting.values()) each(message);
  }

  return async (path, { body, signal } = {}) => {
    if (location.protocol === 'file:') return new Response('A browser runs the engine only from a web host, so put this folder on one', { status: 400 });
    const worker = await (starting ??= startWorker(files, receive)).catch((/** @type {Error} */ error) => error);
    if (worker instanceof Error) throw unavailable(worker.message);
    signal?.throwIfAborted();
    const id = ++requests;
    return new Promise((resolve, reject) => {
      /** @type {ReadableStreamDefaultController} */
      let parts;
      const stream = new ReadableStream({ start: (controller) => { parts = controller; } });
      waiting.set(id, ({ status, data, failure }) => {
        if (status) return resolve(new Response(stream, { status }));
        if (data) return parts.enqueue(data);
        waiting.delete(id);
        if (!failure) return parts.close();
        reject(unavailable(failure));
        parts.error(unavailable(failure));
      });
      signal?.addEventListener('abort', () => {
        if (!waiting.delete(id)) return;
        worker.postMessage({ id });
        reject(signal.reason);
        parts.error(signal.reason);
      });
      worker.postMessage({ id, path, body });
    });
  };
}
