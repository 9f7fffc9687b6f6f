/** @import { Message } from '../transport/engine.js' */
/** @import { Lattice } from './lattice.js' */
import { groundShading, tintPixel } from '../stage/palette.js';
import { CellImage } from './cell-image.js';

/** The page's copy of a grid's tiles, made from answers to `tiles`. */
export class GridTiles {
  /**
   * Each kind's cost: infinite for a wall, and NaN if it has none.
   * @type {number[]}
   */
  #costs = [];
  /** @type {(string[] | undefined)[]} */
  #names = [];
  #shade = groundShading([]);
  #kinds;
  #lattice;

  /** @param {Lattice} lattice */
  constructor(lattice) {
    this.#lattice = lattice;
    this.#kinds = new Uint32Array(lattice.width * lattice.height);
    this.image = new CellImage(lattice);
  }

  /**
   * @param {Message} answer
   * @param {boolean} isUndecided Whether the map has yet to be told which tiles are walls.
   */
  update({ window: [left, top, width, height], runs, costs, names }, isUndecided) {
    const isWhole = width * height === this.#kinds.length;
    if (isWhole) {
      this.#costs = [];
      this.#names = [];
    }
    const firstKind = this.#costs.length;
    for (const cost of costs) {
      this.#costs.push(cost === 'wall' ? Infinity : isUndecided ? NaN : (cost ?? NaN));
    }
    for (const [kind, list] of names.entries()) {
      this.#names[firstKind + kind] = list;
    }
    if (isWhole) {
      this.#shade = groundShading(this.#costs);
    }
    for (let at = 0, done = 0; at < runs.length; done += runs[at + 1], at += 2) {
      const row = top + Math.floor(done / width);
      this.#fill(
        row * this.#lattice.width + left + (done % width),
        runs[at + 1],
        firstKind + runs[at],
      );
    }
  }

  /** @param {number[]} cell */
  at([x, y]) {
    const kind = this.#kinds[y * this.#lattice.width + x];
    return { cost: this.#costs[kind], names: this.#names[kind] ?? [] };
  }

  /** @param {number} index */
  isOpen(index) {
    return this.#costs[this.#kinds[index]] !== Infinity;
  }

  /**
   * What `edit` should call a tile of this cost: the map's own name for one, if it has just one.
   * @param {number} cost
   */
  tileFor(cost) {
    const own = this.#names.find(
      (names, kind) => names?.length === 1 && this.#costs[kind] === cost,
    );
    return own?.[0] ?? (cost === Infinity ? 'wall' : { cost });
  }

  /** The map in the plain text format. */
  asText() {
    const symbols = this.#costs.map((cost) => (cost === Infinity ? '#' : cost === 1 ? '.' : cost));
    const { width, height, isSquare } = this.#lattice;
    const rows = Array.from({ length: height }, (_, y) =>
      Array.from(this.#kinds.subarray(y * width, (y + 1) * width), (kind) => symbols[kind]).join(
        '',
      ),
    );
    if (!isSquare || rows.some((row) => row.length !== width)) {
      throw new Error(
        'Plain text holds only square cells, with walls and whole costs from 1 to 9.',
      );
    }
    return `${rows.join('\n')}\n`;
  }

  /**
   * @param {number} first
   * @param {number} count
   * @param {number} kind
   */
  #fill(first, count, kind) {
    const cost = this.#costs[kind];
    const pixel = Number.isNaN(cost) ? tintPixel(kind) : this.#shade(cost);
    this.#kinds.fill(kind, first, first + count);
    for (let index = first; index < first + count; ++index) {
      this.image.set(index, pixel);
    }
  }
}
