// Arguments, timing and tables.
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  options: { data: { type: 'string' }, peers: { type: 'string' } },
  allowPositionals: true,
});

/** The folder of public maps, if there is one. */
export const data = values.data;

/** Whether no word was given, or one that "table/input" contains. */
export function wants(name) {
  return positionals.length === 0 || positionals.some((word) => name.includes(word));
}

/** The microseconds of one call of `work`, and what it returned. */
export function timeOnce(work) {
  const start = performance.now();
  const sum = work();
  return { us: 1000 * (performance.now() - start), sum };
}

/** Lets the JavaScript and WebAssembly compilers finish with a pass. */
function warm(pass) {
  const until = performance.now() + 300;
  while (performance.now() < until) {
    pass();
  }
}

/** Warms the passes, runs them in turn three times, and keeps the best time of each. */
export function race(...passes) {
  passes.forEach(warm);
  const rounds = [1, 2, 3].map(() => passes.map((pass) => pass()));
  return passes.map(
    (_, index) => rounds.map((round) => round[index]).sort((a, b) => a.us - b.us)[0],
  );
}

/** A pass that adds up `answer` over the queries, timed for each query. */
export function over(queries, answer) {
  return () => {
    const { us, sum } = timeOnce(() => queries.reduce((total, query) => total + answer(query), 0));
    return { us: us / queries.length, sum };
  };
}

export function requireSameSum(who, theirs, ours) {
  if (!(Math.abs(theirs - ours) <= 1e-6 * Math.abs(ours))) {
    throw new Error(`${who} has a sum of ${theirs}, and Cairnway in JavaScript ${ours}`);
  }
}

/** Prints rows as they come, in Markdown. */
export class Table {
  #heading;
  #ratios = [];

  constructor(title, columns) {
    const rule = columns.map((_, index) => (index === 0 ? '---' : '---:'));
    this.#heading = `\n${title}\n\n| ${columns.join(' | ')} |\n| ${rule.join(' | ')} |`;
  }

  add(name, numbers) {
    if (this.#ratios.push(numbers.at(-1)) === 1) {
      console.log(this.#heading);
    }
    console.log(
      `| ${name} | ${numbers.map((number) => Number(number.toPrecision(3))).join(' | ')} |`,
    );
  }

  printMean() {
    if (this.#ratios.length > 1) {
      const logarithms = this.#ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0);
      console.log(`\ngeometric mean: ${Math.exp(logarithms / this.#ratios.length).toPrecision(3)}`);
    }
  }
}
