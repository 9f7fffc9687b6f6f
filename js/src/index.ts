// The package's main entry point: the engine. Importing it starts the WebAssembly module.
import type { LoadOptions, MapSource } from './files/load.js';
import type { AnyMap } from './restore.js';
import { startRuntime } from './runtime.js';

export * from './api.js';
export type { LoadOptions, MapSource };

const runtime = await startRuntime(new URL('./engine.wasm', import.meta.url));

/** The engine's version, such as "1.2.3". */
export const version: string = runtime.readText(runtime.wasm.cairnway_version());

/** Opens any map that the command line opens. The first call fetches the file readers. */
export async function load(source: MapSource, options?: LoadOptions): Promise<AnyMap> {
  const files = await import('./files.js');
  return files.load(source, options);
}
