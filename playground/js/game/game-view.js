/** @import { Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Controls } from '../stage/stage.js' */
/** @import { Engine, Message } from '../transport/engine.js' */
import { beginStroke } from '../board/brush.js';
import { GridSpace } from '../board/grid-space.js';
import { OpenMap } from '../maps/open-map.js';
import { Camera } from '../stage/camera.js';
import { boxAround, distance, holds } from '../stage/geometry.js';
import { colours } from '../stage/palette.js';
import { Stage } from '../stage/stage.js';
import { element, find, showFacts } from '../ui/dom.js';
import { latestOnly } from '../ui/latest.js';
import { notify, report } from '../ui/notice.js';
import { Units } from './units.js';
import { army, camps, garrison, worldName, worldRows } from './world.js';

const stepsPerSecond = 30;

/**
 * Units that are selected and sent, and walls built in their way. The engine moves them, and every
 * page on a server sees the same ones.
 * @implements {Controls}
 */
export class GameView {
  camera = new Camera(18);
  isShown = false;
  /** @type {GridSpace | null} */
  #space = null;
  #units = new Units();
  /**
   * The corners of the box that is being dragged round units.
   * @type {Point[] | null}
   */
  #lasso = null;
  /** @type {Point | null} */
  #target = null;
  /** Whether the world has been made anew, so that this page must enter it again. */
  #isStale = true;
  #engine;
  #stage;
  update = latestOnly(() => this.#enter());
  #refresh = latestOnly(async () => {
    await this.#space?.refresh();
    this.#stage.redraw();
  });

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const canvas = find('game-canvas', HTMLCanvasElement);
    this.#stage = new Stage(canvas, this.camera, this, (pen) => this.#draw(pen));
    element('game-all').onclick = () => this.key('a');
    element('game-stop').onclick = () => this.#order({ stop: true });
    element('game-restart').onclick = () => this.#restart().catch(report);
    element('game-invite').onclick = () => void window.open(location.href);
  }

  /** @type {Controls['press']} */
  press(point, reach) {
    const stroke = this.#space && beginStroke(this.#space, point);
    const move = (/** @type {Point} */ corner) => {
      if (this.#lasso || distance(point, corner) > reach / 2) {
        this.#lasso = [point, corner];
        this.#units.select(boxAround(this.#lasso));
        this.#show();
      }
    };
    const end = () => {
      if (!this.#lasso) {
        this.tap(point, reach);
      }
      this.#lasso = null;
      this.#show();
    };
    return stroke ?? { move, end };
  }

  /** @type {Controls['tap']} */
  tap(point, reach) {
    const unit = this.#units.near(point, reach / 2);
    if (unit) {
      this.#units.selected = new Set([unit.id]);
    } else if (this.#space?.tiles?.at(this.#space.placeAt(point)).cost === Infinity) {
      notify('Units cannot stand in a wall.');
    } else if (this.#space && holds(this.#space.bounds, point)) {
      this.#order({ goal: point });
    }
  }

  /** @param {string} key */
  key(key) {
    if (key === 'a') {
      this.#units.select();
    } else if (key === 'escape') {
      this.#units.selected.clear();
    }
    this.#show();
    return key === 'a' || key === 'escape';
  }

  /** @type {Controls['step']} */
  step(point, direction) {
    return this.#space?.step(point, direction) ?? point;
  }

  /** @param {Point} point */
  describe(point) {
    return this.#space?.describe(point) ?? '';
  }

  /** @returns {Point} */
  home() {
    return [20, 31];
  }

  /** Makes the world and its crowd, unless another page has, and follows them. */
  async #enter() {
    if (!this.isShown || !this.#isStale) {
      return;
    }
    await this.#engine.require({ type: 'load', map: worldName, grid: worldRows(), replace: false });
    const map = await OpenMap.watch(this.#engine, worldName, ['edits', 'agents']);
    await this.#space?.map.close(map);
    this.#isStale = false;
    this.#follow(map);
    const look = { type: 'crowd-step', steps: 0 };
    if ((await map.ask(look)).status !== 'ok') {
      await map.require({ type: 'crowd', ...army() });
    }
    await map.require({ type: 'crowd-run', rate: stepsPerSecond });
    this.#units.update(await map.require(look));
    await this.#refresh();
    this.#show();
  }

  /** @param {OpenMap} map */
  #follow(map) {
    map.editsShared = true;
    map.addEventListener('edit', this.#refresh);
    map.addEventListener('load', () => this.#enterAgain());
    map.addEventListener('agents', (event) => {
      this.#units.update(/** @type {CustomEvent} */ (event).detail);
      this.#show();
    });
    this.#space = new GridSpace(map);
    this.#target = null;
    this.camera.frame(this.#space.bounds, this.#space.closestScale);
  }

  #enterAgain() {
    this.#isStale = true;
    this.update();
  }

  async #restart() {
    await this.#engine.require({ type: 'load', map: worldName, grid: worldRows() });
    this.#units.selected.clear();
    this.#enterAgain();
  }

  /** @param {Message} fields */
  #order(fields) {
    const agents = [...this.#units.selected];
    if (agents.length === 0) {
      notify('Select some units first: drag a box round them, or press Select all.');
      return;
    }
    this.#target = fields.goal ?? null;
    this.#space?.map.require({ type: 'crowd-order', agents, ...fields }).catch(report);
  }

  #show() {
    const units = this.#units;
    const held = units.garrisons.filter((count) => count >= garrison).length;
    showFacts(element('game-facts'), {
      Selected: String(units.selected.size),
      Moving: String(units.count('moving', 'planning')),
      'Cut off': String(units.count('unreachable')),
      'Camps held': `${held} of ${camps.length}`,
    });
    const status = held === camps.length ? 'You hold every camp. Well marched!' : '';
    if (element('game-status').textContent !== status) {
      element('game-status').textContent = status;
    }
    this.#stage.redraw();
  }

  /** @param {Pen} pen */
  #draw(pen) {
    this.#space?.draw(pen);
    if (this.#target) {
      pen.diamond(this.#target, 9).paint({ fill: colours.route, width: 2, halo: true });
    }
    this.#units.draw(pen);
    if (this.#lasso) {
      const { left, top, right, bottom } = boxAround(this.#lasso);
      pen.polygon([
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ]);
      pen.paint({ fill: 'rgb(0 114 178 / 12%)', stroke: colours.start, width: 1.5 });
    }
  }
}
