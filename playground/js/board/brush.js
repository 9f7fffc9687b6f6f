/** @import { Point } from '../stage/geometry.js' */
/** @import { Drag } from '../stage/stage.js' */
/** @import { Space } from './board.js' */
import { chosen, input } from '../ui/dom.js';

/**
 * Begins a stroke with the brush that is chosen.
 * @param {Space} space
 * @param {Point} point
 * @returns {Drag | null} Null if the tool is not a brush.
 */
export function beginStroke(space, point) {
  const cost = Number(chosen('tools'));
  if (!cost) {
    return null;
  }
  let last = point;
  const move = (/** @type {Point} */ next) => {
    space.paint(last, next, cost, input('brush-size').valueAsNumber);
    last = next;
  };
  move(point);
  return { move, end() {} };
}
