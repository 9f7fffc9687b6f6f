import { mismatch } from '../errors.js';
import * as abi from '../generated/abi.js';
import { C } from '../generated/abi.js';
import { Graph } from '../graph.js';
import { Grid } from '../grid.js';
import { BaseMap, withProgress } from '../map.js';
import { Mesh } from '../mesh.js';
import { adopt, restoreIn, type AnyMap, type MapClasses } from '../restore.js';
import { disk } from '../runtime.js';
import type { Bytes, LongCall } from '../types.js';
import { toJson } from './json.js';
import { runtime } from './runtime.js';
import { contentsOf, filesOnDisk, FilesOnServer, type Files } from './sources.js';

/**
 * Where a map is: a path in Node.js, a URL, or the files that a user has picked or dropped. In a
 * browser a string is a URL, relative to the page.
 */
export type MapSource = string | URL | File | Iterable<File>;

/** How to read a map: the command line's options for that, in camelCase. */
export interface LoadOptions extends LongCall {
  /** Overrides the extension. */
  format?: string;
  /** The column of weights. */
  weight?: string | number;
  undirected?: boolean;
  /** One of the file's levels. */
  level?: string | number;
  [option: string]: unknown;
}

const classes: MapClasses<AnyMap> = {
  [C.MAP_GRID]: Grid,
  [C.MAP_GRAPH]: Graph,
  [C.MAP_MESH]: Mesh,
};

/** The map of any kind that `save` wrote, with its edits and indexes. The bytes are checked. */
export function restore(saved: Bytes): AnyMap {
  return restoreIn(runtime, classes, saved);
}

/** Runs a reader whose last arguments are its options, its job and the new map. */
function read(
  options: LoadOptions,
  reader: (options: number, job: number, map: number) => number,
): AnyMap {
  if (typeof options !== 'object' || options === null) {
    throw mismatch('options', 'an object', options);
  }
  const { onProgress, ...others } = options;
  const fields = Object.entries(others).map(([name, value]) => [
    name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
    value,
  ]);
  return runtime.call(() => {
    const json = runtime.putText(toJson(Object.fromEntries(fields)), 'options');
    return adopt(
      runtime,
      classes,
      runtime.output((map) => withProgress(runtime, onProgress, (job) => reader(json, job, map))),
    );
  });
}

function readPath(path: string, file: Files, options: LoadOptions): AnyMap {
  return runtime.answering({ file }, () =>
    read(options, (json, job, map) =>
      runtime.wasm.cairnway_load_map(runtime.putText(path, 'the path'), json, job, map),
    ),
  );
}

function loadFromDisk(path: string, options: LoadOptions): AnyMap {
  const faults: unknown[] = [];
  const portable = process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  let map;
  try {
    map = readPath(portable, filesOnDisk(faults), options);
  } catch (error) {
    throw faults[0] ?? error;
  }
  if (faults.length > 0) {
    map.dispose();
    throw faults[0];
  }
  return map;
}

/** Reads the map again for as long as that turns up files that it needs. */
async function loadFromServer(url: URL, options: LoadOptions): Promise<AnyMap> {
  const server = new FilesOnServer(url);
  await server.fetchMap();
  for (;;) {
    let map, failure;
    try {
      map = readPath(server.name, server.files, options);
    } catch (error) {
      failure = error;
    }
    if (!(await server.fetchMissed())) {
      return map ?? Promise.reject(failure);
    }
    map?.dispose();
  }
}

/** Opens any map that the command line opens, with the tilesets, pictures and tables that it names. */
export async function load(source: MapSource, options: LoadOptions = {}): Promise<AnyMap> {
  if (typeof source === 'string' && disk && !/^(https?|file):\/\//i.test(source)) {
    return loadFromDisk(source, options);
  }
  if (typeof source === 'string' || source instanceof URL) {
    const url = new URL(source, globalThis.document?.baseURI ?? globalThis.location?.href);
    return url.protocol === 'file:' && disk
      ? loadFromDisk(process.getBuiltinModule('node:url').fileURLToPath(url), options)
      : loadFromServer(url, options);
  }
  const files =
    source instanceof Blob ? [source] : source instanceof Object ? Array.from(source) : [];
  if (files.length === 0 || !files.every((file) => file instanceof File)) {
    throw mismatch('the source', 'a path, a URL, or one or more Files; parse takes bytes', source);
  }
  const entries = files.map(async (file) => [file.name, await file.arrayBuffer()] as const);
  return parse(Object.fromEntries(await Promise.all(entries)), options);
}

/** Reads a map from files in memory, by name: the map itself and any that it needs, in any order. */
export function parse(
  files: Readonly<Record<string, Bytes | string>>,
  options: LoadOptions = {},
): AnyMap {
  if (!(files instanceof Object) || ArrayBuffer.isView(files) || Object.keys(files).length === 0) {
    throw mismatch('files', "an object such as { 'level.tmx': bytes }", files);
  }
  return read(options, (json, job, map) => {
    const list = Object.entries(files).map(([name, contents]) => {
      const bytes = contentsOf(contents);
      return {
        name: runtime.putText(name, "a file's name"),
        bytes: runtime.putArray(bytes),
        size: bytes.length,
      };
    });
    return runtime.wasm.cairnway_parse_files(
      runtime.putAll(abi.file, list),
      list.length,
      1,
      json,
      job,
      map,
    );
  });
}

/** The bytes of a `.cairn` file of the map and its indexes, which every interface opens. */
export function toCairn(map: AnyMap): Uint8Array {
  if (!(map instanceof BaseMap)) {
    throw mismatch('the map', 'a Grid, a Graph or a Mesh', map);
  }
  const own = map.runtime === runtime ? map : restore(map.save());
  try {
    return own.use((_, pointer) => {
      const bytes = runtime.list();
      runtime.require(runtime.wasm.cairnway_cairn_bytes(pointer, bytes));
      return runtime.takeArray(bytes, Uint8Array);
    });
  } finally {
    if (own !== map) {
      own.dispose();
    }
  }
}
