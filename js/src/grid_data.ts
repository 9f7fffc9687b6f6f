// The contents of a grid, on their way in and out.
import {
  checkMembers,
  isTyped,
  putIds,
  putNumbers,
  toCell,
  toList,
  toMultiplier,
  type Span,
} from './arguments.js';
import { mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { C, type Topology } from './generated/abi.js';
import type { Runtime } from './runtime.js';
import { noId, toDouble, toFlag, toInt32, unset } from './scalars.js';
import type { Multiplier, NumberArray, Numbers, Point } from './types.js';

/** A value for each cell: rows, as in `cells[y][x]`, or one array that holds row after row. */
export type Cells<Value> =
  NumberArray | readonly Value[] | readonly (NumberArray | readonly Value[])[];

/** How the values of a grid lie. */
export interface GridShape {
  /** The length of a row. One array of values needs it. */
  width?: number;
  /** The number of rows, which is checked if it is given. */
  height?: number;
  /** The default is `square`. */
  topology?: Topology;
}

/** A kind of tile. */
export interface Tile {
  /** What `terrain` and edits call it. It may have several names, and share them. */
  name?: string | readonly string[];
  /** Without one, a search's `terrain` must supply it. */
  cost?: Multiplier;
}

/**
 * A cell's new tile: the name of one, or a multiplier. A whole number is the tile of that name if
 * the grid has one, and `{cost}` is always a multiplier.
 */
export type TileEdit = readonly [x: number, y: number, tile: string | number | { cost: number }];

/** A way between any two cells: stairs, a ladder, a teleporter. */
export interface GridLink {
  from: Point;
  to: Point;
  /** What taking it adds to a path's cost. It may be 0. */
  cost: number;
  twoWay?: boolean;
}

/** @internal */
export function topologyOf(runtime: Runtime, { topology }: GridShape): number {
  return runtime.parseName(C.ENUM_TOPOLOGY, topology, 'topology') ?? C.TOPOLOGY_SQUARE;
}

type Row = ArrayLike<unknown>;

const isRow = (value: unknown): value is Row => Array.isArray(value) || isTyped(value);

function joinRows(
  rows: readonly unknown[],
  width: number,
  toNumber: (value: unknown) => number,
): Float64Array {
  const values = new Float64Array(rows.length * width);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    if (!isRow(row) || row.length !== width) {
      throw mismatch(`row ${y}`, `an array of ${width} values, as the first is`, row);
    }
    for (let x = 0; x < width; x++) {
      const value = row[x];
      values[y * width + x] = typeof value === 'number' ? value : toNumber(value);
    }
  }
  return values;
}

/** @internal The values as one typed array, and the shape that they fill. */
export function flatten(
  cells: Cells<unknown>,
  shape: GridShape,
  toNumber: (value: unknown) => number,
) {
  if (!isRow(cells)) {
    throw mismatch('the cells', 'an array', cells);
  }
  const first = cells[0];
  const rowLength = isRow(first) ? first.length : undefined;
  const width = toInt32(rowLength ?? shape.width, 'width, for cells that are not in rows,');
  let values = cells as NumberArray;
  if (Array.isArray(cells)) {
    values =
      rowLength === undefined
        ? joinRows([cells], cells.length, toNumber)
        : joinRows(cells, width, toNumber);
  }
  const height = toInt32(shape.height ?? Math.ceil(values.length / Math.max(width, 1)), 'height');
  if (width * height !== values.length || width !== (shape.width ?? width)) {
    const found =
      rowLength === undefined ? `${values.length} cells` : `${cells.length} rows of ${width}`;
    throw new RangeError(
      `${found} do not make a grid ${shape.width ?? width} wide and ${height} high`,
    );
  }
  return { values, width, height };
}

