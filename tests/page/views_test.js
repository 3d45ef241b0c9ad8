import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { program, ready, show, startServer, survey } from "./driver.js";
import {
  coloursAround,
  eventually,
  freedoom,
  open,
  says,
  scratch,
  shows,
  visit,
} from "./fixture.js";
import { hostileFlat, hostileLevel, middleOf } from "./level.js";

const [orange, blue, yellow, green, purple] = [
  "#e69f00",
  "#0b68a8",
  "#f0e442",
  "#009e73",
  "#e58fc0",
];
const blindSpot = "#3a1400";

test("Sight colours what a sector sees, and explains a pair", async (t) => {
  const { page, pixelOf } = await open(t);
  const room = (/** @type {number} */ sector) => pixelOf(...middleOf(sector));
  await says(page, "#sight-summary", /It has 1 blind spot\./);

  await page.mouse.click(...room(0));
  await says(page, "#sight-answer", /Sector 0\s+It sees 7 other sectors, and is seen by 6/);
  await shows(page, room(0), orange);
  await shows(page, room(1), blue);
  await shows(page, room(4), yellow);
  await shows(page, room(4), purple);
  await shows(page, room(6), blindSpot);
  assert.ok(!(await coloursAround(page, room(8))).includes(blue));

  await page.mouse.click(...room(3));
  await says(page, "#sight-answer", /Sector 0 sees sector 3\.\s+Sight line: \(/);
  await page.keyboard.down("Control");
  await page.mouse.click(...room(8));
  await page.keyboard.up("Control");
  await says(page, "#sight-answer", /does not see sector 8\.\s+Walls block/);

  await page.mouse.click(...room(4));
  await shows(page, room(0), green);
  await page.click("#blind-spots button");
  await says(page, "#sight-answer", /Sector 0 sees sector 6[^]*a blind spot/);
});

test("the map pans and zooms, and works by keyboard", async (t) => {
  const { page, pixelOf } = await open(t);
  const [left, top] = pixelOf(...middleOf(7));
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left + 120, top + 60, { steps: 3 });
  await page.mouse.up();
  await page.mouse.wheel(0, -150);
  await says(page, "#sight-answer", /Click a sector/);
  const moved = await eventually(async () => {
    const now = await survey(page);
    assert.ok(now(256, 0)[0] - now(0, 0)[0] > 1.3 * (pixelOf(256, 0)[0] - pixelOf(0, 0)[0]));
    return now(...middleOf(7));
  });
  assert.ok(Math.hypot(moved[0] - left - 120, moved[1] - top - 60) < 3);

  for (const key of ["0", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await says(page, "#sight-answer", /^Sector 2\s/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.type("4\n");
  await says(page, "#sight-answer", /Sector 2 sees sector 4/);
  await page.focus("#sight-tab");
  await page.keyboard.press("ArrowRight");
  await ready(page, "moves");
  await page.keyboard.press("1");
  await ready(page, "sight");
  await page.keyboard.press("Escape");
  await says(page, "#sight-answer", /Click a sector/);
});

test("Moves shows a trigger's sectors, fires it and scrubs through time", async (t) => {
  const { page, pixelOf } = await open(t);
  const corner = (/** @type {number} */ sector) =>
    pixelOf(middleOf(sector)[0] + 70, middleOf(sector)[1] - 80);
  await show(page, "moves");
  await page.mouse.click(...pixelOf(256, 60));
  await says(page, "#trigger", /W1 stairs/);
  await shows(page, corner(2), orange);
  await shows(page, corner(4), blue);

  await page.keyboard.press("f");
  await says(page, "#heights", /4\s+24\s+128/);
  await page.fill("#time", "40");
  await says(page, "#heights", /2\s+8\s+128[^]*3\s+10\s+128[^]*4\s+10\s+128/);

  await page.fill("#trigger-filter", "tag 2");
  await page.click("#triggers button");
  await page.click("#fire");
  await says(page, "#heights", /4\s+24\s+128[^]*8\s+0\s+128/);
  assert.ok((await page.innerText("#heights")).includes(hostileFlat));
  await page.fill("#time", "48");
  await says(page, "#heights", /8\s+-12\s+128/);
  await page.click("#fit");
  await shows(page, corner(5), green);
  await page.click("#rewind");
  assert.ok(await page.isHidden("#heights"));

  const [left, top] = pixelOf(256, 640);
  await page.mouse.click(left, top - 14);
  await says(page, "#trigger", /tag-no-sector/);
  assert.equal(await page.locator("img").count(), 0);
});

test("3D draws the level's textures, and flies", async (t) => {
  const { page } = await open(t, { words: [freedoom, "test.wad"] });
  await show(page, "space");
  await says(page, "#scene-summary", /\d+ triangles, 4 textures/);
  const wall = await coloursAround(page, [30, 430], 50);
  assert.ok(wall.length > 8);
  await page.keyboard.down("w");
  await eventually(async () => assert.notDeepEqual(await coloursAround(page, [30, 430], 50), wall));
  await page.keyboard.up("w");
  await page.click("#to-start");
  await eventually(async () => assert.deepEqual(await coloursAround(page, [30, 430], 50), wall));
});

test("an exported page works without the program, and names stay text", async (t) => {
  const folder = scratch(t);
  execFileSync(program, ["view", freedoom, "test.wad", "--level", "<*", "--export", "page.html"], {
    cwd: folder,
  });
  const { page, pixelOf } = await visit(t, pathToFileURL(join(folder, "page.html")).href);
  assert.equal(await page.textContent("#level"), hostileLevel);
  assert.ok((await page.innerText("#about")).includes(hostileLevel));
  assert.ok(await page.isHidden("#regions-tab"));

  await page.mouse.click(...pixelOf(...middleOf(0)));
  await shows(page, pixelOf(...middleOf(6)), blindSpot);
  await page.mouse.click(...pixelOf(...middleOf(2)));
  await says(page, "#sight-answer", /Sector 0 sees sector 2/);
  await eventually(async () =>
    assert.ok((await coloursAround(page, pixelOf(...middleOf(1)), 136)).includes(yellow)),
  );
  await show(page, "moves");
  await page.mouse.click(...pixelOf(...middleOf(8)));
  await page.click("#fire");
  await says(page, "#heights", /8\s+0\s+128\s+<\/script><img/);
  await show(page, "space");
  assert.ok((await coloursAround(page, [30, 430], 50)).length > 8);
  assert.equal(await page.locator("img, i").count(), 0);
});

test("the command opens the browser, and the page says when it has ended", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "xdg-open"), '#!/bin/sh\necho "$1" > opened\n', { mode: 0o755 });
  const server = await startServer(["test.wad"], { cwd: folder, env: { PATH: folder } });
  t.after(() => server.child.kill());
  await eventually(() =>
    assert.equal(readFileSync(join(folder, "opened"), "utf8"), `${server.url}\n`),
  );

  const { page } = await visit(t, server.url);
  await says(page, "#sight-summary", /blind spot\./);
  server.child.kill("SIGINT");
  assert.equal((await server.exit)[0], 0);
  await page.click("#moves-tab");
  await says(page, "#failure", /does not answer/);
});
