import * as abi from './generated/abi.js';
import { findGridPath, type GridPath } from './paths.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';

/** One unit's journey by `hpa`, spelled out a piece at a time and planned again after edits. */
export class Walk extends Resource {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Walk';
  /** @internal */
  constructor(runtime: Runtime, pointer: number) {
    super({ runtime, pointer, free: runtime.wasm.cairnway_walk_free });
  }

  /** The path to the next waypoint. */
  nextPiece(): GridPath {
    return this.use((runtime, walk) =>
      findGridPath(runtime, (path, cells) =>
        runtime.wasm.cairnway_walk_next_piece(walk, path, cells),
      ),
    );
  }

  /** Where the latest piece ended. */
  get position(): [x: number, y: number] {
    return this.use((runtime, walk) => {
      const position = runtime.allocate(abi.cell.size);
      runtime.require(runtime.wasm.cairnway_walk_state(walk, position, 0, 0));
      const { x, y } = runtime.read(abi.cell, position);
      return [x, y];
    });
  }

  /** Whether that is the goal. */
  get hasArrived(): boolean {
    return this.use(
      (runtime, walk) =>
        runtime.output((flag) => runtime.wasm.cairnway_walk_state(walk, 0, flag, 0)) !== 0,
    );
  }

  /** The x and y of each waypoint that is still ahead. */
  waypoints(): Int32Array {
    return this.use((runtime, walk) => {
      const cells = runtime.list();
      runtime.require(runtime.wasm.cairnway_walk_state(walk, 0, 0, cells));
      return runtime.takeArray(cells, Int32Array, 2);
    });
  }
}
