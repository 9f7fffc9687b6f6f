/** @import { Point } from './geometry.js' */
/** @import { Drag, Stage } from './stage.js' */

/** @type {Record<string, Point>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const zooms = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 };
const stepsWithShift = 8;
const reachInPixels = 4;

/**
 * Gives a stage a cursor that does by keys whatever a pointer does: Enter clicks, and Space presses
 * until it is struck again.
 * @param {Stage} stage
 */
export function followKeyboard(stage) {
  const { canvas, camera, controls } = stage;
  /** @type {Drag | null} */
  let drag = null;

  function release() {
    drag?.end(stage.cursor ?? controls.home());
    drag = null;
  }

  /** @param {Point} cursor */
  function press(cursor) {
    drag = controls.press(cursor, reachInPixels / camera.scale);
    if (!drag) {
      controls.tap(cursor, reachInPixels / camera.scale);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Point} cursor
   * @returns {Point | null} Where the cursor is now, or null if the key means nothing.
   */
  function obey({ key, shiftKey }, cursor) {
    if (key in arrows) {
      for (let left = shiftKey ? stepsWithShift : 1; left > 0; --left) {
        cursor = controls.step(cursor, arrows[key]);
      }
      drag?.move(cursor);
      camera.reveal(cursor);
    } else if (key in zooms) {
      camera.zoom(zooms[key], camera.toPixel(cursor));
    } else if (key === '0') {
      camera.fit();
    } else if (drag && [' ', 'Enter', 'Escape'].includes(key)) {
      release();
    } else if (key === ' ') {
      press(cursor);
    } else if (key === 'Enter') {
      press(cursor);
      release();
    } else if (!controls.key(key.toLowerCase(), cursor)) {
      return null;
    }
    return cursor;
  }

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    stage.cursor ??= controls.home();
    const cursor = obey(event, stage.cursor);
    if (cursor) {
      event.preventDefault();
      stage.cursor = cursor;
      stage.describe(cursor);
      stage.redraw();
    }
  };
  canvas.onfocus = () => {
    if (canvas.matches(':focus-visible')) {
      stage.cursor ??= controls.home();
      stage.redraw();
    }
  };
  canvas.onblur = () => {
    release();
    stage.cursor = null;
    stage.describe(null);
    stage.redraw();
  };
}
