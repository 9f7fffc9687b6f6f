import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, findImplicitPath, Graph, restoreGraph } from './support/package.js';
import { seededRandom } from './support/random.js';
import { plainDistances } from './support/reference.js';

const flights = [
  ['JFK', 'LAX', 210],
  ['LAX', 'HNL', 200],
  ['HNL', 'SYD', 500],
  ['LAX', 'SYD', 980],
  ['Tromsø', 'JFK', 1],
];

// Each kind of weight has vector code of its own.
const weightKinds = { small: (n) => n, large: (n) => n * 2 ** 33, real: (n) => n * Math.PI };

for (const [kind, weigh] of Object.entries(weightKinds)) {
  test(`every way to ask agrees with a plain search on ${kind} weights`, () => {
    const below = seededRandom(7);
    for (const nodes of [5, 70, 150, 3000]) {
      const near = (node) => (node + 1 + below(below(10) ? 4 : 40)) % nodes;
      const edges = Array.from({ length: 4 * nodes }, (_, at) => [
        at % nodes,
        near(at),
        weigh(1 + below(99)),
      ]);
      const graph = Graph.fromEdges(edges, { nodes });
      const wanted = plainDistances(nodes, edges, 0);
      const check = (costs) => wanted.forEach((cost, node) => assertNear(costs[node], cost, 1e-6));
      check(graph.distances(0).costs);
      if (nodes < 200) {
        check(graph.matrix(null, null, { method: 'floyd-warshall' }).costs);
        check(graph.matrix(null, null, { method: 'johnson' }).costs);
        check(wanted.map((_, goal) => graph.findPath(0, goal).cost));
      }
      graph.prepare();
      check(wanted.map((_, goal) => graph.cost(0, goal)));
      check(graph.matrix([0], null, { method: 'indexed' }).costs);
      const path = graph.findPath(0, nodes - 1);
      assert.deepEqual(
        path.edges.map((edge) => edges[edge]),
        path.weights.map((weight, at) => [path.nodes[at], path.nodes[at + 1], weight]),
      );
    }
  });
}

test('nodes keep their names', () => {
  const graph = restoreGraph(Graph.fromEdges(flights).save());
  assert.deepEqual(graph.nodes(), ['JFK', 'LAX', 'HNL', 'SYD', 'Tromsø']);
  assert.deepEqual(graph.edges(), flights);
  assert.deepEqual([...graph.findPath('Tromsø', 'SYD')], ['Tromsø', 'JFK', 'LAX', 'HNL', 'SYD']);
  assert.equal(graph.findPath('JFK', 'SYD', { maxStops: 1 }).cost, 1190);
  assert.deepEqual(
    graph.kShortest('JFK', 'SYD', 5).map((path) => path.weights),
    [
      [210, 200, 500],
      [210, 980],
    ],
  );
  assert.deepEqual(graph.kShortest('SYD', 'JFK', 5), []);
  assert.deepEqual(
    graph.findPaths(['SYD', 'LAX'], ['JFK', 'HNL']).map((path) => path.nodes),
    [[], ['LAX', 'HNL']],
  );
  assert.deepEqual(graph.findPathToNearest('JFK', new Set(['SYD', 'HNL'])).nodes, [
    'JFK',
    'LAX',
    'HNL',
  ]);
  assert.deepEqual(
    [...graph.distances('JFK', { predecessors: true }).predecessors],
    [-1, 0, 1, 2, -1],
  );
  assert.equal(graph.indexOf('HNL'), 2);
  assert.throws(() => graph.findPath('JFK', 'SDY'), { status: 'invalid-node', message: /SDY/ });
  assert.throws(() => graph.findPath(0, 1), { status: 'invalid-node' });
});

test('edits and new weights change the answers', () => {
  const edges = { from: Uint16Array.of(0, 1, 0), to: [1, 2, 2], weights: Float32Array.of(1, 1, 5) };
  const graph = Graph.fromArrays(edges, {
    directed: false,
    coordinates: [
      [0, 0],
      [1, 0],
      [2, 0],
    ],
  });
  graph.prepare();
  assert.equal(graph.cost(2, 0), 2);
  assert.equal(graph.edit([[0, 1, Infinity]]), 1);
  assert.equal(graph.cost(2, 0), 5);
  graph.edit([[0, 1, 1]]);
  graph.setWeights([0.25, 0.5, 9]);
  assert.equal(graph.cost(2, 0), 0.75);
  assert.deepEqual([...graph.coordinates()], [0, 0, 1, 0, 2, 0]);
});

test('whole costs beyond 2^53 can be had exactly', () => {
  const huge = 2n ** 60n + 1n;
  const graph = Graph.fromEdges([
    [0, 1, huge],
    [1, 2, 2],
  ]);
  assert.equal(graph.findPath(0, 2).exactCost, huge + 2n);
  assert.deepEqual([...graph.distances(0, { exact: true }).exactCosts], [0n, huge, huge + 2n]);
  assert.equal(graph.findPath(0, 2, { maxCost: huge + 1n }).status, 'unreachable');
  assert.deepEqual(graph.edges()[0], [0, 1, huge]);
  assert.throws(() => Graph.fromEdges([[0, 1, 0.5]]).distances(0, { exact: true }), /whole/);
});

test('a negative cycle is named', () => {
  const path = Graph.fromEdges([
    ['a', 'b', 1],
    ['b', 'a', -2],
    ['b', 'c', 1],
  ]).findPath('a', 'c');
  assert.deepEqual(
    [path.status, path.cost, new Set(path.cycle)],
    ['negative-cycle', -Infinity, new Set('ab')],
  );
});

test('an implicit graph is searched through its functions', () => {
  const doubling = {
    neighbours: (n) => [
      [n + 1, 1],
      [2 * n, 1],
    ],
    isGoal: (n) => n === 21,
  };
  assert.deepEqual(findImplicitPath(doubling, 1).nodes, [1, 2, 4, 5, 10, 20, 21]);
  assert.equal(
    findImplicitPath({ ...doubling, isGoal: () => false }, 1, { budget: 500 }).status,
    'out-of-budget',
  );
  const flightsGraph = Graph.fromEdges(flights);
  const nested = {
    neighbours: (from) => flights.filter((edge) => edge[0] === from).map((edge) => edge.slice(1)),
    isGoal: (airport) => airport === 'SYD',
    estimate: (airport) => flightsGraph.cost(airport, 'SYD'),
  };
  assert.equal(findImplicitPath(nested, 'JFK').cost, 910);
  assert.throws(
    () => findImplicitPath({ ...doubling, neighbours: (n) => [[n + 1, n < 5 ? 1 : NaN]] }, 1),
    /cost must be a number/,
  );
  assert.throws(() => findImplicitPath({ ...doubling, neighbours: () => [[2, -1]] }, 1), {
    name: 'CairnwayError',
  });
});

test('a negative cycle is named, wherever it is', () => {
  const graph = Graph.fromEdges([
    ['a', 'b', 1],
    ['c', 'd', 1],
    ['d', 'c', -2],
    ['d', 'b', 1],
  ]);
  assert.deepEqual(new Set(graph.negativeCycle()), new Set(['c', 'd']));
  const [path, ...others] = graph.kShortest('c', 'b', 3);
  assert.deepEqual([path.status, path.cycle.length, others], ['negative-cycle', 3, []]);
  assert.deepEqual(graph.kShortest('b', 'a', 3), []);
  graph.edit([['d', 'c', -1]]);
  assert.equal(graph.negativeCycle(), null);
  assert.equal(Graph.fromEdges([]).negativeCycle(), null);
});
