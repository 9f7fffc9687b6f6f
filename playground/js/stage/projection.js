/** @import { Box, Point } from './geometry.js' */
import { boxAround } from './geometry.js';

const longestSide = 1000;

/**
 * Lays the coordinates of a mesh or a graph on a stage: seen from above, with north up, and near the
 * origin, because a canvas keeps only seven digits.
 */
export class Projection {
  /** Which of a position's numbers runs down the stage. */
  #downAxis;
  #origin;
  #scales;

  /**
   * @param {number[][]} positions
   * @param {string} coordinates `planar`, `cells`, `geographic` or `level`.
   */
  constructor(positions, coordinates) {
    this.#downAxis = coordinates === 'level' ? 2 : 1;
    const flat = positions.map((at) => /** @type {Point} */ ([at[0], at[this.#downAxis]]));
    const box = boxAround(flat.length > 0 ? flat : [[0, 0]]);
    const latitude = ((box.top + box.bottom) / 2) * (Math.PI / 180);
    const squeeze = coordinates === 'geographic' ? Math.cos(latitude) : 1;
    const width = (box.right - box.left) * squeeze;
    const height = box.bottom - box.top;
    const isUp = coordinates === 'planar' || coordinates === 'geographic';
    const scale = longestSide / (Math.max(width, height) || 1);
    this.#origin = [box.left, isUp ? box.bottom : box.top];
    this.#scales = [scale * squeeze, isUp ? -scale : scale];
    /** @type {Box} */
    this.bounds = { left: 0, top: 0, right: width * scale || 1, bottom: height * scale || 1 };
  }

  /**
   * @param {number[]} position
   * @returns {Point}
   */
  pointOf(position) {
    return [
      (position[0] - this.#origin[0]) * this.#scales[0],
      (position[this.#downAxis] - this.#origin[1]) * this.#scales[1],
    ];
  }

  /**
   * @param {Point} point
   * @param {number} height Counts only on a 3D level.
   */
  positionOf([x, y], height) {
    const across = x / this.#scales[0] + this.#origin[0];
    const down = y / this.#scales[1] + this.#origin[1];
    return this.#downAxis === 2 ? [across, height, down] : [across, down];
  }
}
