/** @import { Moment } from './walkthrough.js' */
import { make } from '../ui/dom.js';
import { numberText } from '../ui/format.js';

/**
 * Fills a table with the costs at a moment, and marks those that its step reads and writes.
 * @param {HTMLElement} table
 * @param {Moment} moment
 * @param {string[]} names
 * @param {boolean} isAllPairs
 */
export function showCostTable(table, { rows, step }, names, isAllPairs) {
  const cells = rows.map(({ costs, vias, settled }) =>
    costs.map((cost, node) => {
      const via = make('small', {}, vias[node] < 0 ? '' : names[vias[node]]);
      const cell = make('td', {}, numberText(cost), via);
      cell.classList.toggle('settled', settled.includes(node));
      cell.classList.toggle('endless', cost === Infinity);
      return cell;
    }),
  );
  if (step) {
    const row = cells[isAllPairs ? step.from : step.round];
    row[step.via].classList.add('read');
    if (step.to !== undefined) {
      row[step.to].classList.add(step.improves ? 'improved' : 'kept');
      if (isAllPairs) {
        cells[step.via][step.to].classList.add('read');
      }
    }
  }
  /** @type {(scope: string, text: string) => HTMLElement} */
  const heading = (scope, text) => make('th', { scope, title: text }, text);
  const corner = heading('col', isAllPairs ? 'from ╲ to' : 'cost of');
  table.replaceChildren(
    make('thead', {}, make('tr', {}, corner, ...names.map((name) => heading('col', name)))),
    make(
      'tbody',
      {},
      ...rows.map((row, at) => make('tr', {}, heading('row', row.heading), ...cells[at])),
    ),
  );
}
