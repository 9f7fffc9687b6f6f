/** @import { Space } from '../board/board.js' */
/** @import { Lattice } from '../board/lattice.js' */
/** @import { Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { CellImage } from '../board/cell-image.js';
import { GridSpace } from '../board/grid-space.js';
import { colours, heatPixel } from '../stage/palette.js';

/** Jump points lie far apart and would be lost as single cells, so up to this many get dots. */
const mostDots = 3000;
const secondsToPlay = 6;

/**
 * The steps to play in a second, so that a search of any length takes a few seconds.
 * @param {number} length
 */
export const playingRate = (length) => Math.max(length / secondsToPlay, 8);

/** An answer to `trace` or `path`, shown after any number of its expansions. */
export class SearchLayer {
  /** @type {number[]} */
  #order = [];
  /** @type {Point[]} */
  #route = [];
  #position = 0;
  #hasDots = false;
  /** @type {Lattice | null} */
  #lattice = null;
  /** @type {CellImage | null} */
  #image = null;

  get length() {
    return this.#order.length;
  }

  get isFinished() {
    return this.#position === this.length;
  }

  /**
   * @param {Space} space
   * @param {Message} answer
   */
  load(space, { order = [], path = [], method }) {
    const lattice = space instanceof GridSpace ? space.lattice : null;
    if (lattice !== this.#lattice) {
      this.#image = null;
      this.#lattice = lattice;
    }
    this.show(0);
    this.#order = order;
    this.#route = space.pointsOf(path);
    this.#hasDots = method === 'jps' && order.length <= mostDots;
  }

  /** @param {number} position */
  show(position) {
    const order = this.#order;
    const wanted = Math.min(position, order.length);
    if (wanted < this.#position) {
      this.#image?.clear();
      this.#position = 0;
    }
    if (wanted > 0 && this.#lattice) {
      const image = (this.#image ??= new CellImage(this.#lattice));
      for (let at = this.#position; at < wanted; ++at) {
        image.set(order[at], heatPixel(at / order.length));
      }
    }
    this.#position = wanted;
  }

  /** @param {Pen} pen */
  drawExpanded(pen) {
    const lattice = this.#lattice;
    if (!lattice || this.#position === 0) {
      return;
    }
    const centreOf = (/** @type {number} */ index) => lattice.centreOf(lattice.cellOf(index));
    const radius = Math.max(2, 0.42 * pen.camera.scale);
    if (this.#hasDots) {
      for (const index of this.#order.slice(0, this.#position)) {
        pen.circle(centreOf(index), radius).paint({ fill: colours.net });
      }
    } else {
      this.#image?.draw(pen);
    }
    if (!this.isFinished) {
      pen.circle(centreOf(this.#order[this.#position - 1]), radius + 2);
      pen.paint({ fill: colours.active, stroke: colours.ink, width: 1.5 });
    }
  }

  /**
   * @param {Pen} pen
   * @param {number} width
   */
  drawRoute(pen, width) {
    if (this.isFinished) {
      pen.route(this.#route, width);
    }
  }
}
