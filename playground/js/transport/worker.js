// Stands in for the server in the static site: a Session, and the clock that runs a crowd.

/** @import { Message } from './engine.js' */

/** `./run site` puts the npm package there. */
const packageAddress = new URL('../../cairnway/files.js', import.meta.url).href;
const loading = import(packageAddress).then(({ Session }) => new Session());

/** @type {{map: string, rate: number} | null} */
let running = null;
let clock = 0;

/** @param {any} session */
function stepCrowd(session) {
  const { map, rate } = running ?? { rate: 0 };
  const answer = session.answer({ type: 'crowd-step', map, dt: 1 / rate });
  if (answer.status === 'ok') {
    postMessage(JSON.stringify({ ...answer, event: 'agents', map }));
  }
  const isPlanning = answer.states?.some((/** @type {string} */ state) => state === 'planning');
  if (!isPlanning && !answer.velocities?.flat().some(Boolean)) {
    clearInterval(clock);
    clock = 0;
  }
}

/**
 * @param {any} session
 * @param {string} text
 */
function answer(session, text) {
  /** @type {Message} */
  const { id, type, map, rate } = JSON.parse(text);
  if (type === 'crowd-run') {
    running = { map, rate };
  }
  const isServersOwn = ['subscribe', 'unsubscribe', 'crowd-run'].includes(type);
  postMessage(isServersOwn ? JSON.stringify({ id, status: 'ok' }) : session.answerText(text));
  // Any request to the crowd's map may have given it something to do.
  if (running && map === running.map && !clock) {
    clock = setInterval(stepCrowd, 1000 / running.rate, session);
  }
}

addEventListener('message', ({ data }) => {
  loading.then((session) => answer(session, data)).catch(reportError);
});
