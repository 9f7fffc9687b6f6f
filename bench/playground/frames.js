// The time between frames while a map of 1,024 x 1,024 is panned, zoomed and searched.
import { desktop, launchBrowser } from '../../tests/playground/support/browser.js';
import { startServer } from '../../tests/playground/support/hosts.js';
import { Playground } from '../../tests/playground/support/playground.js';

const frameCount = 60;
/** Enough for an overlay to be drawn afresh after the motion. */
const framesAtRest = 20;

/** Runs in the page: makes one event in each frame, and returns the milliseconds between frames. */
async function moveInEveryFrame(canvas, { motion, x, y, count, rest }) {
  const gaps = [];
  // The time that a frame is given is that of the screen's refresh, however late it runs.
  const nextFrame = () => new Promise(requestAnimationFrame).then(() => performance.now());
  let before = await nextFrame();
  for (let frame = 0; frame < count + rest; ++frame) {
    const [clientX, clientY] = [x + 3 * frame, y - 2 * frame];
    const deltaY = frame < count / 2 ? -60 : 60;
    if (frame < count) {
      canvas.dispatchEvent(
        motion === 'zoom'
          ? new WheelEvent('wheel', { deltaY, clientX: x, clientY: y })
          : new PointerEvent('pointermove', { pointerId: 1, clientX, clientY }),
      );
    }
    const now = await nextFrame();
    gaps.push(now - before);
    before = now;
  }
  return gaps;
}

async function measure(tab, name, motion, [x, y], button = 'middle') {
  const session = await tab.context.newCDPSession(tab.page);
  await session.send('Performance.enable');
  const busySeconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(
      (metric) => metric.name === 'TaskDuration',
    ).value;
  await tab.press('Show the whole map');
  await tab.page.mouse.move(x, y);
  await tab.settle();
  await tab.page.mouse.down({ button });
  const before = await tab.requestCount();
  const busyBefore = await busySeconds();
  const gaps = await tab.canvas.evaluate(moveInEveryFrame, {
    motion,
    x,
    y,
    count: frameCount,
    rest: framesAtRest,
  });
  const work = (1000 * ((await busySeconds()) - busyBefore)) / frameCount;
  const pause = Math.max(...gaps.splice(frameCount));
  const requests = (await tab.requestCount()) - before;
  await tab.page.mouse.up({ button });
  await tab.settle();
  gaps.sort((a, b) => a - b);
  const times = [gaps[frameCount / 2], gaps.at(-1), work, pause].map((time) => time.toFixed(1));
  console.log(`| ${[name, motion, ...times, requests].join(' | ')} |`);
}

async function measureCamera(tab, name) {
  const { x, y, width, height } = await tab.canvas.boundingBox();
  for (const motion of ['pan', 'zoom']) {
    await measure(tab, name, motion, [x + 0.4 * width, y + 0.6 * height]);
  }
}

const server = await startServer();
const browser = await launchBrowser();
try {
  const tab = await Playground.open(await browser.newContext(desktop));
  await tab.visit(server.url);
  await tab.expectFact('Cost', /\d/);
  await tab.choose('map', 'Caves, 1,024 × 1,024');
  console.log('| shown | motion | median, ms | worst, ms | work, ms | after, ms | requests |');
  console.log('| --- | --- | ---: | ---: | ---: | ---: | ---: |');
  for (const layer of ['Flow field', 'Clusters', 'Mesh', 'Search']) {
    await tab.pick(layer);
    await measureCamera(tab, layer);
  }
  await tab.goTo('Race');
  await measureCamera(tab, 'Race');
  await tab.goTo('Paths');
  const middle = (await tab.pixelsOf(1024, 1024))(512, 512);
  await tab.page.mouse.click(...middle);
  await measure(tab, 'Search', 'drag the goal', middle, 'left');
} finally {
  await browser.close();
  await server.stop();
}
