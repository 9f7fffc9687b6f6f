// Maps and queries: the public ones of the data folder, and some that are made here.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Graph } from '../../build/js/package/graph.js';
import { Grid, load } from '../../build/js/package/index.js';
import { seededRandom } from '../../tests/js/support/random.js';
import { data } from './support.js';

/** At most `count` of the items, evenly spread. */
export function sample(items, count) {
  const step = Math.max(items.length / count, 1);
  return Array.from(
    { length: Math.min(count, items.length) },
    (_, index) => items[Math.floor((index + 0.5) * step)],
  );
}

function readScenario(file) {
  const rows = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  return rows
    .filter((row) => row[8] > 0)
    .map((row) => ({ start: row.slice(4, 6), goal: row.slice(6, 8) }));
}

function publicGrid(name) {
  const file = join(data, 'grids', `${name}.map`);
  const rows = readFileSync(file, 'utf8').trim().split(/\r?\n/).slice(4);
  const walls = rows.map((row) => [...row].map((symbol) => ('.GS'.includes(symbol) ? 0 : 1)));
  return { walls, trips: readScenario(`${file}.scen`) };
}

/** A town of rectangular buildings, 400 by 300 cells. */
function madeGrid() {
  const below = seededRandom(1);
  const walls = Array.from({ length: 300 }, () => new Array(400).fill(0));
  for (let building = 0; building < 300; building++) {
    const [left, top, width, height] = [below(400), below(300), 3 + below(18), 3 + below(18)];
    walls.slice(top, top + height).forEach((row) => row.fill(1, left, left + width));
  }
  const grid = Grid.fromOccupancy(walls);
  const cell = () => [below(400), below(300)];
  const trips = Array.from({ length: 3000 }, () => ({ start: cell(), goal: cell() }));
  return { walls, trips: trips.filter(({ start, goal }) => grid.findPath(start, goal).ok) };
}

/** The names of the grids to time: these, if there is a data folder, and the one that is made. */
export const gridNames = (names) => [...(data ? names : []), 'made/town'];

/** Its `walls[y][x]`, `grid` and `trips`, each of which has a path. */
export function gridInput(name) {
  const input = name === 'made/town' ? madeGrid() : publicGrid(name);
  return { ...input, grid: Grid.fromOccupancy(input.walls) };
}

export async function meshInput(name) {
  const file = join(data, 'meshes/polyanya', `${name}.mesh`);
  return { mesh: await load(file), trips: readScenario(`${file}.scen`) };
}

/** Streets on a square of `side` by `side` crossings, with weights from 10 to 99. */
export function streets(side) {
  const below = seededRandom(2);
  const edges = [];
  for (let node = 0; node < side * side; node++) {
    if (node % side > 0) {
      edges.push([node, node - 1, 10 + below(90)]);
    }
    if (node >= side) {
      edges.push([node, node - side, 10 + below(90)]);
    }
  }
  return Graph.fromEdges(edges, { directed: false });
}

/** New York's roads, with nodes that count from 0, or else made-up streets. */
export async function roads() {
  if (!data) {
    return { name: 'made/streets', graph: streets(300) };
  }
  const file = await load(join(data, 'graphs/dimacs/USA-road-d.NY.gr.gz'));
  const edges = file.edges().map(([from, to, weight]) => [from - 1, to - 1, weight]);
  return { name: 'USA-road-d.NY', graph: Graph.fromEdges(edges) };
}

export function graphTrips(graph, count) {
  const below = seededRandom(3);
  return Array.from({ length: count }, () => ({
    start: below(graph.nodeCount),
    goal: below(graph.nodeCount),
  }));
}
