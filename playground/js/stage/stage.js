/** @import { Camera } from './camera.js' */
/** @import { Point } from './geometry.js' */
import { element } from '../ui/dom.js';
import { followKeyboard } from './keyboard.js';
import { Pen } from './pen.js';
import { followPointers } from './pointers.js';

/**
 * @typedef {object} Drag
 * @property {(point: Point) => void} move
 * @property {(point: Point) => void} end
 *
 * @typedef {object} Controls What a pointer or the keyboard's cursor does, at points of the map.
 * @property {(point: Point, reach: number) => Drag | null} press Null lets the drag pan. `reach` is
 *   how far off a thing may be and still be picked up.
 * @property {(point: Point, reach: number) => void} tap Follows a press that began no drag.
 * @property {(key: string, point: Point) => boolean} key False if the key means nothing.
 * @property {(point: Point, direction: Point) => Point} step Where an arrow key moves the cursor.
 * @property {(point: Point) => string} describe
 * @property {() => Point} home Where the cursor begins.
 */

/** A canvas that can be panned and zoomed. It draws only when something has changed. */
export class Stage {
  /**
   * Where the keyboard's cursor is, while it is in use.
   * @type {Point | null}
   */
  cursor = null;
  /** @type {Point | null} */
  #described = null;
  #frame = 0;
  #draw;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Controls} controls
   * @param {(pen: Pen) => void} draw
   */
  constructor(canvas, camera, controls, draw) {
    this.canvas = canvas;
    this.camera = camera;
    this.controls = controls;
    this.#draw = draw;
    camera.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(canvas);
    followPointers(this);
    followKeyboard(this);
  }

  redraw() {
    if (this.#frame === 0) {
      this.#frame = requestAnimationFrame(() => {
        this.#frame = 0;
        this.#render();
      });
    }
  }

  /** @param {Point | null} point */
  describe(point) {
    const readout = element('readout');
    const text = point ? this.controls.describe(point) : '';
    this.#described = point;
    // A screen reader follows the keyboard's cursor, but not every move of a mouse.
    readout.ariaLive = this.cursor ? 'polite' : 'off';
    if (readout.textContent !== text) {
      readout.textContent = text;
    }
  }

  #resize() {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth > 0 && clientHeight > 0) {
      // A finer picture than this costs frames and cannot be told apart.
      const density = Math.min(devicePixelRatio, 2);
      this.canvas.width = Math.round(clientWidth * density);
      this.canvas.height = Math.round(clientHeight * density);
      this.camera.resize(clientWidth, clientHeight);
      this.#render();
    }
  }

  #render() {
    if (this.canvas.clientWidth > 0) {
      const pen = new Pen(this.canvas, this.camera, () => this.redraw());
      this.#draw(pen);
      if (this.cursor) {
        pen.cursor(this.cursor);
      }
      if (this.#described) {
        this.describe(this.#described);
      }
    }
  }
}
