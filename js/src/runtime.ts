import { CairnwayError } from './errors.js';
import { C, type Status } from './generated/abi.js';
import { decoder, encoder, Heap, outOfMemory, type Exports } from './heap.js';
import { readNumber, writeNumber } from './number_text.js';

/** The functions that the engine calls back; js/native/host.cpp declares them. */
export interface Callbacks {
  progress?(stage: string, fraction: number): void;
  neighbours?(node: bigint, moves: number): void;
  isGoal?(node: bigint): boolean;
  estimate?(node: bigint): number;
  file?(path: string): Uint8Array | undefined;
}

/** The statuses that are thrown. The others are answers. */
const refusals = [C.OUT_OF_BOUNDS, C.INVALID_NODE, C.OVERFLOW, C.ERROR, C.OUT_OF_MEMORY];

/** One running WebAssembly module: engine.wasm, graph.wasm or files.wasm. */
export class Runtime extends Heap {
  callbacks: Callbacks = {};
  /** How many calls have been cut short inside the module. */
  faults = 0;
  /** Whether a map is half way through a change, as it is while it reports progress. */
  busy = false;
  /** Rewords the module's messages. */
  respell = (message: string) => message;
  readonly #names: string[][] = [];

  /** Runs one use of the C interface. */
  call<Argument, Result>(
    body: (runtime: this, argument: Argument) => Result,
    argument?: Argument,
  ): Result {
    if (this.busy) {
      throw new CairnwayError('Cairnway cannot be called from onProgress');
    }
    const stack = this.wasm.emscripten_stack_get_current();
    try {
      return this.scoped(body, argument as Argument);
    } catch (error) {
      if (this.wasm.emscripten_stack_get_current() !== stack) {
        this.wasm._emscripten_stack_restore(stack);
        this.faults++;
      }
      throw error;
    }
  }

  /** Runs `body` while the engine's callbacks go to these. */
  answering<Result>(callbacks: Callbacks, body: () => Result): Result {
    const outer = this.callbacks;
    this.callbacks = callbacks;
    try {
      return body();
    } finally {
      this.callbacks = outer;
    }
  }

  /** Why the latest call was not `ok`. */
  lastError(): string {
    return this.respell(this.readText(this.wasm.cairnway_last_error()));
  }

  /** The name of a status that is an answer. */
  answer(status: number): Status {
    return status !== C.OK && refusals.includes(status)
      ? this.fail(status)
      : this.statusName(status);
  }

  /** For calls that have no other answer than `ok`. */
  require(status: number): void {
    if (status !== C.OK) {
      this.fail(status);
    }
  }

  fail(status: number): never {
    throw new CairnwayError(this.lastError(), this.statusName(status));
  }

  statusName(status: number): Status {
    return this.nameOf(C.ENUM_STATUS, status);
  }

  nameOf<Name extends string>(enumeration: C, value: number): Name {
    return this.namesOf(enumeration)[value] as Name;
  }

  /** The value of an optional name. */
  parseName(enumeration: C, name: unknown, option: string): number | undefined {
    if (name == null) {
      return undefined;
    }
    const known = this.namesOf(enumeration).indexOf(name as string);
    if (known >= 0) {
      return known;
    }
    const value = this.allocate(4);
    this.require(this.wasm.cairnway_parse_name(enumeration, this.putText(name, option), value));
    return this.readUint32(value);
  }

  namesOf(enumeration: C): string[] {
    let names = this.#names[enumeration];
    if (names === undefined) {
      names = this.#names[enumeration] = [];
      for (let text; (text = this.wasm.cairnway_name_of(enumeration, names.length)) !== 0;) {
        names.push(this.readText(text));
      }
    }
    return names;
  }

  /** Runs a function whose last argument receives a handle, a count or an id, and returns that. */
  output(fill: (output: number) => number): number {
    const output = this.allocate(4);
    this.require(fill(output));
    return this.readUint32(output);
  }
}

function importsFor(running: () => Runtime): WebAssembly.Imports {
  const fileAt = (path: number) => running().callbacks.file?.(running().readText(path));
  return {
    env: { emscripten_notify_memory_growth: () => running()?.renewViews() },
    // There is no environment, so asking for it fails.
    wasi_snapshot_preview1: { environ_sizes_get: () => 1, environ_get: () => 1 },
    host: {
      milliseconds: () => performance.now(),
      out_of_memory: () => {
        throw outOfMemory();
      },
      progress: (_: number, stage: number, fraction: number) =>
        running().callbacks.progress?.(running().readText(stage), fraction),
      neighbours: (_: number, node: bigint, moves: number) =>
        running().callbacks.neighbours?.(node, moves),
      is_goal: (_: number, node: bigint) => running().callbacks.isGoal?.(node),
      estimate: (_: number, node: bigint) => running().callbacks.estimate?.(node),
      write_number: (value: number, to: number, room: number) => {
        const text = writeNumber(value);
        encoder.encodeInto(text, running().window(to, room));
        return text.length;
      },
      read_number: (text: number, length: number) =>
        readNumber(decoder.decode(running().window(text, length))),
      file_size: (path: number) => fileAt(path)?.length ?? -1,
      read_file: (path: number, offset: number, to: number, count: number) => {
        const bytes = fileAt(path)?.subarray(offset, offset + count) ?? [];
        running().window(to, count).set(bytes);
      },
    },
  };
}

/** Node.js's file system, without an import that a bundler would try to follow. */
export const disk = globalThis.process?.getBuiltinModule?.('node:fs');

export async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new CairnwayError(`cannot fetch ${url}: ${response.status} ${response.statusText}`);
  }
  return response.arrayBuffer();
}

const started: Runtime[] = [];

/** Starts the module at `url`. */
export async function startRuntime(url: URL): Promise<Runtime> {
  const code = url.protocol === 'file:' && disk ? disk.readFileSync(url) : await download(url);
  const imports = importsFor(() => runtime);
  let runtime: Runtime; // eslint-disable-line prefer-const -- the imports may run before it exists.
  const { instance } = await WebAssembly.instantiate(code, imports);
  const wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  runtime = new Runtime(wasm);
  started.push(runtime);
  return runtime;
}

/** Where a map is made that comes from no file: in the first module to be loaded that has its kind. */
export function runtimeFor(kind: 'grid' | 'graph' | 'mesh'): Runtime {
  return started.find(({ wasm }) => `cairnway_${kind}_find_path` in wasm) as Runtime;
}
