/// <reference lib="esnext.disposable" preserve="true" />
import { CairnwayError } from './errors.js';
import type { Runtime } from './runtime.js';

/** @internal An object of the C interface. */
export interface Handle {
  runtime: Runtime;
  pointer: number;
  free: (pointer: number) => void;
}

const abandoned = new FinalizationRegistry<Handle>(({ free, pointer }) => free(pointer));

const lightBytes = 1 << 16;

/**
 * Something that holds WebAssembly memory. It is freed some time after it is no longer reachable,
 * or at once by `dispose` or a `using` declaration.
 */
export class Resource {
  readonly #runtime: Runtime;
  #handle: Handle | undefined;
  #ending = 'has been disposed of';
  /** Never touched. It shows the garbage collector what collecting this would free. */
  readonly #ballast: ArrayBuffer[] = [];

  /** @internal */
  constructor(handle: Handle, roughBytes = 0) {
    this.#runtime = handle.runtime;
    this.#handle = handle;
    if (roughBytes > lightBytes) {
      // What is disposed of at once needs none.
      queueMicrotask(
        () => this.#handle && this.#ballast.push(new ArrayBuffer(Math.min(roughBytes, 1 << 26))),
      );
    }
    abandoned.register(this, handle, this);
  }

  /** @internal */
  get runtime(): Runtime {
    return this.#runtime;
  }

  /** Frees it now. Any later use is an error, but disposing of it again is not. */
  dispose(): void {
    const handle = this.#handle;
    if (handle !== undefined) {
      this.runtime.call(() => handle.free(handle.pointer));
      this.#forget();
    }
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  get pointer(): number {
    if (this.#handle === undefined) {
      throw new CairnwayError(`this ${this.constructor.name} ${this.#ending}`);
    }
    return this.#handle.pointer;
  }

  /** @internal Runs a call on the object. If that is cut short, what is left cannot be trusted. */
  use<Result>(body: (runtime: Runtime, pointer: number) => Result): Result {
    const { faults } = this.runtime;
    try {
      return this.runtime.call(body, this.pointer);
    } catch (error) {
      if (this.runtime.faults !== faults) {
        this.#ending = 'was lost when a call on it ran out of memory';
        this.dispose();
      }
      throw error;
    }
  }

  #forget(): void {
    abandoned.unregister(this);
    this.#handle = undefined;
    this.#ballast.pop();
  }
}
