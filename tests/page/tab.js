import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
/** @import { KeyInput, Page } from "puppeteer-core" */

/** @typedef {[number, number]} Pair A place in the level, or a pixel. */

/**
 * Tries a check until it passes, as the page answers a moment after a click.
 * @template T
 * @param {() => T} check
 */
export async function eventually(check) {
  for (
    const end = Date.now() + Number(process.env.SECTORKIT_PATIENCE ?? 60) * 1000;
    ;
    await sleep(20)
  ) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
  }
}

/** The viewer's page, as a user has it. */
export class Tab {
  /** @type {string[]} Those that the page has asked. */
  questions = [];
  agrees = true;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.message() || dialog.type());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
  }

  /** Waits until the page has no more work but for its slow layers, and has no banner. */
  async ready(view = "") {
    const isDone = `body[data-ready${view && `=${view}`}]:has(#busy[hidden]), #failure:not([hidden])`;
    await eventually(async () => assert.ok(await this.count(isDone), `${view} is not shown`));
    assert.equal(await this.text("#failure"), "");
  }

  /** @param {string} view */
  async show(view) {
    await this.click(`#${view}-tab`);
    await this.ready(view);
  }

  /** @param {string} level */
  async goTo(level) {
    await this.page.select("#level", level);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.evaluate((wanted) => document.querySelectorAll(wanted).length, selector);
  }

  /**
   * What an element shows, or what a field holds.
   * @param {string} selector
   */
  text(selector) {
    return this.page.evaluate((wanted) => {
      const found = /** @type {HTMLElement} */ (document.querySelector(wanted));
      return "value" in found && !found.matches("button") ? String(found.value) : found.innerText;
    }, selector);
  }

  /**
   * @param {string} selector
   * @param {RegExp} pattern
   */
  says(selector, pattern) {
    return eventually(async () => assert.match(await this.text(selector), pattern));
  }

  /**
   * An element's left, top, width and height, which are 0 if it is hidden.
   * @param {string} selector
   */
  boxOf(selector) {
    return this.page.evaluate((wanted) => {
      const box = document.querySelector(wanted)?.getBoundingClientRect();
      return box ? [box.x, box.y, box.width, box.height] : [0, 0, 0, 0];
    }, selector);
  }

  /** @param {string} selector It is scrolled into view. */
  middleOf(selector) {
    return eventually(() =>
      this.page.evaluate((wanted) => {
        const found = document.querySelector(`:is(${wanted}):not(:disabled)`);
        if (!found?.checkVisibility()) throw new Error(`${wanted} is not there`);
        found.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = found.getBoundingClientRect();
        return /** @type {Pair} */ ([x + width / 2, y + height / 2]);
      }, selector),
    );
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.mouse.click(...(await this.middleOf(selector)));
  }

  /**
   * Sets a field at once.
   * @param {string} selector
   * @param {string | number} value
   */
  fill(selector, value) {
    return this.page.evaluate(
      (wanted, text) => {
        const field = /** @type {HTMLInputElement} */ (document.querySelector(wanted));
        field.focus();
        field.value = text;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
      },
      selector,
      String(value),
    );
  }

  /** @param {KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {() => Promise<unknown>} action */
  async withControl(action) {
    await this.page.keyboard.down("Control");
    await action();
    await this.page.keyboard.up("Control");
  }

  /**
   * Where a place is on the screen, by the coordinates that the page shows for the pointer.
   * @param {Pair} place
   * @returns {Promise<Pair>}
   */
  pixelOf(place) {
    return this.page.evaluate(async ([x, y]) => {
      // The map follows a change of its size in the next frame.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const read = (/** @type {number} */ clientX, /** @type {number} */ clientY) => {
        const event = new PointerEvent("pointermove", { clientX, clientY });
        document.getElementById("map")?.dispatchEvent(event);
        const text = document.getElementById("pointer")?.textContent ?? "";
        return (text.match(/\((.*), (.*)\)/) ?? []).slice(1).map(Number);
      };
      const scale = 1e5 / (read(1e5, 0)[0] - read(0, 0)[0]);
      const [west, north] = read(0, 0);
      return /** @type {Pair} */ ([
        Math.round((x - west) * scale),
        Math.round((north - y) * scale),
      ]);
    }, place);
  }

  /**
   * @param {Pair} place
   * @param {number} rise Pixels above it.
   */
  async clickAt(place, rise = 0) {
    const [left, top] = await this.pixelOf(place);
    await this.page.mouse.click(left, top - rise);
  }

  /** @param {Pair} place */
  async pointAt(place) {
    await this.page.mouse.move(...(await this.pixelOf(place)));
  }

  /**
   * The colours on the screen in a small square, each as "#rrggbb".
   * @param {Pair} pixel
   */
  async coloursAround([x, y], size = 12) {
    const clip = { x: x - size / 2, y: y - size / 2, width: size, height: size };
    const file = await this.page.screenshot({ clip, captureBeyondViewport: false });
    return this.page.evaluate(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const { width, height } = picture;
        const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
          new OffscreenCanvas(width, height).getContext("2d")
        );
        context.drawImage(picture, 0, 0);
        const pixels = new DataView(context.getImageData(0, 0, width, height).data.buffer);
        const colour = (/** @type {number} */ i) =>
          `#${(pixels.getUint32(4 * i) >>> 8).toString(16).padStart(6, "0")}`;
        return [...new Set(Array.from({ length: width * height }, (_, i) => colour(i)))];
      },
      [...file],
    );
  }

  /**
   * @param {Pair} place
   * @param {string} colour
   */
  shows(place, colour, { size = 12, isThere = true } = {}) {
    return eventually(async () => {
      const colours = await this.coloursAround(await this.pixelOf(place), size);
      assert.equal(colours.includes(colour), isThere, `${colour} at ${place}`);
    });
  }

  /**
   * @param {Pair} place
   * @param {string} colour
   */
  lacks(place, colour, size = 12) {
    return this.shows(place, colour, { size, isThere: false });
  }

  /** The fields of the page's address. */
  async address() {
    const hash = await this.page.evaluate(() => location.hash);
    return Object.fromEntries(new URLSearchParams(hash.slice(1)));
  }
}
