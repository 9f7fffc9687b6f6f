import * as abi from './generated/abi.js';
import { gridMembers, putGridOptions, type PassageOptions } from './grid_options.js';
import type { Runtime } from './runtime.js';
import type { Answer } from './types.js';

/** Whether a line or a path can be followed (`ok`) or not (`unreachable`). */
export interface Passage extends Answer {
  /** `Infinity` if it cannot. */
  cost: number;
  /** The first cell that is in the way. */
  hit: [x: number, y: number] | null;
  /** How many of the path's points, from the first, can still be reached. */
  clearPoints: number;
}

/** @internal Runs a call whose last arguments are its options and the passage that it fills. */
export function checkPassage(
  runtime: Runtime,
  options: PassageOptions | undefined,
  check: (options: number, passage: number) => number,
): Passage {
  const at = runtime.allocate(abi.passage.size);
  const status = runtime.answer(check(putGridOptions(runtime, options, gridMembers.passage), at));
  const { cost, hit, hasHit, clearPoints } = runtime.read(abi.passage, at);
  const ok = status === 'ok';
  return {
    status,
    ok,
    cost: ok ? cost : Infinity,
    hit: hasHit ? [hit.x, hit.y] : null,
    clearPoints,
  };
}
