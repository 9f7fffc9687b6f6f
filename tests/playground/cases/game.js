// The world is 62 x 40. Its 24 units begin in four rows from 5,29, and a camp is at 53,32.

export async function sendsUnitsThatWaitAtAWallUntilItOpens(tab) {
  await tab.goTo('Game');
  const at = await tab.pixelsOf(62, 40);
  await tab.drag(at(3, 27), at(15, 31.5));
  await tab.expectFact('Selected', '12');
  await tab.pick('Wall');
  await tab.drag(at(42, 0), at(42, 39));
  await tab.settle();
  await tab.pick('Command');
  await tab.page.mouse.click(...at(53, 32));
  await tab.expectFact('Cut off', '12');
  await tab.pick('Erase');
  await tab.drag(at(42, 34), at(42, 39));
  await tab.expectFact('Camps held', '1 of 3');
  await tab.press('New game');
  await tab.expectFact('Camps held', '0 of 3');
}
