import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, ready, startServer, survey } from "./driver.js";
import { makeWad } from "./level.js";
/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

export const freedoom = "/usr/share/games/doom/freedoom2.wad";

const browser = await launchBrowser();
after(() => browser.close());

/**
 * A folder with test.wad, which goes away with the test.
 * @param {TestContext} test
 */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "sectorkit-page-"));
  test.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "test.wad"), makeWad());
  return folder;
}

/**
 * Opens a page, which fails the test if it reports an error or asks for anything elsewhere.
 * @param {TestContext} test
 * @param {string} url
 */
export async function visit(test, url) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 860 } });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) =>
      [url, "data:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await ready(page, "sight");
  return { page, pixelOf: await survey(page) };
}

/**
 * Serves the test level, and opens it.
 * @param {TestContext} test
 */
export async function open(test, { words = ["test.wad"], folder = scratch(test) } = {}) {
  const server = await startServer([...words, "--no-browser"], { cwd: folder });
  test.after(() => server.child.kill());
  const file = join(folder, "test-map01.regions.json");
  return {
    ...(await visit(test, server.url)),
    server,
    folder,
    file,
    saved: () => JSON.parse(readFileSync(file, "utf8")),
  };
}

/**
 * Tries a check until it passes, as the page answers a moment after a click.
 * @template T
 * @param {() => T} check
 */
export async function eventually(check) {
  for (const end = Date.now() + 20_000; ; await sleep(25)) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
  }
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {RegExp} pattern
 */
export function says(page, selector, pattern) {
  return eventually(async () => assert.match(await page.innerText(selector), pattern));
}

/**
 * The colours on the screen in a small square, each as "#rrggbb".
 * @param {Page} page
 * @param {[number, number]} middle
 */
export async function coloursAround(page, [x, y], size = 12) {
  const file = await page.screenshot({
    clip: { x: x - size / 2, y: y - size / 2, width: size, height: size },
  });
  return page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(picture.width, picture.height).getContext("2d")
      );
      context.drawImage(picture, 0, 0);
      const pixels = new DataView(
        context.getImageData(0, 0, picture.width, picture.height).data.buffer,
      );
      const colour = (/** @type {number} */ i) =>
        `#${(pixels.getUint32(4 * i) >>> 8).toString(16).padStart(6, "0")}`;
      return [...new Set(Array.from({ length: pixels.byteLength / 4 }, (_, i) => colour(i)))];
    },
    [...file],
  );
}

/**
 * @param {Page} page
 * @param {[number, number]} pixel
 * @param {string} colour
 */
export function shows(page, pixel, colour) {
  return eventually(async () =>
    assert.ok((await coloursAround(page, pixel)).includes(colour), `${colour} at ${pixel}`),
  );
}
