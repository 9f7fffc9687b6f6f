/** @import { Pen } from '../stage/pen.js' */
/** @import { Lattice } from './lattice.js' */
import { cssOf } from '../stage/palette.js';

/** From this many pixels a cell, hexagons and diamonds are drawn in their own shape. */
const leastScaleForShapes = 14;

/**
 * A colour for each cell, kept as a bitmap so that a frame costs the same on a map of any size.
 * Where lines are pushed by half a cell, a cell is two pixels long, like a brick.
 */
export class CellImage {
  #canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
  #lattice;
  #data;
  #pixels;
  /** The range of `#pixels` that the canvas does not have yet. */
  #firstStale = Infinity;
  #lastStale = -1;

  /** @param {Lattice} lattice */
  constructor(lattice) {
    const { width, height, isSquare, pushesColumns } = lattice;
    this.#lattice = lattice;
    this.#canvas.width = isSquare || pushesColumns ? width : 2 * width + 1;
    this.#canvas.height = pushesColumns ? 2 * height + 1 : height;
    this.#data = new ImageData(this.#canvas.width, this.#canvas.height);
    this.#pixels = new Uint32Array(this.#data.data.buffer);
  }

  clear() {
    this.#pixels.fill(0);
    this.#firstStale = 0;
    this.#lastStale = this.#pixels.length - 1;
  }

  /**
   * @param {number} index The cell's position, row after row.
   * @param {number} pixel
   */
  set(index, pixel) {
    const first = this.#offsetOf(index);
    const { isSquare, pushesColumns } = this.#lattice;
    const last = isSquare ? first : first + (pushesColumns ? this.#data.width : 1);
    this.#pixels[first] = this.#pixels[last] = pixel;
    this.#firstStale = Math.min(this.#firstStale, first);
    this.#lastStale = Math.max(this.#lastStale, last);
  }

  /** @param {Pen} pen */
  draw(pen) {
    if (this.#lattice.isSquare || pen.camera.scale < leastScaleForShapes) {
      this.#drawBitmap(pen);
    } else {
      this.#drawShapes(pen);
    }
  }

  /** @param {number} index */
  #offsetOf(index) {
    const lattice = this.#lattice;
    if (lattice.isSquare) {
      return index;
    }
    const [x, y] = lattice.cellOf(index);
    return lattice.pushesColumns
      ? (2 * y + Number(lattice.isPushed(x))) * this.#data.width + x
      : y * this.#data.width + 2 * x + Number(lattice.isPushed(y));
  }

  /** @param {Pen} pen */
  #drawBitmap({ context, camera }) {
    const { width } = this.#data;
    if (this.#lastStale >= 0) {
      const firstRow = Math.floor(this.#firstStale / width);
      const rows = Math.floor(this.#lastStale / width) - firstRow + 1;
      this.#context.putImageData(this.#data, 0, 0, 0, firstRow, width, rows);
      this.#firstStale = Infinity;
      this.#lastStale = -1;
    }
    const { bounds } = this.#lattice;
    const [left, top] = camera.toPixel([bounds.left, bounds.top]);
    const [right, bottom] = camera.toPixel([bounds.right, bounds.bottom]);
    // Without smoothing, thin walls would vanish where cells are smaller than pixels.
    context.imageSmoothingEnabled = camera.scale * context.getTransform().a < 1;
    context.drawImage(this.#canvas, left, top, right - left, bottom - top);
  }

  /** @param {Pen} pen */
  #drawShapes(pen) {
    this.#lattice.forEachIn(pen.camera.visible(), (cell, index) => {
      const pixel = this.#pixels[this.#offsetOf(index)];
      if (pixel !== 0) {
        pen.polygon(this.#lattice.cornersOf(cell)).paint({ fill: cssOf(pixel) });
      }
    });
  }
}
