import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, Crowd, Grid, Mesh, restore } from './support/package.js';
import { seededRandom } from './support/random.js';

const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
const hall = () => Mesh.fromShapes([{ outline: box(0, 0, 10, 6), holes: [box(4, 0, 6, 4)] }]);

test('a path bends at corners, and keeps its radius from them', () => {
  const mesh = hall();
  const path = mesh.findPath([1, 0], { x: 9, y: 0 });
  assert.deepEqual(
    [path.cost, path.optimal, [...path]],
    [
      12,
      true,
      [
        [1, 0],
        [4, 4],
        [6, 4],
        [9, 0],
      ],
    ],
  );
  assert.equal(mesh.findPath([2, 2], [8, 2], { radius: 1.1 }).status, 'unreachable');
  assert.deepEqual(
    mesh.findPaths(
      [
        [5, 1],
        [1, 0],
      ],
      Float32Array.of(9, 0, 9, 0),
    )[1],
    path,
  );
  assert.deepEqual(
    [
      ...mesh.matrix(
        [[1, 0]],
        [
          [9, 0],
          [5, 1],
        ],
      ).costs,
    ],
    [12, Infinity],
  );
  assert.deepEqual(
    [
      ...mesh.findPathToNearest(
        [1, 0],
        [
          [9, 0],
          [1, 5],
        ],
      ),
    ].at(-1),
    [1, 5],
  );
});

test('the index gives the same costs as the search', () => {
  const below = seededRandom(5);
  const grid = Grid.fromOccupancy(
    Array.from({ length: 40 * 30 }, () => below(8) === 0),
    { width: 40 },
  );
  const mesh = Mesh.fromGrid(grid);
  const ends = () => Array.from({ length: 100 }, () => [below(40), below(30)]);
  const [starts, goals] = [ends(), ends()];
  const searched = mesh.findPaths(starts, goals);
  mesh.prepare();
  restore(mesh.save())
    .findPaths(starts, goals)
    .forEach((path, at) => {
      assertNear(path.cost, searched[at].cost, 1e-6);
      assert.ok(!path.ok || path.method === 'indexed');
    });
});

test('local questions', () => {
  const mesh = hall();
  assert.deepEqual(mesh.line([1, 1], [9, 1]), {
    status: 'unreachable',
    ok: false,
    cost: 3,
    hit: [4, 1],
    normal: [-1, 0],
  });
  assert.deepEqual(mesh.nearest([4.5, 1]), {
    status: 'ok',
    ok: true,
    point: [4, 1],
    distance: 0.5,
  });
  assertNear(mesh.slide([3, 1], [5, 3]).point[1], 3, 1e-6);
  const { point } = mesh.randomPoint([1, 1], 42, { range: 2 });
  assert.ok(Math.hypot(point[0] - 1, point[1] - 1) <= 2);
  assert.deepEqual(mesh.randomPoint([1, 1], 42n, { range: 2 }).point, point);
});

test('obstacles, links and areas', () => {
  const mesh = hall();
  const barrel = mesh.addObstacle({ outline: [[5, 5]], radius: 1 });
  assert.equal(mesh.findPath([1, 3], [9, 3]).status, 'unreachable');
  mesh.edit({ links: [{ from: [3, 3], to: [7, 3], kind: 'jump' }] });
  assert.deepEqual(mesh.findPath([1, 3], [9, 3]).links, [{ point: 1, link: 0 }]);
  mesh.removeObstacle(barrel);
  assert.deepEqual(mesh.findPath([1, 3], [9, 3], { terrain: { jump: 'wall' } }).links, []);

  const beach = Mesh.fromShapes([
    box(0, 0, 4, 1),
    { outline: box(1, 0, 2, 1), terrain: 'sand', cost: 3 },
  ]);
  assertNear(beach.findPath([0, 0.5], [4, 0.5]).cost, 6);
  assert.ok(beach.areas().some(({ name, cost }) => name === 'sand' && cost === 3));
  const square = Mesh.fromPolygons(box(0, 0, 3, 4), [
    [0, 1, 2],
    [0, 2, 3],
  ]);
  assert.equal(square.findPath([3, 0], [0, 4]).cost, 5);
  const { corners, sizes } = square.polygons();
  assert.equal(corners.length, 2 * sizes.reduce((sum, size) => sum + size));
});

for (const [kind, make] of Object.entries({ grid: (grid) => grid, mesh: Mesh.fromGrid })) {
  test(`a crowd on a ${kind} arrives, and a restored one does just the same`, () => {
    const map = make(Grid.fromRows(['....#....', '.........', '....#....']));
    const crowd = new Crowd(map, { horizon: 1.5 });
    const guard = crowd.add([0, 1], [8, 1], { radius: 0.4, speed: 2 });
    const thief = crowd.add([8, 1], null, { radius: 0.3, speed: 3 });
    assert.equal(crowd.agent(thief).state, 'idle');
    crowd.setGoal(thief, [0, 1]);
    crowd.step(0.5);
    const copy = Crowd.restore(map, crowd.save());
    map.dispose();
    for (let step = 0; step < 900 && !crowd.isAtRest; step++) {
      crowd.step(1 / 30);
      copy.step(1 / 30);
    }
    assertNear(crowd.agent(guard).position[0], 8, 0.2);
    assert.equal(crowd.summary().arrived, 2);
    assert.deepEqual(copy.agents(), crowd.agents());
    assert.deepEqual(
      [...crowd.positions()],
      crowd.agents().flatMap((agent) => agent.position),
    );
  });
}

test('agents take orders', () => {
  const grid = Grid.fromRows(new Array(9).fill('.........'));
  const crowd = new Crowd(grid);
  const [scout, runner] = [crowd.add([0, 0]), crowd.add([0, 8])];
  const boulder = crowd.addObstacle([4, 4], 0.5, [0.25, 0]);
  crowd.follow(scout, grid.findPath([0, 0], [3, 0]));
  crowd.setSpeed(runner, 1);
  crowd.setVelocity(runner, [1, 0]);
  crowd.step(4);
  assert.equal(crowd.agent(scout).state, 'arrived');
  assertNear(crowd.agent(runner).velocity[0], 1, 1e-3);
  assertNear(crowd.agent(boulder).position[0], 5, 1e-3);
  crowd.stop(runner);
  crowd.place(runner, [8, 8]);
  assert.deepEqual([crowd.agent(runner).position, crowd.agent(runner).state], [[8, 8], 'idle']);
  crowd.remove(runner);
  assert.throws(() => crowd.agent(runner), { name: 'CairnwayError' });
});

test('closest sends an agent up to a wall', () => {
  const crowd = new Crowd(Grid.fromRows(['......', '....#.', '......']));
  assert.throws(() => crowd.add([0, 1], [4, 1]), { status: 'goal-blocked' });
  const id = crowd.add([0, 1], [4, 1], { closest: true });
  for (let step = 0; step < 200; step++) {
    crowd.step(0.1);
  }
  const { state, position } = crowd.agent(id);
  assert.equal(state, 'unreachable');
  assert.ok(Math.hypot(position[0] - 4, position[1] - 1) < 1.5);
});
