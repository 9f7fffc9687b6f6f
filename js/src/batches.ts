// Calls with many starts and goals, which C takes in the same order on every kind of map.
import type { Span } from './arguments.js';
import * as abi from './generated/abi.js';
import type { Runtime } from './runtime.js';
import type { Matrix } from './types.js';

/** @internal A map, its ends and its options, in the module's memory. */
export interface Batch {
  map: number;
  starts: Span;
  goals: Span;
  options: number;
}

const noJob = 0;

/** @internal The path of each trip, and the two lists that hold the items of all of them end to end. */
export function findBatch(
  runtime: Runtime,
  find: abi.Functions['cairnway_grid_find_paths'],
  { map, starts, goals, options }: Batch,
): [paths: abi.Path[], first: number, second: number] {
  if (starts.count !== goals.count) {
    throw new RangeError(`there are ${starts.count} starts but ${goals.count} goals`);
  }
  const [paths, first, second] = [runtime.list(), runtime.list(), runtime.list()];
  runtime.require(
    find(map, starts.at, goals.at, starts.count, options, noJob, paths, first, second),
  );
  return [runtime.takeAll(paths, abi.path), first, second];
}

/** @internal The cost from each start to each goal, on a grid or a mesh. */
export function findMatrix(
  runtime: Runtime,
  find: abi.Functions['cairnway_grid_matrix'],
  { map, starts, goals, options }: Batch,
): Matrix {
  const costs = runtime.list();
  runtime.require(find(map, starts.at, starts.count, goals.at, goals.count, options, noJob, costs));
  return {
    rows: starts.count,
    columns: goals.count,
    costs: runtime.takeArray(costs, Float64Array),
  };
}

/** @internal Hands out the parts of an array that holds the items of many paths end to end. */
export function cutter<Items extends { subarray(begin: number, end: number): Items }>(
  items: Items,
  width = 1,
): (count: number) => Items {
  let end = 0;
  return (count) => items.subarray(end, (end += count * width));
}
