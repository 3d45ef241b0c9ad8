import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { colours, open, scratch, visit } from "./fixture.js";
import { hostileLevel, makeLev, makeWad, middleOf, spareSector } from "./level.js";
import { eventually } from "./tab.js";
/** @import { TestContext } from "node:test" */
/** @import { Tab } from "./tab.js" */

const everything = 0xffffffff;

const cell = (/** @type {number} */ row, /** @type {number} */ column) =>
  `#matrix [aria-label='${row} draws ${column}']`;
const swatch = (/** @type {number} */ region) => `#swatches [aria-label='Region ${region}']`;
const countIn = (/** @type {number[]} */ cells, /** @type {number} */ region) =>
  cells.filter((each) => each === region).length;

/**
 * Clicks some controls, each when the one before has done its work.
 * @param {Tab} tab
 * @param {string[]} selectors
 */
async function use(tab, ...selectors) {
  for (const selector of selectors) {
    await tab.click(selector);
    await tab.ready();
  }
}

/**
 * @param {Tab} tab
 * @param {string} layout
 * @param {Record<string, number>} fields
 */
async function generate(tab, layout, fields = {}) {
  await tab.click("#generate");
  await tab.page.select("#layout", layout);
  for (const [id, value] of Object.entries(fields)) await tab.fill(`#${id}`, value);
  const answer = tab.page.waitForResponse((response) => response.url().includes("/generate/"));
  await tab.click("#generate-dialog .primary");
  await answer;
  await tab.ready();
}

/**
 * @param {Tab} tab
 * @param {number} region
 * @param {number} room
 */
async function paint(tab, region, room) {
  await tab.page.bringToFront();
  await use(tab, swatch(region));
  // The key works though a swatch has the focus.
  await tab.press("b");
  await tab.clickAt(middleOf(room));
  await tab.ready();
  await tab.press("Escape");
}

/**
 * @param {TestContext} t
 * @param {Parameters<typeof open>[1]} how
 */
async function openRegions(t, how = {}) {
  const opened = await open(t, { place: "view=regions", ...how });
  /** Saves, and reads the file. */
  const save = async () => {
    await use(opened.tab, "#save");
    return opened.saved();
  };
  return { ...opened, save };
}

test("the matrix and the mask buttons edit what is saved", async (t) => {
  const { tab, save, saved } = await openRegions(t);
  const { mouse } = tab.page;
  await tab.says("#statistics", /1 of 32 regions in use/);
  assert.equal(await tab.count("#matrix [role=gridcell]:not(.unused)"), 1);

  await paint(tab, 1, 1);
  await tab.click("#symmetric");
  await use(tab, cell(0, 1), cell(0, 1));
  const { masks } = await save();
  assert.deepEqual([masks[0], masks[1] || everything], [everything, everything]);
  await use(tab, "#undo", "#undo", "#undo", "#symmetric", "#self-only");

  await mouse.move(...(await tab.middleOf(cell(1, 3))));
  await tab.says("#region-figures", /Region 1: 0 cells/);
  await mouse.down();
  await mouse.move(...(await tab.middleOf(cell(1, 6))));
  await mouse.up();
  await use(tab, "#symmetric", cell(0, 31));
  assert.deepEqual((await save()).masks.slice(0, 4), [0x80000001, 0b1111010, 0b100, 0b1000]);
  assert.equal(saved().masks[31], 0x80000001);

  await use(tab, "#make-symmetric");
  assert.equal((await save()).masks[3], 0b1010);
  await use(tab, "#all-visible");
  assert.deepEqual((await save()).masks, Array(32).fill(everything));
  await use(tab, "#undo");
  assert.equal((await save()).masks[3], 0b1010);
  await use(tab, "#redo", cell(0, 1));
  await tab.press("ArrowLeft", " ");
  await tab.says("#region-findings", /error[^]*warning/);
  await tab.page.focus("#brush");
  await tab.withControl(() => tab.press("z", "s"));
  await tab.ready();
  assert.equal(await tab.text("#region-findings"), "");
  assert.equal(saved().masks[0], everything - 0b10);
});

