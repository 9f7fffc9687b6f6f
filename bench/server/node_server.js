// node_server.js MAP: answers path requests on a Moving AI map with the npm package `pathfinding`,
// on a free loopback port, and prints its address.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

import pathfinding from 'pathfinding';

const rows = readFileSync(process.argv[2], 'utf8').trim().split(/\r?\n/).slice(4);
const grid = new pathfinding.Grid(
  rows.map((row) => [...row].map((tile) => ('.GS'.includes(tile) ? 0 : 1))),
);
const finder = new pathfinding.JumpPointFinder({
  diagonalMovement: pathfinding.DiagonalMovement.OnlyWhenNoObstacles,
  heuristic: pathfinding.Heuristic.octile,
});

const server = createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => (body += chunk));
  request.on('end', () => {
    const { start, goal } = JSON.parse(body);
    // A search marks its grid, so the package has each one work on a copy.
    const path = finder.findPath(...start, ...goal, grid.clone());
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ status: 'ok', cost: pathfinding.Util.pathLength(path), path }));
  });
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
