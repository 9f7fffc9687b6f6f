import { checkMembers, putIds, putPoints, putTerrain, toList, toPoint } from './arguments.js';
import { cutter, findBatch, findMatrix } from './batches.js';
import { mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { C, type Coordinates, type Method } from './generated/abi.js';
import { Grid } from './grid.js';
import { readKinds } from './grid_data.js';
import { putMovement } from './grid_options.js';
import { BaseMap } from './map.js';
import { MeshPath, takePositions, toArray, type Place, type Ray } from './mesh_answers.js';
import { putMeshEdit, putShapes, type MeshEdit, type Obstacle, type Shape } from './mesh_data.js';
import { readPath } from './paths.js';
import { runtimeFor, type Runtime } from './runtime.js';
import { toDouble, toFlag, toUint64 } from './scalars.js';
import type { Matrix, Movement, Point, Points, Terrain } from './types.js';

/** The agent that a question on a mesh is about. */
export interface MeshAgent {
  /** The distance that it keeps from walls. */
  radius?: number;
  /** How far a given point may be from where it can stand, and be moved there. */
  snap?: number;
  terrain?: Terrain;
}

/** How to find a path on a mesh. The defaults give the shortest one where the mesh allows. */
export interface MeshPathOptions extends MeshAgent {
  method?: Method;
  /** For a goal that is off the mesh or cut off, go as near as possible; the status is `partial`. */
  closest?: boolean;
  /** The most nodes to expand before answering `out-of-budget`. */
  budget?: number;
}

const agentMembers = ['radius', 'snap', 'terrain'];
const pathMembers = [...agentMembers, 'method', 'closest', 'budget'];

function putOptions(
  runtime: Runtime,
  options: MeshPathOptions | undefined,
  known: string[],
): number {
  if (options === undefined) {
    return 0;
  }
  checkMembers(options, known);
  const at = runtime.allocate(abi.meshOptions.size);
  runtime.wasm.cairnway_default_mesh_options(at);
  const terrain = putTerrain(runtime, options.terrain);
  return runtime.write(abi.meshOptions, at, {
    radius: options.radius,
    snap: options.snap,
    terrain: terrain.at,
    terrainCount: terrain.count,
    budget: options.budget,
    method: runtime.parseName(C.ENUM_METHOD, options.method, 'method'),
    closest: toFlag(options.closest, 'closest'),
  });
}

/** A navigation mesh: convex polygons that agents walk on. */
export class Mesh extends BaseMap {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Mesh';
  readonly kind = 'mesh';
  /** What its points are. On a `level` they are `[x, y, z]`, with y up. */
  readonly coordinates = this.runtime.nameOf<Coordinates>(
    C.ENUM_COORDINATES,
    this.info.coordinates,
  );
  /** How many coordinates a point has. */
  readonly dimensions = this.coordinates === 'level' ? 3 : 2;

  /** From outlines, which may overlap and have holes. `geographic` points are longitude and latitude. */
  static fromShapes(
    shapes: Iterable<Shape | Points>,
    options: { coordinates?: 'planar' | 'geographic' } = {},
  ): Mesh {
    checkMembers(options, ['coordinates']);
    return runtimeFor('mesh').call((runtime) => {
      const { at, count } = putShapes(runtime, shapes);
      const coordinates =
        runtime.parseName(C.ENUM_COORDINATES, options.coordinates, 'coordinates') ??
        C.COORDINATES_PLANAR;
      return new Mesh(
        runtime,
        runtime.output((map) =>
          runtime.wasm.cairnway_mesh_from_shapes(at, count, coordinates, map),
        ),
      );
    });
  }

  /** From polygons whose corners are positions in `points`. Two that share a side are neighbours. */
  static fromPolygons(points: Points, polygons: Iterable<Iterable<number>>): Mesh {
    return runtimeFor('mesh').call((runtime) => {
      const rings = toList(polygons, 'the polygons').map((polygon) =>
        toList(polygon, 'each polygon'),
      );
      const { at, count } = putPoints(runtime, points, 'the points');
      const corners = putIds(runtime, rings.flat(), 'the corners').at;
      const sizes = putIds(
        runtime,
        rings.map((ring) => ring.length),
        'sizes',
      ).at;
      const make = (map: number) =>
        runtime.wasm.cairnway_mesh_from_polygons(at, count, corners, 0, sizes, rings.length, map);
      return new Mesh(runtime, runtime.output(make));
    });
  }

  /** From the open ground of a grid, as it is now. */
  static fromGrid(grid: Grid, movement?: Movement): Mesh {
    if (!(grid instanceof Grid)) {
      throw mismatch('grid', 'a Grid', grid);
    }
    return grid.use((runtime, cells) => {
      const rules = putMovement(runtime, movement);
      return new Mesh(
        runtime,
        runtime.output((map) => runtime.wasm.cairnway_mesh_from_grid(cells, rules, map)),
      );
    });
  }

  /** The number of its polygons. */
  get polygonCount(): number {
    return this.info.polygonCount;
  }

  /** The walkable polygons, for drawing: their corners end to end, their sizes, and their positions in `areas()`. */
  polygons(): { corners: Float64Array; sizes: Uint32Array; areas: Uint32Array } {
    return this.use((runtime, map) => {
      const [corners, sizes, areas] = [runtime.list(), runtime.list(), runtime.list()];
      runtime.require(runtime.wasm.cairnway_mesh_read(map, corners, sizes, areas));
      return {
        corners: takePositions(runtime, corners, this.dimensions),
        sizes: runtime.takeArray(sizes, Uint32Array),
        areas: runtime.takeArray(areas, Uint32Array),
      };
    });
  }

  /** The name and the multiplier of each area. */
  areas(): { name: string; cost: number | undefined }[] {
    return this.use((runtime, map) =>
      readKinds(runtime, this.info.areaCount, (area, cost, name) =>
        runtime.wasm.cairnway_mesh_area(map, area, cost, name),
      ),
    );
  }

  /** The path from `start` to `goal`. */
  findPath(start: Point, goal: Point, options?: MeshPathOptions): MeshPath {
    return this.use((runtime, map) => {
      const from = this.#put(start, 'start');
      const to = this.#put(goal, 'goal');
      const how = putOptions(runtime, options, pathMembers);
      return this.#find((path, points, links) =>
        runtime.wasm.cairnway_mesh_find_path(map, from, to, how, path, points, links),
      );
    });
  }

  /** The path to the cheapest of `goals`. */
  findPathToNearest(start: Point, goals: Points, options?: MeshPathOptions): MeshPath {
    return this.use((runtime, map) => {
      const from = this.#put(start, 'start');
      const to = putPoints(runtime, goals, 'goals', this.dimensions);
      const how = putOptions(runtime, options, pathMembers);
      return this.#find((path, points, links) =>
        runtime.wasm.cairnway_mesh_find_path_to_nearest(
          map,
          from,
          to.at,
          to.count,
          how,
          path,
          points,
          links,
        ),
      );
    });
  }

  #put(point: Point, name: string): number {
    return this.runtime.put(abi.position, toPoint(point, name, this.dimensions));
  }

  #find(find: (path: number, points: number, links: number) => number): MeshPath {
    const { runtime, dimensions } = this;
    const at = runtime.allocate(abi.path.size);
    const points = runtime.list();
    const links = runtime.list();
    const path = readPath(runtime, find(at, points, links), at);
    return new MeshPath(
      runtime,
      path,
      takePositions(runtime, points, dimensions),
      dimensions,
      runtime.takeIds(links),
    );
  }

  /** The path from each start to the goal at the same position. Each has a status of its own. */
  findPaths(starts: Points, goals: Points, options?: MeshPathOptions): MeshPath[] {
    const { dimensions } = this;
    return this.use((runtime) => {
      const batch = this.#batch(starts, goals, options, pathMembers);
      const [paths, points, links] = findBatch(
        runtime,
        runtime.wasm.cairnway_mesh_find_paths,
        batch,
      );
      const nextPoints = cutter(takePositions(runtime, points, dimensions), dimensions);
      const nextLinks = cutter(runtime.takeArray(links, Uint32Array));
      return paths.map((path) => {
        const count = path.pointCount;
        return new MeshPath(runtime, path, nextPoints(count), dimensions, [...nextLinks(count)]);
      });
    });
  }

  /** The cost from each start to each goal. */
  matrix(starts: Points, goals: Points, options?: MeshAgent & { method?: Method }): Matrix {
    return this.use((runtime) => {
      const batch = this.#batch(starts, goals, options, [...agentMembers, 'method']);
      return findMatrix(runtime, runtime.wasm.cairnway_mesh_matrix, batch);
    });
  }

  #batch(starts: Points, goals: Points, options: MeshPathOptions | undefined, known: string[]) {
    return {
      map: this.pointer,
      starts: putPoints(this.runtime, starts, 'starts', this.dimensions),
      goals: putPoints(this.runtime, goals, 'goals', this.dimensions),
      options: putOptions(this.runtime, options, known),
    };
  }

  /** A straight walk that stops at the first wall. */
  line(start: Point, goal: Point, agent?: MeshAgent): Ray {
    return this.use((runtime, map) => {
      const [from, to, ray] = [
        this.#put(start, 'start'),
        this.#put(goal, 'goal'),
        runtime.allocate(abi.ray.size),
      ];
      const status = runtime.answer(
        runtime.wasm.cairnway_mesh_line(
          map,
          from,
          to,
          putOptions(runtime, agent, agentMembers),
          ray,
        ),
      );
      const { cost, hit, normal, hasHit } = runtime.read(abi.ray, ray);
      const ifHit = (position: abi.Position) =>
        hasHit ? toArray(position, this.dimensions) : null;
      return { status, ok: status === 'ok', cost, hit: ifHit(hit), normal: ifHit(normal) };
    });
  }

  /** The nearest point where the agent can stand. */
  nearest(point: Point, agent?: MeshAgent): Place {
    return this.#place(point, 'point', agent, this.runtime.wasm.cairnway_mesh_nearest);
  }

  /** The nearest floor straight above or below a point. */
  height(point: Point, agent?: Pick<MeshAgent, 'terrain'>): Place {
    return this.#place(point, 'point', agent, this.runtime.wasm.cairnway_mesh_height);
  }

  /** Where a move ends that slides along the walls in its way. */
  slide(start: Point, goal: Point, agent?: MeshAgent): Place {
    return this.#place(start, 'start', agent, (map, from, how, place) =>
      this.runtime.wasm.cairnway_mesh_slide(map, from, this.#put(goal, 'goal'), how, place),
    );
  }

  /** A point within `range` of `start` that can be reached from it. The same seed gives the same one. */
  randomPoint(
    start: Point,
    seed: number | bigint,
    options: MeshAgent & { range?: number } = {},
  ): Place {
    checkMembers(options, [...agentMembers, 'range']);
    const { range, ...agent } = options;
    return this.#place(start, 'start', agent, (map, from, how, place) =>
      this.runtime.wasm.cairnway_mesh_random_point(
        map,
        from,
        toUint64(seed, 'seed'),
        toDouble(range ?? Infinity, 'range'),
        how,
        place,
      ),
    );
  }

  #place(
    point: Point,
    name: string,
    agent: MeshAgent | undefined,
    ask: abi.Functions['cairnway_mesh_nearest'],
  ): Place {
    return this.use((runtime, map) => {
      const place = runtime.allocate(abi.place.size);
      const status = runtime.answer(
        ask(map, this.#put(point, name), putOptions(runtime, agent, agentMembers), place),
      );
      const { position, distance } = runtime.read(abi.place, place);
      const ok = status === 'ok';
      return {
        status,
        ok,
        point: ok ? toArray(position, this.dimensions) : null,
        distance: ok ? distance : Infinity,
      };
    });
  }

  /** Applies every change or none. Returns the numbers of the obstacles that it adds. */
  edit(edit: MeshEdit): number[] {
    return this.use((runtime, map) => {
      const obstacles = runtime.list();
      runtime.require(
        runtime.wasm.cairnway_mesh_edit(
          map,
          putMeshEdit(runtime, edit, this.dimensions),
          obstacles,
        ),
      );
      return runtime.takeIds(obstacles);
    });
  }

  /** Adds one obstacle, and returns its number. */
  addObstacle(obstacle: Obstacle | Points): number {
    return this.edit({ addObstacles: [obstacle] })[0];
  }

  /** Gives back the ground under an obstacle. */
  removeObstacle(obstacle: number): void {
    this.edit({ removeObstacles: [obstacle] });
  }
}
