// The entry point `cairnway`: grids, meshes and crowds. Importing it starts its module.
import type { LoadOptions, MapSource } from '../files/load.js';
import { C } from '../generated/abi.js';
import { Grid } from '../grid.js';
import { Mesh } from '../mesh.js';
import { restoreIn, type AnyMap } from '../restore.js';
import { startRuntime } from '../runtime.js';
import type { Bytes } from '../types.js';

export * from './common.js';
export * from './engine_classes.js';
export type { LoadOptions, MapSource };

const runtime = await startRuntime(new URL('./engine.wasm', import.meta.url));

/** The engine's version, such as "1.2.3". */
export const version: string = runtime.readText(runtime.wasm.cairnway_version());

/** The grid or the mesh that `save` wrote, with its edits and indexes. The bytes are checked. */
export function restore(saved: Bytes): Grid | Mesh {
  return restoreIn<Grid | Mesh>(runtime, { [C.MAP_GRID]: Grid, [C.MAP_MESH]: Mesh }, saved);
}

/** Opens any map that the command line opens. The first call fetches the file readers. */
export async function load(source: MapSource, options?: LoadOptions): Promise<AnyMap> {
  const files = await import('./files.js');
  return files.load(source, options);
}
