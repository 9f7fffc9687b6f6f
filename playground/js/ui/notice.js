import { element } from './dom.js';

const secondsShown = 8;
let timer = 0;

/**
 * Shows a message over the page. An error stays until it is dismissed or replaced.
 * @param {string} text
 */
export function notify(text, isError = false) {
  clearTimeout(timer);
  element('notice-text').textContent = text;
  element('notice').classList.toggle('error', isError);
  element('notice').hidden = false;
  if (!isError) {
    timer = setTimeout(dismissNotice, secondsShown * 1000);
  }
}

export function dismissNotice() {
  element('notice').hidden = true;
}

/** @param {unknown} error */
export function report(error) {
  notify(error instanceof Error ? error.message : String(error), true);
}
