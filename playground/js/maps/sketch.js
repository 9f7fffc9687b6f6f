// The makings of the sample maps.

/**
 * A number from 0 to 1 that depends only on the three integers.
 * @param {number} x
 * @param {number} y
 * @param {number} seed
 */
export function scatter(x, y, seed) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Value noise, with bumps about one unit apart.
 * @param {number} x
 * @param {number} y
 * @param {number} seed
 */
function bumps(x, y, seed) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = ease(x - left);
  const upper = mix(scatter(left, top, seed), scatter(left + 1, top, seed), across);
  const lower = mix(scatter(left, top + 1, seed), scatter(left + 1, top + 1, seed), across);
  return mix(upper, lower, ease(y - top));
}

/** @type {(fraction: number) => number} */
const ease = (fraction) => fraction * fraction * (3 - 2 * fraction);
/** @type {(from: number, to: number, fraction: number) => number} */
const mix = (from, to, fraction) => from + (to - from) * fraction;

/**
 * A height from 0 to 1, on hills that are about `size` cells wide.
 * @param {number} size
 * @param {number} seed
 * @returns {(x: number, y: number) => number}
 */
export const hills = (size, seed) => (x, y) =>
  0.7 * bumps(x / size, y / size, seed) + 0.3 * bumps((2.7 * x) / size, (2.7 * y) / size, seed + 1);

/** Rows of plain text that are being drawn. */
export class Sketch {
  /**
   * @param {number} width
   * @param {number} height
   * @param {(x: number, y: number) => string} tileAt
   */
  constructor(width, height, tileAt = () => '.') {
    this.tiles = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => tileAt(x, y)),
    );
  }

  /**
   * @param {string} tile
   * @param {number[][]} boxes The left, top, width and height of each.
   */
  fill(tile, ...boxes) {
    for (const [left, top, width, height] of boxes) {
      this.tiles.slice(top, top + height).forEach((row) => row.fill(tile, left, left + width));
    }
    return this;
  }

  /**
   * Walls round open floors.
   * @param {number[][]} boxes
   */
  rooms(...boxes) {
    for (const [left, top, width, height] of boxes) {
      this.fill('#', [left, top, width, height]);
      this.fill('.', [left + 1, top + 1, width - 2, height - 2]);
    }
    return this;
  }

  rows() {
    return this.tiles.map((row) => row.join(''));
  }
}
