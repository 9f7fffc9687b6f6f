// Users' arguments, checked and written into the module's memory.
import { mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { C } from './generated/abi.js';
import type { Runtime } from './runtime.js';
import { toDouble, toInt32, toInt64, toUint32, type Draft } from './scalars.js';
import type { Bytes, Numbers, Point, Points, Terrain } from './types.js';

/** Refuses a member that is not one of `known`, so that a misspelt option is not ignored. */
export function checkMembers(options: unknown, known: readonly string[], name = 'options'): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw mismatch(name, 'an object', options);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(`${name} cannot have '${key}'; choose from ${known.join(', ')}`);
    }
  }
}

export function isTyped(value: unknown): value is Exclude<Numbers, readonly unknown[]> {
  return ArrayBuffer.isView(value) && 'length' in value;
}

/** An array, or the items of another collection such as a Set. Gaps count as undefined. */
export function toList<Item>(items: Iterable<Item>, name: string): Item[] {
  if (typeof items !== 'object' || items === null || !(Symbol.iterator in items)) {
    throw mismatch(name, 'an array', items);
  }
  return [...items];
}

/** A point with as many coordinates as the map has. */
export function toPoint(point: Point, name: string, dimensions = 2): abi.Position {
  if (Array.isArray(point) || isTyped(point)) {
    if (point.length === dimensions) {
      const z = dimensions === 3 ? toDouble(point[2], `the z of ${name}`) : 0;
      return { x: coordinate(point[0], name), y: coordinate(point[1], name), z };
    }
  } else if (typeof point === 'object' && point !== null && 'x' in point) {
    if (dimensions === 3 ? point.z !== undefined : !point.z) {
      return {
        x: coordinate(point.x, name),
        y: coordinate(point.y, name),
        z: coordinate(point.z ?? 0, name),
      };
    }
  }
  throw mismatch(name, dimensions === 3 ? '[x, y, z] or {x, y, z}' : '[x, y] or {x, y}', point);
}

function coordinate(value: unknown, name: string): number {
  return typeof value === 'number' && !Number.isNaN(value)
    ? value
    : toDouble(value, `each coordinate of ${name}`);
}

export function toCell(point: Point, name: string): abi.Cell {
  const cell = toPoint(point, name);
  if ((cell.x | 0) !== cell.x || (cell.y | 0) !== cell.y) {
    [cell.x, cell.y].forEach((value) => toInt32(value, `each coordinate of ${name}`));
  }
  return cell;
}

export function putCell(runtime: Runtime, cell: Point, name: string): number {
  return runtime.put(abi.cell, toCell(cell, name));
}

/** The points of a list, or of a typed array that holds their coordinates end to end. */
export function toPoints(points: Points, name: string, dimensions = 2): Point[] {
  if (!isTyped(points)) {
    return toList(points as Iterable<Point>, name);
  }
  if (points.length % dimensions !== 0) {
    throw new RangeError(
      `${name} must have ${dimensions} numbers for each point, not ${points.length} in all`,
    );
  }
  return Array.from(
    { length: points.length / dimensions },
    (_, index) => points.subarray(index * dimensions, (index + 1) * dimensions) as Point,
  );
}

/** An array in the module's memory. */
export interface Span {
  at: number;
  count: number;
}

export const noItems: Span = { at: 0, count: 0 };

export function putCells(runtime: Runtime, cells: Points, name: string): Span {
  if (cells instanceof Int32Array && cells.length % 2 === 0) {
    return { at: runtime.putArray(cells), count: cells.length / 2 };
  }
  const each = `each of ${name}`;
  const list = toPoints(cells, name).map((cell) => toCell(cell, each));
  return { at: runtime.putAll(abi.cell, list), count: list.length };
}

/** As `cairnway_position`s if `dimensions` is given, and otherwise as `cairnway_point`s. */
export function putPoints(
  runtime: Runtime,
  points: Points,
  name: string,
  dimensions?: number,
): Span {
  const each = `each of ${name}`;
  const list = toPoints(points, name, dimensions).map((point) => toPoint(point, each, dimensions));
  const at = dimensions ? runtime.putAll(abi.position, list) : runtime.putAll(abi.point, list);
  return { at, count: list.length };
}

/** A multiplier, where a wall costs infinity. */
export function toMultiplier(cost: unknown, name: string): number {
  if (cost !== 'wall' && (typeof cost !== 'number' || Number.isNaN(cost))) {
    throw mismatch(name, "a number or 'wall'", cost);
  }
  return cost === 'wall' ? Infinity : cost;
}

export function putTerrain(runtime: Runtime, terrain: Terrain | undefined): Span {
  if (terrain == null) {
    return noItems;
  }
  if (typeof terrain !== 'object' || Array.isArray(terrain)) {
    throw mismatch('terrain', 'an object or a Map', terrain);
  }
  const entries = terrain instanceof Map ? [...terrain] : Object.entries(terrain);
  const costs = entries.map(([name, cost]) => ({
    name: runtime.putText(String(name), 'a name in terrain'),
    cost: toMultiplier(cost, 'each cost in terrain'),
  }));
  return { at: runtime.putAll(abi.terrain, costs), count: costs.length };
}

/** A weight or a limit on a graph. Whole numbers stay exact. */
export function toCost(cost: unknown, name: string): Draft<abi.Cost> {
  if (typeof cost === 'bigint' || Number.isSafeInteger(cost)) {
    return { value: Number(cost), whole: toInt64(cost, name), isWhole: 1 };
  }
  return { value: toDouble(cost, name), isWhole: 0 };
}

const numberTypes: Record<string, C> = {
  Int8Array: C.INT8,
  Uint8Array: C.UINT8,
  Uint8ClampedArray: C.UINT8,
  Int16Array: C.INT16,
  Uint16Array: C.UINT16,
  Int32Array: C.INT32,
  Uint32Array: C.UINT32,
  BigInt64Array: C.INT64,
  Float32Array: C.FLOAT,
  Float64Array: C.DOUBLE,
};

/** Numbers in their own type if the engine reads that, and otherwise in one that holds them all. */
export function putNumbers(runtime: Runtime, values: Numbers, name: string): Span & { type: C } {
  const type = isTyped(values) ? numberTypes[values[Symbol.toStringTag]] : undefined;
  if (type !== undefined) {
    return { at: runtime.putArray(values as ArrayBufferView), count: values.length, type };
  }
  const each = `each of ${name}`;
  const list = toList<unknown>(values, name);
  const typed = list.some((value) => typeof value === 'bigint')
    ? new BigInt64Array(list.map((value) => toInt64(value, each)))
    : new Float64Array(list.map((value) => toDouble(value, each)));
  return putNumbers(runtime, typed, name);
}

/** Positions, counts or ids. */
export function putIds(runtime: Runtime, values: Iterable<number>, name: string): Span {
  const ids = values instanceof Uint32Array ? values : toIds(values, name);
  return { at: runtime.putArray(ids), count: ids.length };
}

function toIds(values: Iterable<number>, name: string): Uint32Array {
  const list = isTyped(values) ? (values as Int32Array) : toList(values, name);
  const ids = new Uint32Array(list.length);
  const each = `each of ${name}`;
  for (let index = 0; index < list.length; index++) {
    ids[index] = toUint32(list[index], each);
  }
  return ids;
}

export function toBytes(bytes: Bytes, name: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  if (!(bytes instanceof ArrayBuffer)) {
    throw mismatch(name, 'an ArrayBuffer or a typed array', bytes);
  }
  return new Uint8Array(bytes);
}
