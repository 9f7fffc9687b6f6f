// driver.js CASE: a case through the npm package. main.py describes a driver.
import { readFileSync } from 'node:fs';
import * as graphs from '../../build/js/package/graph.js';
import { Crowd, Grid, load, restore } from '../../build/js/package/index.js';

const { call, map: file, options, queries, seconds } = JSON.parse(readFileSync(process.argv[2]));
const leastPasses = 3;
/** The engine's optimising compilers work in the background for about this long. */
const compilingMs = 700;

// The map moves from the readers' module to the one that a page downloads for it.
const loaded = await load(file);
const map = (loaded.kind === 'graph' ? graphs.restore : restore)(loaded.save());
const how = Object.keys(options).length > 0 ? options : undefined;
const plan = call === 'plan' ? { method: 'dstar-lite', search: map.createSearch() } : undefined;

function disposing(resource, use) {
  const result = use(resource);
  resource.dispose();
  return result;
}

function firstPath(fresh, { start, goal }) {
  return disposing(fresh, () => fresh.findPath(start, goal).cost);
}

function readField(field, { start, goal }) {
  const at = ([x, y]) => y * field.width + x;
  return field.costs()[at(start)] + field.directions()[2 * at(goal)];
}

function moveCrowd(crowd, { starts, goals }) {
  starts.forEach((start, agent) => crowd.add(start, goals[agent]));
  let total = 0;
  for (let step = 0; step < 20; step++) {
    crowd.step(0.1);
    total += crowd.positions().at(-2);
  }
  return total;
}

function editAndFind({ start, goal, edit }) {
  map.edit([edit]);
  return map.findPath(start, goal, plan).cost;
}

function passCrate({ start, goal, outline }) {
  const crate = map.addObstacle(outline);
  const { cost } = map.findPath(start, goal);
  map.removeObstacle(crate);
  return cost;
}

const answer = {
  open: async (query) => firstPath(await load(file), query),
  make: (query) => firstPath(Grid.fromOccupancy(query.walls, { width: map.width }), query),
  path: ({ start, goal }) => map.findPath(start, goal, how).cost,
  batch: ({ starts, goals }) =>
    map.findPaths(starts, goals).reduce((sum, { cost }) => sum + cost, 0),
  matrix: ({ starts, goals }) => map.matrix(starts, goals).costs.at(-1),
  field: (query) => disposing(map.flowField(query.goal), (field) => readField(field, query)),
  range: ({ start }) =>
    disposing(map.distances(start, { maxCost: 10 }), (field) => field.reached().costs.at(-1)),
  edit: map.kind === 'mesh' ? passCrate : editAndFind,
  plan: editAndFind,
  distances: ({ start, goal }) => map.distances(start).costs[goal],
  routes: ({ start, goal }) => map.kShortest(start, goal, 3).at(-1).cost,
  crowd: (query) => disposing(new Crowd(map), (crowd) => moveCrowd(crowd, query)),
}[call];

const held = queries.map((query) => ({
  ...query,
  start: query.starts[0],
  goal: query.goals[0],
  walls: query.walls && Uint8Array.from(query.walls.flat()),
}));

async function pass() {
  const began = performance.now();
  let checksum = 0;
  for (const query of held) {
    const cost = answer(query);
    checksum += cost instanceof Promise ? await cost : cost;
  }
  return { checksum, time: (performance.now() - began) / 1000 };
}

const { checksum } = await pass();
const times = [];
const until = performance.now() + compilingMs + 1000 * seconds;
while (times.length < leastPasses || performance.now() < until) {
  times.push((await pass()).time);
}
console.log(Math.min(...times), checksum);
