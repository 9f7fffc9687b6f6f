// Grids, against pathfinding, easystarjs and l1-path-finder.
import { gridInput, gridNames, sample } from './inputs.js';
import { createL1Planner, EasyStar, ndarray, PF } from './peers/index.js';
import { over, race, requireSameSum, Table, timeOnce, wants } from './support.js';

const names = gridNames([
  'dao/den312d',
  'dao/arena2',
  'dao/brc202d',
  'bg512/AR0400SR',
  'sc1/Aftershock',
  'street/Berlin_0_256',
  'room/8room_000',
  'maze/maze512-8-0',
  'random/random512-10-0',
]);

/** A search marks the grid's nodes, so each needs fresh ones. Resetting them is not timed. */
function pathfindingPass(Finder, walls, trips) {
  const finder = new Finder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const grid = new PF.Grid(walls);
  const nodes = grid.nodes.flat();
  return () => {
    const total = { us: 0, sum: 0 };
    for (const { start, goal } of trips) {
      const { us, sum: path } = timeOnce(() => finder.findPath(...start, ...goal, grid));
      total.us += us / trips.length;
      total.sum += PF.Util.pathLength(path);
      for (const { x, y, walkable } of nodes.filter(({ x, y }) => grid.nodes[y][x].opened)) {
        grid.nodes[y][x] = new PF.Node(x, y, walkable);
      }
    }
    return total;
  };
}

function easyStarPass(walls, trips) {
  const easyStar = new EasyStar.js();
  easyStar.setGrid(walls);
  easyStar.setAcceptableTiles([0]);
  easyStar.enableDiagonals();
  easyStar.disableCornerCutting();
  easyStar.enableSync();
  return over(trips, ({ start, goal }) => {
    let cells = 0;
    easyStar.findPath(...start, ...goal, (path) => (cells = path.length));
    easyStar.calculate();
    return cells;
  });
}

export function timeGrids() {
  const columns = ['map', 'Cairnway', 'pathfinding A*', 'pathfinding JPS', 'easystarjs', 'ratio'];
  const table = new Table('Grids with no index, microseconds a query', columns);
  for (const name of names.filter((name) => wants(`grids/${name}`))) {
    const { walls, grid, trips: all } = gridInput(name);
    const trips = sample(all, 12);
    const [ours, ...peers] = race(
      over(trips, ({ start, goal }) => grid.findPath(start, goal).cost),
      pathfindingPass(PF.AStarFinder, walls, trips),
      pathfindingPass(PF.JumpPointFinder, walls, trips),
      easyStarPass(walls, trips),
    );
    requireSameSum('pathfinding A*', peers[0].sum, ours.sum);
    requireSameSum('pathfinding JPS', peers[1].sum, ours.sum);
    const times = peers.map(({ us }) => us);
    table.add(name, [ours.us, ...times, Math.min(...times) / ours.us]);
  }
  table.printMean();
}

export function timeIndex() {
  const columns = [
    'map',
    'Cairnway, ms to build',
    'l1, ms to build',
    'Cairnway',
    'l1-path-finder',
    'ratio',
  ];
  const table = new Table('Grids with an index and four directions, microseconds a query', columns);
  for (const name of names.filter((name) => wants(`index/${name}`))) {
    const { walls, grid, trips: all } = gridInput(name);
    const trips = sample(all, 500);
    const cells = ndarray(new Uint8Array(walls.flat()), [grid.width, grid.height], [1, grid.width]);
    const ourBuild = timeOnce(() => grid.prepare({ diagonal: 'never' }));
    const { us: theirBuild, sum: planner } = timeOnce(() => createL1Planner(cells));
    const options = { diagonal: 'never', turnsOnly: true };
    const [ours, theirs] = race(
      over(trips, ({ start, goal }) => grid.findPath(start, goal, options).cost),
      over(trips, ({ start, goal }) => planner.search(start[0], start[1], goal[0], goal[1], [])),
    );
    requireSameSum('l1-path-finder', theirs.sum, ours.sum);
    table.add(name, [
      ourBuild.us / 1000,
      theirBuild / 1000,
      ours.us,
      theirs.us,
      theirs.us / ours.us,
    ]);
  }
  table.printMean();
}