test("each brush paints its square, and Ctrl+click picks", async (t) => {
  const { tab, save } = await openRegions(t);
  await generate(tab, "single", { "cell-size": 16 });
  await tab.click("#paint");
  const sizes = [17, 9, 5, 3, 1];
  for (const size of sizes) {
    await tab.click(swatch(size));
    await tab.page.select("#brush", String(size));
    await tab.clickAt([648, 392]);
  }
  const before = await save();
  assert.deepEqual(
    sizes.map((size) => countIn(before.cells, size)),
    [289 - 81, 81 - 25, 25 - 9, 9 - 1, 1],
  );

  await tab.withControl(() => tab.clickAt([648 + 7 * 16, 392]));
  assert.equal(await tab.count(`${swatch(17)}:checked`), 1);
  await tab.click("#matrix > :nth-child(22) [role=rowheader]");
  const end = await tab.pixelOf([40 + 9 * 16, 40]);
  await tab.pointAt([40, 40]);
  await tab.page.mouse.down();
  await tab.page.mouse.move(...end);
  await tab.page.mouse.up();
  await tab.ready();
  await tab.pointAt([40, 40]);
  await tab.says("#region-figures", /Region 20: 10 cells/);
  await use(tab, "#undo");
  assert.deepEqual(await save(), before);

  await use(tab, "#grow", "#grow-dialog .primary");
  await tab.says("#regions-file", /Unsaved/);
  const grown = await save();
  assert.equal(grown.width, before.width + 8);
  assert.equal(grown.cells.length - countIn(grown.cells, 0), 289);
});

test("the layouts generate, and the previews hide what is not drawn", async (t) => {
  const { tab, save } = await openRegions(t);
  await generate(tab, "blocks", { "region-count": 4, distance: 1 });
  assert.equal(new Set((await save()).cells).size, 4);
  await generate(tab, "areas");
  await generate(tab, "sight", { "region-count": 8, "cell-size": 128 });
  const { triangles } = await save();
  assert.ok(triangles.mean < triangles.total);
  await tab.says("#statistics", new RegExp(`at most ${triangles.max}, .* of ${triangles.total} `));

  const far = await tab.pixelOf([middleOf(8)[0] + 90, middleOf(8)[1] + 90]);
  const drawn = await tab.coloursAround(far, 4);
  await tab.clickAt(middleOf(4));
  await tab.page.select("#preview", "camera");
  await tab.ready();
  assert.notDeepEqual(await tab.coloursAround(far, 4), drawn);
  assert.ok((await tab.boxOf("#scene"))[2] > 0);
  await tab.clickAt(middleOf(7));
  assert.deepEqual(await tab.coloursAround(far, 4), drawn);

  await use(tab, "#self-only", swatch(31));
  await tab.page.select("#preview", "region");
  await tab.says("#preview-figures", /Region 31: 0 triangles/);
  await tab.show("space");
  const sky = await tab.coloursAround([376, 600], 40);
  await tab.page.select("#preview", "off");
  await eventually(async () => assert.notDeepEqual(await tab.coloursAround([376, 600], 40), sky));
});

test("the preview hides things with their regions, on the map and in 3D", async (t) => {
  const { tab } = await openRegions(t);
  const { yellow } = colours;
  await use(tab, "#self-only");
  // The camera looks east from the west end of the start's room.
  await tab.clickAt([8, 128]);
  await tab.lacks(middleOf(0), yellow);
  await tab.page.select("#preview", "region");
  await tab.says("#preview-figures", /Region 0: .*, 1 thing$/);
  await tab.shows(middleOf(0), yellow);
  await tab.page.focus(swatch(0));
  await tab.press("ArrowRight");
  await tab.says("#preview-figures", /Region 1: .*, 0 things$/);
  await tab.lacks(middleOf(0), yellow);

  await tab.show("space");
  const [x, y, width, height] = await tab.boxOf("#scene");
  // The marker's middle is 120 units ahead of the eye, and 29 below it.
  const hasMarker = async () =>
    (await tab.coloursAround([x + width / 2, y + (height / 2) * (1 + (1.43 * 29) / 120)])).includes(
      yellow,
    );
  await eventually(async () => assert.ok(!(await hasMarker())));
  await tab.page.select("#preview", "camera");
  await eventually(async () => assert.ok(await hasMarker()));
});

test("unsaved edits are marked, and outlast a reload and a change to the level", async (t) => {
  const { tab, server, folder, file, saved } = await openRegions(t);
  await use(tab, "#self-only");
  await tab.goTo(hostileLevel);
  await tab.says("#regions-file", /Save will write test-[\w-]+\.regions\.json/);
  await tab.says("#unsaved", /MAP01$/);
  assert.match(await tab.page.$eval("#level option", (option) => option.text), /MAP01 • unsaved/);
  const objects = () =>
    tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await objects());
  await tab.reload();
  await tab.goTo("MAP01");
  writeFileSync(join(folder, "test.wad"), makeWad({ sectors: { 1: "heightfloor=8;" } }));
  await tab.says("#statistics", /The level has changed/);
  await tab.says("#regions-file", /Unsaved edits to test-map01/);

  server.child.kill("SIGINT");
  await eventually(() => assert.match(server.notices, /MAP01 have unsaved edits/));
  assert.ok(!existsSync(file));

  writeFileSync(file, "written meanwhile");
  Object.assign(tab, { agrees: false, questions: [] });
  await use(tab, "#save");
  assert.match(tab.questions.join(), /has changed since it was read/);
  assert.equal(readFileSync(file, "utf8"), "written meanwhile");

  // The question comes though the level is left at once.
  tab.agrees = true;
  await tab.page.evaluate(() => {
    document.getElementById("save")?.click();
    location.hash = "level=MAP07";
  });
  await tab.says("#unsaved", /^$/);
  assert.equal(tab.questions.length, 2);
  assert.equal(saved().masks[2], 0b100);
  assert.equal(readFileSync(`${file}.bak`, "utf8"), "written meanwhile");
  assert.ok(!(await objects()));
});

