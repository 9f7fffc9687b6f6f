/** @import { Channel } from './engine.js' */

/**
 * Runs the WebAssembly engine on a thread of its own, so that a long search never stalls the page.
 * @returns {Channel}
 */
export function startWorker() {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  return {
    isServer: false,
    send: (text) => worker.postMessage(text),
    listen(receive, close) {
      worker.onmessage = (event) => receive(event.data);
      worker.onerror = ({ message }) => {
        worker.terminate();
        close(`The engine has stopped${message ? `: ${message}` : ''}. Reload the page.`);
      };
    },
  };
}
