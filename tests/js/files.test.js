import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { assertNear, Crowd, Grid, inRoot, load } from './support/package.js';
import { serveFolder } from './support/server.js';

// Imported last, so that maps which come from no file are made in the main module.
const { bake, parse, restore, Session, toCairn } = await import('../../build/js/package/files.js');

const example = (name) => inRoot('examples/formats', name);
const contents = (name) => readFileSync(example(name));
const walls = { terrain: { Walls: 'wall', door: 1, Water: 'wall' } };
const heroToChest = (keep) =>
  keep.findPath(keep.findPlace('Hero'), keep.findPlace('Chest'), walls).cost;

// The file, the request and the cost that docs/formats.md gives for the command line.
const documented = [
  [{ file: 'keep.tmx' }, { start: 'Hero', goal: 'Chest', ...walls }, 11],
  [
    { file: 'cave.ldtk', level: 'Hall' },
    { start: 'Player', goal: 'Gem', terrain: { walls: 'wall' } },
    7,
  ],
  [{ file: 'maze.png' }, { start: 'top', goal: 'bottom', diagonal: 'never' }, 16],
  [{ file: 'office.yaml' }, { start: [-0.75, -1.25], goal: [3.25, -1.25], radius: 0.5 }, 6.242641],
  [{ file: 'marsh.asc' }, { start: [500015, 4100015], goal: [500135, 4100015] }, 264.8528],
  [{ file: 'marsh.npy' }, { start: [0, 3], goal: [4, 3] }, 8.828427],
  [
    { file: 'cover.tif' },
    { start: [500015, 4100015], goal: [500105, 4100015], terrain: { 11: 'wall', 41: 3, other: 1 } },
    354.8528,
  ],
  [{ file: 'trams.csv' }, { start: 1, goal: 3 }, 5],
  [{ file: 'ferries.csv' }, { start: 'Arran', goal: 'Cara' }, 75],
  [{ file: 'town.gr' }, { start: 1, goal: 4 }, 6],
  [{ file: 'town.mtx' }, { start: 1, goal: 3 }, 3.75],
  [{ file: 'city_net.tntp', weight: 'free_flow_time' }, { start: 1, goal: 4 }, 7],
  [{ file: 'streets.graphml' }, { start: [-3.2001, 55.9501], goal: [-3.198, 55.952] }, 379.5],
  [{ file: 'cables.gml', weight: 'dist' }, { start: 'Tromsø', goal: 'Bodø' }, 320],
  [{ file: 'routers.dot', weight: 'label' }, { start: 'gateway', goal: 'store' }, 5],
  [{ file: 'trails.geojson' }, { start: [8, 46], goal: 'Hut' }, 1884.237],
];

for (const [reading, query, cost] of documented) {
  test(`a session reads ${reading.file}`, () => {
    const session = new Session();
    readdirSync(example('')).forEach((name) => session.addFile(`maps/${name}`, contents(name)));
    const loaded = session.answer({ type: 'load', ...reading, file: `maps/${reading.file}` });
    assert.equal(loaded.status, 'ok', loaded.message);
    assertNear(session.answer({ type: 'path', ...query }).cost, cost, 1e-3);
  });
}

