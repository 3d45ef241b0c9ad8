import { address } from "./address.js";
import { setBanner } from "./banner.js";
import {
  button,
  canvas,
  counted,
  element,
  figure,
  fillCard,
  input,
  part,
  select,
  whileBusy,
} from "./dom.js";
import { List } from "./list.js";
import { MaskMatrix } from "./mask_matrix.js";
import { colours, regionColour } from "./palette.js";
import { pinRow } from "./pins.js";
import { askForGrowth, askForLayout } from "./region_dialogs.js";
import { has, RegionGrid, regionCount } from "./region_grid.js";
import { send } from "./source.js";
import { everything } from "./space_view.js";
/** @import { Level } from "./level.js" */
/** @import { LevelList } from "./level_list.js" */
/** @import { MapView, Stroke } from "./map.js" */
/** @import { Place, RegionsState, Thing } from "./messages.js" */
/** @import { Pen } from "./pen.js" */
/** @import { SpaceView } from "./space_view.js" */

/** Tells the program this tab's edits from those of others. It outlasts a reload. */
function numberOfTab() {
  const [entry] = performance.getEntriesByType("navigation");
  const isReload = entry instanceof PerformanceNavigationTiming && entry.type === "reload";
  if (!isReload || !/^\d+$/.test(window.name))
    window.name = String(Math.floor(Math.random() * 1e9));
  return window.name;
}

/** @type {Record<RegionsState["standing"], (file: string) => string>} */
const standings = {
  new: (file) => `Save will write ${file}`,
  saved: (file) => `Saved in ${file}`,
  edited: (file) => `Unsaved edits to ${file}`,
  changed: (file) => `Unsaved: ${file} has changed, and does not hold these regions`,
  gone: (file) => `Unsaved: ${file} is gone`,
};

const cameraShape = "M12 0L-8-8L-3 0L-8 8Z";
const markerShape = "M4 0L0 4L-4 0L0-4Z";

/** @param {number} region */
function swatchOf(region) {
  const swatch = document.createElement("input");
  swatch.type = "radio";
  swatch.name = "region";
  swatch.ariaLabel = `Region ${region}`;
  return swatch;
}

/** The panel that edits a level's regions. The program keeps them, and makes every change. */
export class RegionsView {
  hint =
    "Ctrl+click picks a region. With the brush, drag to paint and right-drag to pan; without, click to move the camera.";
  /** The preview has its own way to show them. */
  layers = { things: false };

  #map;
  #space;
  #matrix;
  #swatches = Array.from({ length: regionCount }, (_, region) => swatchOf(region));
  #region = 0;
  #levels;
  #tab = numberOfTab();
  /** The level on the map, whose regions can be changed and saved before they have been loaded. */
  #number = -1;
  /** @type {Level | undefined} The one whose regions have been loaded. */
  #level;
  /** @type {List<RegionsState["problems"][0]>} */
  #problems = new List("region-findings", ({ finding, region }) =>
    pinRow(finding, () => this.#pick(region)),
  );
  /** @type {RegionsState | undefined} */
  #state;
  /** @type {RegionGrid | undefined} */
  #grid;
  /** Changes go to the program one at a time, in order. */
  #queue = Promise.resolve();
  #pending = 0;
  /** @type {RegionsState | undefined} The one that the 3D view has. */
  #previewed;
  #isShown = false;
  #mask = everything;
  /** @type {Thing[]} */
  #things = [];
  /** @type {Thing[]} Those that the preview draws. */
  #markers = [];
  /** @type {Place[]} */
  #stroke = [];
  /** @type {Place | undefined} */
  #pointer;

