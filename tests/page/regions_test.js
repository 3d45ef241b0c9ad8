import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { ready, show } from "./driver.js";
import { coloursAround, eventually, open, says, shows } from "./fixture.js";
import { middleOf } from "./level.js";
/** @import { TestContext } from "node:test" */

const everything = 0xffffffff;

/** @param {TestContext} t */
async function openRegions(t) {
  const opened = await open(t);
  const { page } = opened;
  await show(page, "regions");
  const settle = () => ready(page, "regions");
  return {
    ...opened,
    settle,
    cell: (/** @type {number} */ row, /** @type {number} */ column) =>
      page.getByLabel(`${row} draws ${column}`, { exact: true }),
    swatch: (/** @type {number} */ region) =>
      page.getByRole("radio", { name: `Region ${region}`, exact: true }),
    /** Saves, and reads the file. */
    async save() {
      await page.click("#save");
      await settle();
      return opened.saved();
    },
    /**
     * @param {string} layout
     * @param {Record<string, string>} fields
     */
    async generate(layout, fields = {}) {
      await page.click("#generate");
      await page.selectOption("#layout", layout);
      for (const [id, value] of Object.entries(fields)) await page.fill(`#${id}`, value);
      const answer = page.waitForResponse(/generate$/);
      await page.click("#generate-dialog .primary");
      await answer;
      await settle();
    },
  };
}

test("the matrix and the mask buttons edit what is saved", async (t) => {
  const { page, cell, save, settle } = await openRegions(t);
  await says(page, "#statistics", /1 of 32 regions in use/);
  assert.equal(await page.locator("#matrix [role=gridcell]:not(.unused)").count(), 1);

  await page.click("#self-only");
  await settle();
  await cell(1, 3).hover();
  await says(page, "#region-figures", /Region 1: 0 cells/);
  await page.mouse.down();
  await cell(1, 6).hover();
  await page.mouse.up();
  await page.check("#symmetric");
  await cell(0, 31).click();
  assert.deepEqual((await save()).masks.slice(0, 4), [0x80000001, 0b1111010, 0b100, 0b1000]);
  assert.equal((await save()).masks[31], 0x80000001);

  await page.click("#make-symmetric");
  assert.equal((await save()).masks[3], 0b1010);
  await page.click("#all-visible");
  assert.deepEqual((await save()).masks, Array(32).fill(everything));
  await page.click("#undo");
  assert.equal((await save()).masks[3], 0b1010);
  await page.click("#redo");
  await settle();

  await cell(0, 1).click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await says(page, "#region-findings", /error[^]*warning/);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+s");
  await settle();
  assert.equal(await page.innerText("#region-findings"), "");
  assert.equal((await save()).masks[0], everything - 0b10);
});

test("each brush paints its square, and Ctrl+click picks", async (t) => {
  const { page, pixelOf, swatch, save, generate, settle } = await openRegions(t);
  await generate("single", { "cell-size": "16" });
  await page.click("#paint");
  const count = (/** @type {number[]} */ cells, /** @type {number} */ region) =>
    cells.filter((cell) => cell === region).length;
  const sizes = [17, 9, 5, 3, 1];
  for (const size of sizes) {
    await swatch(size).click();
    await page.selectOption("#brush", String(size));
    await page.mouse.click(...pixelOf(648, 392));
  }
  const before = await save();
  assert.deepEqual(
    sizes.map((size) => count(before.cells, size)),
    [289 - 81, 81 - 25, 25 - 9, 9 - 1, 1],
  );

  await page.keyboard.down("Control");
  await page.mouse.click(...pixelOf(648 + 7 * 16, 392));
  await page.keyboard.up("Control");
  assert.ok(await swatch(17).isChecked());
  await page.locator("#matrix [role=rowheader]").nth(20).click();
  await page.mouse.move(...pixelOf(40, 40));
  await page.mouse.down();
  await page.mouse.move(...pixelOf(40 + 9 * 16, 40));
  await page.mouse.up();
  await settle();
  await page.mouse.move(...pixelOf(40, 40));
  await says(page, "#region-figures", /Region 20: 10 cells/);
  await page.click("#undo");
  assert.deepEqual(await save(), before);

  await page.click("#grow");
  await page.click("#grow-dialog .primary");
  await says(page, "#regions-file", /Unsaved/);
  await settle();
  const grown = await save();
  assert.equal(grown.width, before.width + 8);
  assert.equal(grown.cells.length - count(grown.cells, 0), 289);
});

