/** @import { Camera } from './camera.js' */
/** @import { Point } from './geometry.js' */
import { colours } from './palette.js';

/** Draws one frame. Places are points of the map, and sizes are pixels. */
export class Pen {
  /**
   * Clears the canvas.
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {() => void} redraw Asks for another frame.
   */
  constructor(canvas, camera, redraw) {
    this.camera = camera;
    this.redraw = redraw;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.context.resetTransform();
    this.context.clearRect(0, 0, canvas.width, canvas.height);
    this.context.scale(canvas.width / camera.width, canvas.height / camera.height);
    this.context.lineJoin = this.context.lineCap = 'round';
    this.context.beginPath();
  }

  /**
   * Adds a line to the path, without the parts that are out of view or too small to see.
   * @param {Point[]} points
   */
  line(points) {
    const { context, camera } = this;
    let last = camera.toPixel(points[0]);
    let isJoined = false;
    for (let at = 1; at < points.length; ++at) {
      const next = camera.toPixel(points[at]);
      if (Math.abs(next[0] - last[0]) + Math.abs(next[1] - last[1]) < 2 && at + 1 < points.length) {
        continue;
      }
      const isSeen = this.#maySee(last, next);
      if (isSeen && !isJoined) {
        context.moveTo(last[0], last[1]);
      }
      if (isSeen) {
        context.lineTo(next[0], next[1]);
      }
      isJoined = isSeen;
      last = next;
    }
    return this;
  }

  /**
   * Adds a closed outline to the path.
   * @param {Point[]} corners
   */
  polygon(corners) {
    const pixels = corners.map((corner) => this.camera.toPixel(corner));
    // closePath takes time in proportion to all of the path so far.
    this.context.moveTo(...pixels[pixels.length - 1]);
    pixels.forEach((pixel) => this.context.lineTo(...pixel));
    return this;
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   */
  circle(centre, radius) {
    const [x, y] = this.camera.toPixel(centre);
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   */
  diamond([x, y], radius) {
    const reach = radius / this.camera.scale;
    return this.polygon([
      [x, y - reach],
      [x + reach, y],
      [x, y + reach],
      [x - reach, y],
    ]);
  }

  /**
   * Paints the path, and begins a new one.
   * @param {{fill?: string, stroke?: string, width?: number, halo?: boolean, dash?: number[]}} style
   */
  paint({ fill, stroke, width = 1, halo = false, dash = [] }) {
    const { context } = this;
    if (halo) {
      context.strokeStyle = colours.paper;
      context.lineWidth = width + 3;
      context.stroke();
    }
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke();
      context.setLineDash([]);
    }
    context.beginPath();
  }

  /**
   * @param {string} text
   * @param {Point} centre
   */
  label(text, centre, { colour = colours.ink, size = 12, down = 0, plate = colours.paper } = {}) {
    const { context } = this;
    const [x, y] = this.camera.toPixel(centre);
    context.font = `600 ${size}px Inter, system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    const width = context.measureText(text).width + 10;
    context.roundRect(x - width / 2, y + down - size / 2 - 4, width, size + 7, 7);
    this.paint({ fill: plate });
    context.fillStyle = colour;
    context.fillText(text, x, y + down);
  }

  /** @param {Point[]} points */
  route(points, width = 3) {
    if (points.length > 0) {
      this.line(points).paint({ stroke: colours.route, width, halo: true });
    }
  }

  /**
   * The start is a circle and the goal a diamond, so that colour alone never tells them apart.
   * @param {Point} start
   * @param {Point} goal
   */
  ends(start, goal, radius = 9) {
    this.circle(start, radius).paint({ fill: colours.start, width: 2, halo: true });
    this.diamond(goal, 1.3 * radius).paint({ fill: colours.route, width: 2, halo: true });
  }

  /** @param {Point[][]} links */
  links(links) {
    links.forEach((link) => this.line(link));
    this.paint({ stroke: colours.link, width: 1.5, dash: [5, 5] });
  }

  /** @param {Point} centre */
  cursor(centre) {
    const [x, y] = this.camera.toPixel(centre);
    this.context.roundRect(x - 13, y - 13, 26, 26, 5);
    this.paint({ stroke: colours.ink, width: 2, halo: true });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  #maySee(from, to) {
    const { width, height } = this.camera;
    const edge = 8;
    return (
      Math.max(from[0], to[0]) > -edge &&
      Math.max(from[1], to[1]) > -edge &&
      Math.min(from[0], to[0]) < width + edge &&
      Math.min(from[1], to[1]) < height + edge
    );
  }
}