  /**
   * @param {MapView} map
   * @param {SpaceView} space
   * @param {LevelList} levels
   */
  constructor(map, space, levels) {
    this.#map = map;
    this.#space = space;
    this.#levels = levels;
    this.#matrix = new MaskMatrix(part("matrix"), {
      set: (isVisible, cells) =>
        this.#change("masks", [Number(isVisible), Number(input("symmetric").checked), ...cells]),
      pick: (region) => this.#pick(region),
      hover: (region) => this.#describe(region),
    });
    this.#swatches.forEach((swatch, region) => {
      const label = element("label", {}, swatch, String(region));
      label.style.background = regionColour(region);
      swatch.onchange = () => this.#pick(region);
      part("swatches").append(label);
    });
    select("preview").onchange = () => {
      address.go({ preview: select("preview").value.replace("off", "") });
      // What is not drawn goes dark, which far from the camera is all that shows.
      if (select("preview").value === "camera") map.revealPlace(space.camera);
    };
    for (const id of ["save", "load", "undo", "redo", "all-visible", "self-only", "make-symmetric"])
      button(id).onclick = () => this.#change(id);
    button("generate").onclick = async () => this.#changeIf("generate", await askForLayout());
    button("grow").onclick = async () => this.#changeIf("grow", await askForGrowth());
    button("paint").onclick = () => this.#setPainting(!this.#isPainting);
    space.camera.addEventListener("move", () => this.#updatePreview());
    addEventListener("beforeunload", (event) => {
      if (levels.hasEdits || this.#pending > 0) event.preventDefault();
    });
  }

  /**
   * Forgets a level that the page has left. Its edits stay with the program.
   * @param {Level} next
   */
  reset(next) {
    this.#number = next.number;
    this.#level = this.#state = this.#grid = this.#previewed = undefined;
    this.#mask = everything;
    this.#markers = [];
    part("preview-row").hidden = true;
  }

  /** @param {Level} level */
  async load(level) {
    this.#things = await level.ask("things");
    const state = await level.ask("regions");
    this.#level = level;
    this.#take(/** @type {RegionsState} */ (state));
    part("preview-row").hidden = false;
  }

  /**
   * Catches up with the address, with other tabs, and with the file.
   * @param {Level} level
   * @param {number} revision The program's.
   */
  async follow(level, revision) {
    const mode = address.get("preview")?.match(/^(camera|region)$/)?.[0];
    if (mode) await level.once(this, () => this.load(level));
    if (level !== this.#level || !this.#state) return;
    select("preview").value = mode ?? "off";
    const region = Number(address.get("region"));
    this.#showPicked(this.#swatches[region] ? region : 0);
    if (revision > this.#state.revision) this.#take(await level.ask("regions"));
    await whileBusy(this.#preparePreview());
  }

  enter() {
    this.#isShown = true;
    part("swatches").after(part("preview-row"));
  }

  /** The preview goes on in the 3D view, which takes over its control. */
  leave() {
    this.#isShown = false;
    part("scene-summary").after(part("preview-row"));
  }

  /** @param {KeyboardEvent} event Ctrl+S, in any view. */
  saveByKey(event) {
    event.preventDefault();
    if (this.#isShown || this.#levels.isEdited(this.#number)) this.#change("save");
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const withControl = event.ctrlKey || event.metaKey;
    const keys = withControl ? { y: "redo", z: event.shiftKey ? "redo" : "undo" } : { b: "paint" };
    const id = /** @type {Record<string, string | undefined>} */ (keys)[event.key.toLowerCase()];
    if (!id) return;
    event.preventDefault();
    button(id).onclick?.(new PointerEvent("click"));
  }

  /**
   * @param {Place} place
   * @param {boolean} withControl
   */
  click(place, withControl) {
    if (withControl) return this.#pick(this.#grid?.regionAt(place) ?? this.#region);
    const under = this.#map.sectors.outlines[this.#map.sectors.at(place) ?? -1];
    this.#space.camera.place({
      ...place,
      ...(under && { z: Math.min(under.floor + 41, (under.floor + under.ceiling) / 2), pitch: 0 }),
    });
  }

  /**
   * @param {Place} start
   * @returns {Stroke | undefined}
   */
  grab(start) {
    if (!this.#isPainting) return undefined;
    const stroke = (this.#stroke = [start]);
    this.hover(start);
    return {
      move: (place) => {
        stroke.push(place);
        this.hover(place);
      },
      end: async () => {
        await this.#change("paint", [
          this.#region,
          this.#brush,
          ...stroke.flatMap(({ x, y }) => [x, y]),
        ]);
        stroke.length = 0;
        this.#map.refreshNotes();
      },
    };
  }

  /** @param {Place} place */
  hover(place) {
    this.#pointer = place;
    this.#describe(this.#grid?.regionAt(place) ?? this.#region);
    if (this.#isPainting) this.#map.refreshNotes();
  }

  cancel() {
    this.#setPainting(false);
  }

  /** @param {Pen} pen */
  tint(pen) {
    this.#grid?.tint(pen, this.#mask);
    for (const marker of this.#markers) pen.symbol(marker, markerShape, colours.yellow);
  }

  /** @param {Pen} pen */
  annotate(pen) {
    if (!this.#grid) return;
    pen.context.fillStyle = regionColour(this.#region);
    pen.context.fill(this.#grid.brushPath(this.#stroke, this.#brush));
    this.#grid.label(pen);
    pen.symbol(this.#space.camera, cameraShape, colours.white, this.#space.camera.yaw);
    if (this.#isPainting && this.#pointer)
      pen.stroke(this.#grid.brushPath([this.#pointer], this.#brush), colours.white, 2);
  }

  get #brush() {
    return Number(select("brush").value);
  }

  get #isPainting() {
    return button("paint").ariaPressed === "true";
  }

  /** @param {boolean} isOn */
  #setPainting(isOn) {
    button("paint").ariaPressed = String(isOn);
    this.#map.refreshNotes();
  }

  /** @param {number} region */
  #pick(region) {
    address.amend({ region: region || undefined });
    this.#showPicked(region);
  }

  /** @param {number} region */
  #showPicked(region) {
    this.#region = region;
    this.#swatches[region].checked = true;
    select("preview").options[2].text = `From region ${region}`;
    this.#matrix.showPicked(region);
    this.#problems.mark((problem) => problem.region === region);
    this.#describe(region);
    this.#updatePreview();
  }

  /** @param {number} region */
  #describe(region) {
    if (!this.#state) return;
    const { cells, own, drawn } = this.#state.regions[region];
    const all = this.#state.masks[region] === 0 ? " (no bit: everything)" : "";
    part("region-figures").textContent =
      `Region ${region}: ${counted(cells, "cell")}, ${counted(own, "triangle")}, draws ${figure(drawn)}${all}`;
  }

  /**
   * @param {string} what
   * @param {number[] | undefined} numbers
   */
  #changeIf(what, numbers) {
    return numbers && this.#change(what, numbers);
  }

  /**
   * A change is carried through, with its question, wherever the page has gone meanwhile.
   * @param {string} what
   * @param {number[]} numbers
   */
  #change(what, numbers = []) {
    const number = this.#number;
    const path = `${number}/regions/${what}/${this.#tab}`;
    setBanner("request");
    this.#pending++;
    this.#queue = this.#queue
      .then(async () => {
        /** @type {RegionsState} */
        let state = await send(path, numbers);
        if (state.question && confirm(state.question))
          state = await send(`${path}/anyway`, numbers);
        if (number === this.#level?.number) this.#take(state);
        await this.#levels.refresh();
        await this.#preparePreview();
      })
      .catch((failure) => {
        if (this.#state) this.#matrix.show(this.#state);
        setBanner("request", failure);
      })
      .finally(() => this.#pending--);
    return whileBusy(this.#queue);
  }

  /** @param {RegionsState} state */
  #take(state) {
    if (this.#state && state.revision <= this.#state.revision) return;
    this.#state = state;
    this.#grid = new RegionGrid(state);
    button("undo").disabled = !state.can_undo;
    button("redo").disabled = !state.can_redo;
    button("load").hidden = state.standing !== "changed";
    part("regions-file").textContent = standings[state.standing](state.file);
    part("regions-file").dataset.standing = state.standing;
    this.#matrix.show(state);
    fillCard("statistics", state.sentences);
    this.#problems.fill(state.problems);
    this.#showPicked(this.#region);
    if (this.#isShown) this.#map.refresh();
  }

  async #preparePreview() {
    const [level, state] = [this.#level, this.#state];
    if (level && select("preview").value !== "off" && state !== this.#previewed) {
      await level.once(this.#space, () => this.#space.load(level));
      const regions = await level.askBytes("regions/vertices");
      if (state !== this.#state) return;
      this.#previewed = state;
      this.#space.setRegions(regions);
    }
    this.#updatePreview();
  }

  /** @param {number} mask */
  #thingsUnder(mask) {
    return this.#things.filter((thing) => {
      const region = this.#grid?.regionAt(thing);
      return region === undefined || has(mask, region);
    });
  }

  #updatePreview() {
    if (!this.#state) return;
    const mode = select("preview").value;
    const region = { camera: this.#grid?.regionAt(this.#space.camera), region: this.#region }[mode];
    const mask = region === undefined ? everything : this.#state.drawn[region];
    const outside = mode === "camera" ? "Outside the grid: everything" : "";
    const markers = mode === "off" ? [] : this.#thingsUnder(mask);
    part("preview-figures").textContent =
      region === undefined
        ? outside
        : `Region ${region}: ${counted(this.#state.regions[region].drawn, "triangle")}, ${counted(markers.length, "thing")}`;
    const hasChanged = mask !== this.#mask || markers.length !== this.#markers.length;
    this.#mask = mask;
    this.#markers = markers;
    this.#space.setPreview(mode === "off" ? undefined : { mask, things: markers });
    if (!this.#isShown) return;
    canvas("scene").hidden = mode === "off";
    if (hasChanged) this.#map.refresh();
    else this.#map.refreshNotes();
  }
}
