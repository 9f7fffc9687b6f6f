import { toBytes } from './arguments.js';
import type { Graph } from './graph.js';
import type { Grid } from './grid.js';
import { readInfo } from './map.js';
import type { Mesh } from './mesh.js';
import type { Runtime } from './runtime.js';
import type { Bytes } from './types.js';

/** A map of any kind; `kind` says which. */
export type AnyMap = Grid | Graph | Mesh;

/** @internal The class of each kind of map that a module has, by its number in the C interface. */
export type MapClasses<Made> = Record<number, new (runtime: Runtime, map: number) => Made>;

/** @internal The object for a handle. */
export function adopt<Made>(runtime: Runtime, classes: MapClasses<Made>, map: number): Made {
  return new classes[readInfo(runtime, map).kind](runtime, map);
}

/** @internal */
export function restoreIn<Made>(runtime: Runtime, classes: MapClasses<Made>, saved: Bytes): Made {
  const bytes = toBytes(saved, 'the saved map');
  return runtime.call(() => {
    const at = runtime.putArray(bytes);
    const map = runtime.output((output) =>
      runtime.wasm.cairnway_map_restore(at, bytes.length, output),
    );
    return adopt(runtime, classes, map);
  });
}
