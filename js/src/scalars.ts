// Numbers on their way into and out of the module's memory. None is rounded or wrapped silently.
import { mismatch } from './errors.js';

/** Some members of a struct, as users gave them. Writing checks them, and skips absent ones. */
export type Draft<Value> = {
  [Key in keyof Value]?: Value[Key] extends object ? Draft<Value[Key]> : unknown;
};

/** How to read and write one struct of the C interface. */
export interface Struct<Value> {
  readonly size: number;
  read(view: DataView, at: number): Value;
  write(view: DataView, at: number, value: Draft<Value>): void;
}

/** Written as NaN, which asks the engine for its default. A user's NaN is refused. */
export const unset = Symbol('unset');

/** No node, edge, link or source. */
export const noId = 0xffffffff;

const maxUint64 = 2n ** 64n - 1n;

function notWhole(name: string, value: unknown, range: string): Error {
  const kind = typeof value === 'number' || typeof value === 'bigint' ? RangeError : TypeError;
  return mismatch(name, `a whole number ${range}`, value, kind);
}

export function toInt32(value: unknown, name: string): number {
  if (typeof value !== 'number' || (value | 0) !== value) {
    throw notWhole(name, value, 'of 32 bits');
  }
  return value;
}

export function toUint32(value: unknown, name: string): number {
  if (typeof value !== 'number' || value >>> 0 !== value) {
    throw notWhole(name, value, `from 0 to ${noId}`);
  }
  return value;
}

export function toInt64(value: unknown, name: string): bigint {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof whole !== 'bigint' || BigInt.asIntN(64, whole) !== whole) {
    throw notWhole(name, value, 'of 53 bits, or a BigInt of 64');
  }
  return whole;
}

/** Infinity stands for no limit. */
export function toUint64(value: unknown, name: string): bigint {
  const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (whole === Infinity) {
    return maxUint64;
  }
  if (typeof whole !== 'bigint' || whole < 0n || whole > maxUint64) {
    throw notWhole(name, value, 'from 0 up');
  }
  return whole;
}

export function toDouble(value: unknown, name: string): number {
  if (typeof value !== 'number' || Number.isNaN(value)) {
    throw mismatch(name, 'a number', value);
  }
  return value;
}

/** An optional boolean, as C takes it. */
export function toFlag(value: unknown, name: string): number | undefined {
  if (value != null && typeof value !== 'boolean') {
    throw mismatch(name, 'true or false', value);
  }
  return value == null ? undefined : Number(value);
}

export const getInt32 = (view: DataView, at: number) => view.getInt32(at, true);
export const getUint32 = (view: DataView, at: number) => view.getUint32(at, true);
export const getInt64 = (view: DataView, at: number) => view.getBigInt64(at, true);
export const getDouble = (view: DataView, at: number) => view.getFloat64(at, true);
/** These are counts, which stay far below 2^53. */
export const getUint64 = (view: DataView, at: number) =>
  view.getUint32(at, true) + view.getUint32(at + 4, true) * 2 ** 32;

type Setter = (view: DataView, at: number, value: unknown, name: string) => void;

export const setInt32: Setter = (view, at, value, name) =>
  view.setInt32(at, toInt32(value, name), true);
export const setUint32: Setter = (view, at, value, name) =>
  view.setUint32(at, toUint32(value, name), true);
export const setInt64: Setter = (view, at, value, name) =>
  view.setBigInt64(at, toInt64(value, name), true);
export const setUint64: Setter = (view, at, value, name) =>
  view.setBigUint64(at, toUint64(value, name), true);
export const setDouble: Setter = (view, at, value, name) =>
  view.setFloat64(at, value === unset ? NaN : toDouble(value, name), true);