test('a session reads the disk only if it is told to', () => {
  const request = { type: 'load', file: example('town.gr') };
  assert.match(new Session().answer(request).message, /cannot open/);
  assert.equal(new Session({ disk: true }).answer(request).nodes, 4);
  assert.match(new Session().answerText('{"type": '), /^\{"status":"error"/);
  assert.throws(() => new Session().answer({ type: 'path', max_cost: NaN }), /max_cost/);
});

test('load finds the files beside a map, wherever it is', async (context) => {
  const { address, asked } = await serveFolder(context, inRoot('examples'));
  const picked = ['keep.tsx', 'keep.tmx'].map((name) => new File([contents(name)], name));
  for (const source of [
    example('keep.tmx'),
    pathToFileURL(example('keep.tmx')),
    `${address}/formats/keep.tmx?v=2`,
    picked,
  ]) {
    assert.equal(heroToChest(await load(source)), 11);
  }
  assert.deepEqual(asked, ['/formats/keep.tmx', '/formats/keep.tsx']);
  await assert.rejects(load(`${address}/none.tmx`), /cannot fetch.*404/);
  await assert.rejects(load(example('none.tmx')), /none\.tmx: cannot open/);
  await assert.rejects(load(picked[1]), /keep\.tsx/);
});

test('a loaded map keeps what its file calls things', async () => {
  const town = await load(example('town.gr'));
  assert.deepEqual(
    [town.nodes(), town.findPath(1, 4).cost, town.coordinates().length],
    [[1, 2, 3, 4], 6, 8],
  );
  assert.throws(() => town.findPath(0, 4), { status: 'invalid-node' });
  const trams = await load(example('trams.csv'), { nodeTable: example('stops.csv') });
  assert.equal(trams.findPath('Harbour', trams.nodes()[2]).cost, 5);
  const office = await load(example('office.yaml'));
  assert.deepEqual(office.toFile(office.cellAt([-0.7, -1.2])), [-0.75, -1.25]);
  await assert.rejects(load(example('town.gr'), { wieght: 'x' }), /weight/);
});

test('a damaged file is an error that names it', () => {
  assert.throws(() => parse({ 'maze.png': contents('maze.png').subarray(0, 70) }), /maze\.png/);
  assert.throws(() => parse({ 'cover.tif': contents('cover.tif').subarray(0, 70) }), /cover\.tif/);
  assert.throws(
    () => parse({ 'office.yaml': 'image: [a\nb: }' }),
    /office\.yaml:\d+: this is not valid YAML/,
  );
  assert.throws(() => parse({ 'office.yaml': '['.repeat(5000) }), /nested too deeply/);
  assert.equal(parse({ 'strip.txt.gz': gzipSync('..3.') }).findPath([0, 0], [3, 0]).cost, 5);
});

test('.cairn files go out and come in', async () => {
  const grid = Grid.fromRows(['...', '.#.']);
  grid.prepare();
  assert.equal(parse({ 'yard.cairn': toCairn(grid) }).hasIndex(), true);
  assert.equal(heroToChest(parse({ 'keep.cairn': toCairn(await load(example('keep.tmx'))) })), 11);
  const seeds = inRoot('tests/fuzz/seeds/cairn');
  for (const name of readdirSync(seeds)) {
    assert.ok((await load(`${seeds}/${name}`)).partCount() > 0, name);
  }
});

test('the modules write and read numbers alike', () => {
  const costs = [0.1, 1 / 3, 2.5, 100000, 123456, 0.0001, 0.00015, 1e-7, 1.5e10, 2 ** 70, -1];
  const grid = Grid.fromCosts([costs]);
  assert.deepEqual(grid.palette(), restore(grid.save()).palette());
  const strip = Grid.fromCosts([[1, 2.5, 1]]);
  for (const map of [strip, restore(strip.save())]) {
    assert.equal(map.findPath([0, 0], [2, 0], { terrain: { '25e-1': 7 } }).cost, 8);
    assert.throws(() => map.findPath([0, 0], [2, 0], { terrain: { '2.5x': 7 } }), /2\.5x/);
  }
});

test('a 3D level is baked, and a crowd walks on it', async () => {
  const level = await load(inRoot('examples/mezzanine.obj'));
  assertNear([...level.findPath([20, 0, 10], [20, 4, 10])].at(-1)[1], 4, 0.3);
  assert.throws(() => level.findPath([20, 10], [20, 10]), /\[x, y, z\]/);

  const points = Float32Array.of(0, 1, 0, 0, 1, 20, 20, 1, 20, 20, 1, 0);
  const floor = bake({ points, corners: [0, 1, 2, 0, 2, 3] }, { agentRadius: 0.5 });
  assertNear(floor.height([5, 1.5, 5]).point[1], 1, 0.2);
  const crowd = new Crowd(floor);
  crowd.add([2, 1, 2], [2, 1, 5]);
  crowd.step(5);
  assertNear(crowd.positions()[2], 5, 0.2);
});

test('a whole number in an edit is the same tile as in a request', () => {
  const palette = [
    { name: '1', cost: 1 },
    { name: '2', cost: 7 },
  ];
  const grid = Grid.fromTiles([[0, 0, 1]], palette);
  const session = new Session();
  session.addFile('level.cairn', toCairn(grid));
  session.answer({ type: 'load', file: 'level.cairn' });
  for (const [tile, cost] of [
    [2, 7],
    [{ cost: 2 }, 2],
    [3, 3],
    [2.5, 2.5],
  ]) {
    const set = [[1, 0, tile]];
    grid.edit(set);
    session.answer({ type: 'edit', set });
    assert.equal(grid.findPath([0, 0], [1, 0]).cost, cost);
    assert.equal(session.answer({ type: 'path', start: [0, 0], goal: [1, 0] }).cost, cost);
  }
});

test("a map has its reader's notes", () => {
  const graph = parse({ 'roads.csv': 'from,to,cost\na,b,1\nb,c,\n' }, { skipMissing: true });
  assert.ok(
    graph.notes.some(({ topic, text }) => topic && /left out 1/.test(text)),
    JSON.stringify(graph.notes),
  );
  assert.deepEqual(Grid.fromRows(['..']).notes, []);
});
