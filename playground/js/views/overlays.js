/** @import { Lattice } from '../board/lattice.js' */
/** @import { Point } from '../stage/geometry.js' */
/** @import { Pen } from '../stage/pen.js' */
/** @import { Message } from '../transport/engine.js' */
import { CellImage } from '../board/cell-image.js';
import { boxAround, distance, overlaps } from '../stage/geometry.js';
import { colours, heatPixel } from '../stage/palette.js';
import { SlowLayer } from '../stage/slow-layer.js';
import { countText, numberText, timeText } from '../ui/format.js';

/**
 * @typedef {object} Overlay What is drawn between a grid and the path.
 * @property {(pen: Pen) => void} draw
 * @property {string} summary
 */

const firstShade = '('.charCodeAt(0);
const lastShade = 'Z'.charCodeAt(0);
const firstArrow = 'a'.charCodeAt(0);
/** Every cell has an arrow from this scale on. Below it, arrows are twice as many pixels apart. */
const leastScaleForEveryArrow = 10;

/**
 * @param {Pen} pen
 * @param {Point} from
 * @param {Point} to Gives only the direction.
 * @param {number} reach Half its length, in pixels.
 */
function addArrow({ camera, context }, from, to, reach) {
  const [x, y] = camera.toPixel(from);
  const [along, down] = [0, 1].map(
    (axis) => (reach * (to[axis] - from[axis])) / distance(from, to),
  );
  context.moveTo(x - along, y - down);
  context.lineTo(x + along, y + down);
  context.moveTo(x + 0.3 * along - 0.5 * down, y + 0.3 * down + 0.5 * along);
  context.lineTo(x + along, y + down);
  context.lineTo(x + 0.3 * along + 0.5 * down, y + 0.3 * down - 0.5 * along);
}

/**
 * @param {Lattice} lattice
 * @param {Message} answer To `flow-map`.
 * @returns {Overlay}
 */
function flowOverlay(lattice, { shades, arrows, reached, max, elapsed_us }) {
  const image = new CellImage(lattice);
  for (let index = 0; index < shades.length; ++index) {
    const shade = shades.charCodeAt(index) - firstShade;
    if (shade >= 0) {
      image.set(index, heatPixel(shade / (lastShade - firstShade)));
    }
  }
  const drawArrows = (/** @type {Pen} */ pen) => {
    const share = leastScaleForEveryArrow / pen.camera.scale;
    const stride = share <= 1 ? 1 : Math.ceil(2 * share);
    const reach = Math.min(7, 0.33 * stride * pen.camera.scale);
    const visit = (/** @type {Point} */ [x, y], /** @type {number} */ index) => {
      const arrow = arrows.charCodeAt(index) - firstArrow;
      if (arrow >= 0) {
        const next = [x + (arrow % 5) - 2, y + Math.floor(arrow / 5) - 2];
        addArrow(pen, lattice.centreOf([x, y]), lattice.centreOf(next), reach);
        pen.paint({ stroke: '#2d4258' });
      }
    };
    lattice.forEachIn(pen.camera.visible(), visit, stride);
  };
  const arrowLayer = new SlowLayer(reached, drawArrows);
  const extent = `${countText(reached, 'cell')} lead to the goal`;
  return {
    summary: `${extent}, at costs up to ${numberText(max)}. Found in ${timeText(elapsed_us)}.`,
    draw(pen) {
      image.draw(pen);
      arrowLayer.draw(pen);
    },
  };
}

/**
 * @param {Lattice} lattice
 * @param {Message} answer To `clusters`.
 * @returns {Overlay}
 */
function clusterOverlay(lattice, answer) {
  const centres = (/** @type {Point[]} */ cells) => cells.map((cell) => lattice.centreOf(cell));
  const clusters = /** @type {Message[]} */ (answer.clusters).map((cluster) => ({
    corners: centres(cluster.corners),
    gates: centres(cluster.gates),
    crossings: /** @type {number[]} */ (cluster.crossings),
  }));
  const gateCount = clusters.reduce((sum, { gates }) => sum + gates.length, 0) / 2;
  const crossingCount = clusters.reduce((sum, { crossings }) => sum + crossings.length, 0) / 2;
  const layer = new SlowLayer(crossingCount, (pen) => {
    const visible = pen.camera.visible();
    const seen = clusters.filter(({ corners }) => overlaps(boxAround(corners), visible));
    for (const { gates, crossings } of seen) {
      for (let at = 0; at < crossings.length; at += 2) {
        pen.line([gates[crossings[at]], gates[crossings[at + 1]]]);
      }
      pen.paint({ stroke: 'rgb(86 160 220 / 55%)', width: Math.min(1, pen.camera.scale / 2) });
    }
    for (const { corners, gates } of seen) {
      pen.polygon(corners).paint({ stroke: colours.link, width: 1.5 });
      gates.forEach((gate) => pen.circle(gate, Math.min(4, 1 + pen.camera.scale)));
      pen.paint({ fill: colours.net });
    }
  });
  const parts = `${countText(gateCount, 'gate')} and ${countText(crossingCount, 'crossing')}`;
  return {
    summary: `HPA* searches ${countText(clusters.length, 'cluster')}, with ${parts}.`,
    draw: (pen) => layer.draw(pen),
  };
}

/**
 * @param {Lattice} _lattice
 * @param {Message} answer To `polygons`.
 * @returns {Overlay}
 */
function meshOverlay(_lattice, { polygons, elapsed_us }) {
  const layer = new SlowLayer(polygons.length, (pen) => {
    for (const ring of polygons) {
      pen.line([...ring, ring[0]]).paint({ stroke: 'rgb(0 114 178 / 55%)' });
    }
  });
  const made = `made in ${timeText(elapsed_us)}`;
  return {
    summary: `The open ground is ${countText(polygons.length, 'convex polygon')}, ${made}.`,
    draw: (pen) => layer.draw(pen),
  };
}

/**
 * The overlays, by the type of request that each is made from.
 * @type {Record<string, (lattice: Lattice, answer: Message) => Overlay>}
 */
export const overlayMakers = {
  'flow-map': flowOverlay,
  clusters: clusterOverlay,
  polygons: meshOverlay,
};
