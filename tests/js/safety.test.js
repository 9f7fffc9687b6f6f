// Wrong arguments, and the module's memory.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Crowd, Graph, Grid, inRoot, Mesh, restore } from './support/package.js';
import { seededRandom } from './support/random.js';

const yard = () => Grid.fromRows(['...', '.#.']);
const memoryOf = (map) => map.runtime.wasm.memory.buffer.byteLength;

test('a wrong argument is refused by name, and never cast', () => {
  const grid = yard();
  const graph = Graph.fromEdges([[0, 1, 1]]);
  const refusals = [
    [() => grid.findPath([0.5, 0], [2, 0]), RangeError, /start must be a whole number.*0\.5/],
    [() => grid.findPath([0, 0], [2 ** 32 + 2, 0]), RangeError, /goal.*4294967298/],
    [() => grid.findPath(['0', 0], [2, 0]), TypeError, /start must be a number, not "0"/],
    [() => grid.findPath(0, 0, 2, 0), TypeError, /start must be \[x, y\] or \{x, y\}, not 0/],
    [
      () => grid.findPath([0, 0], [2, 0], { diagonals: 'never' }),
      TypeError,
      /cannot have 'diagonals'/,
    ],
    [() => grid.findPath([0, 0], [2, 0], { diagonal: 'nevr' }), Error, /did you mean 'never'/],
    [
      () => grid.findPath([0, 0], [2, 0], { diagonal: false }),
      TypeError,
      /diagonal must be a string/,
    ],
    [
      () => grid.findPath([0, 0], [2, 0], { closest: 'no' }),
      TypeError,
      /closest must be true or false/,
    ],
    [() => grid.findPath([0, 0], [2, 0], { budget: -1 }), RangeError, /budget/],
    [() => grid.findPath([0, 0], [2, 0], { radius: NaN }), TypeError, /radius/],
    [() => grid.findPath([0, 0], [2, 0], { terrain: { '.': '2' } }), TypeError, /terrain/],
    [() => grid.findPath([0, 0], [3, 0]), Error, /goal 3,0 is outside/],
    [() => grid.findPaths([[0, 0]], []), RangeError, /1 starts but 0 goals/],
    [() => grid.flowField([0, 0], { smooth: 'taut' }), TypeError, /smooth/],
    [() => grid.edit([0, 0, '#']), TypeError, /each edit must be \[x, y, tile\]/],
    [() => Grid.fromOccupancy([[0, 257]]), Error, /257/],
    [() => Grid.fromOccupancy([[0, 0], [0]]), TypeError, /row 1 must be an array of 2/],
    [() => Grid.fromOccupancy([[0, undefined]]), TypeError, /not undefined/],
    [() => Grid.fromOccupancy(new Uint8Array(6)), TypeError, /width/],
    [() => Grid.fromOccupancy(new Uint8Array(7), { width: 3 }), RangeError, /7 cells/],
    [() => Grid.fromOccupancy([[0, 0, 0]], { width: 1, height: 3 }), RangeError, /1 rows of 3/],
    [() => Grid.fromTiles([[0.5]], [{ cost: 1 }]), RangeError, /0\.5/],
    [() => Grid.fromRows('...'), TypeError, /rows must be an array/],
    [() => Grid.fromRows(['.\0#']), TypeError, /null characters/],
    [() => new Grid(['...']), TypeError, /not made with new/],
    [() => Graph.fromEdges([[0, -1]]), RangeError, /-1/],
    [
      () =>
        Graph.fromEdges([
          [0, 1, 2],
          [1, 2],
        ]),
      TypeError,
      /weights/,
    ],
    [() => Graph.fromEdges([[0, 1, 2n ** 63n]]), RangeError, /9223372036854775808/],
    [() => Graph.fromEdges([['a', 'c']], { nodes: ['a', 'b'] }), Error, /'c'/],
    [() => Graph.fromArrays({ from: [0], to: [1], weights: [] }), RangeError, /1, 1, 0/],
    [() => graph.findPath(0, 2 ** 32 + 1), Error, /4294967297/],
    [() => Mesh.fromGrid(grid).findPath([0, 0, 5], [1, 0, 5]), TypeError, /\[x, y\]/],
    [() => new Crowd(graph), TypeError, /a Grid or a Mesh, not an object \(Graph\)/],
    [() => new Crowd(grid).add([0, 0], { radius: 1 }), TypeError, /goal/],
    [() => restore(grid.save().subarray(0, 20)), Error, /./],
  ];
  for (const [call, kind, message] of refusals) {
    assert.throws(
      call,
      (error) =>
        (error instanceof kind && message.test(error.message)) || assert.fail(`${call}: ${error}`),
      String(call),
    );
  }
  assert.equal(grid.findPath([0, 0], [2, 0]).cost, 2);
});

