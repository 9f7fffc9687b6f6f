/** @import { Message } from '../transport/engine.js' */

const decimals = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** @param {number} value */
export function numberText(value) {
  if (!Number.isFinite(value)) {
    return '∞';
  }
  return (Math.abs(value) < 1 ? digits : decimals).format(value).replace('-', '−');
}

/** @param {number} microseconds */
export function timeText(microseconds) {
  return microseconds < 1000
    ? `${digits.format(microseconds)} µs`
    : `${digits.format(microseconds / 1000)} ms`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countText(count, noun) {
  return `${numberText(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** @type {Record<string, string>} */
export const methodNames = {
  auto: 'Automatic',
  bfs: 'BFS',
  dfs: 'DFS',
  dijkstra: 'Dijkstra',
  'astar-list': 'A* with a list',
  'astar-heap': 'A* with a heap',
  astar: 'A*',
  bstar: 'B*',
  jps: 'JPS',
  hpa: 'HPA*',
  'dstar-lite': 'D* Lite',
  'any-angle': 'Any-angle',
  indexed: 'Indexed',
  corridor: 'Corridor',
};

/** @type {Record<string, string>} */
const statusTexts = {
  ok: '',
  partial: 'The goal cannot be reached, so the path ends as near to it as it can.',
  unreachable: 'There is no route to the goal.',
  'start-blocked': 'The start is blocked.',
  'goal-blocked': 'The goal is blocked.',
  'negative-cycle': 'A route can take in a negative cycle, so none is the shortest.',
};

export const undecidedText = 'Say which tiles are walls, under Tile costs.';

/** @param {string} message One of the engine's, which has no capital and no full stop. */
export const sentence = (message) => `${message[0].toUpperCase()}${message.slice(1)}.`;

/**
 * What went wrong with a search, or nothing.
 * @param {Message} answer
 */
export function problemText(answer) {
  return statusTexts[answer.status] ?? answer.message ?? answer.status;
}
