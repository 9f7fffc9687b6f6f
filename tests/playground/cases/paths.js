import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { program } from '../support/hosts.js';
import { eventually } from '../support/playground.js';

// The blank map is 64 x 41, with its ends at 8,20 and 55,20.

export async function paintsWhatTheProgramThenFindsInTheSavedMap(tab) {
  await tab.choose('map', 'Blank');
  const at = await tab.pixelsOf(64, 41);
  await tab.pick('Wall');
  await tab.drag(at(30, 0), at(30, 40));
  await tab.expectText('#paths-status', /no route/);
  await tab.pick('Erase');
  await tab.page.mouse.click(...at(30, 20));
  await tab.expectFact('Cost', '47');
  await tab.pick('Marsh');
  await tab.page.mouse.click(...at(30, 20));
  await tab.expectFact('Cost', '54');

  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Save')]);
  const saved = `${await download.path()}.txt`;
  await download.saveAs(saved);
  const words = ['path', saved, '8,20', '55,20', '--json'];
  assert.equal(JSON.parse(execFileSync(program, words)).cost, 54);
  await tab.press('Reset');
  await tab.expectFact('Cost', '47');
}

export async function asksBeforeItDiscardsPainting(tab) {
  await tab.choose('map', 'Blank');
  await tab.pick('Wall');
  await tab.page.mouse.click(...(await tab.pixelsOf(64, 41))(30, 20));
  await tab.expectFact('Cost', /^47\.8/);
  tab.agrees = false;
  await tab.choose('map', 'Maze');
  await tab.drop(['strip.txt', '....']);
  await eventually(() => tab.questions.length, 2);
  await tab.page.evaluate(() => globalThis.location.reload());
  const question = 'Discard your changes to Blank?';
  await eventually(() => tab.questions, [question, question, 'beforeunload']);
  await tab.expectFact('Cost', /^47\.8/);
  assert.equal(await tab.page.inputValue('#map'), 'Blank');
  tab.agrees = true;
  await tab.choose('map', 'Maze');
  await tab.expectText('#map-summary', /^82 × 52/);
}

export async function followsADragWithoutABacklog(tab) {
  await tab.choose('map', 'Blank');
  const at = await tab.pixelsOf(64, 41);
  const { mouse } = tab.page;
  await mouse.move(...at(55, 20));
  await mouse.down();
  await mouse.move(...at(50, 20));
  await tab.expectFact('Cost', '42');

  const before = await tab.requestCount();
  const burst = Array.from({ length: 40 }, (_, step) => at(49 - step, 20));
  await tab.canvas.evaluate((canvas, pixels) => {
    for (const [clientX, clientY] of pixels) {
      canvas.dispatchEvent(new PointerEvent('pointermove', { pointerId: 1, clientX, clientY }));
    }
  }, burst);
  await tab.expectFact('Cost', '2');
  assert.equal((await tab.requestCount()) - before, 2, 'the first move and the last');
  await mouse.up();
}

export async function pansAndZoomsALargeMapWithoutAsking(tab) {
  await tab.choose('map', 'Caves, 1,024 × 1,024');
  await tab.expectFact('Cost', /^1,\d\d\d/);
  const at = await tab.pixelsOf(1024, 1024);
  const [x, y] = at(300, 300).map(Math.round);
  const cellUnder = async (...pixel) => {
    await tab.page.mouse.move(...pixel);
    return /^\d+, \d+/.exec(await tab.text('#readout'))[0];
  };
  const cell = await cellUnder(x, y);
  const wholeView = await cellUnder(x + 100, y);
  const before = await tab.requestCount();
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.wheel(0, -350);
  await eventually(
    () => cellUnder(x + 100, y),
    (now) => now !== wholeView,
  );
  assert.equal(await cellUnder(x, y), cell, 'what is under the pointer stays there');
  await tab.drag([x, y], [x + 150, y + 60]);
  assert.equal(await cellUnder(x + 150, y + 60), cell);
  await tab.press('Show the whole map');
  assert.equal(await cellUnder(x + 100, y), wholeView);
  assert.equal(await tab.requestCount(), before);
}

export async function worksByKeyboardAlone(tab) {
  await tab.choose('map', 'Blank');
  await tab.page.locator('#zoom-fit').focus();
  await tab.type('Tab', 'Shift+ArrowRight', 'ArrowRight', 'ArrowRight', 'g');
  await tab.expectFact('Cost', '10');
  await tab.type('Space', 'ArrowRight', 'ArrowRight', 'Space');
  await tab.expectFact('Cost', '12');
  await tab.type('2', 'Shift+ArrowLeft', 'ArrowUp', 'Space', 'ArrowDown', 'ArrowDown', 'Space');
  await tab.expectFact('Cost', '13.66');
  await tab.type('5', 'ArrowUp', 'Enter');
  await tab.expectFact('Cost', '12');
  await tab.expectText('#readout', '12, 20 · cost 1');
}

export async function putsObstaclesOnAMesh(tab) {
  await tab.choose('map', 'Courtyard, a mesh');
  await tab.expectFact('Method', 'Any-angle');
  const cost = await tab.fact('Cost');
  await tab.canvas.focus();
  await tab.type('2', 'Shift+ArrowUp', 'Enter');
  await tab.settle();
  await tab.type('g');
  await tab.expectText('#paths-status', /goal is blocked/);
  await tab.type('3', 'ArrowUp', 'Enter');
  await tab.expectFact('Cost', '3.84');
  await tab.press('Reset');
  await tab.expectFact('Cost', cost);
}

export async function drawsNothingWhileIdle(tab) {
  await tab.goTo('Game');
  await tab.goTo('Race');
  const frames = await tab.page.evaluate(async () => {
    let count = 0;
    globalThis.requestAnimationFrame = () => ++count;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return count;
  });
  assert.equal(frames, 0);
}