test("the layouts generate, and the previews hide what is not drawn", async (t) => {
  const { page, pixelOf, swatch, save, generate, settle } = await openRegions(t);
  await generate("blocks", { "region-count": "4", distance: "1" });
  assert.equal(new Set((await save()).cells).size, 4);
  await generate("areas");
  await generate("sight", { "region-count": "8" });
  const { triangles } = await save();
  assert.ok(triangles.mean < triangles.total);
  await says(
    page,
    "#statistics",
    new RegExp(`at most ${triangles.max}, .* of ${triangles.total} `),
  );

  const far = pixelOf(middleOf(8)[0] + 90, middleOf(8)[1] + 90);
  const drawn = await coloursAround(page, far, 4);
  await page.mouse.click(...pixelOf(...middleOf(4)));
  await page.selectOption("#preview", "camera");
  await settle();
  assert.notDeepEqual(await coloursAround(page, far, 4), drawn);
  assert.ok(await page.isVisible("#scene"));
  await page.mouse.click(...pixelOf(...middleOf(7)));
  assert.deepEqual(await coloursAround(page, far, 4), drawn);

  await page.click("#self-only");
  await swatch(31).click();
  await page.selectOption("#preview", "region");
  await says(page, "#preview-figures", /Region 31: 0 triangles/);
  await show(page, "space");
  const sky = await coloursAround(page, [376, 600], 40);
  await page.selectOption("#preview", "off");
  await eventually(async () => assert.notDeepEqual(await coloursAround(page, [376, 600], 40), sky));
});

test("the preview hides things with their regions, on the map and in 3D", async (t) => {
  const { page, pixelOf, swatch, settle } = await openRegions(t);
  const yellow = "#f0e442";
  const hides = (/** @type {[number, number]} */ pixel) =>
    eventually(async () => assert.ok(!(await coloursAround(page, pixel)).includes(yellow)));
  await page.click("#self-only");
  await settle();
  // The camera looks east from the west end of the start's room.
  await page.mouse.click(...pixelOf(8, 128));
  const onMap = pixelOf(...middleOf(0));
  await hides(onMap);
  await page.selectOption("#preview", "region");
  await says(page, "#preview-figures", /Region 0: .*, 1 thing$/);
  await shows(page, onMap, yellow);
  await swatch(0).press("ArrowRight");
  await says(page, "#preview-figures", /Region 1: .*, 0 things$/);
  await hides(onMap);

  await show(page, "space");
  const box = await page.locator("#scene").boundingBox();
  assert.ok(box);
  // The marker's middle is 120 units ahead of the eye, and 29 below it.
  /** @type {[number, number]} */
  const inSpace = [box.x + box.width / 2, box.y + (box.height / 2) * (1 + (1.43 * 29) / 120)];
  await hides(inSpace);
  await page.selectOption("#preview", "camera");
  await shows(page, inSpace, yellow);
});

test("unsaved edits are not lost without a question", async (t) => {
  const { page, server, file, saved, settle } = await openRegions(t);
  /** @type {string[]} */
  const questions = [];
  let agrees = true;
  page.on("dialog", (dialog) => {
    questions.push(dialog.type());
    return agrees ? dialog.accept() : dialog.dismiss();
  });
  await page.click("#self-only");
  await settle();
  await page.selectOption("#level", { index: 1 });
  await says(page, "#regions-file", /Save will write test-[\w-]+\.regions\.json/);
  await page.reload();
  assert.deepEqual(questions, ["beforeunload"]);
  await show(page, "regions");
  await says(page, "#regions-file", /Unsaved edits to test-map01/);

  server.child.kill("SIGINT");
  await eventually(() => assert.match(server.notices, /MAP01 have unsaved edits/));
  assert.ok(!existsSync(file));

  writeFileSync(file, "written meanwhile");
  agrees = false;
  await page.click("#save");
  await eventually(() => assert.equal(questions.at(-1), "confirm"));
  assert.equal(readFileSync(file, "utf8"), "written meanwhile");
  agrees = true;
  await page.click("#save");
  await says(page, "#regions-file", /Saved in/);
  assert.equal(saved().masks[2], 0b100);
  await page.reload();
  assert.deepEqual(questions, ["beforeunload", "confirm", "confirm"]);
});

test("a damaged regions file is refused by its field, and left alone", async (t) => {
  const { page, folder, file, save } = await openRegions(t);
  const damaged = JSON.stringify({ ...(await save()), cell_size: "wide" });
  await page.close();
  writeFileSync(file, damaged);
  await assert.rejects(open(t, { folder, words: ["test.wad", "--regions", file] }), /cell_size/);
  const again = await open(t, { folder });
  await assert.rejects(show(again.page, "regions"), /test-map01\.regions\.json.*cell_size/);
  assert.equal(readFileSync(file, "utf8"), damaged);
});
