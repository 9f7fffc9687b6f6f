/** @import { Box, Point } from './geometry.js' */
import { clamp, pointIn } from './geometry.js';

/** Which part of a map is shown. It dispatches `change`, and several stages may share it. */
export class Camera extends EventTarget {
  /** The size of the stage, in CSS pixels. */
  width = 1;
  height = 1;
  /** Pixels for each unit of the map. */
  scale = 1;
  /** @type {Point} */
  centre = [0, 0];
  /** @type {Box} */
  #bounds = { left: 0, top: 0, right: 1, bottom: 1 };
  #closest = 96;
  #isFitted = true;
  #margin;

  /** @param {number} margin The pixels left round a map that is shown whole. */
  constructor(margin) {
    super();
    this.#margin = margin;
  }

  /**
   * Shows the whole of a new map.
   * @param {Box} bounds
   * @param {number} closest The greatest scale that is of any use on it.
   */
  frame(bounds, closest) {
    this.#bounds = bounds;
    this.#closest = closest;
    this.fit();
  }

  fit() {
    this.#move(pointIn(this.#bounds, [0.5, 0.5]), this.#fittingScale());
    this.#isFitted = true;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = width;
    this.height = height;
    if (this.#isFitted) {
      this.fit();
    }
  }

  /**
   * Moves the map by some pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.#move(this.toMap([this.width / 2 - right, this.height / 2 - down]), this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} pixel What is under it stays there.
   */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const fitting = this.#fittingScale();
    const scale = clamp(this.scale * factor, fitting / 2, Math.max(this.#closest, fitting));
    const [x, y] = this.toMap(pixel);
    const kept = this.scale / scale;
    this.#move([x + (this.centre[0] - x) * kept, y + (this.centre[1] - y) * kept], scale);
  }

  /**
   * Pans as little as brings a point into view.
   * @param {Point} point
   */
  reveal(point) {
    const [x, y] = this.toPixel(point);
    const edge = this.#margin;
    const right = clamp(x, edge, this.width - edge) - x;
    const down = clamp(y, edge, this.height - edge) - y;
    if (right !== 0 || down !== 0) {
      this.pan(right, down);
    }
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toPixel([x, y]) {
    return [
      (x - this.centre[0]) * this.scale + this.width / 2,
      (y - this.centre[1]) * this.scale + this.height / 2,
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toMap([x, y]) {
    return [
      (x - this.width / 2) / this.scale + this.centre[0],
      (y - this.height / 2) / this.scale + this.centre[1],
    ];
  }

  /**
   * What is in view, and some pixels beyond.
   * @returns {Box}
   */
  visible(beyond = 0) {
    const [left, top] = this.toMap([-beyond, -beyond]);
    const [right, bottom] = this.toMap([this.width + beyond, this.height + beyond]);
    return { left, top, right, bottom };
  }

  #fittingScale() {
    const { left, top, right, bottom } = this.#bounds;
    const room = (/** @type {number} */ side) => Math.max(side - 2 * this.#margin, side / 2);
    return Math.min(room(this.width) / (right - left), room(this.height) / (bottom - top));
  }

  /**
   * @param {Point} centre
   * @param {number} scale
   */
  #move([x, y], scale) {
    const { left, top, right, bottom } = this.#bounds;
    this.centre = [clamp(x, left, right), clamp(y, top, bottom)];
    this.scale = scale;
    this.#isFitted = false;
    this.dispatchEvent(new Event('change'));
  }
}
