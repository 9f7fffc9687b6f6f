import { checkMembers, noItems, putNumbers, toCost, toList } from './arguments.js';
import { findBatch } from './batches.js';
import { CairnwayError, mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { C, type Method } from './generated/abi.js';
import { GraphPath, graphPathsOf } from './graph_answers.js';
import type {
  DistanceOptions,
  GraphAnswer,
  GraphCosts,
  GraphMatrix,
  GraphPathOptions,
  GraphPathsOptions,
} from './graph_answers.js';
import {
  createGraph,
  splitEdges,
  type Edge,
  type EdgeArrays,
  type GraphShape,
} from './graph_data.js';
import { NodeNames, type Node, type Nodes } from './graph_nodes.js';
import { requireRoom } from './heap.js';
import { BaseMap } from './map.js';
import { readPath } from './paths.js';
import { runtimeFor, type Runtime } from './runtime.js';
import { noId, toFlag, toUint32 } from './scalars.js';
import type { Numbers } from './types.js';

const pathsMembers = ['method', 'maxCost', 'maxStops', 'budget'];
const pathMembers = [...pathsMembers, 'trace'];
const distanceMembers = ['method', 'maxCost', 'predecessors', 'exact'];

/** `cycle` and `trace` are lists for the engine to fill. */
function putOptions(
  runtime: Runtime,
  options: GraphPathOptions,
  cycle?: number,
  trace?: number,
): number {
  const at = runtime.allocate(abi.graphOptions.size);
  runtime.wasm.cairnway_default_graph_options(at);
  return runtime.write(abi.graphOptions, at, {
    maxCost: options.maxCost == null ? undefined : toCost(options.maxCost, 'maxCost'),
    maxStops: options.maxStops,
    budget: options.budget,
    trace,
    cycle,
    method: runtime.parseName(C.ENUM_METHOD, options.method, 'method'),
  });
}

/** A directed or undirected graph. Weights may be whole or not, zero or negative. */
export class Graph extends BaseMap {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Graph';
  readonly kind = 'graph';
  readonly nodeCount = this.info.nodeCount;
  readonly directed = this.info.directed !== 0;
  readonly #names = new NodeNames(this.runtime, this.pointer, this.info);

  /** From a list of edges. If any end is a string, the nodes have names; otherwise they count from 0. */
  static fromEdges(edges: Iterable<Edge>, shape: GraphShape = {}): Graph {
    return Graph.fromArrays(...splitEdges(edges, shape));
  }

  /** From parallel arrays, which is quicker for a large graph. */
  static fromArrays(edges: EdgeArrays, shape: GraphShape = {}): Graph {
    return runtimeFor('graph').call(
      (runtime) => new Graph(runtime, createGraph(runtime, edges, shape)),
    );
  }

  /** The number of edges, closed ones included. */
  get edgeCount(): number {
    return this.info.edgeCount;
  }

  /** Every node, in the order that arrays of costs have. */
  nodes(): Node[] {
    return this.use(() => this.#names.all());
  }

  /** A node's position in that order. */
  indexOf(node: Node): number {
    return this.use(() => this.#names.indexOf(node, 'node'));
  }

  /** Every edge, with its present weight. One that a double cannot hold is a BigInt. */
  edges(): [from: Node, to: Node, weight: number | bigint][] {
    return this.use((runtime, map) => {
      const edges = runtime.list();
      runtime.require(runtime.wasm.cairnway_graph_read(map, edges, 0));
      return runtime
        .takeAll(edges, abi.edge)
        .map(({ from, to, weight }) => [
          this.#names.nameOf(from),
          this.#names.nameOf(to),
          weight.isWhole && !Number.isSafeInteger(weight.value) ? weight.whole : weight.value,
        ]);
    });
  }

  /** The x and y of each node. Empty if the graph has no coordinates. */
  coordinates(): Float64Array {
    return this.use((runtime, map) => {
      const points = runtime.list();
      runtime.require(runtime.wasm.cairnway_graph_read(map, 0, points));
      return runtime.takeArray(points, Float64Array, 2);
    });
  }

  /** The path from `start` to `goal`. */
  findPath(start: Node, goal: Node, options: GraphPathOptions = {}): GraphPath {
    return this.use((runtime, map) => {
      const from = this.#names.indexOf(start, 'start');
      const to = this.#names.indexOf(goal, 'goal');
      return this.#find(options, (how, path, nodes, steps) =>
        runtime.wasm.cairnway_graph_find_path(map, from, to, how, path, nodes, steps),
      );
    });
  }

  /** The cheapest path from any of `starts` to any of `goals`, in one search. */
  findPathToNearest(starts: Nodes, goals: Nodes, options: GraphPathOptions = {}): GraphPath {
    return this.use((runtime, map) => {
      const from = this.#names.put(starts, 'starts');
      const to = this.#names.put(goals, 'goals');
      return this.#find(options, (how, path, nodes, steps) =>
        runtime.wasm.cairnway_graph_find_path_to_nearest(
          map,
          from.at,
          from.count,
          to.at,
          to.count,
          how,
          path,
          nodes,
          steps,
        ),
      );
    });
  }

  #find(
    options: GraphPathOptions,
    find: (options: number, path: number, nodes: number, steps: number) => number,
  ): GraphPath {
    const { runtime } = this;
    checkMembers(options, pathMembers);
    const trace = toFlag(options.trace, 'trace') ? runtime.list() : undefined;
    const cycle = runtime.list();
    const how = putOptions(runtime, options, cycle, trace);
    const found = this.#readPath((path, nodes, steps) => find(how, path, nodes, steps));
    if (found.status === 'negative-cycle') {
      found.cycle = this.#names.take(cycle);
    }
    if (trace !== undefined) {
      found.expandedNodes = this.#names.take(trace);
    }
    return found;
  }

  #readPath(find: (path: number, nodes: number, steps: number) => number): GraphPath {
    const { runtime } = this;
    const at = runtime.allocate(abi.path.size);
    const nodes = runtime.list();
    const steps = runtime.list();
    const path = readPath(runtime, find(at, nodes, steps), at);
    return new GraphPath(runtime, path, this.#names.take(nodes), runtime.itemsOf(steps));
  }

  /** The path from each start to the goal at the same position. Each has a status of its own. */
  findPaths(
    starts: Iterable<Node>,
    goals: Iterable<Node>,
    options: GraphPathsOptions = {},
  ): GraphPath[] {
    checkMembers(options, pathsMembers);
    return this.use((runtime, map) => {
      const found = findBatch(runtime, runtime.wasm.cairnway_graph_find_paths, {
        map,
        starts: this.#names.put(starts, 'starts'),
        goals: this.#names.put(goals, 'goals'),
        options: putOptions(runtime, options),
      });
      return graphPathsOf(runtime, this.#names, ...found);
    });
  }

  /** The cost alone, which an index gives several times sooner. `Infinity` without a route. */
  cost(start: Node, goal: Node): number {
    return this.use((runtime, map) => {
      const cost = runtime.allocate(abi.cost.size);
      const from = this.#names.indexOf(start, 'start');
      runtime.answer(
        runtime.wasm.cairnway_graph_cost(map, from, this.#names.indexOf(goal, 'goal'), cost),
      );
      return runtime.read(abi.cost, cost).value;
    });
  }

  /**
   * Up to `count` of the cheapest paths that repeat no node, cheapest first. If a negative cycle is
   * in the way, the only one has that status and names the `cycle`.
   */
  kShortest(start: Node, goal: Node, count: number): GraphPath[] {
    return this.use((runtime, map) => {
      const [from, to] = [this.#names.indexOf(start, 'start'), this.#names.indexOf(goal, 'goal')];
      const wanted = toUint32(count, 'count');
      const [paths, nodes, steps] = [runtime.list(), runtime.list(), runtime.list()];
      const status = runtime.answer(
        runtime.wasm.cairnway_graph_k_shortest(map, from, to, wanted, 0, paths, nodes, steps),
      );
      return status === 'negative-cycle'
        ? [this.findPath(start, goal)]
        : graphPathsOf(runtime, this.#names, runtime.takeAll(paths, abi.path), nodes, steps);
    });
  }

  /** The nodes of a cycle of negative cost, if there is any. The first is also the last. */
  negativeCycle(): Node[] | null {
    return this.use((runtime, map) => {
      const cycle = runtime.list();
      const status = runtime.answer(runtime.wasm.cairnway_graph_negative_cycle(map, 0, cycle, 0));
      return status === 'ok' ? null : this.#names.take(cycle);
    });
  }

  /** The path whose weights, read as probabilities, have the largest product. */
  mostProbable(
    start: Node,
    goal: Node,
  ): GraphPath & { probability: number; log10Probability: number } {
    return this.use((runtime, map) => {
      const [from, to] = [this.#names.indexOf(start, 'start'), this.#names.indexOf(goal, 'goal')];
      const logarithm = runtime.allocate(8);
      const found = this.#readPath((path, nodes, steps) =>
        runtime.wasm.cairnway_graph_most_probable(map, from, to, path, logarithm, nodes, steps),
      );
      const log10Probability = found.ok ? runtime.readDouble(logarithm) : -Infinity;
      return Object.assign(found, { probability: found.ok ? found.cost : 0, log10Probability });
    });
  }

  /** The costs from the nearest of `starts` to every node. */
  distances(starts: Nodes, options: DistanceOptions = {}): GraphCosts {
    return this.use((runtime, map) => {
      const { at, count } = this.#names.put(starts, 'starts');
      return this.#costs(options, (how, costs, wholes, predecessors) =>
        runtime.wasm.cairnway_graph_distances(map, at, count, how, 0, costs, wholes, predecessors),
      );
    });
  }

  /** The costs from each start to each goal. Either list is all the nodes if it is left out. */
  matrix(starts?: Nodes | null, goals?: Nodes | null, options: DistanceOptions = {}): GraphMatrix {
    return this.use((runtime, map) => {
      const from = starts == null ? noItems : this.#names.put(starts, 'starts');
      const to = goals == null ? noItems : this.#names.put(goals, 'goals');
      const rows = starts == null ? this.nodeCount : from.count;
      const columns = goals == null ? this.nodeCount : to.count;
      requireRoom(rows * Math.max(8 * columns, options?.predecessors ? 4 * this.nodeCount : 0));
      const answer = this.#costs(options, (how, costs, wholes, predecessors) =>
        runtime.wasm.cairnway_graph_matrix(
          map,
          from.at,
          from.count,
          to.at,
          to.count,
          how,
          0,
          costs,
          wholes,
          predecessors,
        ),
      );
      return { ...answer, rows, columns };
    });
  }

  #costs(
    options: DistanceOptions,
    compute: (options: number, costs: number, wholes: number, predecessors: number) => number,
  ): GraphCosts {
    const { runtime } = this;
    checkMembers(options, distanceMembers);
    const costs = runtime.list();
    const wholes = toFlag(options.exact, 'exact') ? runtime.list() : 0;
    const predecessors = toFlag(options.predecessors, 'predecessors') ? runtime.list() : 0;
    if (wholes && !this.info.wholeWeights) {
      throw new CairnwayError('exact is for graphs whose weights are all whole');
    }
    return {
      ...this.#answer(options, (how) => compute(how, costs, wholes, predecessors)),
      costs: runtime.takeArray(costs, Float64Array),
      ...(wholes && { exactCosts: runtime.takeArray(wholes, BigInt64Array) }),
      ...(predecessors && { predecessors: runtime.takeArray(predecessors, Int32Array) }),
    };
  }

  #answer(options: GraphPathsOptions, ask: (options: number) => number): GraphAnswer {
    const cycle = this.runtime.list();
    const status = this.runtime.answer(ask(putOptions(this.runtime, options, cycle)));
    return {
      status,
      ok: status === 'ok',
      ...(status === 'negative-cycle' && { cycle: this.#names.take(cycle) }),
    };
  }

  /** When the last node hears a signal from `starts`, and which it is; or the first that never does. */
  networkDelay(
    starts: Nodes,
    options: { method?: Method } = {},
  ): GraphAnswer & { cost: number; node: Node | null } {
    checkMembers(options, ['method']);
    return this.use((runtime, map) => {
      const { at, count } = this.#names.put(starts, 'starts');
      const [cost, node] = [runtime.allocate(abi.cost.size), runtime.allocate(4)];
      const answer = this.#answer(options, (how) =>
        runtime.wasm.cairnway_graph_network_delay(map, at, count, how, cost, node),
      );
      return { ...answer, cost: runtime.read(abi.cost, cost).value, node: this.#nodeAt(node) };
    });
  }

  /** How many others each node reaches within `threshold`, and the node with the fewest. */
  fewestNeighbours(
    threshold: number | bigint,
    options: { method?: Method } = {},
  ): GraphAnswer & { node: Node | null; counts: Uint32Array } {
    checkMembers(options, ['method']);
    return this.use((runtime, map) => {
      const limit = runtime.put(abi.cost, toCost(threshold, 'threshold'));
      const [node, counts] = [runtime.allocate(4), runtime.list()];
      const answer = this.#answer(options, (how) =>
        runtime.wasm.cairnway_graph_fewest_neighbours(map, limit, how, 0, node, counts),
      );
      return {
        ...answer,
        node: answer.ok ? this.#nodeAt(node) : null,
        counts: runtime.takeArray(counts, Uint32Array),
      };
    });
  }

  #nodeAt(address: number): Node | null {
    const index = this.runtime.readUint32(address);
    return index === noId ? null : this.#names.nameOf(index);
  }

  /** Gives each weight to the edges between its nodes, or to a new one: all edits or none. Returns the new revision. */
  edit(edits: Iterable<Required<Edge>>): number {
    this.use((runtime, map) => {
      const list = toList(edits, 'the edits').map((edit) => {
        if (!Array.isArray(edit) || edit.length !== 3) {
          throw mismatch('each edit', '[from, to, weight]', edit);
        }
        const [from, to] = [
          this.#names.indexOf(edit[0], "an edit's from"),
          this.#names.indexOf(edit[1], "an edit's to"),
        ];
        return { from, to, weight: toCost(edit[2], "an edit's weight") };
      });
      runtime.require(
        runtime.wasm.cairnway_graph_edit(map, runtime.putAll(abi.edge, list), list.length),
      );
    });
    return this.revision;
  }

  /** Gives every edge a new weight, and brings an index up to date. Returns the new revision. */
  setWeights(weights: Numbers): number {
    this.use((runtime, map) => {
      const { at, count, type } = putNumbers(runtime, weights, 'the weights');
      runtime.require(runtime.wasm.cairnway_graph_set_weights(map, at, count, type, 0));
    });
    return this.revision;
  }
}
