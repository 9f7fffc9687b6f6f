/** @import { Box, Point } from '../stage/geometry.js' */
import { clamp, nearestOf } from '../stage/geometry.js';

const hexagonTip = 1 / Math.sqrt(3);
/** @type {Record<string, {spacing: number, outline: Point[]}>} */
const shapes = {
  square: {
    spacing: 1,
    outline: [
      [-0.5, -0.5],
      [0.5, -0.5],
      [0.5, 0.5],
      [-0.5, 0.5],
    ],
  },
  staggered: {
    spacing: 0.5,
    outline: [
      [0, -0.5],
      [0.5, 0],
      [0, 0.5],
      [-0.5, 0],
    ],
  },
  hex: {
    spacing: 1.5 * hexagonTip,
    outline: [1, 3, 5, 7, 9, 11].map((twelfth) => [
      hexagonTip * Math.cos((twelfth * Math.PI) / 6),
      hexagonTip * Math.sin((twelfth * Math.PI) / 6),
    ]),
  },
};

/**
 * Where a grid's cells lie. On a hexagonal or staggered grid, every other line (a row or a column)
 * is pushed along by half a cell.
 */
export class Lattice {
  #parity;
  /** The distance between two lines. */
  #spacing;

  /**
   * @param {number} width
   * @param {number} height
   * @param {string} topology
   */
  constructor(width, height, topology) {
    const [shape, parity, lines] = topology.split('-');
    this.width = width;
    this.height = height;
    this.isSquare = shape === 'square';
    this.pushesColumns = lines === 'columns';
    this.#parity = parity === 'odd' ? 1 : 0;
    this.#spacing = shapes[shape].spacing;
    /** A cell's corners, from its centre. */
    this.outline = shapes[shape].outline.map((corner) => this.#turned(corner));

    const [length, lineCount] = this.#turned([width, height]);
    const [left, top] = this.#turned([-0.5, -this.#spacing / 2]);
    const far = length - (this.isSquare ? 0.5 : 0);
    const [right, bottom] = this.#turned([far, (lineCount - 0.5) * this.#spacing]);
    /** @type {Box} */
    this.bounds = { left, top, right, bottom };
  }

  /** @param {number} line */
  isPushed(line) {
    return !this.isSquare && (line & 1) === this.#parity;
  }

  /**
   * @param {number[]} cell
   * @returns {Point}
   */
  centreOf(cell) {
    const [along, line] = this.#turned(cell);
    return this.#turned([along + (this.isPushed(line) ? 0.5 : 0), line * this.#spacing]);
  }

  /** @param {Point} cell */
  cornersOf(cell) {
    const [x, y] = this.centreOf(cell);
    return this.outline.map(([right, down]) => /** @type {Point} */ ([x + right, y + down]));
  }

  /**
   * The cell of the grid that is nearest to a point.
   * @param {Point} point
   */
  cellAt(point) {
    const [along, across] = this.#turned(point);
    const [length, lineCount] = this.#turned([this.width, this.height]);
    const cells = [Math.floor, Math.ceil].map((round) => {
      const line = clamp(round(across / this.#spacing), 0, lineCount - 1);
      const position = Math.round(along - (this.isPushed(line) ? 0.5 : 0));
      return this.#turned([clamp(position, 0, length - 1), line]);
    });
    return cells[
      nearestOf(
        cells.map((cell) => this.centreOf(cell)),
        point,
      )
    ];
  }

  /**
   * The cell at a position among all cells, row after row.
   * @param {number} index
   * @returns {Point}
   */
  cellOf(index) {
    return [index % this.width, Math.floor(index / this.width)];
  }

  /**
   * Visits the cells in a box, and a few round it.
   * @param {Box} box
   * @param {(cell: Point, index: number) => void} visit
   * @param {number} stride Leaves out the rows and columns that are not multiples of it.
   */
  forEachIn(box, visit, stride = 1) {
    const [left, top] = this.cellAt([box.left - 1, box.top - 1]);
    const [right, bottom] = this.cellAt([box.right + 1, box.bottom + 1]);
    for (let y = top - (top % stride); y <= bottom; y += stride) {
      for (let x = left - (left % stride); x <= right; x += stride) {
        visit([x, y], y * this.width + x);
      }
    }
  }

  /**
   * Exchanges x and y where the lines are columns, so that the rest can think in rows.
   * @param {number[]} pair
   * @returns {Point}
   */
  #turned([x, y]) {
    return this.pushesColumns ? [y, x] : [x, y];
  }
}
