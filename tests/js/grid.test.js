import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, Grid, restore } from './support/package.js';
import { seededRandom } from './support/random.js';
import { plainDistances, stepsOf } from './support/reference.js';

const base = [
  '........#####',
  '...88...#...#',
  '...88...#...#',
  '...88.......#',
  '........#...#',
  '........#####',
  '.............',
  '.............',
  '.............',
];
const [camp, door, keep] = [
  [0, 2],
  [8, 3],
  [10, 2],
];

for (const [ground, multipliers] of Object.entries({ even: [1], mixed: [1, 1, 2.5, 7] })) {
  test(`every way to ask agrees with a plain search on ${ground} ground`, () => {
    const below = seededRandom(multipliers.length);
    for (let round = 0; round < 12; round++) {
      const [width, height] = [2 + below(90), 2 + below(40)];
      const tile = () =>
        below(100) < 2 * round ? Infinity : multipliers[below(multipliers.length)];
      const rows = Array.from({ length: height }, () => Array.from({ length: width }, tile));
      const start = [below(width), below(height)];
      rows[start[1]][start[0]] = 1;
      const wanted = plainDistances(width * height, stepsOf(rows), start[1] * width + start[0]);
      const grid = Grid.fromCosts(rows);
      grid
        .distances(start)
        .costs()
        .forEach((cost, cell) => assertNear(cost, wanted[cell], 1e-6));

      const goals = Array.from({ length: 20 }, () => [below(width), below(height)]);
      const check = (costs) =>
        goals.forEach(([x, y], at) => assertNear(costs[at], wanted[y * width + x], 1e-6));
      check(grid.matrix([start], goals).costs);
      for (const method of ['auto', 'astar', 'dijkstra', 'dstar-lite', 'indexed']) {
        check(goals.map((goal) => grid.findPath(start, goal, { method }).cost));
      }
      const paths = grid.findPaths(
        goals.map(() => start),
        goals,
      );
      assert.deepEqual(
        paths,
        goals.map((goal) => grid.findPath(start, goal)),
      );
    }
  });
}

test('every form of cells makes the same grid, with x as the column', () => {
  const rows = [
    [0, 1, 0],
    [0, 0, 0],
  ];
  const flat = rows.flat();
  const grids = [
    Grid.fromRows(['.#.', '...']),
    Grid.fromOccupancy(rows),
    Grid.fromOccupancy(rows.map((row) => row.map(Boolean))),
    Grid.fromOccupancy(rows.map((row) => new Uint8Array(row))),
    Grid.fromOccupancy(flat, { width: 3 }),
    ...[Int8Array, Uint8ClampedArray, Uint16Array, Int32Array, Float32Array].map((Type) =>
      Grid.fromOccupancy(new Type([9, ...flat]).subarray(1), { width: 3, height: 2 }),
    ),
    Grid.fromCosts([
      [1, 'wall', 1],
      [1, 1, 1],
    ]),
    Grid.fromCosts([1, null, 1, 1, 1, 1], { width: 3 }),
    Grid.fromTiles(rows, [
      { name: 'grass', cost: 1 },
      { name: ['rock', 'hard'], cost: 'wall' },
    ]),
  ];
  for (const grid of grids) {
    assert.deepEqual([grid.width, grid.height, grid.topology], [3, 2, 'square']);
    assert.deepEqual(
      grid.findPath({ x: 0, y: 0 }, [2, 0]).cells,
      Int32Array.of(0, 0, 0, 1, 1, 1, 2, 1, 2, 0),
    );
  }
  assert.equal(
    grids.at(-1).findPath([0, 0], [2, 0], { terrain: new Map([['hard', 1.5]]) }).cost,
    2.5,
  );
  assert.deepEqual([...grids.at(-1).tiles()], flat);
  assert.deepEqual(grids.at(-1).palette(), [
    { name: 'grass', cost: 1 },
    { name: 'rock', cost: Infinity },
  ]);
});

test('edits apply together or not at all, and held paths notice them', () => {
  const grid = Grid.fromRows(base);
  const held = grid.findPath(camp, keep);
  assert.equal(grid.wouldSeal([door], camp, keep), true);
  assert.throws(
    () =>
      grid.edit([
        [...door, '#'],
        [99, 0, '#'],
      ]),
    { name: 'CairnwayError' },
  );
  assert.equal(grid.checkPath(held).ok, true);
  assert.equal(
    grid.edit([
      [...door, 'wall'],
      [1, 1, 2.5],
    ]),
    1,
  );
  assert.deepEqual(grid.checkPath(held).hit, door);
  assert.equal(grid.partCount(), 2);
  const sealed = grid.findPath(camp, keep);
  assert.deepEqual(
    [sealed.status, sealed.ok, sealed.cost, sealed.length],
    ['unreachable', false, Infinity, 0],
  );

  const links = [{ from: [0, 0], to: keep, cost: 1, twoWay: false }];
  grid.setLinks(links);
  assert.deepEqual(grid.links(), links);
  assert.equal(grid.findPath(camp, keep).cost, 3);
  assert.equal(grid.findPath(keep, camp).status, 'unreachable');
});

