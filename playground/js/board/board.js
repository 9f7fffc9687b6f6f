/** @import { OpenMap } from '../maps/open-map.js' */
/** @import { Point } from '../stage/geometry.js' */
/** @import { Controls, Drag } from '../stage/stage.js' */
/** @import { Message } from '../transport/engine.js' */
import { distance, holds, pointIn } from '../stage/geometry.js';
import { input, select } from '../ui/dom.js';
import { latestOnly } from '../ui/latest.js';
import { beginStroke } from './brush.js';
import { GridSpace } from './grid-space.js';
import { MeshSpace } from './mesh-space.js';

/** @typedef {GridSpace | MeshSpace} Space */

/**
 * Shares of the map's width and height: a start is tried at each, with a goal opposite it.
 * @type {Point[]}
 */
const trialStarts = [
  [0.08, 0.88],
  [0.92, 0.88],
  [0.3, 0.5],
  [0.5, 0.5],
];
/** On a grid of more cells, whole searches are drawn only when a drag ends. */
const mostCellsDrawnLive = 100_000;

/**
 * The map, the two ends and the rules that the views of paths share. It dispatches `open` for a new
 * map, and `change` when searches must be run again.
 * @implements {Controls}
 */
export class Board extends EventTarget {
  /** @type {Space | null} */
  space = null;
  /** The start and the goal. */
  ends = [
    [0, 0],
    [0, 0],
  ];
  /** Counts the changes to the map and to the rules, but not to the ends. */
  version = 0;
  #isDragging = false;
  /** Whether the ends are the page's guess, which a new terrain may improve. */
  #endsAreGuessed = false;
  #refresh = latestOnly(async () => {
    await this.space?.refresh();
    this.changeRules();
  });

  /**
   * @param {OpenMap} map
   * @param {number[][]} [ends]
   */
  async open(map, ends) {
    const space = map.info.kind === 'grid' ? new GridSpace(map) : new MeshSpace(map);
    await space.refresh();
    const named = space.places.slice(0, 2).map(({ point }) => space.placeAt(space.pointOf(point)));
    this.#endsAreGuessed = !ends && named.length < 2;
    this.ends = ends?.slice() ?? (named.length < 2 ? await guessEnds(space) : named);
    this.space = space;
    map.followEdits(this.#refresh);
    this.dispatchEvent(new Event('open'));
    this.changeRules();
  }

  /** Whether a view should leave out what would keep the path from following a drag. */
  get isHurried() {
    const { width = 0, height = 0 } = this.space?.map.info ?? {};
    return this.#isDragging && width * height > mostCellsDrawnLive;
  }

  /**
   * The fields that describe the unit.
   * @returns {Message}
   */
  get rules() {
    const { space } = this;
    if (!(space instanceof GridSpace)) {
      return { radius: input('radius').valueAsNumber || null };
    }
    const square = { diagonal: select('diagonal').value, size: Number(select('size').value) };
    return { ...space.fields, ...(space.lattice.isSquare ? square : {}) };
  }

  /** The fields of a search between the ends. */
  get trip() {
    return { ...this.rules, start: this.ends[0], goal: this.ends[1] };
  }

  changeRules() {
    ++this.version;
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Record<string, number | string>} terrain */
  async setTerrain(terrain) {
    const { space } = this;
    if (space instanceof GridSpace) {
      space.terrain = terrain;
      await this.#refresh();
      if (this.#endsAreGuessed) {
        this.ends = await guessEnds(space);
        this.changeRules();
      }
    }
  }

  /** @type {Controls['press']} */
  press(point, reach) {
    const { space } = this;
    if (!space) {
      return null;
    }
    const gaps = space.pointsOf(this.ends).map((end) => distance(end, point));
    const end = gaps[0] < gaps[1] ? 0 : 1;
    const isOnEnd = gaps[end] <= reach || String(space.placeAt(point)) === String(this.ends[end]);
    const drag = isOnEnd
      ? { move: (/** @type {Point} */ next) => this.#moveEnd(end, next), end() {} }
      : beginStroke(space, point);
    return drag && this.#track(drag);
  }

  /** @param {Point} point */
  tap(point) {
    if (this.space && holds(this.space.bounds, point)) {
      this.#moveEnd(1, point);
    }
  }

  /** @type {Controls['key']} */
  key(key, point) {
    const end = ['s', 'g'].indexOf(key);
    if (end >= 0) {
      this.#moveEnd(end, point);
    }
    return end >= 0;
  }

  /** @type {Controls['step']} */
  step(point, direction) {
    return this.space?.step(point, direction) ?? point;
  }

  /** @param {Point} point */
  describe(point) {
    return this.space?.describe(point) ?? '';
  }

  /** @returns {Point} */
  home() {
    return this.space?.pointOf(this.ends[0]) ?? [0, 0];
  }

  /**
   * @param {Drag} drag
   * @returns {Drag}
   */
  #track({ move }) {
    this.#isDragging = true;
    const end = () => {
      const wasHurried = this.isHurried;
      this.#isDragging = false;
      if (wasHurried) {
        this.dispatchEvent(new Event('change'));
      }
    };
    return { move, end };
  }

  /**
   * @param {number} end
   * @param {Point} point
   */
  #moveEnd(end, point) {
    const place = this.space?.placeAt(point);
    if (place && String(place) !== String(this.ends[end])) {
      this.ends[end] = place;
      this.#endsAreGuessed = false;
      this.dispatchEvent(new Event('change'));
    }
  }
}

/**
 * Two places that are far apart and, if the map can be searched, joined.
 * @param {Space} space
 */
async function guessEnds(space) {
  let best = {
    ends: [
      [0, 0],
      [0, 0],
    ],
    cost: -1,
  };
  for (const [across, down] of trialStarts) {
    const start = space.openPlaceNear(pointIn(space.bounds, [across, down]));
    const goal = space.openPlaceNear(pointIn(space.bounds, [across < 0.9 ? 0.92 : 0.08, 0.12]));
    const answer = await space.map.ask({
      ...space.fields,
      type: 'path',
      start,
      goal,
      closest: true,
    });
    const { cost = 0, path = [goal] } = answer;
    if (cost > best.cost) {
      best = { ends: [start, path.at(-1)], cost };
    }
    if (answer.status === 'ok' || answer.status === 'error') {
      break;
    }
  }
  return best.ends;
}
