// Ground runs from sand to brown and searches from pale to deep blue. Each ramp darkens steadily,
// and the two differ along the axis that colour-blind eyes keep. Marks take Okabe and Ito's colours,
// but the route's vermilion is darker, since without red it would match the marsh.

export const colours = {
  paper: '#ffffff',
  parchment: '#faf8f2',
  ink: '#1f2933',
  faint: '#8793a0',
  ground: '#f6f1e4',
  wall: '#39434f',
  start: '#0072b2',
  route: '#b8380a',
  active: '#e69f00',
  settled: '#cfe6f6',
  link: '#a4508b',
  net: '#0072b2',
};

/**
 * A colour as the four bytes of a pixel, read as one little-endian word.
 * @param {number[]} channels Red, green and blue.
 */
const pack = ([red, green, blue], alpha = 255) =>
  ((alpha << 24) | (blue << 16) | (green << 8) | red) >>> 0;

/** @param {string} colour */
const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {number} pixel */
export const cssOf = (pixel) =>
  `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255} / ${(pixel >>> 24) / 255})`;

/**
 * The function from a fraction to a pixel along evenly spaced stops.
 * @param {string[]} stops
 */
function ramp(stops, alpha = 255) {
  const shades = 63;
  const pixels = Uint32Array.from({ length: shades + 1 }, (_, shade) => {
    const position = (shade / shades) * (stops.length - 1);
    const below = Math.min(Math.floor(position), stops.length - 2);
    const [from, to] = stops.slice(below, below + 2).map(channelsOf);
    const mixed = from.map((low, at) => Math.round(low + (to[at] - low) * (position - below)));
    return pack(mixed, alpha);
  });
  return (/** @type {number} */ fraction) => pixels[Math.round(Math.min(fraction, 1) * shades)];
}

export const heatPixel = ramp(['#c4e7ee', '#86c9e8', '#5a9fdc', '#6672c9'], 205);
const groundRamp = ramp([colours.ground, '#ebdcb0', '#d2b57a', '#a8875a']);
const wallPixel = pack(channelsOf(colours.wall));
const tints = ['#f6f1e4', '#8fbfe0', '#f0c670', '#7fcbb4', '#e0aecb', '#b4b9c2', '#f5ee9a'];

/**
 * The colour of a kind of tile whose cost is not known.
 * @param {number} kind
 */
export const tintPixel = (kind) => pack(channelsOf(tints[kind % tints.length]));

/**
 * The function from a cost to its colour, on a map that has these costs. The ramp always spans
 * those of the brushes, so painting does not change the colours of other cells.
 * @param {Iterable<number>} costs
 */
export function groundShading(costs) {
  let cheapest = 1;
  let dearest = 9;
  for (const cost of costs) {
    if (Number.isFinite(cost)) {
      cheapest = Math.min(cheapest, cost);
      dearest = Math.max(dearest, cost);
    }
  }
  const span = Math.log(dearest / cheapest);
  return (/** @type {number} */ cost) =>
    cost === Infinity ? wallPixel : groundRamp(Math.max(0, Math.log(cost / cheapest) / span));
}
