/** The cost from `start` to each node, by Bellman and Ford's plain passes over [from, to, weight]. */
export function plainDistances(nodeCount, edges, start) {
  const costs = new Array(nodeCount).fill(Infinity);
  costs[start] = 0;
  for (let changed = true; changed;) {
    changed = false;
    for (const [from, to, weight] of edges) {
      if (costs[from] + weight < costs[to] - 1e-12) {
        costs[to] = costs[from] + weight;
        changed = true;
      }
    }
  }
  return costs;
}

/** The steps of a grid of multipliers, where Infinity is a wall, without cutting corners. */
export function stepsOf(rows) {
  const width = rows[0].length;
  const isOpen = (x, y) => Number.isFinite(rows[y]?.[x]);
  const steps = [];
  for (let cell = 0; cell < width * rows.length; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        if (isOpen(x, y) && isOpen(x + dx, y + dy) && isOpen(x + dx, y) && isOpen(x, y + dy)) {
          steps.push([cell, cell + dy * width + dx, Math.hypot(dx, dy) * rows[y + dy][x + dx]]);
        }
      }
    }
  }
  return steps;
}
