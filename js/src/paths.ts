import * as abi from './generated/abi.js';
import { C, type Method, type Status } from './generated/abi.js';
import type { Runtime } from './runtime.js';
import type { PathAnswer } from './types.js';

/** What the paths of every kind of map share. */
export class Path implements PathAnswer {
  status: Status;
  ok: boolean;
  cost: number;
  method: Method;
  optimal: boolean;
  expanded: number;

  /** @internal */
  constructor(runtime: Runtime, path: abi.Path) {
    const found = path.status === C.OK || path.status === C.PARTIAL;
    this.status = runtime.statusName(path.status);
    this.ok = path.status === C.OK;
    this.cost = found ? path.cost.value : path.status === C.NEGATIVE_CYCLE ? -Infinity : Infinity;
    this.method = runtime.nameOf(C.ENUM_METHOD, path.method);
    this.optimal = path.optimal !== 0;
    this.expanded = path.expanded;
  }
}

/** @internal Reads what a call with this status said of its path, or throws. */
export function readPath(runtime: Runtime, status: number, at: number): abi.Path {
  runtime.answer(status);
  const path = runtime.read(abi.path, at);
  path.status = status;
  return path;
}

/** @internal */
export function* pointsOf(
  coordinates: Int32Array | Float64Array,
  dimensions: number,
): Generator<number[]> {
  for (let at = 0; at < coordinates.length; at += dimensions) {
    yield Array.from(coordinates.subarray(at, at + dimensions));
  }
}

const noPoints = Object.freeze(new Float64Array(0)) as Float64Array;

/** A path on a grid. Iterating gives each `[x, y]` of `points` if it has any, or else of `cells`. */
export class GridPath extends Path {
  /** @internal It outlasts minifying. */
  static override readonly name = 'GridPath';
  /** The x and y of each cell, from the start to the goal. Empty with `any-angle`. */
  cells: Int32Array;
  /** The x and y of the ends of straight segments, with `smooth` or `any-angle`. */
  points: Float64Array;
  /** With `trace`, the x and y of the cells that were expanded, in order. */
  declare expandedCells?: Int32Array;

  /** @internal */
  constructor(runtime: Runtime, path: abi.Path, cells: Int32Array, points = noPoints) {
    super(runtime, path);
    this.cells = cells;
    this.points = points;
  }

  /** The number of its points or cells, both ends included. */
  get length(): number {
    return (this.points.length || this.cells.length) / 2;
  }

  [Symbol.iterator](): Iterator<[x: number, y: number]> {
    return pointsOf(this.points.length > 0 ? this.points : this.cells, 2) as Iterator<
      [number, number]
    >;
  }
}

/** @internal Runs a call whose last arguments receive a path on a grid. */
export function findGridPath(
  runtime: Runtime,
  find: (path: number, cells: number, points: number) => number,
): GridPath {
  const at = runtime.allocate(abi.path.size);
  const cells = runtime.list();
  const points = runtime.list();
  const path = readPath(runtime, find(at, cells, points), at);
  const smoothed =
    runtime.countOf(points) > 0 ? runtime.takeArray(points, Float64Array, 2) : undefined;
  return new GridPath(runtime, path, runtime.takeArray(cells, Int32Array, 2), smoothed);
}
