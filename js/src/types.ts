import type { Diagonal, Method, Metric, Status } from './generated/abi.js';

/** `[x, y]` or `{x, y}`; on a 3D level, with `z`. On a grid, x is the column and y the row. */
export type Point =
  | readonly number[]
  | Int32Array
  | Float32Array
  | Float64Array
  | Readonly<{ x: number; y: number; z?: number }>;

/** A list of points, or a typed array of their coordinates: x, y, x, y and so on. */
export type Points = Iterable<Point> | NumberArray;

/** A typed array of numbers. */
export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** Any typed array, or a plain one. */
export type Numbers = NumberArray | BigInt64Array | BigUint64Array | readonly (number | bigint)[];

/** Bytes, such as those of a file. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** What a step costs for each unit of its length. `Infinity` is a wall too. */
export type Multiplier = number | 'wall';

/** Multipliers for the tiles or areas that it names. The others keep their own. */
export type Terrain =
  Readonly<Record<string, Multiplier>> | ReadonlyMap<string | number, Multiplier>;

/** The rules of one kind of unit on a grid. */
export interface Movement {
  /** When a diagonal step is allowed. The default is `no-corner-cutting`. */
  diagonal?: Diagonal;
  /** The lengths of steps. The default is `octile`: 1 and the square root of 2. */
  metric?: Metric;
  terrain?: Terrain;
  /** The side of a square unit, in cells. Its position is its top-left cell. */
  size?: number;
  /** The radius of a round unit, in cells. */
  radius?: number;
}

/** How a question ended. */
export interface Answer {
  status: Status;
  /** Whether the status is `ok`. A partial path is not. */
  ok: boolean;
}

/** What every search says of its path. */
export interface PathAnswer extends Answer {
  /** `Infinity` without a path. */
  cost: number;
  /** The method that ran. */
  method: Method;
  /** Whether that method promises the cheapest path. */
  optimal: boolean;
  /** How many nodes it expanded. */
  expanded: number;
}

/** The costs from each start to each goal; `Infinity` where there is no route. */
export interface Matrix {
  rows: number;
  columns: number;
  /** Row after row: the cost from start `i` to goal `j` is at `i * columns + j`. */
  costs: Float64Array;
}

/** Options of a call that may take long. */
export interface LongCall {
  /** Told the stage and the fraction of it that is done. Throwing cancels the call. */
  onProgress?: (stage: string, fraction: number) => void;
}

/** What `prepare` has built. */
export interface IndexInfo {
  /** The memory that the index keeps. */
  indexBytes: number;
}
