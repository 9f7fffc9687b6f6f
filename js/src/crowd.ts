import { checkMembers, putPoints, putTerrain, toBytes, toPoint } from './arguments.js';
import { mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { C, type AgentState } from './generated/abi.js';
import type { Grid } from './grid.js';
import { BaseMap } from './map.js';
import type { Mesh } from './mesh.js';
import { takePositions, toArray } from './mesh_answers.js';
import { Resource, type Handle } from './resource.js';
import type { Runtime } from './runtime.js';
import { toDouble, toFlag, toUint32 } from './scalars.js';
import type { Bytes, Point, Points, Terrain } from './types.js';

/** What is the same for a whole crowd. */
export interface CrowdOptions {
  /** How far ahead in time agents avoid each other. */
  horizon?: number;
  /** The widest gap across which they do. */
  sight?: number;
  /** How many of its nearest neighbours an agent steers round. */
  neighbours?: number;
  /** The nodes that planning may expand for each step. */
  budget?: number;
  /** On a grid, this many agents with one goal share a flow field. */
  flowFieldFrom?: number;
}

/** One kind of agent. */
export interface AgentOptions {
  radius?: number;
  speed?: number;
  acceleration?: number;
  /** An agent gives way to those with a higher one. */
  priority?: number;
  /** Whether it brakes so as to stop on its goal, as it does by default. */
  slowDown?: boolean;
  terrain?: Terrain;
  /** Whether it accepts a goal in a wall or off a mesh, and goes as near as it can. */
  closest?: boolean;
}

/** An agent or a moving obstacle, as it is now. */
export interface Agent {
  id: number;
  position: number[];
  /** On a 3D level, along x and z. */
  velocity: [number, number];
  radius: number;
  state: AgentState;
}

/** How many agents there are in each state, and what planning has done so far. */
export type CrowdSummary = Omit<abi.CrowdCounts, 'isAtRest'> & { isAtRest: boolean };

function handleOf(
  map: Grid | Mesh,
  make: (runtime: Runtime, map: number, crowd: number) => number,
): Handle {
  if (!(map instanceof BaseMap) || (map as BaseMap).kind === 'graph') {
    throw mismatch('the map', 'a Grid or a Mesh', map);
  }
  const pointer = map.use((runtime, at) => runtime.output((crowd) => make(runtime, at, crowd)));
  return { runtime: map.runtime, pointer, free: map.runtime.wasm.cairnway_crowd_free };
}

function putCrowdOptions(runtime: Runtime, options: CrowdOptions): number {
  checkMembers(options, ['horizon', 'sight', 'neighbours', 'budget', 'flowFieldFrom']);
  const at = runtime.allocate(abi.crowdOptions.size);
  runtime.wasm.cairnway_default_crowd_options(at);
  return runtime.write(abi.crowdOptions, at, options);
}

function putAgentOptions(runtime: Runtime, options: AgentOptions): number {
  checkMembers(options, [
    'radius',
    'speed',
    'acceleration',
    'priority',
    'slowDown',
    'terrain',
    'closest',
  ]);
  const at = runtime.allocate(abi.agentOptions.size);
  runtime.wasm.cairnway_default_agent_options(at);
  const terrain = putTerrain(runtime, options.terrain);
  const slowDown = toFlag(options.slowDown, 'slowDown');
  return runtime.write(abi.agentOptions, at, {
    ...options,
    terrain: terrain.at,
    terrainCount: terrain.count,
    slowDown,
  });
}

/** Round agents that cross a square grid or a mesh and avoid each other. Edit the map between steps. */
export class Crowd extends Resource {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Crowd';
  /** How many coordinates a position has: 2, or 3 on a 3D level. */
  readonly dimensions: number;

  constructor(map: Grid | Mesh, options?: CrowdOptions);
  /** @internal */
  constructor(map: Grid | Mesh, options: undefined, handle: Handle);
  constructor(map: Grid | Mesh, options: CrowdOptions = {}, handle?: Handle) {
    super(
      handle ??
        handleOf(map, (runtime, at, crowd) =>
          runtime.wasm.cairnway_crowd_create(at, putCrowdOptions(runtime, options), crowd),
        ),
    );
    this.dimensions = map.kind === 'mesh' ? map.dimensions : 2;
  }

  /** From the bytes of `save`. On an equal map it goes on exactly as the saved crowd does. */
  static restore(map: Grid | Mesh, saved: Bytes): Crowd {
    const bytes = toBytes(saved, 'the saved crowd');
    const handle = handleOf(map, (runtime, at, crowd) =>
      runtime.wasm.cairnway_crowd_restore(at, runtime.putArray(bytes), bytes.length, crowd),
    );
    return new Crowd(map, undefined, handle);
  }

  /** Everything but the map, as bytes. */
  save(): Uint8Array {
    return this.use((runtime, crowd) => {
      const bytes = runtime.list();
      runtime.require(runtime.wasm.cairnway_crowd_save(crowd, bytes));
      return runtime.takeArray(bytes, Uint8Array);
    });
  }

  /** Adds an agent, which is idle without a goal, and returns its id. */
  add(start: Point, goal?: Point | null, options: AgentOptions = {}): number {
    return this.use((runtime, crowd) => {
      const from = this.#put(start, 'start');
      const to = goal == null ? 0 : this.#put(goal, 'goal');
      const kind = putAgentOptions(runtime, options);
      const add = toFlag(options.closest, 'closest')
        ? runtime.wasm.cairnway_crowd_add_closest
        : runtime.wasm.cairnway_crowd_add;
      return runtime.output((id) => add(crowd, from, to, kind, id));
    });
  }

  /** Adds a disc that keeps its velocity, ignores walls and gives way to nobody. Returns its id. */
  addObstacle(position: Point, radius: number, velocity: Point = [0, 0]): number {
    return this.use((runtime, crowd) => {
      const [at, heading] = [this.#put(position, 'position'), this.#putVelocity(velocity)];
      return runtime.output((id) =>
        runtime.wasm.cairnway_crowd_add_obstacle(
          crowd,
          at,
          toDouble(radius, 'radius'),
          heading,
          id,
        ),
      );
    });
  }

  /** Takes an agent or an obstacle out. */
  remove(id: number): void {
    this.#order(id, this.runtime.wasm.cairnway_crowd_remove);
  }

  /** Plans a route and follows it. */
  setGoal(id: number, goal: Point): void {
    this.#order(id, (crowd, agent) =>
      this.runtime.wasm.cairnway_crowd_set_goal(crowd, agent, this.#put(goal, 'goal')),
    );
  }

  /** Goes through the points in straight lines, without planning. A path serves as its points. */
  follow(id: number, points: Points): void {
    this.#order(id, (crowd, agent) => {
      const { at, count } = putPoints(this.runtime, points, 'the points', this.dimensions);
      return this.runtime.wasm.cairnway_crowd_follow(crowd, agent, at, count);
    });
  }

  /** Direct control, still with avoidance and walls. */
  setVelocity(id: number, velocity: Point): void {
    this.#order(id, (crowd, agent) =>
      this.runtime.wasm.cairnway_crowd_set_velocity(crowd, agent, this.#putVelocity(velocity)),
    );
  }

  /** Makes an agent idle. */
  stop(id: number): void {
    this.#order(id, this.runtime.wasm.cairnway_crowd_stop);
  }

  /** Teleports an agent. */
  place(id: number, position: Point): void {
    this.#order(id, (crowd, agent) =>
      this.runtime.wasm.cairnway_crowd_place(crowd, agent, this.#put(position, 'position')),
    );
  }

  /** Changes an agent's top speed. */
  setSpeed(id: number, speed: number): void {
    this.#order(id, (crowd, agent) =>
      this.runtime.wasm.cairnway_crowd_set_speed(crowd, agent, toDouble(speed, 'speed')),
    );
  }

  /** Plans within the budget, and moves everybody for a time of `dt`. */
  step(dt: number): void {
    this.use((runtime, crowd) =>
      runtime.require(runtime.wasm.cairnway_crowd_step(crowd, toDouble(dt, 'dt'), 0)),
    );
  }

  /** One agent or obstacle. */
  agent(id: number): Agent {
    return this.use((runtime, crowd) => {
      const agent = runtime.allocate(abi.agent.size);
      runtime.require(runtime.wasm.cairnway_crowd_agent(crowd, toUint32(id, 'id'), agent));
      return this.#describe(runtime.read(abi.agent, agent));
    });
  }

  /** All the agents and obstacles, in the order of their ids. */
  agents(): Agent[] {
    return this.use((runtime, crowd) =>
      runtime.takeAll(this.#list(crowd), abi.agent).map((agent) => this.#describe(agent)),
    );
  }

  /** Their coordinates, end to end and in the same order. This is the quick way to draw a frame. */
  positions(): Float64Array {
    return this.use((runtime, crowd) =>
      takePositions(runtime, this.#list(crowd), this.dimensions, abi.agent.size),
    );
  }

  /** How many agents there are in each state, and what planning has done so far. */
  summary(): CrowdSummary {
    return this.use((runtime, crowd) => {
      const at = runtime.allocate(abi.crowdCounts.size);
      runtime.require(runtime.wasm.cairnway_crowd_summary(crowd, at));
      const counts = runtime.read(abi.crowdCounts, at);
      return { ...counts, isAtRest: counts.isAtRest !== 0 };
    });
  }

  /** Whether nobody has anywhere to go. */
  get isAtRest(): boolean {
    return this.summary().isAtRest;
  }

  #list(crowd: number): number {
    const agents = this.runtime.list();
    this.runtime.require(this.runtime.wasm.cairnway_crowd_agents(crowd, agents));
    return agents;
  }

  #describe({ id, position, velocity, radius, state }: abi.Agent): Agent {
    return {
      id,
      position: toArray(position, this.dimensions),
      velocity: [velocity.x, velocity.y],
      radius,
      state: this.runtime.nameOf(C.ENUM_AGENT_STATE, state),
    };
  }

  #order(id: number, give: (crowd: number, id: number) => number): void {
    this.use((runtime, crowd) => runtime.require(give(crowd, toUint32(id, 'id'))));
  }

  #put(point: Point, name: string): number {
    return this.runtime.put(abi.position, toPoint(point, name, this.dimensions));
  }

  #putVelocity(velocity: Point): number {
    return this.runtime.put(abi.point, toPoint(velocity, 'velocity'));
  }
}
