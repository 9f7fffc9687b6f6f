// The packed file, installed outside the checkout and used as the manual says.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launchBrowser } from '../playground/support/browser.js';
import { startServer } from '../playground/support/hosts.js';
import { inRoot, version } from './support/package.js';
import { seededRandom } from './support/random.js';
import { serveFolder } from './support/server.js';

const project = mkdtempSync(join(tmpdir(), 'cairnway-'));
const installed = join(project, 'node_modules/cairnway');
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: 'utf8' });

/** The page's examples in this language, one after another. */
function examplesOf(page, language = 'js') {
  const blocks = readFileSync(inRoot(page), 'utf8').matchAll(
    new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'),
  );
  return [...blocks].map(([, code]) => code).join('\n');
}

function runExamples(page) {
  writeFileSync(join(project, 'example.js'), examplesOf(page));
  return run(process.execPath, 'example.js');
}

before(() => {
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  cpSync(inRoot('examples'), join(project, 'examples'), { recursive: true });
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', inRoot('build/js/cairnway.tgz'));
});

after(() => rmSync(project, { recursive: true }));

test('the examples of the READMEs and the manual run', () => {
  assert.match(runExamples('README.md'), /^ok 6\.41/);
  assert.match(runExamples('js/README.md'), /^ok 6\.41/);
  assert.match(examplesOf('docs/javascript.md'), /assert\./);
  runExamples('docs/javascript.md');
});

test('the types accept the example, and catch mistakes', () => {
  writeFileSync(join(project, 'typed.ts'), examplesOf('docs/javascript.md', 'ts'));
  assert.match(readFileSync(join(project, 'typed.ts'), 'utf8'), /@ts-expect-error/);
  run(
    inRoot('node_modules/.bin/tsc'),
    '--strict',
    '--noEmit',
    '--skipDefaultLibCheck',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'typed.ts',
  );
});

test('the package has its version and licences, and needs nothing else', () => {
  const manifest = JSON.parse(readFileSync(join(installed, 'package.json')));
  assert.deepEqual(
    [manifest.version, manifest.scripts, manifest.dependencies],
    [version, undefined, undefined],
  );
  const licences = readdirSync(join(installed, 'licences'));
  assert.deepEqual(
    ['highway', 'simdjson', 'musl', 'libcxx'].filter((library) => !licences.includes(library)),
    [],
  );
});

test('a browser downloads under 300 kB for the engine, and the readers only on demand', async (context) => {
  writeFileSync(join(project, 'index.html'), examplesOf('docs/javascript.md', 'html'));
  const { address, asked } = await serveFolder(context, project);
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const printed = page.waitForEvent('console', (message) => message.type() === 'log');
  await page.goto(`${address}/index.html`);
  assert.match((await printed).text(), /^ok 6\.41/);

  const files = asked.filter((path) => path.startsWith('/node_modules/'));
  const bytes = files.reduce(
    (sum, path) => sum + gzipSync(readFileSync(join(project, path))).length,
    0,
  );
  context.diagnostic(`the engine is ${bytes} bytes gzipped`);
  assert.ok(
    files.some((path) => path.endsWith('engine.wasm')) && bytes < 300_000,
    `${bytes} bytes`,
  );

  const width = await page.evaluate(async () => {
    const { load } = await import('cairnway');
    return (await load('examples/formats/keep.tmx')).width;
  });
  assert.ok(width > 0 && asked.includes('/examples/formats/keep.tsx'));
});

test("the strategy game runs, and a browser finds its server's paths", async (context) => {
  const { address } = await serveFolder(context, project);
  const server = await startServer(['examples/strategy/river.tmx', '--allow-origin', address]);
  context.after(() => server.stop());
  const exampleIn = (language) =>
    examplesOf('docs/job-strategy.md', language).replace(
      'http://127.0.0.1:8080',
      server.url.slice(0, -1),
    );
  assert.match(exampleIn('js'), /assert\./);
  writeFileSync(join(project, 'game.js'), exampleIn('js'));
  run(process.execPath, 'game.js');

  writeFileSync(join(project, 'game.html'), exampleIn('html'));
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${address}/game.html`);
  await page.waitForFunction(() => globalThis.routeOf);

  const units = JSON.parse(readFileSync(inRoot('examples/strategy/units.json')));
  const random = seededRandom(11);
  const anywhere = () => [random(63), random(39)];
  const trips = Object.keys(units).flatMap((kind) =>
    Array.from({ length: 30 }, () => [kind, kind === 'boat' ? [34, 1] : anywhere(), anywhere()]),
  );
  const answers = await server.ask(
    trips.map(([kind, start, goal]) => ({
      type: 'path',
      start,
      goal,
      closest: true,
      ...units[kind],
    })),
  );
  const routes = await page.evaluate(
    (all) => all.map((trip) => globalThis.routeOf(...trip)),
    trips,
  );
  assert.deepEqual(
    routes.map(({ status, cost, cells }) => [status, cost, [...cells]]),
    answers.map(({ status, cost, path }) => [status, cost ?? Infinity, path?.flat() ?? []]),
  );
  const count = (status) => answers.filter((answer) => answer.status === status).length;
  assert.ok(count('ok') > 20 && count('partial') > 20);
});
