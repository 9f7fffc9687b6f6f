// What only a server has. Each test starts its own.
import assert from 'node:assert/strict';
import { eventually } from '../support/playground.js';

const valley = ['examples/valley.txt'];

async function paintWall(tab) {
  const at = await tab.pixelsOf(79, 41);
  await tab.pick('Wall');
  await tab.drag(at(38, 0), at(38, 40));
  await tab.expectText('#paths-status', /no route/);
}

export async function experimentsLeaveTheOperatorsMapAlone(serve, open) {
  const server = await serve(valley);
  const tab = await open(server.url);
  await tab.expectFact('Cost', /\d/);
  assert.match(await tab.page.innerText('#map-owner'), /The server's own/);
  await paintWall(tab);
  assert.match(await tab.page.innerText('#map-owner'), /^Private/);
  await tab.drop(['valley.txt', '..\n..\n']);
  await tab.expectText('#map-summary', /^2 × 2/);
  await tab.goTo('Game');

  const { map, width, revision } = await server.ask({ type: 'info' });
  assert.deepEqual({ map, width, revision }, { map: 'valley', width: 79, revision: 0 });
}

export async function sharedEditsReachEveryClient(serve, open) {
  const server = await serve(valley);
  const [editor, watcher] = [await open(server.url), await open(server.url)];
  await watcher.expectFact('Cost', /\d/);
  await editor.page.locator('#map-owner input').check();
  await paintWall(editor);
  await watcher.expectText('#paths-status', /no route/);
  const trip = { type: 'path', start: [3, 36], goal: [75, 4] };
  assert.equal((await server.ask(trip)).status, 'unreachable');

  await server.ask({ type: 'load', map: 'valley', grid: ['....'] });
  await watcher.expectFact('Cost', '3');
  await editor.expectFact('Cost', '3');
  assert.equal(
    await editor.page.isChecked('#map-owner input'),
    false,
    'consent was for the old map',
  );
}

export async function refusesAFileThatIsTooLargeAndCarriesOn(serve, open) {
  const server = await serve(['--max-body-bytes', '20000']);
  const tab = await open(server.url);
  await tab.expectFact('Cost', /\d/);
  await tab.drop(['long.txt', '.'.repeat(20_000)]);
  await tab.expectText('#file-problem', /--max-body-bytes is 20000/);
  await tab.press('Cancel');
  await tab.choose('map', 'Blank');
  await tab.expectFact('Cost', '47');
}

export async function twoTabsShareOneWorld(serve, open) {
  const { url } = await serve();
  const [first, second] = [await open(`${url}#game`), await open(`${url}#game`)];
  await Promise.all([first.expectFact('Moving', '0'), second.expectFact('Moving', '0')]);
  const at = await first.pixelsOf(62, 40);
  await second.pick('Wall');
  await second.drag(at(20, 0), at(20, 39));
  await first.page.mouse.move(...at(20, 39));
  await first.expectText('#readout', '20, 39 · wall');
  await first.press('Select all');
  await first.page.mouse.click(...at(53, 32));
  await second.expectFact('Cut off', '24');
  assert.equal(await second.fact('Selected'), '0');
  await second.press('New game');
  await first.expectFact('Cut off', '0');
}

export async function asksForTheTokenAndSaysWhenTheServerHasGone(serve, open) {
  const token = 'a-token-for-this-test-only';
  const server = await serve([], { CAIRNWAY_TOKEN: token });
  const linked = await open(`${server.url}#token=${token}`);
  await linked.expectFact('Cost', /\d/);
  assert.equal(linked.page.url(), server.url);

  const tab = await open(server.url);
  await tab.page.locator('#token').fill('wrong');
  await tab.press('Connect');
  await eventually(() => tab.page.isVisible('#token-wrong'), true);
  await tab.page.locator('#token').fill(token);
  await tab.press('Connect');
  await tab.expectFact('Cost', /\d/);
  tab.faults = tab.faults.filter((fault) => !/401|Authentication failed/.test(fault));

  await server.stop();
  await tab.expectText('#connection', 'Offline');
}

export async function reconnectsWithItsPaintingAndItsSubscriptions(serve, open) {
  const first = await serve(valley);
  const [painter, watcher] = [await open(first.url), await open(first.url)];
  await painter.expectFact('Cost', /\d/);
  await paintWall(painter);
  await watcher.expectFact('Cost', /\d/);
  await first.stop();
  await painter.expectText('#connection', 'Offline');

  const second = await serve([...valley, '--port', new URL(first.url).port]);
  await painter.expectText('#connection', 'Server');
  await painter.choose('method', 'BFS');
  await painter.expectFact('Method', 'BFS');
  await painter.expectText('#paths-status', /no route/);
  await watcher.expectText('#connection', 'Server');
  await watcher.settle();
  await second.ask({ type: 'edit', set: Array.from({ length: 41 }, (_, y) => [38, y, '#']) });
  await watcher.expectText('#paths-status', /no route/);
}

export async function keepsItsPaintingOffAMapThatHasChanged(serve, open) {
  const first = await serve(valley);
  await first.ask({ type: 'edit', set: [[3, 35, '#']] });
  const tab = await open(first.url);
  await tab.expectFact('Cost', /\d/);
  await paintWall(tab);
  await first.stop();
  await tab.expectText('#connection', 'Offline');

  await serve([...valley, '--port', new URL(first.url).port]);
  await tab.expectText('#notice-text', /The map that you copied has changed/);
}

export async function showsAnEditMadeWhileTheMapOpens(serve, open) {
  const tab = await open((await serve(valley)).url);
  await tab.expectFact('Cost', /\d/);
  await tab.choose('map', 'Blank');
  // The page looks for two ends after it has fetched the tiles.
  await tab.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      if (JSON.parse(text).closest) {
        WebSocket.prototype.send = send;
        send.call(this, JSON.stringify({ id: 0, type: 'edit', set: [[38, 20, 7]] }));
      }
      send.call(this, text);
    };
  });
  await tab.choose('map', 'valley');
  const at = await tab.pixelsOf(79, 41);
  await tab.page.mouse.move(...at(38, 20));
  await tab.expectText('#readout', /^38, 20 · .*7/);
}
