// Each function of `cases` is one test. New windows are dear, so tests load the page again in one.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import * as files from './cases/files.js';
import * as game from './cases/game.js';
import * as graphs from './cases/graphs.js';
import * as paths from './cases/paths.js';
import * as searches from './cases/searches.js';
import * as sharing from './cases/sharing.js';
import * as touch from './cases/touch.js';
import { desktop, launchBrowser, phone } from './support/browser.js';
import { startServer, startSite } from './support/hosts.js';
import { Playground } from './support/playground.js';

const inWords = (name) => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

const onDesktop = { ...paths, ...searches, ...files, ...graphs, ...game };

describe('the playground', () => {
  let browser;
  const tabs = {};
  const hosts = {};

  before(async () => {
    browser = await launchBrowser();
    tabs.desktop = await Playground.open(await browser.newContext(desktop));
    tabs.phone = await Playground.open(await browser.newContext(phone));
    hosts.server = await startServer();
    hosts.site = await startSite();
  });
  after(() => Promise.all([browser?.close(), hosts.server?.stop(), hosts.site?.stop()]));

  for (const form of ['server', 'site']) {
    for (const [device, cases] of Object.entries({ desktop: onDesktop, phone: touch })) {
      for (const [name, run] of Object.entries(cases)) {
        test(`${form}: ${inWords(name)}`, async () => {
          const tab = await tabs[device].visit(hosts[form].url);
          await tab.expectFact('Cost', /\d/);
          await run(tab);
          assert.deepEqual(tab.faults, []);
        });
      }
    }
  }

  for (const [name, run] of Object.entries(sharing)) {
    test(`server: ${inWords(name)}`, async (context) => {
      const serve = async (...options) => {
        const server = await startServer(...options);
        context.after(server.stop);
        return server;
      };
      const unused = [tabs.desktop, (tabs.second ??= await Playground.open(tabs.desktop.context))];
      await run(serve, (url) => unused.shift().visit(url));
      assert.deepEqual([...tabs.desktop.faults, ...tabs.second.faults], []);
    });
  }
});
