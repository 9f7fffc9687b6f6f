/** @import { OpenMap } from '../maps/open-map.js' */
/** @import { GraphFigure } from './graph-figure.js' */
import { element, make, select } from '../ui/dom.js';
import { countText } from '../ui/format.js';
import { report } from '../ui/notice.js';

export const endLists = ['graph-start', 'graph-goal'];

/**
 * Fills the controls that describe a graph and, if it is small, choose its ends and set its weights.
 * @param {OpenMap} map
 * @param {GraphFigure} figure
 */
export function showGraphPanel(map, { nodes, names, edges, isSmall }) {
  const { directed, weight } = map.info;
  const size = `${countText(nodes.length, 'node')}, ${countText(edges.length, 'edge')}`;
  const source = weight ? ` · weights: ${weight}` : '';
  element('graph-summary').textContent = `${size}, ${directed ? 'one-way' : 'two-way'}${source}`;
  element('graph-ends').hidden = element('graph-weights').hidden = !isSmall;
  if (!isSmall) {
    return;
  }
  for (const id of endLists) {
    select(id).replaceChildren(...names.map((name) => new Option(name)));
  }
  const rows = edges.map(([from, to, cost]) => {
    const title = `${names[from]} ${directed ? '→' : '–'} ${names[to]}`;
    const box = make('input', { type: 'number', step: 'any', value: String(cost ?? '') });
    box.placeholder = 'closed';
    box.onchange = () => {
      const set = [[nodes[from], nodes[to], box.value === '' ? null : box.valueAsNumber]];
      map.edit({ set }).catch(report);
    };
    return make('label', { className: 'cost-row' }, make('span', { title }, title), box);
  });
  // An edit brings a new layout, and the box that is being typed in must keep the focus.
  const list = element('graph-edges');
  const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
  list.replaceChildren(...rows);
  rows[focused]?.querySelector('input')?.focus();
}
