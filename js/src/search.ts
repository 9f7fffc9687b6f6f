import { CairnwayError, mismatch } from './errors.js';
import type { BaseMap } from './map.js';
import { findGridPath, type GridPath } from './paths.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import { toUint64 } from './scalars.js';

/**
 * The state of one search, from a grid's `createSearch` or `startSearch`. As the option
 * `search` with the method `dstar-lite`, it keeps a plan and repairs it after edits.
 */
export class Search extends Resource {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Search';
  /** @internal */
  constructor(map: BaseMap) {
    const { runtime } = map;
    const pointer = map.use(() =>
      runtime.output((search) => runtime.wasm.cairnway_search_create(search)),
    );
    const { width, height } = map.info;
    super({ runtime, pointer, free: runtime.wasm.cairnway_search_free }, 8 * width * height);
  }

  /** Takes a started search on by `budget` nodes. It is `out-of-budget` until it has an answer. */
  run(budget = Infinity): GridPath {
    return this.use((runtime, search) =>
      findGridPath(runtime, (path, cells, points) =>
        runtime.wasm.cairnway_grid_run(search, toUint64(budget, 'budget'), path, cells, points),
      ),
    );
  }
}

/** @internal The handle of the option `search`. */
export function searchPointer(runtime: Runtime, search: Search | undefined): number | undefined {
  if (search == null) {
    return undefined;
  }
  if (!(search instanceof Search)) {
    throw mismatch('search', "a Search from the grid's createSearch", search);
  }
  if (search.runtime !== runtime) {
    throw new CairnwayError("search must come from this grid's createSearch");
  }
  return search.pointer;
}
