import { toBytes } from './arguments.js';
import { C } from './generated/abi.js';
import { Graph } from './graph.js';
import { Grid } from './grid.js';
import { readInfo } from './map.js';
import { Mesh } from './mesh.js';
import { defaultRuntime, type Runtime } from './runtime.js';
import type { Bytes } from './types.js';

/** A map of any kind; `kind` says which. */
export type AnyMap = Grid | Graph | Mesh;

/** @internal The object for a handle of any kind. */
export function adopt(runtime: Runtime, map: number): AnyMap {
  const { kind } = readInfo(runtime, map);
  return new (kind === C.MAP_GRID ? Grid : kind === C.MAP_GRAPH ? Graph : Mesh)(runtime, map);
}

/** @internal */
export function restoreIn(runtime: Runtime, saved: Bytes): AnyMap {
  const bytes = toBytes(saved, 'the saved map');
  return runtime.call(() => {
    const at = runtime.putArray(bytes);
    return adopt(
      runtime,
      runtime.output((map) => runtime.wasm.cairnway_map_restore(at, bytes.length, map)),
    );
  });
}

/** The map that `save` wrote, with its edits and indexes. The bytes are checked. */
export function restore(saved: Bytes): AnyMap {
  return restoreIn(defaultRuntime(), saved);
}
