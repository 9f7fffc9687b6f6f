import { isTyped } from '../arguments.js';
import { mismatch } from '../errors.js';

/** As `JSON.stringify`, with typed arrays as lists. It refuses what that would turn into null or {}. */
export function toJson(request: unknown): string {
  return JSON.stringify(request, (key, value) => {
    if (
      (typeof value === 'number' && !Number.isFinite(value)) ||
      value instanceof Map ||
      value instanceof Set
    ) {
      throw mismatch(`'${key}'`, 'a value that JSON has', value);
    }
    return isTyped(value) ? Array.from(value as ArrayLike<unknown>) : value;
  });
}
