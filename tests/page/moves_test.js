import assert from "node:assert/strict";
import { test } from "node:test";
import { colours, open, scratch } from "./fixture.js";
import { hostileFlat, makeWad, middleOf } from "./level.js";

/** @type {(sector: number) => [number, number]} */
const corner = (sector) => [middleOf(sector)[0] + 70, middleOf(sector)[1] - 80];

test("Moves shows a trigger's sectors, fires it and scrubs through time", async (t) => {
  const { tab } = await open(t, { place: "view=moves" });
  await tab.clickAt([256, 60]);
  await tab.says("#trigger", /W1 stairs/);
  await tab.shows(corner(2), colours.orange);
  await tab.shows(corner(4), colours.blue);

  await tab.press("f");
  await tab.says("#heights", /4\s+\d/);
  await tab.fill("#time", 40);
  await tab.says("#heights", /2\s+8\s+128[^]*3\s+10\s+128[^]*4\s+10\s+128/);
  await tab.pointAt(middleOf(3));
  await tab.says("#pointer", /^sector 3, 10 to 128/);

  await tab.fill("#trigger-filter", "tag 2");
  await tab.click("#triggers button");
  await tab.click("#fire");
  await tab.says("#heights", /^8\s/m);
  await tab.fill("#time", 48);
  await tab.says("#heights", /4\s+12\s+128[^]*8\s+-12\s+128/);
  assert.ok((await tab.text("#heights")).includes(hostileFlat));
  await tab.click("#fit");
  await tab.shows(corner(5), colours.green);

  await tab.click("#fire");
  await tab.says("#trigger", /works only once/);
  await tab.click("#rewind");
  await tab.says("#trigger", /sector 8: floor -16 -> 0/);
  assert.equal((await tab.boxOf("#heights"))[3], 0);

  await tab.says("#findings", /tag 99/);
  await tab.clickAt([256, 640], 14);
  await tab.says("#trigger", /tag-no-sector/);
  assert.equal(await tab.count("#findings [aria-current=true]"), 1);
  assert.equal(await tab.count("img"), 0);
});

test("two triggers fire at one tic, and what is instant shows at that tic", async (t) => {
  const lines = { "6 7": "special=13;id=2;arg0=2;" };
  const folder = scratch(t, { "test.wad": makeWad({ lines }) });
  const { tab } = await open(t, { folder, place: "view=moves" });
  await tab.click("#triggers button");
  await tab.click("#fire");
  await tab.says("#heights", /4\s+\d/);
  await tab.fill("#time", 0);
  await tab.click("#triggers > :last-child");
  await tab.click("#fire");
  await tab.says("#heights", /^8\s/m);
  await tab.fill("#time", 0);
  await tab.says("#heights", /4\s+0\s+128[^]*8\s+-16\s+128\s+\S+\s+255/);
  await tab.fill("#time", 96);
  await tab.says("#heights", /4\s+24\s+128/);
});

test("the filter takes whole numbers, and stays with its level", async (t) => {
  const lines = { "5 6": "special=22;id=12;arg0=12;" };
  const folder = scratch(t, { "test.wad": makeWad({ lines }) });
  const { tab } = await open(t, { folder, place: "view=moves" });
  for (const filter of ["tag 1", "linedef 2", "sector 4", "W1 stairs"]) {
    await tab.fill("#trigger-filter", filter);
    assert.match(await tab.text("#triggers"), /^linedef 2\s?W1 stairs.*$/, filter);
  }
  await tab.goTo("MAP07");
  assert.equal(await tab.text("#trigger-filter"), "");
  assert.equal(await tab.count("#triggers button"), 3);
});

test("a pin shows all the findings at its place", async (t) => {
  const more = `thing{x=900;y=600;type=3001;single=true;skill3=true;}
    vertex{x=880;y=600;}vertex{x=920;y=600;}linedef{v1=24;v2=25;sidefront=0;special=23;id=77;arg0=77;}`;
  const folder = scratch(t, { "test.wad": makeWad({ more }) });
  const { tab } = await open(t, { folder, place: "view=moves" });
  await tab.says("#findings", /tag 77/);
  await tab.clickAt([900, 600], 14);
  await tab.says("#trigger", /^\d findings(?=[^]*thing 1)(?=[^]*tag 77)/);
});
