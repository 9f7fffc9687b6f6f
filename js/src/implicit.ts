import { checkMembers } from './arguments.js';
import { mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import { Path, readPath } from './paths.js';
import { runtimeFor, type Callbacks, type Runtime } from './runtime.js';
import { toDouble, toUint64 } from './scalars.js';
import type { PathAnswer } from './types.js';

/** A graph that exists only as functions, such as a puzzle. Nodes are told apart as a Map's keys are. */
export interface ImplicitGraph<State> {
  /** The moves from a node: where each leads, and what it costs. */
  neighbours(node: State): Iterable<readonly [next: State, cost: number]>;
  isGoal(node: State): boolean;
  /** Never more than the cost that remains. */
  estimate?(node: State): number;
}

/**
 * Calls the graph's functions for the engine, which knows nodes by number. If one of them throws,
 * the next node passes for the goal, so that the search ends and frees its memory.
 */
function callbacksOf<State>(
  runtime: Runtime,
  graph: ImplicitGraph<State>,
  states: State[],
  thrown: unknown[],
): Callbacks {
  const numbers = new Map(states.map((state, number) => [state, BigInt(number)]));
  const numberOf = (state: State) => {
    if (!numbers.has(state)) {
      numbers.set(state, BigInt(states.push(state) - 1));
    }
    return numbers.get(state) as bigint;
  };
  const guarded = <Result>(node: bigint, otherwise: Result, body: (state: State) => Result) => {
    try {
      return thrown.length > 0 ? otherwise : body(states[Number(node)]);
    } catch (error) {
      thrown.push(error);
      return otherwise;
    }
  };
  return {
    isGoal: (node) => guarded(node, true, (state) => Boolean(graph.isGoal(state))),
    estimate: (node) =>
      guarded(node, 0, (state) => toDouble(graph.estimate?.(state), 'an estimate')),
    neighbours: (node, moves) =>
      guarded(node, undefined, (state) => {
        for (const [next, cost] of graph.neighbours(state)) {
          const price = toDouble(cost, "a move's cost");
          runtime.require(
            runtime.call(({ wasm }) => wasm.cairnway_moves_add(moves, numberOf(next), price)),
          );
        }
      }),
  };
}

/** The cheapest path from `start` to a goal. `budget` is the most nodes to expand. */
export function findImplicitPath<State>(
  graph: ImplicitGraph<State>,
  start: State,
  options: { budget?: number } = {},
): PathAnswer & { nodes: State[] } {
  checkMembers(options, ['budget']);
  if (typeof graph?.neighbours !== 'function' || typeof graph.isGoal !== 'function') {
    throw mismatch('the graph', 'an object with the functions neighbours and isGoal', graph);
  }
  return runtimeFor('graph').call((runtime) => {
    const states = [start];
    const thrown: unknown[] = [];
    const functions = runtime.allocate(abi.implicitGraph.size);
    runtime.wasm.cairnway_host_implicit_graph(functions, graph.estimate ? 1 : 0);
    const [path, nodes] = [runtime.allocate(abi.path.size), runtime.list()];
    const budget = toUint64(options.budget ?? Infinity, 'budget');
    const status = runtime.answering(callbacksOf(runtime, graph, states, thrown), () =>
      runtime.wasm.cairnway_find_implicit_path(functions, 0n, budget, path, nodes),
    );
    if (thrown.length > 0) {
      throw thrown[0];
    }
    const found = new Path(runtime, readPath(runtime, status, path));
    return {
      ...found,
      nodes: Array.from(runtime.takeArray(nodes, BigInt64Array), (node) => states[Number(node)]),
    };
  });
}