test("Ctrl+S saves in another view after a reload, and only what has been edited", async (t) => {
  const { tab, folder, saved } = await openRegions(t);
  await use(tab, "#self-only");
  await tab.show("sight");
  await tab.goTo("MAP07");
  await tab.withControl(() => tab.press("s"));
  await tab.goTo("MAP01");
  await tab.reload();
  await tab.withControl(() => tab.press("s"));
  await tab.says("#unsaved", /^$/);
  assert.equal(saved().masks[2], 0b100);
  assert.ok(!existsSync(join(folder, "test-map07.regions.json")));
});

test("edits and Save count while the page is still loading a changed level", async (t) => {
  const { tab, folder, saved } = await openRegions(t);
  await tab.page.evaluate(() => {
    const ask = fetch;
    window.fetch = (url, options) =>
      String(url).endsWith("/things") ? new Promise(() => {}) : ask(url, options);
  });
  writeFileSync(join(folder, "test.wad"), makeWad({ more: spareSector }));
  await tab.says("#about", /10 sectors/);
  await tab.click("#self-only");
  await tab.click("#save");
  await eventually(() => assert.equal(saved().masks[2], 0b100));
});

test("two tabs on one level see each other's strokes, and ask before they undo them", async (t) => {
  const { tab: a, server, save } = await openRegions(t);
  const b = await visit(t, `${server.url}#view=regions`);
  await paint(a, 1, 1);
  await paint(b, 2, 3);
  await use(b, "#save");
  await a.page.bringToFront();
  await a.says("#regions-file", /^Saved in/);
  a.agrees = false;
  await use(a, "#undo");
  assert.match(a.questions.join(), /made in another tab/);
  await paint(a, 3, 7);
  await b.says("#regions-file", /^Unsaved/);
  assert.deepEqual([...new Set((await save()).cells)].sort(), [0, 1, 2, 3]);
  await b.says("#regions-file", /^Saved in/);
});

test("regions whose file is replaced or deleted count as unsaved", async (t) => {
  const { tab, server, file, save } = await openRegions(t);
  const plain = JSON.stringify(await save());
  await use(tab, "#self-only", "#save");
  writeFileSync(file, plain);
  await tab.says("#regions-file", /^Unsaved: .* has changed/);
  await use(tab, "#load");
  await tab.says("#regions-file", /^Saved in/);
  await use(tab, "#undo", "#save");
  rmSync(file);
  await tab.says("#unsaved", /MAP01/);
  await tab.reload();
  await tab.says("#regions-file", /^Unsaved: .* is gone/);
  server.child.kill("SIGINT");
  await eventually(() => assert.match(server.notices, /MAP01 have unsaved edits/));
});

test("a new file that is named goes to the level that it is saved for", async (t) => {
  for (const name of ["map07.json", "mine.json"]) {
    const { tab, folder, saved } = await openRegions(t, { words: ["test.wad", "--regions", name] });
    await tab.goTo("MAP07");
    await use(tab, "#self-only", "#save");
    assert.equal(saved(join(folder, name)).level, "MAP07");
    await tab.goTo("MAP01");
    await tab.says("#regions-file", /Save will write test-map01/);
  }
});

test("levels of one name in two folders have a file each", async (t) => {
  const folder = scratch(t);
  for (const name of ["one", "two"]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "SECBASE.LEV"), makeLev());
    const { tab } = await openRegions(t, { folder, words: [join(name, "SECBASE.LEV")] });
    await use(tab, "#self-only", "#save");
    await tab.says("#regions-file", new RegExp(`^Saved in ${name}-secbase.regions.json`));
  }
});

test("a damaged regions file is refused by its field, and left alone", async (t) => {
  const { folder, file, save } = await openRegions(t);
  const sound = await save();
  const damaged = JSON.stringify({ ...sound, cell_size: "wide" });
  writeFileSync(file, damaged);
  await assert.rejects(open(t, { folder, words: ["test.wad", "--regions", file] }), /cell_size/);
  const { tab } = await open(t, { folder });
  await assert.rejects(tab.show("regions"), /test-map01\.regions\.json.*cell_size/);
  assert.equal(readFileSync(file, "utf8"), damaged);
  await tab.show("sight");
});