/** @internal Makes a grid by `cairnway_grid_from_occupancy` or `cairnway_grid_from_costs`. */
export function gridOfNumbers(
  runtime: Runtime,
  make: abi.Functions['cairnway_grid_from_costs'],
  { values, width, height }: { values: Numbers; width: number; height: number },
  shape: GridShape,
): number {
  const { at, type } = putNumbers(runtime, values, 'the cells');
  return runtime.output((map) => make(width, height, topologyOf(runtime, shape), at, type, map));
}

/** @internal */
export function gridOfTiles(
  runtime: Runtime,
  tiles: Cells<number>,
  palette: Iterable<Tile>,
  shape: GridShape,
): number {
  const { values, width, height } = flatten(tiles, shape, (value) => toDouble(value, 'each tile'));
  const kinds = toList(palette, 'palette').map((tile) => {
    checkMembers(tile, ['name', 'cost'], 'a tile of the palette');
    const names = [tile.name ?? []].flat();
    const cost = tile.cost == null ? unset : toMultiplier(tile.cost, "a tile's cost");
    return { cost, names: runtime.putTexts(names, "a tile's name"), nameCount: names.length };
  });
  const { at } = putIds(runtime, values, 'the tiles');
  const kindsAt = runtime.putAll(abi.tile, kinds);
  return runtime.output((map) =>
    runtime.wasm.cairnway_grid_from_tiles(
      width,
      height,
      topologyOf(runtime, shape),
      at,
      kindsAt,
      kinds.length,
      map,
    ),
  );
}

/** The address of a whole number's text if a tile has that name, and otherwise 0. */
function putNameOfNumber(runtime: Runtime, map: number, number: number): number {
  if (!Number.isSafeInteger(number)) {
    return 0;
  }
  const name = runtime.putText(String(number), "an edit's tile");
  const tile = runtime.output((found) => runtime.wasm.cairnway_grid_find_tile(map, name, found));
  return tile === noId ? 0 : name;
}

/** @internal */
export function putTileEdits(runtime: Runtime, map: number, edits: Iterable<TileEdit>): Span {
  const names = new Map<number, number>();
  const list = toList(edits, 'the edits').map((edit) => {
    if (!Array.isArray(edit) || edit.length !== 3) {
      throw mismatch('each edit', '[x, y, tile]', edit);
    }
    const [x, y, tile] = edit;
    const cell = toCell([x, y], 'an edit');
    if (typeof tile === 'string') {
      return { cell, name: runtime.putText(tile, "an edit's tile") };
    }
    if (typeof tile === 'object' && tile !== null) {
      checkMembers(tile, ['cost'], "an edit's tile");
      return { cell, cost: toDouble(tile.cost, "the cost of an edit's tile") };
    }
    const cost = toDouble(tile, "an edit's tile, unless it is a name,");
    const name = names.get(cost) ?? putNameOfNumber(runtime, map, cost);
    names.set(cost, name);
    return { cell, cost, name };
  });
  return { at: runtime.putAll(abi.tileEdit, list), count: list.length };
}

/** @internal */
export function putGridLinks(runtime: Runtime, links: Iterable<GridLink>): Span {
  const list = toList(links, 'the links').map((link) => {
    checkMembers(link, ['from', 'to', 'cost', 'twoWay'], 'a link');
    return {
      from: toCell(link.from, "a link's from"),
      to: toCell(link.to, "a link's to"),
      cost: toDouble(link.cost, "a link's cost"),
      twoWay: toFlag(link.twoWay, 'twoWay'),
    };
  });
  return { at: runtime.putAll(abi.link, list), count: list.length };
}

/** @internal The names and costs of a grid's kinds of tile, or of a mesh's areas. */
export function readKinds(
  runtime: Runtime,
  count: number,
  read: (kind: number, cost: number, name: number) => number,
): { name: string; cost: number | undefined }[] {
  const cost = runtime.allocate(8);
  const name = runtime.list();
  return Array.from({ length: count }, (_, kind) => {
    runtime.require(read(kind, cost, name));
    const value = runtime.readDouble(cost);
    return { name: runtime.takeText(name), cost: Number.isNaN(value) ? undefined : value };
  });
}
