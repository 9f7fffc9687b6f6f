import assert from 'node:assert/strict';
import { join } from 'node:path';

export * from '../../../build/js/package/index.js';
export {
  findImplicitPath,
  Graph,
  restore as restoreGraph,
} from '../../../build/js/package/graph.js';

/** A path in the repository. */
export const inRoot = (...parts) => join(import.meta.dirname, '../../..', ...parts);

/** Equal to nine digits, or both the same infinity. */
export function assertNear(actual, expected, tolerance = 1e-9) {
  const near = actual === expected || Math.abs(actual - expected) <= tolerance;
  assert.ok(near, `${actual} should be ${expected}`);
}
