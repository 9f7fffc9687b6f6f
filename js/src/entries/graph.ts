// The entry point `cairnway/graph`. Importing it starts its module.
import { C } from '../generated/abi.js';
import { Graph } from '../graph.js';
import { restoreIn } from '../restore.js';
import { startRuntime } from '../runtime.js';
import type { Bytes } from '../types.js';

export * from './common.js';
export * from './graph_classes.js';

const runtime = await startRuntime(new URL('./graph.wasm', import.meta.url));

/** The graph that `save` wrote, with its edits and its index. The bytes are checked. */
export function restore(saved: Bytes): Graph {
  return restoreIn(runtime, { [C.MAP_GRAPH]: Graph }, saved);
}
