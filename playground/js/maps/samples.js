import { Sketch, hills, scatter } from './sketch.js';

function ruins() {
  const rocks = hills(7, 12);
  return new Sketch(84, 54, (x, y) => (rocks(x, y) > 0.76 ? '#' : '.'))
    .rooms([5, 5, 20, 14], [58, 6, 21, 20], [54, 36, 18, 12])
    .fill('#', [43, 0, 1, 54], [22, 40, 13, 1], [34, 14, 1, 27], [29, 14, 6, 1])
    .fill('#', [44, 30, 14, 1], [67, 7, 1, 12], [67, 18, 8, 1])
    .fill('#', ...[9, 14, 19].flatMap((x) => [9, 13].map((y) => [x, y, 2, 2])))
    .fill('.', [13, 18, 4, 1], [24, 8, 1, 3], [42, 16, 3, 5], [42, 42, 3, 4], [62, 25, 4, 1])
    .fill('.', [54, 40, 1, 4], [4, 44, 5, 5])
    .rows();
}

/**
 * Marsh, then rough ground, open ground and rock as the land rises.
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} heightAt
 */
function landscape(width, height, heightAt) {
  const bands = '8888853....3#####';
  return new Sketch(
    width,
    height,
    (x, y) => bands[Math.floor(heightAt(x, y) * bands.length)],
  ).rows();
}

/** Each room opens into the one above it or the one to its right, in runs (a sidewinder maze). */
function maze() {
  const [columns, rows, pitch] = [27, 17, 3];
  const sketch = new Sketch(columns * pitch + 1, rows * pitch + 1, () => '#');
  for (let row = 0; row < rows; ++row) {
    for (let first = 0, column = 0; column < columns; ++column) {
      const goesOn = column + 1 < columns && (row === 0 || scatter(column, row, 3) < 0.55);
      sketch.fill('.', [
        column * pitch + 1,
        row * pitch + 1,
        goesOn ? pitch : pitch - 1,
        pitch - 1,
      ]);
      if (!goesOn && row > 0) {
        const door = first + Math.floor(scatter(column, row, 4) * (column - first + 1));
        sketch.fill('.', [door * pitch + 1, row * pitch, pitch - 1, 1]);
        first = column + 1;
      }
    }
  }
  return sketch.rows();
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} size
 */
function caves(width, height, size) {
  const rock = hills(size, 7);
  return new Sketch(width, height, (x, y) => (rock(x, y) > 0.56 ? '#' : '.')).rows();
}

function courtyard() {
  /** @type {(x: number, y: number, radius: number, sides: number) => number[][]} */
  const pillar = (x, y, radius, sides) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * (side + 0.5)) / sides;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
  /** @type {(x: number, y: number, width: number, height: number) => number[][]} */
  const slab = (x, y, width, height) => [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
  const outline = [
    [0, 0],
    [40, 0],
    [48, 8],
    [48, 30],
    [6, 30],
    [0, 24],
  ];
  const walls = [slab(13, 0, 1, 19), slab(33, 10, 1, 20), slab(34, 17, 9, 1)];
  const pillars = [pillar(23.5, 15, 4, 8), pillar(6, 15, 2.5, 5), pillar(39, 7, 2, 3)];
  const posts = [19, 28].flatMap((x) => [5, 25].map((y) => pillar(x, y, 1.4, 4)));
  return { polygons: [{ outline, holes: [...walls, ...pillars, ...posts] }] };
}

export const mapSamples = [
  {
    title: 'Ruins',
    ends: [
      [6, 46],
      [72, 11],
    ],
    make: () => ({ grid: ruins() }),
  },
  { title: 'Marshland', make: () => ({ grid: landscape(120, 78, hills(17, 21)) }) },
  {
    title: 'Maze',
    ends: [
      [1, 50],
      [80, 50],
    ],
    make: () => ({ grid: maze() }),
  },
  {
    title: 'Hexagons',
    make: () => ({ grid: landscape(44, 33, hills(7, 5)), topology: 'hex-odd-rows' }),
  },
  { title: 'Islands, 316 × 190', make: () => ({ grid: caves(316, 190, 22) }) },
  { title: 'Caves, 1,024 × 1,024', make: () => ({ grid: caves(1024, 1024, 40) }) },
  {
    title: 'Courtyard, a mesh',
    ends: [
      [4, 4],
      [39, 25],
    ],
    make: courtyard,
  },
  {
    title: 'Blank',
    ends: [
      [8, 20],
      [55, 20],
    ],
    make: () => ({ grid: new Sketch(64, 41).rows() }),
  },
];

/**
 * @param {boolean} directed
 * @param {Record<string, number[]>} places
 * @param {string} edges Such as `A B 4, B C 2`.
 */
function graph(directed, places, edges) {
  const triples = edges.split(', ').map((edge) => edge.split(' '));
  return {
    graph: {
      directed,
      nodes: Object.keys(places),
      coordinates: Object.values(places),
      edges: triples.map(([from, to, weight]) => [from, to, Number(weight)]),
    },
  };
}

const towns = { A: [0, 4], B: [2, 8], C: [2, 0], D: [5, 4], E: [8, 8], F: [8, 0], G: [10, 4] };
const ports = { A: [0, 3], B: [2, 6], C: [2, 0], D: [7, 6], E: [7, 0], F: [9, 3] };
const roads = 'A B 4, A C 2, B C 1, B D 5, C D 8, C F 12, B E 11, D E 3, D F 2, E G 2, F G 6';
const trades = 'D F 3, E F 6, B D 4, C E 5, C B -3, A B 4, A C 5, E D -4';

export const graphSamples = [
  { title: 'Seven towns', method: 'dijkstra', make: () => graph(false, towns, roads) },
  { title: 'Negative weights', method: 'bellman-ford', make: () => graph(true, ports, trades) },
  {
    title: 'A negative cycle',
    method: 'bellman-ford',
    make: () => graph(true, ports, `${trades}, D C -2`),
  },
];
