import * as abi from './generated/abi.js';
import { Path, pointsOf } from './paths.js';
import type { Runtime } from './runtime.js';
import { noId } from './scalars.js';
import type { Answer } from './types.js';

/** A point that a question has found. */
export interface Place extends Answer {
  /** Null unless the status is `ok`. */
  point: number[] | null;
  /** How far it is from the point that was asked for. */
  distance: number;
}

/** A straight walk, which is `unreachable` if a wall stops it. */
export interface Ray extends Answer {
  /** The cost of its clear part. */
  cost: number;
  /** Where the wall is, and its unit normal. */
  hit: number[] | null;
  normal: number[] | null;
}

/** @internal */
export function toArray({ x, y, z }: abi.Position, dimensions: number): number[] {
  return dimensions === 3 ? [x, y, z] : [x, y];
}

/** @internal The coordinates of a list whose items begin with a position, without their z on a flat map. */
export function takePositions(
  runtime: Runtime,
  list: number,
  dimensions: number,
  itemSize = abi.position.size,
): Float64Array {
  const coordinates = new Float64Array(runtime.countOf(list) * dimensions);
  const items = runtime.itemsOf(list);
  for (let index = 0, at = items; index < coordinates.length; at += itemSize) {
    for (let axis = 0; axis < dimensions; axis++) {
      coordinates[index++] = runtime.readDouble(at + 8 * axis);
    }
  }
  return coordinates;
}

/** A path on a mesh. Iterating gives each of its points. */
export class MeshPath extends Path {
  /** @internal It outlasts minifying. */
  static override readonly name = 'MeshPath';
  /** The coordinates of the ends of its straight segments, from the start to the goal. */
  points: Float64Array;
  /** How many coordinates a point has: 2, or 3 on a 3D level. */
  dimensions: number;
  /** The steps that are links: from the point at position `point`, by the link at position `link`. */
  links: { point: number; link: number }[] = [];

  /** @internal */
  constructor(
    runtime: Runtime,
    path: abi.Path,
    points: Float64Array,
    dimensions: number,
    links: number[],
  ) {
    super(runtime, path);
    this.points = points;
    this.dimensions = dimensions;
    links.forEach((link, point) => link !== noId && this.links.push({ point, link }));
  }

  /** The number of its points. */
  get length(): number {
    return this.points.length / this.dimensions;
  }

  [Symbol.iterator](): Iterator<number[]> {
    return pointsOf(this.points, this.dimensions);
  }
}
