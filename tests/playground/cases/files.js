import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { eventually } from '../support/playground.js';

const markup = '<img src=x onerror=alert(1)>';

export async function opensALevelOnceItHasItsTilesetAndItsWalls(tab) {
  await tab.drop('examples/formats/keep.tmx');
  await tab.expectText('#file-problem', /keep\.tsx/);
  await tab.page.setInputFiles('#file-more', 'examples/formats/keep.tsx');
  await tab.expectText('#paths-status', /which tiles are walls/);
  await tab.goTo('Race');
  await tab.expectText('.lane:first-child .problem', /^Say which tiles are walls/);
  await tab.goTo('Paths');
  await tab.page.getByLabel('Cost of Walls', { exact: true }).selectOption('wall');
  await tab.page.getByLabel('Cost of door:true').selectOption('1');
  await tab.page.getByLabel('Cost of Water').selectOption('wall');
  await tab.expectFact('Cost', /^\d/);
}

export async function opensPicturesMeshesAndBakedLevels(tab) {
  for (const [files, summary] of [
    [['formats/office.pgm', 'formats/office.yaml'], /cells, square/],
    [['gallery.wkt'], /^a mesh of/],
    [['formats/maze.png'], /cells, square/],
    [['mezzanine.obj'], /^a mesh of/],
    [['ruins.map'], /cells, square/],
  ]) {
    await tab.drop(...files.map((name) => `examples/${name}`));
    await tab.expectText('#map option:checked', new RegExp(basename(files[0])));
    await tab.settle();
    assert.match(await tab.text('#map-summary'), summary);
    assert.match(await tab.fact('Cost'), /^[1-9]/, files[0]);
  }
}

export async function pointsAtTheCellsOfEveryTopology(tab) {
  await tab.drop(['post.txt', '.....\n.....\n..#..\n.....\n.....\n']);
  for (const topology of ['hex-odd-rows', 'hex-even-columns', 'staggered-even-rows']) {
    await tab.press('Read it another way…');
    await tab.page.locator('#file-options').fill(`--topology ${topology}`);
    await tab.press('Open');
    await tab.expectText('#map-summary', new RegExp(topology));
    const { x, y, width, height } = await tab.canvas.boundingBox();
    await tab.page.mouse.move(x + width / 2, y + height / 2);
    assert.equal(await tab.text('#readout'), '2, 2 · wall');
  }
}

export async function opensGraphsWithANodeTableAndAChosenWeight(tab) {
  await tab.drop('examples/flights.csv', 'examples/airports.csv');
  await tab.expectText('#graph-summary', /^11 nodes, 26 edges.*'cost'/);
  await tab.expectText('#graph-route', /^The shortest path|no route/);

  await tab.drop(['trips.csv', 'from,to,fare,minutes\nA,B,1,20\nB,C,1,30\n']);
  await tab.expectText('#file-problem', /--weight/);
  await tab.page.locator('#file-options').fill('--weight minutes --undirected');
  await tab.press('Open');
  await tab.expectText('#graph-route', /costs 50\.$/);
  await tab.press('Read it another way…');
  await tab.page.locator('#file-options').fill('--weight fare --undirected');
  await tab.type('Enter');
  await tab.expectText('#graph-route', /costs 2\.$/);
}

export async function keepsNamesAsText(tab) {
  await tab.drop([`${markup}.csv`, `from,to,cost\n${markup},<b>B</b>,2\n`]);
  await eventually(
    () => tab.text('#graph-table'),
    (text) => text.includes(markup),
  );
  assert.ok((await tab.text('#graph')).includes(`${markup}.csv`));
  await tab.press('Step forward');
  await tab.drop([`${markup}.tmx`, markup]);
  await tab.expectText('#file-names', `${markup}.tmx`);
  assert.equal(await tab.page.locator('img[src=x], b:text-is("B")').count(), 0);
}
