import assert from 'node:assert/strict';

export async function paintsAndPinchesWithFingers(tab) {
  await tab.choose('map', 'Blank');
  const at = await tab.pixelsOf(64, 41);
  await tab.touch([at(55, 20)], [at(50, 20)], [at(48, 20)]);
  await tab.expectFact('Cost', '40');
  await tab.pick('Wall');
  await tab.touch([at(30, 19)], [at(30, 21)]);
  await tab.expectFact('Cost', '41.66');

  await tab.settle();
  const before = await tab.requestCount();
  await tab.touch([at(26.5, 20), at(36.5, 20)], [at(21.5, 20), at(41.5, 20)]);
  await tab.settle();
  assert.equal(await tab.requestCount(), before, 'a pinch paints nothing');
  await tab.pick('Move');
  await tab.touch([at(8.5, 20)]);
  await tab.expectFact('Cost', '12');
}

export async function fitsAPhoneInEveryView(tab) {
  for (const view of ['Race', 'Graphs', 'Game', 'Paths']) {
    await tab.goTo(view);
    const width = await tab.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, tab.page.viewportSize().width, view);
    const gap = await tab.page.evaluate(() => {
      const ends = [...document.querySelectorAll('aside > *')].map(
        (part) => part.getBoundingClientRect().bottom,
      );
      return document.documentElement.getBoundingClientRect().bottom - Math.max(...ends);
    });
    assert.ok(gap < 2, `${view} ends in ${gap} blank pixels`);
  }
}
