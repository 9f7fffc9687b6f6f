import {
  checkMembers,
  putCell,
  putCells,
  putPoints,
  toList,
  toMultiplier,
  toPoint,
} from './arguments.js';
import { cutter, findBatch, findMatrix } from './batches.js';
import { Field } from './field.js';
import * as abi from './generated/abi.js';
import { C, type Method, type Topology } from './generated/abi.js';
import {
  flatten,
  gridOfNumbers,
  gridOfTiles,
  putGridLinks,
  putTileEdits,
  readKinds,
  topologyOf,
} from './grid_data.js';
import type { Cells, GridLink, GridShape, Tile, TileEdit } from './grid_data.js';
import { gridMembers, putGridOptions, putMovement } from './grid_options.js';
import type {
  FieldOptions,
  GridPathOptions,
  GridPathsOptions,
  GridPrepareOptions,
  PassageOptions,
} from './grid_options.js';
import { BaseMap, withProgress } from './map.js';
import { checkPassage, type Passage } from './passages.js';
import { findGridPath, GridPath } from './paths.js';
import { runtimeFor, type Runtime } from './runtime.js';
import { toDouble, toFlag, toUint64 } from './scalars.js';
import { Search } from './search.js';
import type { IndexInfo, Matrix, Movement, Multiplier, Point, Points } from './types.js';
import { Walk } from './walk.js';

const shapeMembers = ['width', 'height', 'topology'];

/** A rectangle of tiles. A cell is `[x, y]`: column, then row, from the top left. */
export class Grid extends BaseMap {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Grid';
  readonly kind = 'grid';
  readonly width = this.info.width;
  readonly height = this.info.height;
  readonly topology = this.runtime.nameOf<Topology>(C.ENUM_TOPOLOGY, this.info.topology);

