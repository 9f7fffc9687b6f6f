import { CairnwayError, mismatch } from './errors.js';
import type { Functions } from './generated/abi.js';
import type { Draft, Struct } from './scalars.js';

/** What a WebAssembly module of this package exports. */
export interface Exports extends Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  calloc(count: number, size: number): number;
  free(pointer: number): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
}

/** A typed array's class. */
export interface ArrayClass<Items> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Items;
  new (buffer: ArrayBuffer, offset: number, length: number): Items;
}

const scratchBytes = 1 << 14;
const shortText = 32;
/** A `CAIRNWAY_BUFFER`: its items, capacity, count and whether it grows. */
const listLayout = { size: 16, items: 0, count: 8 };

export const encoder = new TextEncoder();
export const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Refuses an answer that no array could hold, before the engine sets about it. */
export function requireRoom(bytes: number): void {
  if (bytes >= 2 ** 31) {
    throw outOfMemory();
  }
}

export function outOfMemory(): CairnwayError {
  return new CairnwayError(
    'out of memory: WebAssembly has 4 GiB in all, and 2 GiB for one array',
    'out-of-memory',
  );
}

/**
 * A module's memory. What is allocated here lasts for one call. Whatever is read is copied out,
 * because a view would be emptied when the memory grows.
 */
export class Heap {
  readonly wasm: Exports;
  #bytes: Uint8Array;
  #view: DataView;
  #top: number;
  readonly #scratchEnd: number;
  /** Blocks that were too large for the scratch space and, negated, the addresses of lists. */
  readonly #held: number[] = [];

  constructor(wasm: Exports) {
    this.wasm = wasm;
    this.#top = wasm.calloc(scratchBytes, 1);
    this.#scratchEnd = this.#top + scratchBytes;
    this.#bytes = new Uint8Array(wasm.memory.buffer);
    this.#view = new DataView(wasm.memory.buffer);
  }

  /** Must be called when the memory has grown. */
  renewViews(): void {
    this.#bytes = new Uint8Array(this.wasm.memory.buffer);
    this.#view = new DataView(this.wasm.memory.buffer);
  }

  /** Runs `body`, and then frees what it allocated. */
  protected scoped<Argument, Result>(
    body: (heap: this, argument: Argument) => Result,
    argument: Argument,
  ): Result {
    const top = this.#top;
    const held = this.#held.length;
    try {
      return body(this, argument);
    } finally {
      while (this.#held.length > held) {
        const block = this.#held.pop() as number;
        if (block < 0) {
          this.wasm.cairnway_release(-block);
        } else {
          this.wasm.free(block);
        }
      }
      this.#bytes.fill(0, top, this.#top);
      this.#top = top;
    }
  }

  /** The address of `size` zero bytes. */
  allocate(size: number): number {
    const at = this.#top;
    if (size < this.#scratchEnd - at - 8) {
      this.#top += (size + 7) & ~7;
      return at;
    }
    requireRoom(size + 1);
    const block = this.wasm.calloc(size + 1, 1) >>> 0;
    if (block === 0) {
      throw outOfMemory();
    }
    this.#held.push(block);
    return block;
  }

  write<Value>(struct: Struct<Value>, at: number, value: Draft<Value>): number {
    struct.write(this.#view, at, value);
    return at;
  }

  put<Value>(struct: Struct<Value>, value: Draft<Value>): number {
    return this.write(struct, this.allocate(struct.size), value);
  }

  putAll<Value>(struct: Struct<Value>, values: readonly Draft<Value>[]): number {
    const at = this.allocate(struct.size * values.length);
    values.forEach((value, index) => struct.write(this.#view, at + index * struct.size, value));
    return at;
  }

  putArray({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const at = this.allocate(byteLength);
    this.#bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    return at;
  }

  putText(text: unknown, name: string): number {
    if (typeof text !== 'string' || text.includes('\0')) {
      throw mismatch(name, 'a string without null characters', text);
    }
    const mostBytes = 3 * text.length;
    const at = this.allocate(mostBytes + 1);
    // A name is copied sooner than the encoder starts.
    let copied = 0;
    for (; copied < Math.min(text.length, shortText) && text.charCodeAt(copied) < 128; copied++) {
      this.#bytes[at + copied] = text.charCodeAt(copied);
    }
    if (copied < text.length) {
      encoder.encodeInto(text, this.#bytes.subarray(at, at + mostBytes));
    }
    return at;
  }

  putTexts(texts: readonly unknown[], name: string): number {
    return this.putArray(Uint32Array.from(texts, (text) => this.putText(text, name)));
  }

  read<Value>(struct: Struct<Value>, at: number): Value {
    return struct.read(this.#view, at);
  }

  readUint32(at: number): number {
    return this.#view.getUint32(at, true);
  }

  readDouble(at: number): number {
    return this.#view.getFloat64(at, true);
  }

  readText(address: number): string {
    const at = address >>> 0;
    return decoder.decode(this.#bytes.subarray(at, this.#bytes.indexOf(0, at)));
  }

  /** Part of the memory itself, to be used at once. */
  window(address: number, size: number): Uint8Array {
    return this.#bytes.subarray(address >>> 0, (address >>> 0) + size);
  }

  /** An empty list, for the engine to fill. */
  list(): number {
    const at = this.allocate(listLayout.size);
    this.#held.push(-at);
    return at;
  }

  itemsOf(list: number): number {
    return this.readUint32(list + listLayout.items);
  }

  countOf(list: number): number {
    return this.readUint32(list + listLayout.count);
  }

  /** A list's items, each of which is `width` numbers. */
  takeArray<Items extends { slice(): Items }>(
    list: number,
    type: ArrayClass<Items>,
    width = 1,
  ): Items {
    const items = this.itemsOf(list);
    return new type(this.#bytes.buffer as ArrayBuffer, items, this.countOf(list) * width).slice();
  }

  takeAll<Value>(list: number, struct: Struct<Value>): Value[] {
    const items = this.itemsOf(list);
    const values = new Array<Value>(this.countOf(list));
    for (let index = 0; index < values.length; index++) {
      values[index] = struct.read(this.#view, items + index * struct.size);
    }
    return values;
  }

  takeIds(list: number): number[] {
    const items = this.itemsOf(list);
    const ids = new Array<number>(this.countOf(list));
    for (let index = 0; index < ids.length; index++) {
      ids[index] = this.readUint32(items + 4 * index);
    }
    return ids;
  }

  takeText(list: number): string {
    const size = Math.max(this.countOf(list) - 1, 0);
    return decoder.decode(this.window(this.itemsOf(list), size));
  }
}
