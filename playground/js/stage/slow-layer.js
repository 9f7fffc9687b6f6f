/** @import { Box } from './geometry.js' */
import { Pen } from './pen.js';

/** So many shapes can be drawn afresh in every frame. */
const mostShapesEachFrame = 1500;
const millisecondsAtRest = 150;

/**
 * A drawing of many shapes. While the camera moves, its last picture is stretched into place, and it
 * is drawn afresh once the camera rests.
 */
export class SlowLayer {
  #picture = document.createElement('canvas');
  /**
   * What the picture shows.
   * @type {Box | null}
   */
  #shown = null;
  #timer = 0;
  #isQuick;
  #drawShapes;

  /**
   * @param {number} shapeCount
   * @param {(pen: Pen) => void} drawShapes
   */
  constructor(shapeCount, drawShapes) {
    this.#isQuick = shapeCount <= mostShapesEachFrame;
    this.#drawShapes = drawShapes;
  }

  /** @param {Pen} pen */
  draw(pen) {
    if (this.#isQuick) {
      this.#drawShapes(pen);
      return;
    }
    const { camera, context } = pen;
    const shown = (this.#shown ??= this.#renew(pen));
    const [left, top] = camera.toPixel([shown.left, shown.top]);
    const [right, bottom] = camera.toPixel([shown.right, shown.bottom]);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#picture, left, top, right - left, bottom - top);

    clearTimeout(this.#timer);
    if (Math.hypot(left, top, right - camera.width, bottom - camera.height) > 0.01) {
      this.#timer = setTimeout(() => {
        this.#shown = null;
        pen.redraw();
      }, millisecondsAtRest);
    }
  }

  /** @param {Pen} pen */
  #renew({ context, camera, redraw }) {
    this.#picture.width = context.canvas.width;
    this.#picture.height = context.canvas.height;
    this.#drawShapes(new Pen(this.#picture, camera, redraw));
    return camera.visible();
  }
}
