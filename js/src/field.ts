import { putCell, toCell } from './arguments.js';
import * as abi from './generated/abi.js';
import { C, type Status } from './generated/abi.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import type { Answer, Point } from './types.js';

/** The cheapest cost between each cell and the nearest of some sources, as they were when it was made. */
export class Field extends Resource implements Answer {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Field';
  /** If no unit can stand on any source, `goal-blocked` or `start-blocked`: it then reaches no cell. */
  readonly status: Status;
  readonly ok: boolean;
  readonly width: number;
  readonly height: number;

  /** @internal `pointer` is null unless the status is `ok`. */
  constructor(
    runtime: Runtime,
    pointer: number,
    status: Status,
    { width, height }: { width: number; height: number },
    whole: boolean,
  ) {
    super(
      { runtime, pointer, free: runtime.wasm.cairnway_field_free },
      whole ? 8 * width * height : 0,
    );
    this.status = status;
    this.ok = status === 'ok';
    this.width = width;
    this.height = height;
  }

  /** A cell's cost, which is `Infinity` where the field does not reach. */
  cost(cell: Point): number {
    if (!this.ok) {
      return Infinity;
    }
    return this.use((runtime, field) => {
      const cost = runtime.allocate(8);
      runtime.answer(
        runtime.wasm.cairnway_field_at(field, putCell(runtime, cell, 'cell'), cost, 0, 0),
      );
      return runtime.readDouble(cost);
    });
  }

  /** The cell one step nearer to the source; null at a source, and where the field does not reach. */
  next(cell: Point): [x: number, y: number] | null {
    if (!this.ok) {
      return null;
    }
    return this.use((runtime, field) => {
      const here = toCell(cell, 'cell');
      const next = runtime.allocate(abi.cell.size);
      const status = runtime.wasm.cairnway_field_at(field, runtime.put(abi.cell, here), 0, next, 0);
      runtime.answer(status);
      const { x, y } = runtime.read(abi.cell, next);
      return status !== C.OK || (x === here.x && y === here.y) ? null : [x, y];
    });
  }

  /** Which of the sources is nearest to a cell, by its position in their list. */
  nearest(cell: Point): number | null {
    if (!this.ok) {
      return null;
    }
    return this.use((runtime, field) => {
      const source = runtime.allocate(4);
      const status = runtime.wasm.cairnway_field_at(
        field,
        putCell(runtime, cell, 'cell'),
        0,
        0,
        source,
      );
      return runtime.answer(status) === 'ok' ? runtime.readUint32(source) : null;
    });
  }

  /** Every cell's cost, at `y * width + x`. */
  costs(): Float64Array {
    if (!this.ok) {
      return new Float64Array(this.width * this.height).fill(Infinity);
    }
    return this.use((runtime, field) => {
      const costs = runtime.list();
      runtime.require(runtime.wasm.cairnway_field_read(field, costs, 0, 0));
      return runtime.takeArray(costs, Float64Array);
    });
  }

  /** Every cell's step towards the source: dx at `2 * (y * width + x)`, then dy. 0, 0 is none. */
  directions(): Int32Array {
    if (!this.ok) {
      return new Int32Array(2 * this.width * this.height);
    }
    const steps = this.use((runtime, field) => {
      const next = runtime.list();
      runtime.require(runtime.wasm.cairnway_field_read(field, 0, next, 0));
      return runtime.takeArray(next, Int32Array, 2);
    });
    for (let y = 0, at = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++, at += 2) {
        steps[at] -= x;
        steps[at + 1] -= y;
      }
    }
    return steps;
  }

  /** The x and y of each cell that it reaches, and their costs. With `maxCost`, a unit's range. */
  reached(): { cells: Int32Array; costs: Float64Array } {
    if (!this.ok) {
      return { cells: new Int32Array(), costs: new Float64Array() };
    }
    return this.use((runtime, field) => {
      const cells = runtime.list();
      const costs = runtime.list();
      runtime.require(runtime.wasm.cairnway_field_reached(field, cells, costs));
      return {
        cells: runtime.takeArray(cells, Int32Array, 2),
        costs: runtime.takeArray(costs, Float64Array),
      };
    });
  }
}
