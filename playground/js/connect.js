import { Engine } from './transport/engine.js';
import { openSocket } from './transport/socket-channel.js';
import { startWorker } from './transport/worker-channel.js';
import { element, find, input } from './ui/dom.js';

const firstPauseMs = 250;
const longestPauseMs = 5000;

/** Takes a token out of the address, where it would be seen and bookmarked, and keeps it for the tab. */
function takeToken() {
  const given = /^#token=(.*)/.exec(location.hash)?.[1];
  if (given !== undefined) {
    sessionStorage.setItem('token', decodeURIComponent(given));
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem('token') ?? '';
}

/** @param {boolean} wasWrong */
async function askForToken(wasWrong) {
  const dialog = find('token-dialog', HTMLDialogElement);
  element('token-wrong').hidden = !wasWrong;
  input('token').value = '';
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  sessionStorage.setItem('token', input('token').value.trim());
}

async function openWithToken() {
  for (;;) {
    const token = takeToken();
    const channel = await openSocket(token);
    if (channel) {
      return channel;
    }
    await askForToken(token !== '');
  }
}

/** @param {Engine} engine */
async function reconnect(engine) {
  for (let pause = firstPauseMs; engine.closed; pause = Math.min(2 * pause, longestPauseMs)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const channel = await openWithToken().catch(() => null);
    if (channel) {
      engine.reopen(channel);
    }
  }
}

/** The engine that this form of the page uses. `./run site` sets `data-engine` to `worker`. */
export async function connect() {
  if (document.documentElement.dataset.engine === 'worker') {
    return new Engine(startWorker());
  }
  const engine = new Engine(await openWithToken());
  engine.addEventListener('close', () => reconnect(engine));
  return engine;
}
