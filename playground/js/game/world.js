/** @import { Point } from '../stage/geometry.js' */
import { Sketch, hills } from '../maps/sketch.js';

/** A scratch name that every page knows, so that on a server they all meet in one world. */
export const worldName = '~game';
export const unitRadius = 0.45;
export const campRadius = 3.6;
/** The units that hold a camp. */
export const garrison = 6;
/** @type {Point[]} */
export const camps = [
  [52, 7],
  [53, 32],
  [9, 6],
];

export function worldRows() {
  const marsh = hills(9, 33);
  return new Sketch(62, 40, (x, y) => (marsh(x, y) > 0.62 ? '3' : '.'))
    .rooms([2, 26, 15, 12], [46, 1, 14, 13])
    .fill('#', [30, 0, 2, 40], [0, 15, 20, 1], [44, 24, 1, 12], [44, 24, 12, 1], [22, 22, 3, 3])
    .fill('.', [16, 30, 1, 4], [30, 9, 2, 3], [30, 27, 2, 4], [51, 13, 4, 1], [5, 15, 3, 1])
    .rows();
}

/** The fields of the `crowd` request that begins a game. */
export function army() {
  const agents = Array.from({ length: 24 }, (_, unit) => ({
    start: [5 + 1.6 * (unit % 6), 29 + 1.6 * Math.floor(unit / 6)],
  }));
  return { agents, radius: unitRadius, speed: 7 };
}
