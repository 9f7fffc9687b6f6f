// JavaScript beside the same engine as native code, which native.cpp limits to 128-bit vectors.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Graph, restore as restoreGraph } from '../../build/js/package/graph.js';
import { Crowd, Grid, Mesh, restore } from '../../build/js/package/index.js';
import { graphTrips, gridInput, gridNames, meshInput, roads, sample, streets } from './inputs.js';
import { data, over, race, requireSameSum, Table, timeOnce, wants } from './support.js';

// Imported last, so that maps are made in the modules that users get by default.
const { toCairn } = await import('../../build/js/package/files.js');

const program = join(import.meta.dirname, '../../build/release/bench/bench_js');

/** The microseconds of a whole pass, and its sum. */
function runNative(task, map, trips) {
  const folder = mkdtempSync(join(tmpdir(), 'cairnway-'));
  try {
    const [mapFile, queryFile] = [join(folder, 'map.cairn'), join(folder, 'queries')];
    const pair = (end) => (typeof end === 'number' ? `${end} 0` : end.join(' '));
    writeFileSync(mapFile, toCairn(map));
    writeFileSync(
      queryFile,
      trips.map(({ start, goal }) => `${pair(start)} ${pair(goal)}\n`).join(''),
    );
    const [seconds, sum] = String(execFileSync(program, [task, mapFile, queryFile]))
      .split(' ')
      .map(Number);
    return { us: 1e6 * seconds, sum };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function disposing(resource, use) {
  const result = use(resource);
  resource.dispose();
  return result;
}

function moveCrowd(crowd, trips) {
  trips.forEach(({ start, goal }) => crowd.add(start, goal));
  for (let step = 0; step < 100; step++) {
    crowd.step(0.1);
  }
  return crowd.agents().reduce((sum, { position }) => sum + position[0], 0);
}

const turnsOnly = { turnsOnly: true };

/** For each task of native.cpp, the same pass. */
const passes = {
  path: (map, trips) => over(trips, ({ start, goal }) => map.findPath(start, goal).cost),
  turns: (map, trips) =>
    over(trips, ({ start, goal }) => map.findPath(start, goal, turnsOnly).cost),
  field: (map, trips) =>
    over(trips, ({ start, goal }) => disposing(map.flowField(goal), (field) => field.cost(start))),
  distances: (map, trips) => over(trips, ({ start, goal }) => map.distances(start).costs[goal]),
  matrix: (map, trips) =>
    over(trips, ({ start, goal }) => map.matrix().costs[start * map.nodeCount + goal]),
  crowd: (map, trips) => () =>
    timeOnce(() => disposing(new Crowd(map), (crowd) => moveCrowd(crowd, trips))),
  prepare: (map) => () =>
    disposing(restore(map.save()), (copy) => timeOnce(() => copy.prepare() && 1)),
};

/** The microseconds that each takes for one query, or for the whole of a crowd or an index. */
function compare(task, map, trips) {
  const [ours] = race(passes[task](map, trips));
  const native = runNative(task, map, trips);
  requireSameSum('native code', native.sum, ours.sum);
  return [ours.us, native.us / (task === 'crowd' || task === 'prepare' ? 1 : trips.length)];
}

function prepared(map) {
  const copy = (map.kind === 'graph' ? restoreGraph : restore)(map.save());
  copy.prepare();
  return copy;
}

function withTerrain({ walls }) {
  return Grid.fromCosts(
    walls.map((row, y) => row.map((wall, x) => (wall ? -1 : 1 + (((x >> 4) + 3 * (y >> 4)) % 4)))),
  );
}

/** Each is a name, a task, a map and its trips. */
async function* workloads() {
  for (const name of gridNames(['dao/brc202d', 'sc1/Aftershock']).filter((name) =>
    wants(`native/${name}`),
  )) {
    const input = gridInput(name);
    const { grid, trips } = input;
    yield [`${name}: path`, 'path', grid, sample(trips, 1000)];
    yield [`${name}: path on terrain`, 'path', withTerrain(input), sample(trips, 40)];
    yield [`${name}: turns, indexed`, 'turns', prepared(grid), sample(trips, 2000)];
    yield [`${name}: flow field`, 'field', grid, sample(trips, 10)];
    yield [`${name}: crowd of 1,000, 100 steps`, 'crowd', grid, sample(trips, 1000)];
    yield [`${name}: building the index`, 'prepare', grid, []];
  }
  if (wants('native/graphs')) {
    const { name, graph } = await roads();
    const town = streets(24);
    yield [`${name}: path`, 'path', graph, graphTrips(graph, 20)];
    yield [`${name}: one to all`, 'distances', graph, graphTrips(graph, 5)];
    yield [`${name}: path, indexed`, 'path', prepared(graph), graphTrips(graph, 2000)];
    yield ['576 crossings: all pairs', 'matrix', town, graphTrips(town, 3)];
  }
  for (const name of (data ? ['brc202d', 'scene_mp_2p_01'] : []).filter((name) =>
    wants(`native/meshes/${name}`),
  )) {
    const { mesh, trips } = await meshInput(name);
    yield [`${name}.mesh: path`, 'path', restore(mesh.save()), sample(trips, 500)];
    yield [`${name}.mesh: path, indexed`, 'path', prepared(mesh), sample(trips, 2000)];
  }
}

export async function timeNative() {
  const table = new Table('Beside native code, microseconds', [
    'work',
    'JavaScript',
    'native',
    'times as slow',
  ]);
  for await (const [name, ...work] of workloads()) {
    const [ours, native] = compare(...work);
    table.add(name, [ours, native, ours / native]);
  }
  table.printMean();
}

export function timeCalls() {
  const table = new Table('A search of one step, microseconds', [
    'call',
    'JavaScript',
    'C++',
    'difference',
  ]);
  const grid = () => Grid.fromRows(['....', '....']);
  const step = { start: [0, 0], goal: [1, 0] };
  const calls = [
    ['grid', 'path', grid(), step],
    ['grid, with an option', 'turns', grid(), step],
    ['graph', 'path', Graph.fromEdges([[0, 1, 2]]), { start: 0, goal: 1 }],
    ['mesh', 'path', Mesh.fromGrid(grid()), step],
  ];
  for (const [name, task, map, trip] of calls.filter(([name]) => wants(`calls/${name}`))) {
    const [ours, native] = compare(task, map, new Array(100_000).fill(trip));
    table.add(name, [ours, native, ours - native]);
  }
}
