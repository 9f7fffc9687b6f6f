// Where the readers' files come from.
import { toBytes } from '../arguments.js';
import { CairnwayError } from '../errors.js';
import { disk, download } from '../runtime.js';
import type { Bytes } from '../types.js';

/** The bytes of the file at a path, if there is one. */
export type Files = (path: string) => Uint8Array | undefined;

export function contentsOf(contents: Bytes | string): Uint8Array {
  return typeof contents === 'string'
    ? new TextEncoder().encode(contents)
    : toBytes(contents, "a file's contents");
}

/**
 * Node.js's files, each read once. No error may pass through a reader, so a file that cannot be
 * read counts as missing, and the reason goes to `faults`.
 */
export function filesOnDisk(faults: unknown[] = []): Files {
  const known = new Map<string, Uint8Array | undefined>();
  return (path) => {
    if (!known.has(path)) {
      known.set(path, undefined);
      try {
        known.set(
          path,
          disk?.statSync(path, { throwIfNoEntry: false })?.isFile()
            ? disk.readFileSync(path)
            : undefined,
        );
      } catch (error) {
        faults.push(error);
      }
    }
    return known.get(path);
  };
}

/** The files beside a map on a web server. Readers cannot wait, so those that they miss are fetched afterwards. */
export class FilesOnServer {
  /** The name of the map's file. */
  readonly name: string;
  readonly #url: URL;
  readonly #fetched = new Map<string, Uint8Array | undefined>();
  readonly #missed = new Set<string>();

  constructor(url: URL) {
    this.#url = url;
    const opaque = url.protocol === 'data:' || url.protocol === 'blob:';
    this.name =
      (opaque ? '' : decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf('/') + 1))) ||
      'map';
  }

  readonly files: Files = (path) => {
    if (!this.#fetched.has(path)) {
      this.#missed.add(path);
    }
    return this.#fetched.get(path);
  };

  async fetchMap(): Promise<void> {
    this.#fetched.set(this.name, new Uint8Array(await download(this.#url)));
  }

  /** Whether there is now a file that was missing. */
  async fetchMissed(): Promise<boolean> {
    const paths = [...this.#missed];
    this.#missed.clear();
    const found = await Promise.all(paths.map((path) => this.#fetchBeside(path)));
    paths.forEach((path, index) => this.#fetched.set(path, found[index]));
    return found.some((bytes) => bytes !== undefined);
  }

  /** A map can name only files of its own server. A page in place of a file is a server's "not found". */
  async #fetchBeside(path: string): Promise<Uint8Array | undefined> {
    if (!this.#url.protocol.startsWith('http') || path.startsWith('//')) {
      return undefined;
    }
    const url = new URL(path.split('/').map(encodeURIComponent).join('/'), this.#url);
    const response = await fetch(url);
    if (response.status >= 500) {
      throw new CairnwayError(`cannot fetch ${url}: ${response.status} ${response.statusText}`);
    }
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    return response.ok && !isPage ? new Uint8Array(await response.arrayBuffer()) : undefined;
  }
}