test('options reach the engine', () => {
  const grid = Grid.fromRows(base);
  const advance = grid.findPath(camp, keep, {
    terrain: { 8: 'wall' },
    size: 3,
    smooth: 'taut',
    closest: true,
  });
  assert.deepEqual([advance.status, advance.ok, [...advance].at(-1)], ['partial', false, [10, 6]]);
  assert.ok(advance.points.length < advance.cells.length);
  assert.equal(grid.checkPath(advance, { size: 3 }).ok, true);
  const mines = Int32Array.of(0, 0, 7, 8, 12, 8);
  assert.deepEqual([...grid.findPathToNearest(camp, mines)].at(-1), [0, 0]);
  assert.deepEqual(
    [
      ...grid.findPathToNearest(camp, mines, {
        blocked: [
          [0, 1],
          [1, 0],
        ],
      }),
    ].at(-1),
    [7, 8],
  );
  assert.equal(
    grid.findPath(camp, keep, { budget: 2, method: 'dijkstra' }).status,
    'out-of-budget',
  );
  assert.deepEqual(
    [...grid.findPath([0, 8], [12, 8], { terrain: { 8: 1 }, turnsOnly: true })],
    [
      [0, 8],
      [12, 8],
    ],
  );
  const traced = grid.findPath(camp, keep, { trace: true, method: 'astar-heap' });
  assert.equal(traced.expandedCells.length, 2 * traced.expanded);
  assert.equal(grid.line([2, 2], [6, 2]).cost, 18);
  assert.equal(
    Grid.fromRows(['....', '.#..', '....'], { topology: 'hex-odd-rows' }).findPath([0, 0], [3, 2])
      .cost,
    4,
  );
});

test('a flow field leads each cell to its nearest goal', () => {
  const field = Grid.fromRows(['..3.#.']).flowField([
    [3, 0],
    [0, 0],
  ]);
  assert.deepEqual([...field.costs()], [0, 1, 1, 0, Infinity, Infinity]);
  assert.deepEqual([...field.directions()], [0, 0, -1, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
  assert.deepEqual(
    [field.next([2, 0]), field.next([3, 0]), field.next([5, 0])],
    [[3, 0], null, null],
  );
  assert.deepEqual(
    [field.nearest([1, 0]), field.nearest([5, 0]), field.cost([5, 0])],
    [1, null, Infinity],
  );
  const range = Grid.fromRows(base)
    .distances({ x: 0, y: 8 }, { diagonal: 'never', maxCost: 2 })
    .reached();
  assert.deepEqual([range.cells.length, [...range.costs].sort()], [12, [0, 1, 1, 2, 2, 2]]);
});

test('a search in slices and a walk in pieces reach the goal', () => {
  const grid = Grid.fromRows(
    new Array(60)
      .fill(base[1].slice(0, 8).repeat(10))
      .map((row, y) => (y % 7 ? row : '.'.repeat(80))),
  );
  const search = grid.startSearch([0, 0], [79, 59], { method: 'astar' });
  let path = search.run(10);
  assert.equal(path.status, 'out-of-budget');
  while (path.status === 'out-of-budget') {
    path = search.run(50);
  }
  assertNear(path.cost, grid.findPath([0, 0], [79, 59]).cost);

  const walk = grid.walk([0, 0], [79, 59]);
  while (!walk.hasArrived) {
    assert.equal(grid.checkPath(walk.nextPiece()).ok, true);
  }
  assert.deepEqual([walk.position, walk.waypoints().length], [[79, 59], 0]);
});

test('an index is saved with its grid, and set aside by an edit', () => {
  const grid = Grid.fromRows(base.map((row) => row.replaceAll('8', '#')));
  assert.ok(grid.compile({ diagonal: 'never' }) > 0);
  assert.ok(grid.prepare({ diagonal: 'never' }).indexBytes > 0);
  const copy = restore(grid.save());
  assert.deepEqual(
    [copy.kind, copy.hasIndex({ diagonal: 'never' }), copy.hasIndex()],
    ['grid', true, false],
  );
  assert.equal(copy.findPath(camp, keep, { diagonal: 'never' }).method, 'indexed');
  copy.edit([[...door, '#']]);
  assert.equal(copy.findPath(camp, keep, { diagonal: 'never' }).status, 'unreachable');
  grid.dropIndexes();
  assert.equal(grid.hasIndex({ diagonal: 'never' }), false);
});

test('a field from a wall is an answer that reaches nothing', () => {
  const grid = Grid.fromRows(['.#.']);
  assert.equal(grid.distances([1, 0]).status, 'start-blocked');
  assert.ok(grid.flowField([0, 0]).ok);
  const field = grid.flowField([1, 0]);
  assert.deepEqual(
    [field.status, field.ok, field.cost([0, 0]), field.next([0, 0]), field.nearest([0, 0])],
    ['goal-blocked', false, Infinity, null, null],
  );
  assert.deepEqual([...field.costs()], [Infinity, Infinity, Infinity]);
  assert.deepEqual([...field.directions()], [0, 0, 0, 0, 0, 0]);
  assert.equal(field.reached().cells.length, 0);
  field.dispose();
});
