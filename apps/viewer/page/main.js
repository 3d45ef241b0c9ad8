import { button, canvas, element, part, select, whileBusy } from "./dom.js";
import { MapView } from "./map.js";
import { listenToMap } from "./map_input.js";
import { MovesView } from "./moves_view.js";
import { RegionsView } from "./regions_view.js";
import { SightView } from "./sight_view.js";
import { ask, isExported } from "./source.js";
import { SpaceView } from "./space_view.js";
/** @import { Tool } from "./map.js" */
/** @import { Index, LevelMap } from "./messages.js" */

/**
 * @typedef {object} Panel
 * @property {string} hint
 * @property {(level: number) => Promise<void>} load Runs when the view first shows a level.
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {(event: KeyboardEvent) => void} [key]
 */
/** @typedef {Panel & Tool} View */

/** @param {unknown} failure */
function showFailure(failure) {
  part("failure").textContent = failure instanceof Error ? failure.message : String(failure);
  part("failure").hidden = false;
}

/** Shows one view of one level. */
class Page {
  #map = new MapView(part("map"));
  #space = new SpaceView();
  #regions;
  /** @type {Record<string, View>} By the id of its panel. */
  #views;
  /** @type {number | undefined} */
  #level;
  /** @type {Set<View>} Those that have loaded this level. */
  #loaded = new Set();
  /** @type {View | undefined} */
  #shown;
  #wanted = "sight";
  #queue = Promise.resolve();

  /** @param {Index} index */
  constructor(index) {
    this.#regions = isExported ? undefined : new RegionsView(this.#map, this.#space, index.edited);
    this.#views = {
      sight: new SightView(this.#map),
      moves: new MovesView(this.#map),
      space: this.#space,
      ...(this.#regions && { regions: this.#regions }),
    };
    button("regions-tab").hidden = isExported;
    select("level").append(...index.levels.map((name) => element("option", {}, name)));
    select("level").selectedIndex = index.first;
    select("level").onchange = () => this.go(this.#wanted);
    const names = Object.keys(this.#views);
    names.forEach((name, i) => {
      button(`${name}-tab`).onclick = () => this.go(name, true);
      button(`${name}-tab`).onkeydown = (event) => {
        const next = names.at(
          { ArrowLeft: i - 1, ArrowRight: (i + 1) % names.length }[event.key] ?? names.length,
        );
        if (!next) return;
        button(`${next}-tab`).focus();
        this.go(next);
      };
    });
    button("fit").onclick = () => this.#map.fit();
    listenToMap(this.#map);
    addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * Shows a view of the selected level, once the last change of view is done.
   * @param {string} name
   * @param {boolean} takesFocus
   */
  go(name, takesFocus = false) {
    this.#wanted = name;
    const level = select("level").selectedIndex;
    const isStale = () => name !== this.#wanted || level !== select("level").selectedIndex;
    delete document.body.dataset.ready;
    this.#queue = this.#queue
      .then(async () => {
        if (isStale()) return;
        await whileBusy(this.#show(name, level));
        if (takesFocus) part(name === "space" ? "scene" : "map").focus();
        if (!isStale()) document.body.dataset.ready = name;
      })
      .catch(showFailure);
  }

  /**
   * @param {string} name
   * @param {number} level
   */
  async #show(name, level) {
    this.#shown?.leave?.();
    this.#shown = undefined;
    this.#map.tool = {};
    this.#map.refresh();
    part("failure").hidden = true;
    for (const other of Object.keys(this.#views)) {
      Object.assign(button(`${other}-tab`), {
        ariaSelected: String(other === name),
        tabIndex: other === name ? 0 : -1,
      });
      part(other).hidden = true;
    }
    if (level !== this.#level) await this.#open(level);

    const view = this.#views[name];
    const isFlat = view !== this.#space;
    if (!this.#loaded.has(view)) await view.load(level);
    this.#loaded.add(view);
    part(name).hidden = false;
    part("hint").textContent = view.hint;
    part("pointer").textContent = "";
    button("fit").hidden = !isFlat;
    part("map").style.visibility = isFlat ? "" : "hidden";
    Object.assign(canvas("scene"), { hidden: isFlat, className: isFlat ? "inset" : "" });
    this.#shown = this.#map.tool = view;
    view.enter?.();
    this.#map.refresh();
  }

  /** @param {number} level */
  async #open(level) {
    this.#level = undefined;
    this.#loaded.clear();
    await this.#regions?.reset();
    canvas("scene").hidden = true;
    part("map").style.visibility = "hidden";
    part("about").textContent = "";
    /** @type {LevelMap} */
    const outline = await ask(`${level}/map`);
    document.title = `${outline.name} · sectorkit`;
    part("about").textContent = part("about").title = outline.about;
    part("map").style.visibility = "";
    this.#map.load(outline);
    this.#space.reset(outline);
    this.#level = level;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const withControl = event.ctrlKey || event.metaKey;
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("[type=number], [type=search], select");
    if (event.altKey || document.querySelector("dialog[open]") || (isTyping && !withControl))
      return;
    const name = withControl ? undefined : Object.keys(this.#views)[Number(event.key) - 1];
    if (name) this.go(name, true);
    else this.#shown?.key?.(event);
  }
}

addEventListener("error", (event) => event.error && showFailure(event.error));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
new Page(await ask("index")).go("sight");
