import assert from "node:assert/strict";
import { test } from "node:test";
import { colours, freedoom1, open, openExport, scratch, visit } from "./fixture.js";
import { makeLongWad, makeWad, middleOf } from "./level.js";
import { eventually } from "./tab.js";
/** @import { Tab } from "./tab.js" */

const { orange, blue, yellow, green, purple, vermilion, blindSpot } = colours;

test("Sight colours what a sector sees, and explains a pair", async (t) => {
  const { tab } = await open(t);
  await tab.says("#sight-summary", /It has 1 blind spot\./);

  await tab.clickAt(middleOf(0));
  await tab.says("#sight-answer", /Sector 0\s+It sees 7 other sectors, and is seen by 6/);
  await tab.shows([200, 60], orange);
  await tab.shows(middleOf(1), blue);
  await tab.shows(middleOf(4), yellow);
  await tab.shows(middleOf(4), purple);
  await tab.shows(middleOf(6), blindSpot);
  await tab.lacks(middleOf(8), blue);

  await tab.clickAt(middleOf(3));
  await tab.says("#sight-answer", /Sector 0 sees sector 3\.\s+Sight line: \(/);
  await tab.withControl(() => tab.clickAt(middleOf(8)));
  await tab.says("#sight-answer", /does not see sector 8\.\s+Walls block/);

  await tab.clickAt(middleOf(4));
  await tab.shows([200, 60], green);
  await tab.click("#blind-spots button");
  await tab.says("#sight-answer", /Sector 0 sees sector 6[^]*a blind spot/);
  assert.equal(await tab.count("#blind-spots [aria-current=true]"), 1);
});

test("what is typed stays, in any order, and a wrong number gets a message", async (t) => {
  const { tab } = await open(t);
  await tab.page.type("#target", "4");
  await tab.page.type("#looker", "2");
  await tab.press("Enter");
  await tab.says("#sight-answer", /Sector 2 sees sector 4/);
  await tab.page.type("#looker", "99");
  await tab.press("Enter");
  await tab.says("#sight-answer", /There is no sector 299\s+They run from 0 to 8/);
  assert.deepEqual([await tab.text("#looker"), await tab.text("#target")], ["299", "4"]);
});

test("a monster shows where it can see the player from", async (t) => {
  const more = "thing{x=384;y=128;angle=180;type=3001;single=true;skill3=true;}";
  const { tab } = await open(t, { folder: scratch(t, { "test.wad": makeWad({ more }) }) });
  await tab.shows([384, 128], colours.red);
  await tab.clickAt([384, 128]);
  await tab.says("#sight-answer", /Monster of type 3001 at \(384, 128\)/);
  await tab.shows([40, 300], orange);
  // Its sector sees this, from nearer the corner.
  await tab.shows([200, 440], blue);
  await tab.lacks([200, 440], orange);
});

test("a self-referencing sector is drawn and clicked, whatever other tabs show", async (t) => {
  const { tab, server } = await open(t, { words: [freedoom1], place: "level=E1M6&layers=none" });
  await tab.fill("#looker", 390);
  await tab.says("#sight-legend", /stored as hidden\s+115/);
  const map = await (await fetch(`${server.url}data/5/map`)).json();
  const [loop] = map.sectors[390].loops;
  const mean = (/** @type {number} */ axis) =>
    loop.reduce(
      (/** @type {number} */ sum, /** @type {number} */ value, /** @type {number} */ i) =>
        sum + (i % 2 === axis ? value : 0),
      0,
    ) /
    (loop.length / 2);
  await tab.page.goto(`${server.url}#level=E1M6&layers=none&map=${mean(0)},${mean(1)},1`);
  await tab.says("#sight-answer", /Click a sector/);

  const other = await visit(t, `${server.url}#level=E1M1`);
  for (const level of ["E1M8", "E2M8", "E3M8"]) await other.goTo(level);
  await tab.page.bringToFront();
  await tab.clickAt([mean(0), mean(1)]);
  await tab.says("#sight-answer", /^Sector 390/);
  assert.match(await tab.text("#sight-legend"), /stored as hidden\s+115/);
  await tab.shows([mean(0), mean(1)], orange);
});

test("an export has the served page's answers, and both mark an option's linedef", async (t) => {
  const folder = scratch(t, { "test.rej": "LINE 8\nINCLUDE (4) (8)\nE1M1\nLENGTH 1\n" });
  const { tab, server } = await open(t, { folder });
  const notice = /There is no level for the options under E1M1/;
  await tab.says("#sight-notices", notice);
  await eventually(() => assert.match(server.notices, notice));
  await tab.says("#sight-summary", /It has 1 blind spot/);

  const answersOf = async (/** @type {Tab} */ page) => {
    const answers = [];
    for (const [from, to] of ["03", "01", "84", "48", "06", "60", "38"]) {
      await page.page.evaluate((place) => (location.hash = place), `from=${from}&to=${to}`);
      await page.says("#sight-answer", new RegExp(`^Sector ${from} .* sector ${to}\\.`));
      // Any of a pair's lines will do.
      answers.push((await page.text("#sight-answer")).replace(/: \(.*\) to \(.*\)/, ""));
    }
    return answers;
  };
  const served = await answersOf(tab);
  assert.match(served[0], /Hidden by LINE 8 \(test.rej line 1\)/);
  assert.match(served[2], /Walls block/);
  assert.match(served[3], /Made visible by INCLUDE/);
  assert.match(served[4], /a blind spot/);
  await tab.shows([768, 20], purple);
  await tab.fill("#looker", 0);
  await tab.fill("#target", 3);
  await tab.shows([768, 20], vermilion);

  const exported = await openExport(t, folder, ["test.wad", "MAP01"]);
  await exported.says("#sight-summary", /It has 1 blind spot/);
  assert.match(await exported.text("#sight-notices"), notice);
  assert.deepEqual(await answersOf(exported), served);
});

test("every row of a long list can be reached", async (t) => {
  const { tab } = await open(t, { folder: scratch(t, { "test.wad": makeLongWad() }) });
  const turnToEnd = async (/** @type {string} */ list) => {
    await tab.says(list, /\d+ more$/);
    while ((await tab.text(list)).endsWith(" more")) await tab.click(`${list} > :last-child`);
  };
  await tab.says("#sight-summary", /It has 741 blind spots/);
  await turnToEnd("#blind-spots");
  await tab.says("#blind-spots", /600 earlier[^]*sectors 37 and 39$/);

  await tab.show("moves");
  await turnToEnd("#findings");
  await tab.says("#findings", /600 earlier|400 earlier/);
  await tab.click("#triggers button");
  await tab.click("#fire");
  await tab.says("#heights", /^1\s+24\s+128/m);
  await tab.page.$eval("#heights", (table) => table.scrollBy(0, 1e4));
  await tab.says("#heights", /39\s+24\s+128/);
});
