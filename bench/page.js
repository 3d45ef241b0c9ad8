// Times the viewer's page in Chromium: node bench/page.js IN... [OPTION...], as for `view`.
// All layers are on. The first IN is touched, as if an editor had saved it.

import { utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, startServer } from "../tests/page/driver.js";
import { Tab } from "../tests/page/tab.js";
/** @import { Page } from "puppeteer-core" */

const layers = "heat,unreachable,nodes,things,route,softlocks,findings";

/**
 * @param {string} name
 * @param {number[]} times
 */
function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) =>
    sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  console.log(
    `  ${name}: median ${at(0.5)} ms, 90% ${at(0.9)} ms, most ${at(1)} ms, of ${times.length}`,
  );
}

/**
 * The time from letting go of the button to the end of the frame that shows the answer.
 * @param {Page} page
 * @param {[number, number]} pixel
 */
async function timeClick(page, pixel) {
  const timing = await page.evaluateHandle(() => {
    const card = /** @type {HTMLElement} */ (document.getElementById("sight-answer"));
    let began = 0;
    addEventListener("pointerup", (event) => (began = event.timeStamp), {
      once: true,
      capture: true,
    });
    /** @type {Promise<number>} */
    const time = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (card.textContent.endsWith("…")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
      });
      observer.observe(card, { childList: true });
    });
    return { time };
  });
  await page.mouse.click(...pixel);
  return timing.evaluate(({ time }) => time);
}

/**
 * Pixels of different sectors, spread over the map.
 * @param {Page} page
 * @param {number} count
 */
function findSectors(page, count) {
  return page.evaluate((wanted) => {
    /** @type {Map<string, [number, number]>} */
    const found = new Map();
    for (let i = 1; found.size < wanted && i < 5000; i++) {
      const [clientX, clientY] = [
        Math.round(((i * 0.7549) % 1) * 990),
        Math.round(80 + ((i * 0.5698) % 1) * 790),
      ];
      document
        .getElementById("map")
        ?.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
      const sector = document.getElementById("pointer")?.textContent.match(/^sector \d+/)?.[0];
      if (sector) found.set(sector, [clientX, clientY]);
    }
    return [...found.values()];
  }, count);
}

/**
 * The times between frames while the map pans in each of them.
 * @param {Page} page
 */
function timePanning(page) {
  return page.evaluate(async () => {
    const times = [];
    for (let i = 0, last = performance.now(); i < 60; i++) {
      document.getElementById("map")?.dispatchEvent(
        new KeyboardEvent("keydown", {
          key: i < 30 ? "ArrowLeft" : "ArrowRight",
          shiftKey: true,
          bubbles: true,
        }),
      );
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - last);
      last = performance.now();
    }
    return times;
  });
}

/**
 * The time at the end of the first frame in which a view has no more work.
 * @param {Page} page
 * @param {string} view
 */
async function whenShown(page, view) {
  const time = await page.evaluate(async (name) => {
    const isDone = `body[data-ready=${name}]:has(#busy[hidden]), #failure:not([hidden])`;
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    do await frame();
    while (!document.querySelector(isDone));
    return Date.now();
  }, view);
  await tab.ready(view);
  return time;
}

/**
 * The time from a click on a button until the page has no more work.
 * @param {Page} page
 * @param {string} name
 * @param {string} selector
 * @param {string} view
 */
async function timeButton(page, name, selector, view) {
  const began = await page.evaluate((target) => {
    const now = Date.now();
    /** @type {HTMLElement} */ (document.querySelector(target)).click();
    return now;
  }, selector);
  console.log(`  ${name}: ${(await whenShown(page, view)) - began} ms`);
}

/** @param {Page} page */
async function timeSight(page) {
  const pixels = await findSectors(page, 40);
  for (const when of ["while the layers arrive", "with all layers"]) {
    /** @type {number[][]} */
    const clicks = [[], []];
    for (const [i, pixel] of pixels.entries()) {
      if (i % 2 === 0) await tab.press("Escape").then(() => tab.ready());
      clicks[i % 2].push(await timeClick(page, pixel));
    }
    report(`first click, ${when}`, clicks[0]);
    report(`second click, ${when}`, clicks[1]);
    while (await tab.count("#layers [aria-busy=true]")) await sleep(100);
  }
  report("frame, panning the whole map", await timePanning(page));
  await page.mouse.move(...pixels[0]);
  for (let i = 0; i < 7; i++) await page.mouse.wheel({ deltaY: -150 });
  await sleep(400);
  report("frame, panning 8 times closer", await timePanning(page));
  await tab.press("0");
}

/** @param {Page} page */
async function timeOtherViews(page) {
  await timeButton(page, "opening Moves", "#moves-tab", "moves");
  if (await tab.count("#triggers button"))
    await timeButton(page, "choosing a trigger", "#triggers button", "moves");
  await timeButton(page, "opening Route", "#route-tab", "route");
  await timeButton(page, "opening Limits", "#limits-tab", "limits");
  await timeButton(page, "opening Regions", "#regions-tab", "regions");
  await page.click("#generate");
  await timeButton(page, "generating regions", "#generate-dialog .primary", "regions");
  await timeButton(page, "changing the masks", "#self-only", "regions");
  await timeButton(page, "opening 3D", "#space-tab", "space");
}

/** @param {Page} page */
async function timeFollowing(page) {
  const change = await page.evaluateHandle(() => ({
    began: new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.head, { childList: true, subtree: true }),
    ),
  }));
  const now = new Date();
  utimesSync(process.argv[2], now, now);
  // The title is set for each edition of a level.
  await change.evaluate(({ began }) => began.then(() => {}));
  console.log(`  following a save: ${(await whenShown(page, "sight")) - now.getTime()} ms`);
}

const browser = await launchBrowser();
const page = await browser.newPage();
await page.setViewport({ width: 1440, height: 900 });
const tab = new Tab(page);
// A new browser is busy with itself for a moment.
await sleep(1000);
const began = Date.now();
const server = await startServer([...process.argv.slice(2), "--no-browser"]);
try {
  await page.goto(`${server.url}#layers=${layers}`);
  const opened = (await whenShown(page, "sight")) - began;
  console.log(await tab.text("#about"));
  console.log(`  from the command's start until a click works: ${opened} ms`);
  await timeSight(page);
  await timeFollowing(page);
  await timeOtherViews(page);
} finally {
  server.child.kill();
  await browser.close();
}
