import { isTyped, putIds, toList, type Span } from './arguments.js';
import { mismatch } from './errors.js';
import type * as abi from './generated/abi.js';
import type { Runtime } from './runtime.js';

/** A node, as its graph or file calls it: a name or a number. */
export type Node = string | number;

/** One node, or several. */
export type Nodes = Node | Iterable<Node>;

/** The values of `cairnway_info.naming`. */
const enum Naming {
  counted,
  numbers,
  texts,
}

/** @internal Translates between what users call nodes and their positions, which C takes. */
export class NodeNames {
  readonly #runtime: Runtime;
  readonly #map: number;
  readonly #count: number;
  readonly #naming: Naming;
  /** The number of the first node, if the others count up from it. */
  readonly #first: number = NaN;
  readonly #known = new Map<number, Node>();

  constructor(runtime: Runtime, map: number, { nodeCount, naming }: abi.Info) {
    this.#runtime = runtime;
    this.#map = map;
    this.#count = nodeCount;
    this.#naming = naming;
    if (naming === Naming.counted && nodeCount > 0) {
      this.#first = Number(this.#read(0));
    }
  }

  indexOf(node: Node, name: string): number {
    if (typeof node === 'number') {
      const index = node - this.#first;
      if (index >>> 0 === index && index < this.#count) {
        return index;
      }
    } else if (typeof node !== 'string') {
      throw mismatch(name, "a node's name or number", node);
    }
    const runtime = this.#runtime;
    const text = runtime.putText(String(node), name);
    return runtime.output((index) => runtime.wasm.cairnway_graph_find_node(this.#map, text, index));
  }

  put(nodes: Nodes, name: string): Span {
    const list = typeof nodes !== 'object' ? [nodes] : isTyped(nodes) ? nodes : toList(nodes, name);
    const each = `each of ${name}`;
    return putIds(
      this.#runtime,
      Uint32Array.from(list as Iterable<Node>, (node) => this.indexOf(node, each)),
      name,
    );
  }

  nameOf(index: number): Node {
    if (this.#naming === Naming.counted) {
      return this.#first + index;
    }
    let node = this.#known.get(index);
    if (node === undefined) {
      node = this.#read(index);
      this.#known.set(index, node);
    }
    return node;
  }

  /** The nodes of a list that the engine has filled. */
  take(list: number): Node[] {
    const nodes: Node[] = this.#runtime.takeIds(list);
    if (this.#first !== 0) {
      nodes.forEach((index, at) => (nodes[at] = this.nameOf(index as number)));
    }
    return nodes;
  }

  all(): Node[] {
    const read = this.#naming === Naming.counted ? this.nameOf : this.#read;
    return Array.from({ length: this.#count }, (_, index) => read.call(this, index));
  }

  /** A number that a double cannot hold stays a text. */
  #read(index: number): Node {
    const text = this.#runtime.call((runtime) => {
      const name = runtime.list();
      runtime.require(runtime.wasm.cairnway_graph_node_name(this.#map, index, name));
      return runtime.takeText(name);
    });
    return this.#naming !== Naming.texts && Number.isSafeInteger(Number(text))
      ? Number(text)
      : text;
  }
}
