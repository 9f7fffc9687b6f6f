import { report } from './notice.js';

/**
 * Wraps a task so that it never runs twice at once: any number of calls during a run become one more
 * run after it. That is what keeps a drag from piling up requests.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>} Settles once no run is left.
 */
export function latestOnly(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;

  async function run() {
    while (isWanted) {
      isWanted = false;
      await task().catch(report);
    }
    running = null;
  }

  return () => {
    isWanted = true;
    return (running ??= run());
  };
}
