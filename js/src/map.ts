import { checkMembers } from './arguments.js';
import { CairnwayError, mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { Resource } from './resource.js';
import type { Runtime } from './runtime.js';
import type { IndexInfo, LongCall } from './types.js';

/** @internal */
export function readInfo(runtime: Runtime, map: number): abi.Info {
  const info = runtime.allocate(abi.info.size);
  runtime.require(runtime.wasm.cairnway_map_info(map, info));
  return runtime.read(abi.info, info);
}

/** @internal Runs a call with a job that reports to `onProgress`, and stops if that throws. */
export function withProgress(
  runtime: Runtime,
  onProgress: LongCall['onProgress'],
  run: (job: number) => number,
): number {
  if (onProgress == null) {
    return run(0);
  }
  if (typeof onProgress !== 'function') {
    throw mismatch('onProgress', 'a function', onProgress);
  }
  const { wasm } = runtime;
  const job = runtime.output(wasm.cairnway_host_job);
  const thrown: unknown[] = [];
  const progress = (stage: string, fraction: number) => {
    try {
      onProgress(stage, fraction);
    } catch (error) {
      thrown.push(error);
      wasm.cairnway_job_set_cancelled(job, 1);
    }
  };
  runtime.busy = true;
  try {
    const status = runtime.answering({ ...runtime.callbacks, progress }, () => run(job));
    if (thrown.length > 0) {
      throw thrown[0];
    }
    return status;
  } finally {
    runtime.busy = false;
    wasm.cairnway_job_free(job);
  }
}

/** What grids, graphs and meshes share. */
export abstract class BaseMap extends Resource {
  abstract readonly kind: 'grid' | 'graph' | 'mesh';

  /** @internal */
  constructor(runtime: Runtime, pointer: number) {
    if (!(runtime instanceof Object && 'wasm' in runtime)) {
      throw new TypeError(
        `a ${new.target.name} is not made with new, but by ${new.target.name}.from...`,
      );
    }
    const { width, height, edgeCount, polygonCount } = readInfo(runtime, pointer);
    const roughBytes = 12 * width * height + 24 * edgeCount + 200 * polygonCount;
    super({ runtime, pointer, free: runtime.wasm.cairnway_map_free }, roughBytes);
  }

  /** @internal */
  get info(): abi.Info {
    return this.use(readInfo);
  }

  /** The number of edits since it was made. */
  get revision(): number {
    return this.info.revision;
  }

  /** What its file's reader found or decided, such as which column gave the weights. */
  get notes(): { topic: string; text: string }[] {
    return this.use((runtime, map) => {
      if (runtime.wasm.cairnway_map_notes === undefined) {
        return [];
      }
      const json = runtime.list();
      runtime.require(runtime.wasm.cairnway_map_notes(map, json));
      const notes: { topic: string; text: string }[] = JSON.parse(runtime.takeText(json));
      return notes.map(({ topic, text }) => ({ topic, text: runtime.respell(text) }));
    });
  }

  /** The number of connected parts. */
  partCount(): number {
    return this.use((runtime, map) =>
      runtime.output((count) => runtime.wasm.cairnway_map_part_count(map, count)),
    );
  }

  /** Builds the exact index, which searches then use. */
  prepare(options: LongCall = {}): IndexInfo {
    checkMembers(options, ['onProgress']);
    return this.use((runtime, map) => {
      const index = runtime.allocate(abi.index.size);
      runtime.require(
        withProgress(runtime, options.onProgress, (job) =>
          runtime.wasm.cairnway_map_prepare(map, job, index),
        ),
      );
      return { indexBytes: runtime.read(abi.index, index).bytes };
    });
  }

  /** The map with its edits and indexes, as bytes that `restore` reads in any language. */
  save(): Uint8Array {
    return this.use((runtime, map) => {
      const bytes = runtime.list();
      runtime.require(runtime.wasm.cairnway_map_save(map, bytes));
      return runtime.takeArray(bytes, Uint8Array);
    });
  }

  /** Where the map's file puts the object or entity of this name. */
  findPlace(name: string): [x: number, y: number] {
    return this.use((runtime, map) => {
      const find = this.fileFunction(runtime.wasm.cairnway_map_find_place);
      const point = runtime.allocate(abi.point.size);
      runtime.require(find(map, runtime.putText(name, 'name'), point));
      const { x, y } = runtime.read(abi.point, point);
      return [x, y];
    });
  }

  /** @internal A function that only the module with the file readers has. */
  protected fileFunction<Call>(exported: Call | undefined): Call {
    if (exported === undefined) {
      throw new CairnwayError(`this ${this.kind} was not read from a file`);
    }
    return exported;
  }
}
