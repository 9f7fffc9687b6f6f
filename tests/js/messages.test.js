// Messages suggest options as JavaScript writes them, and following the suggestion works.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Graph, load, parse } from '../../build/js/package/files.js';
import { inRoot } from './support/package.js';

const suggests = (text) => (error) => error.message.includes(text) && !error.message.includes('--');

test('a suggested option reads the table', () => {
  for (const [table, suggestion, options] of [
    ['from,to,km,minutes\na,b,1,2\n', '{weight: "km"}', { weight: 'km' }],
    ['from,to,km,minutes\na,b,1,2\n', '{weight: "none"}', { weight: 'none' }],
    ["from,to,Bob's km,minutes\na,b,1,2\n", `{weight: "Bob's km"}`, { weight: "Bob's km" }],
    ['from,to,cost\na,b,1\nb,c,\n', '{skipMissing: true}', { skipMissing: true }],
    ['0,1,2\n5,6,7\n', '{header: true}', { header: true }],
    ['from,to,cost\na,b,"1,234"\n', '{decimal: "comma"}', { decimal: 'comma' }],
  ]) {
    assert.throws(() => parse({ 'roads.csv': table }), suggests(suggestion));
    assert.equal(parse({ 'roads.csv': table }, options).edgeCount, 1);
  }
  assert.throws(() => parse({ roads: 'a,b' }), suggests('add `format` with'));
});

test('terrain is suggested as an object', async () => {
  const keep = await load(inRoot('examples/formats/keep.tmx'));
  assert.throws(() => keep.partCount(), /as in {terrain: {"Walls":"wall"}}$/);
  const bits = parse({ 'a.asc': 'ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1\n' });
  assert.throws(() => bits.partCount(), suggests('{terrain: {"0":1,"1":"wall"}}'));
});

test('a name that looks like an option is left alone', () => {
  const graph = Graph.fromEdges([['a', 'b']]);
  assert.throws(() => graph.indexOf('a --weight none'), /unknown node 'a --weight none'/);
});
