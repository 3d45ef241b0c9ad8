import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
/** @import { Page } from "playwright-core" */

const built = fileURLToPath(new URL("../../build/test/sectorkit", import.meta.url));
export const program = resolve(process.env.SECTORKIT ?? built);

export function launchBrowser() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  // Without a graphics card, WebGL needs the software renderer.
  return chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/**
 * Runs `sectorkit view` until it has printed its address.
 * @param {string[]} words
 * @param {import("node:child_process").SpawnOptionsWithoutStdio} options
 */
export async function startServer(words, options = {}) {
  const child = spawn(program, ["view", ...words], options);
  const server = { child, url: "", notices: "", exit: once(child, "close") };
  child.stderr.on("data", (text) => (server.notices += text));
  [server.url] = await Promise.race([once(createInterface(child.stdout), "line"), server.exit]);
  if (child.exitCode !== null) throw new Error(server.notices);
  return server;
}

/**
 * Waits until a view is shown, and the page has no more work.
 * @param {Page} page
 * @param {string} view
 */
export async function ready(page, view) {
  await page.waitForSelector(`body[data-ready=${view}]:has(#busy[hidden]), #failure:not([hidden])`);
  if (await page.isVisible("#failure")) throw new Error(await page.innerText("#failure"));
}

/**
 * @param {Page} page
 * @param {string} view
 */
export async function show(page, view) {
  await page.click(`#${view}-tab`);
  await ready(page, view);
}

/**
 * Finds where places are on the screen, from the coordinates that the page shows for the pointer.
 * @param {Page} page
 */
export async function survey(page) {
  const read = async (/** @type {number} */ left, /** @type {number} */ top) => {
    await page.mouse.move(left, top);
    return ((await page.innerText("#pointer")).match(/\((.*), (.*)\)/) ?? []).slice(1).map(Number);
  };
  const [west, north] = await read(10, 100);
  const [east] = await read(710, 100);
  const scale = 700 / (east - west);
  /** @type {(x: number, y: number) => [number, number]} */
  const pixelOf = (x, y) => [10 + (x - west) * scale, 100 + (north - y) * scale];
  return pixelOf;
}
