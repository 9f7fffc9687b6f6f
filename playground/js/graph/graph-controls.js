/** @import { Point } from '../stage/geometry.js' */
/** @import { Controls } from '../stage/stage.js' */
/** @import { GraphFigure } from './graph-figure.js' */
import { distance, nearestOf } from '../stage/geometry.js';

/**
 * Moves the start and the goal from node to node.
 * @implements {Controls}
 */
export class GraphControls {
  /** @type {GraphFigure | null} */
  figure = null;
  ends = [0, 0];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {number} end
   * @param {number} node
   */
  setEnd(end, node) {
    if (node >= 0 && node !== this.ends[end]) {
      this.ends[end] = node;
      this.#changed();
    }
  }

  /** @type {Controls['press']} */
  press(point, reach) {
    const places = this.ends.map((node) => this.#points[node] ?? null);
    const end = nearestOf(places, point);
    const place = places[end];
    if (!place || distance(place, point) > 1.6 * reach) {
      return null;
    }
    return { move: (next) => this.setEnd(end, nearestOf(this.#points, next)), end() {} };
  }

  /** @param {Point} point */
  tap(point) {
    this.setEnd(1, nearestOf(this.#points, point));
  }

  /** @type {Controls['key']} */
  key(key, point) {
    const end = ['s', 'g'].indexOf(key);
    if (end >= 0) {
      this.setEnd(end, nearestOf(this.#points, point));
    }
    return end >= 0;
  }

  /** @type {Controls['step']} */
  step(point, [right, down]) {
    const ahead = this.#points.map((other) => {
      const along = other ? (other[0] - point[0]) * right + (other[1] - point[1]) * down : 0;
      return other && along > 0.6 * distance(other, point) ? other : null;
    });
    return ahead[nearestOf(ahead, point)] ?? point;
  }

  /** @param {Point} point */
  describe(point) {
    const name = this.figure?.names[nearestOf(this.#points, point)];
    return name === undefined ? '' : `Node ${name}`;
  }

  /** @returns {Point} */
  home() {
    return this.#points[this.ends[0]] ?? [0, 0];
  }

  get #points() {
    return this.figure?.points ?? [];
  }
}