test('what is disposed of cannot be used, and what it made lives on', () => {
  const grid = yard();
  const [field, search] = [grid.flowField([2, 0]), grid.startSearch([0, 0], [2, 1])];
  grid.dispose();
  grid[Symbol.dispose]();
  assert.throws(() => grid.findPath([0, 0], [2, 0]), /this Grid has been disposed of/);
  assert.deepEqual([field.cost([0, 0]), search.run().cost], [2, 3]);
  search.dispose();
  assert.throws(
    () => yard().findPath([0, 0], [2, 0], { search }),
    /this Search has been disposed of/,
  );
});

test('answers are copies, which outlast growth of the memory', () => {
  const grid = yard();
  const { cells } = grid.findPath([0, 0], [2, 0]);
  const before = memoryOf(grid);
  const large = Grid.fromOccupancy(new Uint8Array(3000 * 3000), { width: 3000 });
  assert.equal(large.findPath([0, 0], [2999, 0]).length, 3000);
  assert.ok(memoryOf(grid) > before);
  assert.deepEqual([...cells], [0, 0, 1, 0, 2, 0]);
  large.dispose();
});

test('onProgress can cancel a call, and cannot disturb it', () => {
  const below = seededRandom(1);
  const grid = Grid.fromOccupancy(
    Array.from({ length: 90 * 90 }, () => below(30) === 0),
    { width: 90 },
  );
  assert.throws(
    () => grid.prepare({ onProgress: () => grid.dispose() }),
    /cannot be called from onProgress/,
  );
  assert.equal(grid.hasIndex(), false);
  const fractions = [];
  grid.prepare({ onProgress: (stage, fraction) => fractions.push(fraction) });
  assert.ok(
    grid.hasIndex() && fractions.length > 0 && fractions.every((fraction) => fraction <= 1),
  );
});

test('work that cannot fit is refused, and the map goes on answering', () => {
  const graph = Graph.fromEdges([[0, 1, 0.5]], { nodes: 30_000 });
  assert.throws(() => graph.matrix(), { name: 'CairnwayError', status: 'out-of-memory' });
  const wide = Graph.fromEdges([[0, 1, 1]], { nodes: 1 << 16 });
  assert.throws(() => wide.matrix(), { name: 'CairnwayError' });
  assert.throws(() => wide.matrix(null, [0], { predecessors: true }), { name: 'CairnwayError' });
  const corners = new Int32Array(2 << 16);
  assert.throws(() => yard().matrix(corners, corners), { name: 'CairnwayError' });
  assert.throws(() => Mesh.fromGrid(yard()).matrix(corners, corners), { name: 'CairnwayError' });
  assert.equal(graph.findPath(0, 1).cost, 0.5);
});

/** The megabytes that a fresh module has after running the code. */
function megabytesAfter(code, flags = []) {
  const script = `import { Grid } from '${pathToFileURL(inRoot('build/js/package/index.js'))}';
    const grid = Grid.fromOccupancy(new Uint8Array(500 * 500), { width: 500 });
    ${code}
    console.log(grid.runtime.wasm.memory.buffer.byteLength / 2 ** 20);`;
  return Number(
    execFileSync(process.execPath, [...flags, '--input-type=module', '--eval', script]),
  );
}

test('calls leak nothing, even when they are refused', () => {
  const code = `const blocked = new Int32Array(20000).fill(9);
    for (let call = 0; call < 2000; call++) {
      grid.findPath([0, 0], [499, 499]);
      grid.findPaths(new Int32Array(40), new Int32Array(40).fill(499));
      try { grid.findPath([0, 0], [1, 1], { blocked, method: 'none' }); } catch {}
    }`;
  assert.ok(megabytesAfter(code) < 40);
});

test('what is not disposed of is collected', () => {
  const code = `for (let frame = 0; frame < 500; frame++) {
      grid.flowField([frame, 0]);
      await new Promise(setImmediate);
    }`;
  assert.ok(megabytesAfter(code) < 400, 'without collection it takes 1,000');
});

test('running out of memory loses only the map that was in use', () => {
  const code = `const { default: assert } = await import('node:assert/strict');
    const large = Grid.fromOccupancy(new Uint8Array(3000 * 3000), { width: 3000 });
    assert.throws(() => large.flowField([0, 0]), { name: 'CairnwayError', status: 'out-of-memory' });
    assert.throws(() => large.revision, /was lost when a call on it ran out of memory/);
    assert.equal(grid.findPath([0, 0], [9, 0]).cost, 9);`;
  assert.ok(megabytesAfter(code, ['--wasm-max-mem-pages=1024']) <= 64);
});
