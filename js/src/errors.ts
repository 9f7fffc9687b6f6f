import type { Status } from './generated/abi.js';

/** A call that the engine refused. A search that finds no route is an answer, not an error. */
export class CairnwayError extends Error {
  /** @internal It outlasts minifying. */
  static override readonly name = 'CairnwayError';
  override name = 'CairnwayError';
  /** `error`, `out-of-bounds`, `invalid-node`, `overflow` or `out-of-memory`. */
  readonly status: Status;

  constructor(message: string, status: Status = 'error') {
    super(message);
    this.status = status;
  }
}

function describe(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  }
  if (Array.isArray(value)) {
    const items = value.slice(0, 4).map((item) => (Array.isArray(item) ? '[...]' : describe(item)));
    return `[${items.join(', ')}${value.length > 4 ? ', ...' : ''}]`;
  }
  if (value instanceof Object) {
    return `an object (${value.constructor.name})`;
  }
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** @internal The error for an argument that is not what it must be. */
export function mismatch(name: string, wanted: string, value: unknown, kind = TypeError): Error {
  return new kind(`${name} must be ${wanted}, not ${describe(value)}`);
}
