/**
 * @typedef {[number, number]} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} fraction
 * @returns {Point}
 */
export const between = (from, to, fraction) => [
  from[0] + (to[0] - from[0]) * fraction,
  from[1] + (to[1] - from[1]) * fraction,
];

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * @param {Iterable<Point>} points
 * @returns {Box}
 */
export function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/**
 * @param {Box} box
 * @param {Point} point
 */
export const holds = (box, [x, y]) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlaps = (a, b) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

/**
 * The point at these shares of a box's width and height.
 * @param {Box} box
 * @param {Point} shares
 * @returns {Point}
 */
export const pointIn = (box, [across, down]) => [
  box.left + (box.right - box.left) * across,
  box.top + (box.bottom - box.top) * down,
];

/**
 * The position of the point that is nearest to `target`, or -1 if there is none.
 * @param {(Point | null)[]} points
 * @param {Point} target
 */
export function nearestOf(points, target) {
  let nearest = -1;
  let least = Infinity;
  points.forEach((point, position) => {
    const squared = point ? (point[0] - target[0]) ** 2 + (point[1] - target[1]) ** 2 : Infinity;
    if (squared < least) {
      least = squared;
      nearest = position;
    }
  });
  return nearest;
}
