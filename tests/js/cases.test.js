// The shared cases, whose answers were found by brute force, through the classes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertNear, Graph, Grid, inRoot } from './support/package.js';

/** Integers that a double cannot hold become BigInts. */
function readCases(kind) {
  const text = readFileSync(inRoot(`tests/cases/${kind}-cases.json`), 'utf8');
  const marked = text.replace(/(?<=[ [])(-?\d{16,})(?=[,\]}])/g, '"$1n"');
  return JSON.parse(marked, (_, value) =>
    /^-?\d+n$/.test(value) && typeof value === 'string' ? BigInt(value.slice(0, -1)) : value,
  );
}

/** A refusal as an answer, as the cases have it. */
function attempt(ask) {
  try {
    return ask();
  } catch (error) {
    assert.equal(error.name, 'CairnwayError', error);
    return { status: error.status, message: error.message };
  }
}

const costOf = (written) => (written === '-inf' ? -Infinity : Number(written ?? Infinity));

function assertCosts(actual, expected) {
  assert.equal(actual.length, expected.flat().length);
  expected.flat().forEach((cost, index) => assertNear(actual[index], costOf(cost)));
}

const gridMethods =
  'auto bfs dfs dijkstra astar-list astar-heap astar bstar jps dstar-lite hpa indexed'.split(' ');

function checkGridPaths({ grid: rows, query, expect }, movement, method) {
  const grid = Grid.fromRows(rows);
  const search = method === 'dstar-lite' ? grid.createSearch() : undefined;
  let { start } = query;
  [{}, ...(query.changes ?? [])].forEach((change, index) => {
    const wanted = index === 0 ? expect : expect.after[index - 1];
    start = change.start ?? start;
    grid.edit(change.set ?? []);
    const path = attempt(() => grid.findPath(start, query.goal, { ...movement, method, search }));
    if (method === 'jps' && path.message?.includes('mixed terrain')) {
      return;
    }
    assert.equal(path.status, wanted.status, method);
    if (path.ok) {
      assert.deepEqual([[...path][0], [...path].at(-1)], [start, query.goal]);
      assertNear(grid.checkPath(path, movement).cost, path.cost);
      assert.ok(path.optimal || ['bfs', 'dfs', 'bstar', 'hpa'].includes(method));
      assertNear(path.optimal ? path.cost : Math.min(path.cost, wanted.cost), wanted.cost);
    }
    if (path.optimal && wanted.optimal_paths === 1) {
      assert.deepEqual([...path], wanted.path);
    }
  });
}

for (const one of readCases('grid')) {
  test(`grid case ${one.name}`, () => {
    const { type, start, goal, diagonal, metric, multipliers: terrain } = one.query;
    const movement = { diagonal, metric, terrain };
    const grid = Grid.fromRows(one.grid);
    if (type === 'flow-field') {
      assertCosts(grid.flowField(goal, movement).costs(), one.expect.costs);
    } else if (type === 'taut-path') {
      const path = grid.findPath(start, goal, { method: 'any-angle' });
      assert.equal(path.status, one.expect.status);
      assertNear(path.cost, costOf(one.expect.length));
    } else {
      gridMethods.forEach((method) => checkGridPaths(one, movement, method));
    }
    if (type === 'shortcut') {
      assertNear(grid.line(start, goal, movement).cost, costOf(one.expect.line_cost));
    }
  });
}

/** For each type of case, how to ask it and by which methods. */
const graphQuestions = {
  path: [
    (graph, { source, target }, method) => graph.findPath(source, target, { method }),
    'auto dijkstra bellman-ford spfa johnson indexed',
  ],
  distances: [
    (graph, { source }, method) => graph.distances(source, { method }),
    'auto dijkstra bellman-ford spfa johnson',
  ],
  'all-pairs': [
    (graph, _, method) => graph.matrix(null, null, { method }),
    'auto floyd-warshall johnson spfa indexed',
  ],
  'cheapest-within-stops': [
    (graph, query, method) =>
      graph.findPath(query.source, query.target, { method, maxStops: query.max_stops }),
    'auto bellman-ford',
  ],
  'network-delay': [
    (graph, { source }, method) => graph.networkDelay(source, { method }),
    'auto spfa',
  ],
  'most-probable': [(graph, { source, target }) => graph.mostProbable(source, target), 'auto'],
  'fewest-neighbours': [
    (graph, { threshold }, method) => graph.fewestNeighbours(threshold, { method }),
    'auto floyd-warshall',
  ],
};

function checkGraphAnswer(answer, wanted) {
  assert.equal(answer.status, wanted.status);
  assert.equal(answer.cycle?.length > 0, wanted.status === 'negative-cycle');
  if (wanted.distances ?? wanted.matrix) {
    assertCosts(answer.costs, wanted.distances ?? wanted.matrix);
  }
  const numbers = {
    cost: 'cost',
    probability: 'probability',
    log10_probability: 'log10Probability',
    node: 'node',
  };
  for (const [field, member] of Object.entries(numbers).filter(([field]) => field in wanted)) {
    assertNear(answer[member], Number(wanted[field]));
  }
  if (wanted.counts) {
    assert.deepEqual([...answer.counts], wanted.counts);
  }
  if (wanted.optimal_paths === 1) {
    assert.deepEqual(answer.nodes, wanted.path);
  }
}

for (const {
  name,
  graph: { nodes, edges, directed },
  query,
  expect,
} of readCases('graph')) {
  test(`graph case ${name}`, () => {
    const graph = Graph.fromEdges(edges, { nodes, directed });
    const [ask, methods] = graphQuestions[query.type];
    for (const method of methods.split(' ')) {
      const answer = attempt(() => ask(graph, query, method));
      if (['dijkstra', 'indexed'].includes(method) && edges.some((edge) => edge[2] < 0)) {
        assert.match(answer.message, /use auto, bellman-ford or spfa/);
      } else if (expect.needs_bits === 128) {
        assert.equal(answer.status, 'overflow');
      } else {
        checkGraphAnswer(answer, expect);
      }
    }
  });
}
