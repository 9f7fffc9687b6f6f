/** @import { OpenMap } from '../maps/open-map.js' */
/** @import { Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { between, distance, holds } from '../stage/geometry.js';
import { numberText } from '../ui/format.js';
import { latestOnly } from '../ui/latest.js';
import { GridTiles } from './grid-tiles.js';
import { Lattice } from './lattice.js';

/** The longest side whose bitmap every browser can hold. */
const longestSide = 8000;
const leastScaleForLines = 9;
const mostPlacesNamed = 60;

/** A grid on a stage: how it is drawn, pointed at and painted. A place on it is a cell. */
export class GridSpace {
  closestScale = 96;
  /** @type {Record<string, number | string>} */
  terrain = {};
  /**
   * The points that the map's file names.
   * @type {{name: string, point: Point}[]}
   */
  places = [];
  /** @type {Point[][]} */
  #links = [];
  /**
   * The map and the terrain that the tiles came from, and their revision.
   * @type {{source: string, revision: number} | null}
   */
  #held = null;
  /**
   * The cost for each cell that has been painted and not yet sent.
   * @type {Map<number, number>}
   */
  #unsent = new Map();
  #send = latestOnly(() => this.#sendPaint());

  /** @param {OpenMap} map */
  constructor(map) {
    const { width, height, topology } = map.info;
    if (Math.max(width, height) > longestSide) {
      throw new Error(`a grid with a side of more than ${longestSide} cells is too large to draw`);
    }
    this.map = map;
    this.lattice = new Lattice(width, height, topology);
    this.bounds = this.lattice.bounds;
    /** @type {GridTiles | null} */
    this.tiles = null;
  }

  /** Whether the map has yet to be told which of its tiles are walls. */
  get isUndecided() {
    const tiles = /** @type {Message[]} */ (this.map.info.tiles);
    return Object.keys(this.terrain).length === 0 && tiles.every(({ cost }) => cost === null);
  }

  /** The fields that every search on it takes. */
  get fields() {
    return { cells: true, terrain: this.terrain };
  }

  /** Fetches the tiles that have changed. */
  async refresh() {
    const { terrain, isUndecided } = this;
    const source = JSON.stringify([this.map.name, terrain]);
    const since = this.#held?.source === source ? this.#held.revision : null;
    const answer = await this.map.require({ type: 'tiles', terrain, since });
    (this.tiles ??= new GridTiles(this.lattice)).update(answer, isUndecided);
    this.#held = { source, revision: answer.revision };
    this.#links = answer.links.map((/** @type {Point[]} */ ends) => this.pointsOf(ends));
    this.places = answer.places;
  }

  /** @param {number[]} place */
  pointOf(place) {
    return this.lattice.centreOf(place);
  }

  /** @param {number[][]} places */
  pointsOf(places) {
    return places.map((place) => this.pointOf(place));
  }

  /**
   * @param {Point} point
   * @returns {number[]}
   */
  placeAt(point) {
    return this.lattice.cellAt(point);
  }

  /**
   * The nearest cell that is not a wall.
   * @param {Point} point
   * @returns {number[]}
   */
  openPlaceNear(point) {
    const { width, height } = this.lattice;
    const [x, y] = this.placeAt(point);
    let nearest = y * width + x;
    let least = Infinity;
    for (let index = 0; index < width * height; ++index) {
      const squared = ((index % width) - x) ** 2 + (Math.floor(index / width) - y) ** 2;
      if (squared < least && this.tiles?.isOpen(index)) {
        least = squared;
        nearest = index;
      }
    }
    return this.lattice.cellOf(nearest);
  }

  /**
   * @param {Point} point
   * @param {Point} direction
   */
  step(point, [right, down]) {
    const [x, y] = this.placeAt(point);
    return this.pointOf(this.placeAt(this.pointOf([x + right, y + down])));
  }

  /** @param {Point} point */
  describe(point) {
    if (!this.tiles || !holds(this.bounds, point)) {
      return '';
    }
    const cell = this.placeAt(point);
    const { cost, names } = this.tiles.at(cell);
    const worth =
      cost === Infinity ? 'wall' : cost > 0 ? `cost ${numberText(cost)}` : 'no cost yet';
    const words = names.filter((name) => name.length > 1 || !(cost > 0)).slice(0, 5);
    return [cell.join(', '), worth, ...words].join(' · ');
  }

  /**
   * Paints a stroke without gaps.
   * @param {Point} from
   * @param {Point} to
   * @param {number} cost
   * @param {number} size The brush's width, in cells.
   */
  paint(from, to, cost, size) {
    const dabs = Math.ceil(distance(from, to) * 4) + 1;
    for (let dab = 0; dab <= dabs; ++dab) {
      const point = between(from, to, dab / dabs);
      if (holds(this.bounds, point)) {
        this.#dab(this.pointOf(this.placeAt(point)), cost, size / 2);
      }
    }
    this.#send();
  }

  /** @param {Pen} pen */
  draw(pen) {
    this.tiles?.image.draw(pen);
    if (this.lattice.isSquare && pen.camera.scale >= leastScaleForLines) {
      this.#drawLines(pen);
    }
  }

  /**
   * What lies on top of a search.
   * @param {Pen} pen
   */
  drawMarks(pen) {
    pen.links(this.#links);
    for (const { name, point } of this.places.slice(0, mostPlacesNamed)) {
      pen.label(name, this.pointOf(point.map(Math.round)), { down: -20 });
    }
  }

  /** @param {Pen} pen */
  #drawLines({ camera, context }) {
    const [left, top] = camera.toPixel([this.bounds.left, this.bounds.top]);
    const [right, bottom] = camera.toPixel([this.bounds.right, this.bounds.bottom]);
    const firstSeen = (/** @type {number} */ edge) => (edge < 0 ? edge % camera.scale : edge);
    context.fillStyle = 'rgb(31 41 51 / 6%)';
    for (let x = firstSeen(left); x < Math.min(right, camera.width); x += camera.scale) {
      context.fillRect(Math.round(x), top, 1, bottom - top);
    }
    for (let y = firstSeen(top); y < Math.min(bottom, camera.height); y += camera.scale) {
      context.fillRect(left, Math.round(y), right - left, 1);
    }
  }

  /**
   * @param {Point} centre
   * @param {number} cost
   * @param {number} radius
   */
  #dab(centre, cost, radius) {
    const [x, y] = centre;
    const box = { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
    this.lattice.forEachIn(box, (cell, index) => {
      if (distance(this.pointOf(cell), centre) <= radius) {
        this.#unsent.set(index, cost);
      }
    });
  }

  async #sendPaint() {
    const { tiles, lattice } = this;
    const costs = new Set(this.#unsent.values());
    const names = new Map([...costs].map((cost) => [cost, tiles?.tileFor(cost)]));
    const set = [...this.#unsent].map(([index, cost]) => [
      ...lattice.cellOf(index),
      names.get(cost),
    ]);
    this.#unsent.clear();
    if (set.length > 0) {
      await this.map.edit({ set, cells: true });
    }
  }
}
