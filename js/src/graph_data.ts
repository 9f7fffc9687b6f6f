// The edges of a graph, on their way in.
import { checkMembers, putIds, putNumbers, putPoints, toList } from './arguments.js';
import { CairnwayError, mismatch } from './errors.js';
import * as abi from './generated/abi.js';
import type { Node } from './graph_nodes.js';
import type { Runtime } from './runtime.js';
import { toFlag, toUint32 } from './scalars.js';
import type { Numbers, Points } from './types.js';

/** An edge. It weighs 1 if no edge has a weight, and in an edit `Infinity` closes it. */
export type Edge = readonly [from: Node, to: Node, weight?: number | bigint];

/** What describes a graph beside its edges. */
export interface GraphShape {
  /** Whether each edge runs one way only, as it does by default. */
  directed?: boolean;
  /** How many nodes there are, or their names in order. By default, those that the edges have. */
  nodes?: number | Iterable<string>;
  /** A point for each node, which guides `astar`. */
  coordinates?: Points;
  /** Whether those are longitude and latitude. */
  geographic?: boolean;
  /** Routes may start or end at this many first nodes, but not pass through them. */
  zones?: number;
}

/** Edges as parallel arrays. Their ends are positions, counted from 0. */
export interface EdgeArrays {
  from: Iterable<number>;
  to: Iterable<number>;
  weights?: Numbers;
}

const shapeMembers = ['directed', 'nodes', 'coordinates', 'geographic', 'zones'];

function namesOf({ nodes }: GraphShape): string[] | undefined {
  return nodes == null || typeof nodes === 'number' ? undefined : toList(nodes, 'nodes');
}

/** Numbers each name where it is first seen, unless the names were listed beforehand. */
function numbering(listed: string[] | undefined) {
  const indexes = new Map(listed?.map((name, index) => [name, index]));
  const indexOf = (node: Node) => {
    if (typeof node !== 'string' && !Number.isSafeInteger(node)) {
      throw mismatch('each end of an edge', "a node's name or number", node);
    }
    const name = String(node);
    if (!indexes.has(name)) {
      if (listed) {
        throw new CairnwayError(
          `an edge has the node '${name}', which is not in nodes`,
          'invalid-node',
        );
      }
      indexes.set(name, indexes.size);
    }
    return indexes.get(name) as number;
  };
  return { indexOf, names: () => listed ?? [...indexes.keys()] };
}

/** @internal */
export function splitEdges(edges: Iterable<Edge>, shape: GraphShape): [EdgeArrays, GraphShape] {
  checkMembers(shape, shapeMembers);
  const list = toList(edges, 'the edges');
  for (const edge of list) {
    if (!Array.isArray(edge as unknown) || edge.length < 2 || edge.length > 3) {
      throw mismatch('each edge', '[from, to] or [from, to, weight]', edge);
    }
  }
  const weighted = list.some((edge) => edge.length === 3);
  const weights = weighted ? list.map((edge) => edge[2] as number) : undefined;
  const listed = namesOf(shape);
  if (!listed && !list.some(([from, to]) => typeof from === 'string' || typeof to === 'string')) {
    return [
      {
        from: list.map((edge) => edge[0] as number),
        to: list.map((edge) => edge[1] as number),
        weights,
      },
      shape,
    ];
  }
  if (typeof shape.nodes === 'number') {
    throw mismatch('nodes, since the edges have names,', 'a list of names', shape.nodes);
  }
  const { indexOf, names } = numbering(listed);
  const from = new Uint32Array(list.length);
  const to = new Uint32Array(list.length);
  list.forEach((edge, index) => {
    from[index] = indexOf(edge[0]);
    to[index] = indexOf(edge[1]);
  });
  return [
    { from, to, weights },
    { ...shape, nodes: names() },
  ];
}

/** @internal */
export function createGraph(runtime: Runtime, edges: EdgeArrays, shape: GraphShape): number {
  checkMembers(edges, ['from', 'to', 'weights'], 'the edges');
  checkMembers(shape, shapeMembers);
  const from = putIds(runtime, edges.from, "the edges' from");
  const to = putIds(runtime, edges.to, "the edges' to");
  const weights =
    edges.weights == null ? undefined : putNumbers(runtime, edges.weights, 'the weights');
  if (to.count !== from.count || (weights && weights.count !== from.count)) {
    const counts = [from, to, ...(weights ? [weights] : [])].map(({ count }) => count);
    throw new RangeError(`the edges' arrays must be equally long, not ${counts.join(', ')}`);
  }
  const names = namesOf(shape);
  const points =
    shape.coordinates == null ? undefined : putPoints(runtime, shape.coordinates, 'coordinates');
  const nodeCount = toUint32(names?.length ?? shape.nodes ?? points?.count ?? 0, 'nodes');
  if (points && points.count !== nodeCount) {
    throw new RangeError(`there are ${nodeCount} nodes but ${points.count} coordinates`);
  }
  if (nodeCount === 0 && from.count > 0 && (points || shape.nodes != null)) {
    throw new RangeError('there are edges but no nodes');
  }
  const data = runtime.put(abi.graphData, {
    from: from.at,
    to: to.at,
    weights: weights?.at,
    weightType: weights?.type,
    edgeCount: from.count,
    nodeCount,
    names: names && runtime.putTexts(names, 'each of nodes'),
    coordinates: points?.at,
    undirected: 1 - (toFlag(shape.directed, 'directed') ?? 1),
    geographic: toFlag(shape.geographic, 'geographic'),
    zoneCount: toUint32(shape.zones ?? 0, 'zones'),
  });
  return runtime.output((map) => runtime.wasm.cairnway_graph_create(data, map));
}