  /** From text: `.` is open, `#` is a wall and `1` to `9` are multipliers. `terrain` prices any other symbol. */
  static fromRows(rows: Iterable<string>, shape: Pick<GridShape, 'topology'> = {}): Grid {
    checkMembers(shape, ['topology']);
    const list = toList(rows, 'rows');
    return Grid.#make((runtime) =>
      runtime.output((map) =>
        runtime.wasm.cairnway_grid_from_rows(
          runtime.putTexts(list, 'each row'),
          list.length,
          topologyOf(runtime, shape),
          map,
        ),
      ),
    );
  }

  /** From cells that are open (0 or false) or walls (1 or true). */
  static fromOccupancy(cells: Cells<number | boolean>, shape: GridShape = {}): Grid {
    checkMembers(shape, shapeMembers);
    const flat = flatten(cells, shape, (value) =>
      typeof value === 'boolean' ? Number(value) : toDouble(value, 'each cell'),
    );
    return Grid.#make((runtime) =>
      gridOfNumbers(runtime, runtime.wasm.cairnway_grid_from_occupancy, flat, shape),
    );
  }

  /** From each cell's multiplier. A negative number, `Infinity`, `'wall'` or null is a wall. */
  static fromCosts(cells: Cells<Multiplier | null>, shape: GridShape = {}): Grid {
    checkMembers(shape, shapeMembers);
    const flat = flatten(cells, shape, (value) =>
      value === null ? Infinity : toMultiplier(value, 'each cell'),
    );
    return Grid.#make((runtime) =>
      gridOfNumbers(runtime, runtime.wasm.cairnway_grid_from_costs, flat, shape),
    );
  }

  /** From each cell's position in a palette, whose names `terrain` and edits can use. */
  static fromTiles(tiles: Cells<number>, palette: Iterable<Tile>, shape: GridShape = {}): Grid {
    checkMembers(shape, shapeMembers);
    return Grid.#make((runtime) => gridOfTiles(runtime, tiles, palette, shape));
  }

  static #make(make: (runtime: Runtime) => number): Grid {
    return runtimeFor('grid').call((runtime) => new Grid(runtime, make(runtime)));
  }

  /** The path from `start` to `goal`. */
  findPath(start: Point, goal: Point, options?: GridPathOptions): GridPath {
    return this.use((runtime, map) => {
      const from = putCell(runtime, start, 'start');
      const to = putCell(runtime, goal, 'goal');
      return this.#find(options, (how, path, cells, points) =>
        runtime.wasm.cairnway_grid_find_path(map, from, to, how, path, cells, points),
      );
    });
  }

  /** The path to the cheapest of `goals`, in one search. */
  findPathToNearest(start: Point, goals: Points, options?: GridPathOptions): GridPath {
    return this.use((runtime, map) => {
      const from = putCell(runtime, start, 'start');
      const to = putCells(runtime, goals, 'goals');
      return this.#find(options, (how, path, cells, points) =>
        runtime.wasm.cairnway_grid_find_path_to_nearest(
          map,
          from,
          to.at,
          to.count,
          how,
          path,
          cells,
          points,
        ),
      );
    });
  }

  #find(
    options: GridPathOptions | undefined,
    find: (options: number, path: number, cells: number, points: number) => number,
  ): GridPath {
    const { runtime } = this;
    const trace = toFlag(options?.trace, 'trace') ? runtime.list() : undefined;
    const how = putGridOptions(runtime, options, gridMembers.path, trace);
    const found = findGridPath(runtime, (path, cells, points) => find(how, path, cells, points));
    if (trace !== undefined) {
      found.expandedCells = runtime.takeArray(trace, Int32Array, 2);
    }
    return found;
  }

  /** The path from each start to the goal at the same position. Each has a status of its own. */
  findPaths(starts: Points, goals: Points, options?: GridPathsOptions): GridPath[] {
    return this.use((runtime) => {
      const batch = this.#batch(starts, goals, options, gridMembers.paths);
      const [paths, cells, points] = findBatch(
        runtime,
        runtime.wasm.cairnway_grid_find_paths,
        batch,
      );
      const nextCells = cutter(runtime.takeArray(cells, Int32Array, 2), 2);
      const nextPoints = cutter(runtime.takeArray(points, Float64Array, 2), 2);
      return paths.map(
        (path) =>
          new GridPath(runtime, path, nextCells(path.nodeCount), nextPoints(path.pointCount)),
      );
    });
  }

  /** The cost from each start to each goal. */
  matrix(starts: Points, goals: Points, options?: PassageOptions & { method?: Method }): Matrix {
    return this.use((runtime) => {
      const batch = this.#batch(starts, goals, options, gridMembers.matrix);
      return findMatrix(runtime, runtime.wasm.cairnway_grid_matrix, batch);
    });
  }

  #batch(starts: Points, goals: Points, options: GridPathsOptions | undefined, known: string[]) {
    return {
      map: this.pointer,
      starts: putCells(this.runtime, starts, 'starts'),
      goals: putCells(this.runtime, goals, 'goals'),
      options: putGridOptions(this.runtime, options, known),
    };
  }

  /** Costs and directions from every cell to the nearest of `goals`. */
  flowField(goals: Point | Points, options?: FieldOptions): Field {
    return this.#field(this.runtime.wasm.cairnway_grid_flow_field, goals, 'goals', options);
  }

  /** Costs to every cell from the nearest of `starts`. */
  distances(starts: Point | Points, options?: FieldOptions): Field {
    return this.#field(this.runtime.wasm.cairnway_grid_distances, starts, 'starts', options);
  }

  #field(
    make: abi.Functions['cairnway_grid_distances'],
    sources: Point | Points,
    name: string,
    options?: FieldOptions,
  ): Field {
    return this.use((runtime, map) => {
      const { at, count } = putCells(runtime, oneOrMore(sources), name);
      const how = putGridOptions(runtime, options, gridMembers.field);
      const field = runtime.allocate(4);
      const status = runtime.answer(make(map, at, count, how, field));
      return new Field(runtime, runtime.readUint32(field), status, this, options?.maxCost == null);
    });
  }

  /** A search for the option `search`. */
  createSearch(): Search {
    return new Search(this);
  }

  /** Sets up a search whose `run` does a part of the work each time, across edits too. */
  startSearch(start: Point, goals: Point | Points, options?: GridPathsOptions): Search {
    return this.use((runtime, map) => {
      const from = putCell(runtime, start, 'start');
      const to = putCells(runtime, oneOrMore(goals), 'goals');
      const how = putGridOptions(runtime, options, gridMembers.paths);
      const search = new Search(this);
      runtime.answer(
        runtime.wasm.cairnway_grid_start(map, from, to.at, to.count, how, search.pointer),
      );
      return search;
    });
  }

  /** Begins a journey by `hpa`. */
  walk(start: Point, goal: Point, movement?: Movement): Walk {
    return this.use((runtime, map) => {
      const [from, to] = [putCell(runtime, start, 'start'), putCell(runtime, goal, 'goal')];
      const rules = putMovement(runtime, movement);
      return new Walk(
        runtime,
        runtime.output((walk) => runtime.wasm.cairnway_walk_create(map, from, to, rules, walk)),
      );
    });
  }

  /** Whether the straight segment is clear, and its cost. The ends may lie between cell centres. */
  line(start: Point, goal: Point, options?: PassageOptions): Passage {
    return this.use((runtime, map) => {
      const from = runtime.put(abi.point, toPoint(start, 'start'));
      const to = runtime.put(abi.point, toPoint(goal, 'goal'));
      return checkPassage(runtime, options, (how, passage) =>
        runtime.wasm.cairnway_grid_line(map, from, to, how, passage),
      );
    });
  }

  /** Whether a path that was found earlier, or a list of cells, can still be followed, and its cost now. */
  checkPath(path: GridPath | Points, options?: PassageOptions): Passage {
    if (path instanceof GridPath && path.points.length > 0) {
      return this.checkPoints(path.points, options);
    }
    return this.use((runtime, map) => {
      const { at, count } = putCells(
        runtime,
        path instanceof GridPath ? path.cells : path,
        'the path',
      );
      return checkPassage(runtime, options, (how, passage) =>
        runtime.wasm.cairnway_grid_check_path(map, at, count, how, passage),
      );
    });
  }

  /** The same for points that are joined by straight segments. */
  checkPoints(points: Points, options?: PassageOptions): Passage {
    return this.use((runtime, map) => {
      const { at, count } = putPoints(runtime, points, 'the points');
      return checkPassage(runtime, options, (how, passage) =>
        runtime.wasm.cairnway_grid_check_points(map, at, count, how, passage),
      );
    });
  }

  /** Whether there is a route now, and would be none if `building` were walls. */
  wouldSeal(building: Points, start: Point, goal: Point, movement?: Movement): boolean {
    return this.use((runtime, map) => {
      const { at, count } = putCells(runtime, building, 'the building');
      const [from, to] = [putCell(runtime, start, 'start'), putCell(runtime, goal, 'goal')];
      const rules = putMovement(runtime, movement);
      return (
        runtime.output((flag) =>
          runtime.wasm.cairnway_grid_would_seal(map, at, count, from, to, rules, flag),
        ) !== 0
      );
    });
  }

  /** Applies every edit or, if one is wrong, none. Returns the new revision. */
  edit(edits: Iterable<TileEdit>): number {
    this.use((runtime, map) => {
      const { at, count } = putTileEdits(runtime, map, edits);
      runtime.require(runtime.wasm.cairnway_grid_edit(map, at, count));
    });
    return this.revision;
  }

  /** Replaces the links, and returns the new revision. */
  setLinks(links: Iterable<GridLink>): number {
    this.use((runtime, map) => {
      const { at, count } = putGridLinks(runtime, links);
      runtime.require(runtime.wasm.cairnway_grid_set_links(map, at, count));
    });
    return this.revision;
  }

  /** The links as they are now. */
  links(): GridLink[] {
    return this.use((runtime, map) => {
      const links = runtime.list();
      runtime.require(runtime.wasm.cairnway_grid_read(map, 0, links));
      return runtime.takeAll(links, abi.link).map(({ from, to, cost, twoWay }) => ({
        from: [from.x, from.y],
        to: [to.x, to.y],
        cost,
        twoWay: twoWay !== 0,
      }));
    });
  }

  /** Each cell's position in the palette, at `y * width + x`. */
  tiles(): Uint32Array {
    return this.use((runtime, map) => {
      const tiles = runtime.list();
      runtime.require(runtime.wasm.cairnway_grid_read(map, tiles, 0));
      return runtime.takeArray(tiles, Uint32Array);
    });
  }

  /** The first name and the multiplier of each kind of tile. A wall's is `Infinity`. */
  palette(): { name: string; cost: number | undefined }[] {
    return this.use((runtime, map) =>
      readKinds(runtime, this.info.tileKinds, (tile, cost, name) =>
        runtime.wasm.cairnway_grid_tile(map, tile, cost, name),
      ),
    );
  }

  override partCount(movement?: Movement): number {
    return this.#ask(this.runtime.wasm.cairnway_grid_part_count, movement);
  }

  /** Does now the set-up of the first search with `movement`. Returns the bytes that it keeps. */
  compile(movement?: Movement): number {
    return this.#ask(this.runtime.wasm.cairnway_grid_compile, movement);
  }

  /** Whether there is an index for `movement` that no edit has set aside. */
  hasIndex(movement?: Movement): boolean {
    return this.#ask(this.runtime.wasm.cairnway_grid_has_index, movement) !== 0;
  }

  #ask(
    ask: (map: number, movement: number, answer: number) => number,
    movement?: Movement,
  ): number {
    return this.use((runtime, map) =>
      runtime.output((answer) => ask(map, putMovement(runtime, movement), answer)),
    );
  }

  /** Builds the exact index, which searches with the same movement use until the next edit. */
  override prepare(options: GridPrepareOptions = {}): IndexInfo {
    return this.use((runtime, map) => {
      const rules = putMovement(runtime, options, gridMembers.prepare);
      const method = runtime.parseName(C.ENUM_METHOD, options.method, 'method') ?? C.METHOD_INDEXED;
      const maxBytes = toUint64(options.maxBytes ?? 0, 'maxBytes');
      const maxWork = toUint64(options.maxWork ?? 0, 'maxWork');
      const index = runtime.allocate(abi.index.size);
      runtime.require(
        withProgress(runtime, options.onProgress, (job) =>
          runtime.wasm.cairnway_grid_prepare(map, method, rules, maxBytes, maxWork, job, index),
        ),
      );
      return { indexBytes: runtime.read(abi.index, index).bytes };
    });
  }

  /** Frees every index. */
  dropIndexes(): void {
    this.use((runtime, map) => runtime.require(runtime.wasm.cairnway_grid_drop_indexes(map)));
  }

  /** The cell under a point in the coordinates of the grid's file, such as metres. */
  cellAt(point: Point): [x: number, y: number] {
    return this.use((runtime, map) => {
      const cell = runtime.allocate(abi.cell.size);
      const convert = this.fileFunction(runtime.wasm.cairnway_grid_cell_at);
      runtime.require(convert(map, runtime.put(abi.point, toPoint(point, 'point')), cell));
      const { x, y } = runtime.read(abi.cell, cell);
      return [x, y];
    });
  }

  /** A cell's centre, or a point between cells, in the coordinates of the grid's file. */
  toFile(cell: Point): [x: number, y: number] {
    return this.use((runtime, map) => {
      const point = runtime.put(abi.point, toPoint(cell, 'cell'));
      const converted = runtime.allocate(abi.point.size);
      runtime.require(this.fileFunction(runtime.wasm.cairnway_grid_to_file)(map, point, converted));
      const { x, y } = runtime.read(abi.point, converted);
      return [x, y];
    });
  }
}

function oneOrMore(points: Point | Points): Points {
  const isOne = Array.isArray(points)
    ? typeof points[0] === 'number'
    : points instanceof Object && 'x' in points;
  return (isOne ? [points] : points) as Points;
}
