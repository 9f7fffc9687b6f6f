// Meshes, against recast-navigation. Recast bakes each grid, and both search the polygons it made.
import { Mesh } from '../../build/js/package/index.js';
import { gridInput, gridNames, sample } from './inputs.js';
import { generateSoloNavMesh, recast } from './peers/index.js';
import { over, race, Table, wants } from './support.js';

const names = gridNames([
  'dao/den312d',
  'dao/arena2',
  'dao/brc202d',
  'bg512/AR0011SR',
  'sc1/Aftershock',
  'street/Berlin_0_256',
]);

/** A floor of one rectangle for each run of open cells. */
function bakeWithRecast(walls) {
  const positions = [];
  const indices = [];
  walls.forEach((row, z) => {
    for (const { index: left, 0: run } of row.join('').matchAll(/0+/g)) {
      const first = positions.length / 3;
      const [x0, x1, z0, z1] = [left + 0.1, left + run.length - 0.1, z + 0.1, z + 0.9];
      positions.push(x0, 0, z0, x0, 0, z1, x1, 0, z1, x1, 0, z0);
      indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  });
  const bounds = [
    [0, -1, 0],
    [walls[0].length, 4, walls.length],
  ];
  const { navMesh, error } = generateSoloNavMesh(positions, indices, {
    cs: 1,
    walkableRadius: 0,
    maxEdgeLen: 0,
    bounds,
  });
  if (!navMesh) {
    throw new Error(`recast-navigation cannot bake the map: ${error}`);
  }
  return navMesh;
}

function meshOf(navMesh) {
  const tile = navMesh.getTile(0);
  const list = (length, item) => Array.from({ length }, (_, index) => item(index));
  const points = list(tile.header().vertCount(), (at) => [
    tile.verts(3 * at),
    tile.verts(3 * at + 2),
  ]);
  const polygons = list(tile.header().polyCount(), (at) => tile.polys(at));
  return Mesh.fromPolygons(
    points,
    polygons.map((polygon) => list(polygon.vertCount(), (at) => polygon.verts(at))),
  );
}

function lengthOf(path) {
  return path.reduce(
    (sum, { x, z }, at) => sum + (at && Math.hypot(x - path[at - 1].x, z - path[at - 1].z)),
    0,
  );
}

export async function timeMeshes() {
  const columns = [
    'map',
    'polygons',
    'their excess, %',
    'recast-navigation',
    'corridor',
    'indexed',
    'default',
    'ratio',
  ];
  const table = new Table(
    'Meshes, microseconds a query; the ratio is for the default, with no index',
    columns,
  );
  for (const name of names.filter((name) => wants(`meshes/${name}`))) {
    await recast.init();
    const { walls, trips: cells } = gridInput(name);
    const navMesh = bakeWithRecast(walls);
    const query = new recast.NavMeshQuery(navMesh, { maxNodes: 65535 });
    const [mesh, prepared] = [meshOf(navMesh), meshOf(navMesh)];
    prepared.prepare();
    const inSpace = ([x, z]) => ({ x, y: 0, z });
    const trips = sample(cells, 500)
      .map((trip) => ({
        start: trip.start.map((at) => at + 0.5),
        goal: trip.goal.map((at) => at + 0.5),
      }))
      .filter(({ start, goal }) => mesh.findPaths([start], [goal])[0].ok)
      .map((trip) => ({ ...trip, from: inSpace(trip.start), to: inSpace(trip.goal) }));
    const limits = { maxPathPolys: 1024, maxStraightPathPoints: 256 };
    const corridor = { method: 'corridor' };
    const [theirs, ...ours] = race(
      over(trips, ({ from, to }) => query.computePath(from, to, limits).path.length),
      over(trips, ({ start, goal }) => mesh.findPath(start, goal, corridor).cost),
      over(trips, ({ start, goal }) => prepared.findPath(start, goal).cost),
      over(trips, ({ start, goal }) => mesh.findPath(start, goal).cost),
    );
    const theirLength = over(trips, ({ from, to }) =>
      lengthOf(query.computePath(from, to, limits).path),
    )().sum;
    const excess = 100 * (theirLength / ours[2].sum - 1);
    table.add(name, [
      mesh.polygonCount,
      excess,
      theirs.us,
      ...ours.map(({ us }) => us),
      theirs.us / ours[2].us,
    ]);
  }
  table.printMean();
}
