import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const desktop = { viewport: { width: 1360, height: 820 } };
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  const found = process.env.CAIRNWAY_CHROMIUM ?? candidates.find(existsSync);
  if (!found) {
    throw new Error('there is no chromium on the PATH; CAIRNWAY_CHROMIUM can name one');
  }
  return found;
}

/** Chromium, with the traffic of its own turned off. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
