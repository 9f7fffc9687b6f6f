import * as abi from './generated/abi.js';
import type { Method } from './generated/abi.js';
import type { Node, NodeNames } from './graph_nodes.js';
import { Path } from './paths.js';
import type { Runtime } from './runtime.js';
import type { Answer, Matrix } from './types.js';

/** How to find paths on a graph. The defaults give the shortest path by the fastest method. */
export interface GraphPathsOptions {
  method?: Method;
  /** A goal that costs more is unreachable. */
  maxCost?: number | bigint;
  /** The most nodes between the ends: 0 allows one edge. */
  maxStops?: number;
  /** The most nodes to expand before answering `out-of-budget`. */
  budget?: number;
}

/** How to find one path on a graph. */
export interface GraphPathOptions extends GraphPathsOptions {
  /** Also list the nodes that were expanded. */
  trace?: boolean;
}

/** How to compute distances or a matrix on a graph. */
export interface DistanceOptions {
  method?: Method;
  /** Nodes that cost more have no route. */
  maxCost?: number | bigint;
  /** Also give `predecessors`. */
  predecessors?: boolean;
  /** Also give `exactCosts`, for whole costs that may pass 2^53. */
  exact?: boolean;
}

/** How a question on a graph ended. */
export interface GraphAnswer extends Answer {
  /** With `negative-cycle`, the nodes of one. The first is also the last. */
  cycle?: Node[];
}

/** Costs in the order of the graph's `nodes`, or of the goals. */
export interface GraphCosts extends GraphAnswer {
  /** `Infinity` without a route, and `-Infinity` where a route can take in a negative cycle. */
  costs: Float64Array;
  /** The same as integers, where the largest and the smallest stand for the infinities. */
  exactCosts?: BigInt64Array;
  /** For each start and every node, the position of the node before it on its route, or -1. */
  predecessors?: Int32Array;
}

/** The costs between nodes. */
export type GraphMatrix = Matrix & GraphCosts;

/** A path on a graph. Iterating gives its nodes. */
export class GraphPath extends Path implements GraphAnswer {
  /** @internal It outlasts minifying. */
  static override readonly name = 'GraphPath';
  /** From the start to the goal, both included. */
  nodes: Node[];
  /** The position of the edge that each step takes, and its weight. */
  edges: number[];
  weights: number[];
  /** The cost without rounding, if the weights are whole. `cost` is the nearest double to it. */
  exactCost: bigint | undefined;
  declare cycle?: Node[];
  /** With `trace`, the nodes that were expanded, in order. */
  declare expandedNodes?: Node[];

  /** @internal `steps` is the address of its first step. */
  constructor(runtime: Runtime, path: abi.Path, nodes: Node[], steps: number) {
    super(runtime, path);
    this.nodes = nodes;
    const count = Math.max(nodes.length - 1, 0);
    this.edges = new Array<number>(count);
    this.weights = new Array<number>(count);
    // Reading whole structs would make two objects and a BigInt for each step.
    for (let step = 0, at = steps; step < count; step++, at += abi.step.size) {
      this.edges[step] = runtime.readUint32(at + abi.StepOffset.edge);
      this.weights[step] = runtime.readDouble(at + abi.StepOffset.weight + abi.CostOffset.value);
    }
    this.exactCost = this.ok && path.cost.isWhole ? path.cost.whole : undefined;
  }

  /** The number of its nodes. */
  get length(): number {
    return this.nodes.length;
  }

  [Symbol.iterator](): Iterator<Node> {
    return this.nodes.values();
  }
}

/** @internal Paths whose nodes and steps lie end to end in two lists. */
export function graphPathsOf(
  runtime: Runtime,
  names: NodeNames,
  paths: abi.Path[],
  nodeList: number,
  stepList: number,
): GraphPath[] {
  const nodes = names.take(nodeList);
  let nodesEnd = 0;
  let steps = runtime.itemsOf(stepList);
  return paths.map((path) => {
    const own = nodes.slice(nodesEnd, (nodesEnd += path.nodeCount));
    const found = new GraphPath(runtime, path, own, steps);
    steps += found.edges.length * abi.step.size;
    return found;
  });
}
