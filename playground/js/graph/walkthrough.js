/** @import { Message } from '../transport/engine.js' */
import { numberText } from '../ui/format.js';

/**
 * @typedef {object} Step One of those that `steps` answers.
 * @property {number} round
 * @property {number} from
 * @property {number} via
 * @property {number} [to]
 * @property {number} first
 * @property {number} second
 * @property {boolean} improves
 *
 * @typedef {object} Row
 * @property {string} heading
 * @property {number[]} costs
 * @property {number[]} vias The node through which each cost was last improved, or -1.
 * @property {number[]} settled
 *
 * @typedef {object} Moment A search after some of its steps.
 * @property {Row[]} rows One for each round so far or, with all pairs, for each node.
 * @property {Step | null} step The latest.
 * @property {number} before The cost that it was compared with.
 */

/** @type {Record<string, string>} */
const openings = {
  dijkstra: 'Only the start has a cost. Each round settles the cheapest node and tries its edges.',
  'bellman-ford':
    'Only the start has a cost. Each pass tries every edge, until one changes nothing.',
  'floyd-warshall':
    'The table begins as the edges. Each node in turn is tried as a stop on the way.',
};

/** Replays an answer to `steps`, and puts it into words. */
export class Walkthrough {
  #answer;
  #cycle;

  /**
   * @param {Message} answer
   * @param {string} method
   * @param {string[]} names
   * @param {number[]} cycle The nodes of a negative cycle, if there is one.
   */
  constructor(answer, method, names, cycle) {
    this.#answer = answer;
    this.#cycle = cycle.map((node) => names[node]);
    this.names = names;
    this.method = method;
    this.isAllPairs = method === 'floyd-warshall';
    /** @type {Step[]} */
    this.steps = answer.steps;
  }

  /**
   * @param {number} position
   * @returns {Moment}
   */
  after(position) {
    /** @type {Row[]} */
    const rows = this.#answer.table.map(
      (/** @type {number[]} */ costs, /** @type {number} */ at) => ({
        heading: this.isAllPairs ? this.names[at] : 'Start',
        costs: costs.map((cost) => cost ?? Infinity),
        vias: costs.map(() => -1),
        settled: [],
      }),
    );
    let before = Infinity;
    for (const step of this.steps.slice(0, position)) {
      const row = this.isAllPairs
        ? rows[step.from]
        : (rows[step.round] ??= this.#nextRow(rows, step));
      if (step.to === undefined) {
        row.settled.push(step.via);
        continue;
      }
      before = row.costs[step.to];
      if (step.improves) {
        row.costs[step.to] = step.first + step.second;
        row.vias[step.to] = step.via;
      }
    }
    return { rows, step: this.steps[position - 1] ?? null, before };
  }

  /** @param {Moment} moment */
  narrate({ step, before }) {
    const told = step ? this.#tell(step, before) : openings[this.method];
    if (step !== (this.steps.at(-1) ?? null)) {
      return told;
    }
    return this.#cycle.length > 0
      ? `${told} So there is a negative cycle. One is ${this.#cycle.join(' → ')}.`
      : `${told} Nothing is left to try, so these costs are final.`;
  }

  /**
   * @param {Step} step
   * @param {number} before
   */
  #tell({ from, via, to, first, second, improves }, before) {
    const names = this.names;
    if (to === undefined) {
      return `Settle ${names[via]}: at ${numberText(first)}, it is the cheapest node that is left.`;
    }
    const route = (this.isAllPairs ? [from, via, to] : [via, to]).map((node) => names[node]);
    const terms = `${numberText(first)} ${second < 0 ? '−' : '+'} ${numberText(Math.abs(second))}`;
    const verdict = `${improves ? 'beats' : 'does not beat'} ${numberText(before)}`;
    return `${route.join(' → ')} costs ${terms} = ${numberText(first + second)}, which ${verdict}.`;
  }

  /**
   * @param {Row[]} rows
   * @param {Step} step
   * @returns {Row}
   */
  #nextRow(rows, { round, via }) {
    const heading = this.method === 'dijkstra' ? `Settle ${this.names[via]}` : `Pass ${round}`;
    return { ...structuredClone(rows[round - 1]), heading };
  }
}
