/** @import { OpenMap } from '../maps/open-map.js' */
/** @import { Box, Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { boxAround, distance, holds, nearestOf, overlaps } from '../stage/geometry.js';
import { colours, cssOf, groundShading } from '../stage/palette.js';
import { Projection } from '../stage/projection.js';
import { SlowLayer } from '../stage/slow-layer.js';
import { numberText } from '../ui/format.js';
import { latestOnly } from '../ui/latest.js';

/** @typedef {{corners: Point[], box: Box, middle: Point, height: number, cost: number}} Polygon */

/** In the projection's units: an arrow key's step, and the side of an obstacle at the least brush. */
const stride = 10;
const obstacleSide = 24;

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * @param {Polygon} polygon Convex.
 * @param {Point} point
 */
function covers({ box, corners }, point) {
  const sideOf = (/** @type {Point} */ from, /** @type {number} */ at) => {
    const to = corners[(at + 1) % corners.length];
    return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
  };
  const sides = holds(box, point) ? corners.map(sideOf) : [-1, 1];
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
}

/** A navigation mesh on a stage, seen from above. Of two floors, the upper is the one pointed at. */
export class MeshSpace {
  closestScale = 2000;
  fields = {};
  /** @type {{name: string, point: number[]}[]} */
  places = [];
  /**
   * From the lowest up.
   * @type {Polygon[]}
   */
  #polygons = [];
  /** @type {{obstacle: number, box: Box}[]} */
  #obstacles = [];
  /** @type {Point[][]} */
  #links = [];
  /** @type {SlowLayer | null} */
  #layer = null;
  /** @type {{point: Point, cost: number, side: number} | null} */
  #dab = null;
  #send = latestOnly(() => this.#sendDab());
  #projection;

  /** @param {OpenMap} map */
  constructor(map) {
    this.map = map;
    this.places = map.info.places ?? [];
    this.#projection = new Projection(map.info.bounds ?? [], map.info.coordinates);
    this.bounds = this.#projection.bounds;
  }

  async refresh() {
    const { polygons, costs, links, obstacles } = await this.map.require({ type: 'polygons' });
    this.#polygons = /** @type {number[][][]} */ (polygons)
      .map((ring, at) => this.#polygonOf(ring, costs[at]))
      .sort((a, b) => a.height - b.height);
    this.#links = links.map((/** @type {number[][]} */ ends) => this.pointsOf(ends));
    this.#obstacles = obstacles.map((/** @type {Message} */ { obstacle, bounds }) => ({
      obstacle,
      box: boxAround(this.pointsOf(bounds)),
    }));
    this.#layer = new SlowLayer(polygons.length, (pen) => this.#drawPolygons(pen));
  }

  /** @param {number[]} place */
  pointOf(place) {
    return this.#projection.pointOf(place);
  }

  /** @param {number[][]} places */
  pointsOf(places) {
    return places.map((place) => this.pointOf(place));
  }

  /** @param {Point} point */
  placeAt(point) {
    return this.#projection.positionOf(point, this.#polygonAt(point)?.height ?? 0);
  }

  /** @param {Point} point */
  openPlaceNear(point) {
    const middles = this.#polygons.map(({ middle }) => middle);
    return this.placeAt(middles[nearestOf(middles, point)] ?? point);
  }

  /**
   * @param {Point} point
   * @param {Point} direction
   * @returns {Point}
   */
  step([x, y], [right, down]) {
    return [x + right * stride, y + down * stride];
  }

  /** @param {Point} point */
  describe(point) {
    const polygon = this.#polygonAt(point);
    const place = this.placeAt(point).map((value) => Number(value.toPrecision(7)));
    return polygon ? `${place.join(', ')} · cost ${numberText(polygon.cost)}` : '';
  }

  /**
   * A wall adds square obstacles, and anything else removes them.
   * @param {Point} from
   * @param {Point} to
   * @param {number} cost
   * @param {number} size
   */
  paint(from, to, cost, size) {
    const side = obstacleSide * Math.sqrt(size);
    const isClear = from === to || !this.#dab || distance(this.#dab.point, to) > side / 2;
    if (cost !== Infinity || isClear) {
      this.#dab = { point: to, cost, side };
      this.#send();
    }
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { left, top, right, bottom } = this.bounds;
    pen.polygon([
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]);
    pen.paint({ fill: colours.wall, stroke: colours.wall, width: 12 });
    this.#layer?.draw(pen);
  }

  /** @param {Pen} pen */
  drawMarks(pen) {
    pen.links(this.#links);
  }

  /**
   * @param {number[][]} ring
   * @param {number} cost
   * @returns {Polygon}
   */
  #polygonOf(ring, cost) {
    const corners = this.pointsOf(ring);
    const middle = [0, 1].map((axis) => mean(corners.map((corner) => corner[axis])));
    const height = ring[0].length > 2 ? mean(ring.map((position) => position[1])) : 0;
    return { corners, box: boxAround(corners), middle: [middle[0], middle[1]], height, cost };
  }

  /** @param {Point} point */
  #polygonAt(point) {
    return this.#polygons.findLast((polygon) => covers(polygon, point));
  }

  /** @param {Pen} pen */
  #drawPolygons(pen) {
    const shade = groundShading(this.#polygons.map(({ cost }) => cost));
    const visible = pen.camera.visible();
    for (const { corners, box, cost } of this.#polygons) {
      if (overlaps(box, visible)) {
        pen.polygon(corners).paint({ fill: cssOf(shade(cost)), stroke: '#86b3cf' });
      }
    }
  }

  async #sendDab() {
    if (!this.#dab) {
      return;
    }
    const { point, cost, side } = this.#dab;
    const under = this.#obstacles.filter(({ box }) => holds(box, point));
    if (cost === Infinity && holds(this.bounds, point)) {
      const height = this.#polygonAt(point)?.height ?? 0;
      const outline = [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ].map(([x, y]) =>
        this.#projection.positionOf([point[0] + (x * side) / 2, point[1] + (y * side) / 2], height),
      );
      await this.map.edit({ add_obstacles: [outline] });
    } else if (cost !== Infinity && under.length > 0) {
      this.#obstacles = this.#obstacles.filter((obstacle) => !under.includes(obstacle));
      await this.map.edit({ remove_obstacles: under.map(({ obstacle }) => obstacle) });
    }
  }
}
