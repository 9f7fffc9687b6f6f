import { checkMembers, noItems, putCells, putTerrain } from './arguments.js';
import * as abi from './generated/abi.js';
import { C, type Method, type Smooth } from './generated/abi.js';
import type { Runtime } from './runtime.js';
import { toFlag, type Draft } from './scalars.js';
import { searchPointer, type Search } from './search.js';
import type { LongCall, Movement, Points } from './types.js';

/** A unit's rules, and what is in its way just now. */
export interface PassageOptions extends Movement {
  /** Cells that are walls for this call only, such as other units. */
  blocked?: Points;
}

/** How to find paths on a grid. The defaults give the shortest path by the fastest method. */
export interface GridPathsOptions extends PassageOptions {
  method?: Method;
  /** Also gives the path as straight segments or as a curve, in `points`. */
  smooth?: Smooth;
  /** For a blocked or sealed goal, go as near as possible; the status is then `partial`. */
  closest?: boolean;
  /** The most nodes to expand before answering `out-of-budget`. */
  budget?: number;
  /** List only the ends and the cells where the path may turn, which is quicker. */
  turnsOnly?: boolean;
}

/** How to find one path on a grid. */
export interface GridPathOptions extends GridPathsOptions {
  /** With `dstar-lite`, the search that keeps the plan. */
  search?: Search;
  /** Also list the cells that were expanded. */
  trace?: boolean;
}

/** How to compute a flow field or distances on a grid. */
export interface FieldOptions extends PassageOptions {
  /** Cells that cost more are left out, and are not visited. */
  maxCost?: number;
}

/** Which index to build on a grid. It serves only its own movement. */
export interface GridPrepareOptions extends Movement, LongCall {
  /** `indexed`, which is the default, or `hpa`. */
  method?: Method;
  /** The most memory for the index to keep. */
  maxBytes?: number;
  /** The most work to spend on it. */
  maxWork?: number;
}

const movement = ['diagonal', 'metric', 'terrain', 'size', 'radius'];
const passage = [...movement, 'blocked'];
const paths = [...passage, 'method', 'smooth', 'closest', 'budget', 'turnsOnly'];

/** @internal The options that each kind of call takes. */
export const gridMembers = {
  movement,
  passage,
  paths,
  path: [...paths, 'search', 'trace'],
  field: [...passage, 'maxCost'],
  matrix: [...passage, 'method'],
  prepare: [...movement, 'method', 'maxBytes', 'maxWork', 'onProgress'],
};

function movementOf(runtime: Runtime, options: Movement): Draft<abi.Movement> {
  const terrain = putTerrain(runtime, options.terrain);
  return {
    radius: options.radius,
    terrain: terrain.at,
    terrainCount: terrain.count,
    diagonal: runtime.parseName(C.ENUM_DIAGONAL, options.diagonal, 'diagonal'),
    metric: runtime.parseName(C.ENUM_METRIC, options.metric, 'metric'),
    size: options.size,
  };
}

function defaults(runtime: Runtime): number {
  const at = runtime.allocate(abi.gridOptions.size);
  runtime.wasm.cairnway_default_grid_options(at);
  return at;
}

/** @internal A `cairnway_movement`, which is the first member of the grid's options. */
export function putMovement(runtime: Runtime, options: Movement = {}, known = movement): number {
  checkMembers(options, known);
  return runtime.write(abi.gridOptions, defaults(runtime), {
    movement: movementOf(runtime, options),
  });
}

/** @internal A `cairnway_grid_options`. */
export function putGridOptions(
  runtime: Runtime,
  options: (GridPathOptions & FieldOptions) | undefined,
  known: readonly string[],
  trace?: number,
): number {
  if (options === undefined) {
    return 0;
  }
  checkMembers(options, known);
  const blocked = options.blocked == null ? noItems : putCells(runtime, options.blocked, 'blocked');
  return runtime.write(abi.gridOptions, defaults(runtime), {
    movement: movementOf(runtime, options),
    budget: options.budget,
    maxCost: options.maxCost,
    blocked: blocked.at,
    blockedCount: blocked.count,
    search: searchPointer(runtime, options.search),
    trace,
    method: runtime.parseName(C.ENUM_METHOD, options.method, 'method'),
    smooth: runtime.parseName(C.ENUM_SMOOTH, options.smooth, 'smooth'),
    closest: toFlag(options.closest, 'closest'),
    turnsOnly: toFlag(options.turnsOnly, 'turnsOnly'),
  });
}
