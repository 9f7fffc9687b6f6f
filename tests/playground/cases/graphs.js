import assert from 'node:assert/strict';

/** The costs in the table, without the small names beside them. */
const readTable = (tab) =>
  tab.page.$$eval('#graph-table tbody tr', (rows) =>
    rows.map((row) => [...row.querySelectorAll('td')].map((td) => td.firstChild.data).join(' ')),
  );

const goToEnd = (tab) => tab.page.locator('#player-position').press('End');

export async function stepsThroughDijkstraAndFloydWarshall(tab) {
  await tab.goTo('Graphs');
  assert.deepEqual(await readTable(tab), ['0 ∞ ∞ ∞ ∞ ∞ ∞']);
  await tab.press('Step forward');
  await tab.expectText('#graph-story', /^Settle A/);
  await tab.press('Step forward');
  await tab.expectText('#graph-story', 'A → B costs 0 + 4 = 4, which beats ∞.');
  await goToEnd(tab);
  assert.equal((await readTable(tab)).at(-1), '0 3 2 8 11 10 13');
  assert.equal(await tab.text('#graph-route'), 'The shortest path A → C → B → D → E → G costs 13.');

  await tab.choose('graph-method', 'Floyd-Warshall');
  assert.equal((await readTable(tab))[0], '0 4 2 ∞ ∞ ∞ ∞');
  await goToEnd(tab);
  const table = await readTable(tab);
  assert.deepEqual([table[0], table[6]], ['0 3 2 8 11 10 13', '13 10 11 5 2 6 0']);

  await tab.page.getByLabel('F – G').fill('1');
  await tab.type('Tab');
  await tab.expectText('#graph-route', /F → G costs 11/);
}

export async function stepsThroughBellmanFordToANegativeCycle(tab) {
  await tab.goTo('Graphs');
  await tab.choose('graph', 'Negative weights');
  await goToEnd(tab);
  assert.equal((await readTable(tab)).at(-1), '0 2 5 6 10 9');
  await tab.choose('graph-method', 'Dijkstra');
  await tab.expectText('#graph-story', /cannot take the negative weight/);
  await tab.choose('graph', 'A negative cycle');
  await goToEnd(tab);
  await tab.expectText('#graph-story', /there is a negative cycle\. One is . → . → . → .\.$/);
}
