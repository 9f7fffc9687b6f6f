import assert from 'node:assert/strict';
import { eventually } from '../support/playground.js';

const numberIn = (text) => Number(text.replaceAll(',', ''));

export async function stepsThroughASearch(tab) {
  const expanded = await tab.fact('Expanded');
  assert.equal(await tab.text('#player-count'), `${expanded} / ${expanded}`);
  const whole = await tab.blueShare();
  await tab.press('Rewind');
  assert.ok((await tab.blueShare()) < whole / 20);
  await tab.press('Step forward');
  await tab.press('Step forward');
  await tab.press('Step back');
  assert.equal(await tab.text('#player-count'), `1 / ${expanded}`);
  await tab.choose('player-speed', 'Fast');
  await tab.press('Play');
  await tab.expectText('#player-count', `${expanded} / ${expanded}`);
  assert.equal(await tab.blueShare(), whole);
}

export async function racesSixMethods(tab) {
  const shortest = await tab.fact('Cost');
  await tab.goTo('Race');
  const readLanes = () =>
    tab.page.$$eval('.lane', (lanes) =>
      lanes.map((lane) => {
        const [cost, expanded, time] = [...lane.querySelectorAll('dd')].map((dd) => dd.textContent);
        const method = lane.querySelector('select').selectedOptions[0].text;
        return {
          method,
          cost,
          expanded,
          time,
          verdict: lane.querySelector('.verdict').textContent,
        };
      }),
    );
  const lanes = await readLanes();
  const [bfs, dfs, list, astar, , jps] = lanes;
  const methods = lanes.map(({ method }) => method);
  assert.deepEqual(methods, ['BFS', 'DFS', 'A* with a list', 'A*', 'B*', 'JPS']);
  for (const lane of [list, astar, jps]) {
    assert.deepEqual([lane.cost, lane.verdict], [shortest, 'shortest']);
  }
  assert.match(dfs.verdict, /^\+/);
  assert.ok(numberIn(jps.expanded) < numberIn(astar.expanded));
  assert.ok(numberIn(astar.expanded) < numberIn(bfs.expanded));
  lanes.forEach(({ time }) => assert.match(time, /^[\d.]+ [µm]s$/));

  await tab.press('Start the race');
  await eventually(readLanes, (now) => now[5].cost === shortest && now[0].cost === '–');
  await tab.choose('map', 'Marshland');
  await tab.expectText('.lane:last-child .problem', /jps cannot serve mixed terrain/);
}

export async function showsFlowFieldsClustersAndTheMesh(tab) {
  await tab.choose('map', 'Islands, 316 × 190');
  await tab.pick('Path');
  const plain = await tab.blueShare();
  for (const [layer, summary] of [
    ['Flow field', /^[\d,]+ cells lead to the goal/],
    ['Clusters', /^HPA\* searches 15 clusters, with [\d,]+ gates/],
    ['Mesh', /[\d,]+ convex polygons/],
  ]) {
    await tab.pick(layer);
    await tab.expectText('#layer-summary', summary);
    assert.ok((await tab.blueShare()) > plain + 0.01, layer);
  }
  await tab.choose('map', 'Hexagons');
  await tab.expectText('#layer-summary', /a mesh needs a square grid/);
  await tab.pick('Flow field');
  assert.ok((await tab.blueShare()) > 0.1);
}
