import {
  button,
  canvas,
  counted,
  element,
  figure,
  fillCard,
  fillList,
  input,
  part,
  select,
  whileBusy,
} from "./dom.js";
import { MaskMatrix } from "./mask_matrix.js";
import { colours, regionColour } from "./palette.js";
import { pinItem } from "./pins.js";
import { askForGrowth, askForLayout } from "./region_dialogs.js";
import { has, RegionGrid, regionCount } from "./region_grid.js";
import { ask, askBytes, send } from "./source.js";
import { everything } from "./space_view.js";
/** @import { MapView, Stroke } from "./map.js" */
/** @import { Marker, Place, RegionsState } from "./messages.js" */
/** @import { Pen } from "./pen.js" */
/** @import { SpaceView } from "./space_view.js" */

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

  #map;
  #space;
  #matrix;
  #swatches = Array.from({ length: regionCount }, (_, region) => swatchOf(region));
  #region = 0;
  #level = 0;
  /** @type {RegionsState | undefined} */
  #state;
  /** @type {RegionGrid | undefined} */
  #grid;
  /** Changes go to the program one at a time, in order. */
  #queue = Promise.resolve();
  #pending = 0;
  /** @type {Set<number>} The levels with unsaved edits. */
  #edited;
  #isShown = false;
  #mask = everything;
  /** @type {Marker[]} */
  #things = [];
  /** @type {Marker[]} Those that the preview draws. */
  #markers = [];
  /** @type {Place[]} */
  #stroke = [];
  /** @type {Place | undefined} */
  #pointer;

  /**
   * @param {MapView} map
   * @param {SpaceView} space
   * @param {number[]} edited
   */
  constructor(map, space, edited) {
    this.#map = map;
    this.#space = space;
    this.#edited = new Set(edited);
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
      // What is not drawn goes dark, which far from the camera is all that shows.
      if (select("preview").value === "camera") map.revealPlace(space.camera);
      return whileBusy(this.#preparePreview());
    };
    for (const id of ["undo", "redo", "all-visible", "self-only", "make-symmetric"])
      button(id).onclick = () => this.#change(id);
    button("generate").onclick = async () => this.#changeIf("generate", await askForLayout());
    button("grow").onclick = async () => this.#changeIf("grow", await askForGrowth());
    button("save").onclick = () => this.#save();
    button("paint").onclick = () => this.#setPainting(!this.#isPainting);
    space.camera.addEventListener("move", () => this.#updatePreview());
    addEventListener("beforeunload", (event) => {
      if (this.#edited.size > 0 || this.#pending > 0) event.preventDefault();
    });
  }

  /** Forgets a level that the page has left. Its edits stay with the program. */
  async reset() {
    await this.#queue;
    this.#state = this.#grid = undefined;
    select("preview").value = "off";
    part("preview-row").hidden = true;
  }

  /** @param {number} level */
  async load(level) {
    this.#level = level;
    this.#things = await ask(`${level}/regions/things`);
    await this.#show(await ask(`${level}/regions`));
    part("preview-row").hidden = false;
    this.#pick(0);
  }

  enter() {
    this.#isShown = true;
    part("statistics").before(part("preview-row"));
    this.#updatePreview();
  }

  /** The preview goes on in the 3D view, which takes over its control. */
  leave() {
    this.#isShown = false;
    part("scene-summary").after(part("preview-row"));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const withControl = event.ctrlKey || event.metaKey;
    const keys = withControl
      ? { s: "save", y: "redo", z: event.shiftKey ? "redo" : "undo" }
      : { b: "paint" };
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
    this.#region = region;
    this.#swatches[region].checked = true;
    select("preview").options[2].text = `From region ${region}`;
    this.#matrix.showPicked(region);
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
   * @param {string} what
   * @param {number[]} numbers
   */
  #change(what, numbers = []) {
    const path = `${this.#level}/regions/${what}`;
    part("failure").hidden = true;
    this.#pending++;
    this.#queue = this.#queue
      .then(async () => this.#show(await send(path, numbers)))
      .catch((failure) => {
        if (this.#state) this.#matrix.show(this.#state);
        reportError(failure);
      })
      .finally(() => this.#pending--);
    return whileBusy(this.#queue);
  }

  async #save() {
    await this.#change("save");
    if (!this.#state?.has_conflict) return;
    if (confirm(`${this.#state.file} has changed since it was read. Replace it?`))
      await this.#change("overwrite");
  }

  /** @param {RegionsState} state */
  async #show(state) {
    this.#state = state;
    this.#grid = new RegionGrid(state);
    if (state.is_edited) this.#edited.add(this.#level);
    else this.#edited.delete(this.#level);
    button("undo").disabled = !state.can_undo;
    button("redo").disabled = !state.can_redo;
    const standing = state.is_edited
      ? "Unsaved edits to"
      : state.is_stored
        ? "Saved in"
        : "Save will write";
    part("regions-file").textContent = `${standing} ${state.file}`;
    part("regions-tab").textContent = this.#edited.size > 0 ? "Regions •" : "Regions";
    this.#matrix.show(state);
    this.#describe(this.#region);
    fillCard("statistics", state.sentences);
    fillList(
      "region-findings",
      state.problems.map(({ finding, region }) => pinItem(finding, () => this.#pick(region))),
    );
    this.#updatePreview();
    this.#map.refresh();
    await this.#preparePreview();
  }

  async #preparePreview() {
    if (select("preview").value !== "off") {
      await this.#space.load(this.#level);
      this.#space.setRegions(await askBytes(`${this.#level}/regions/vertices`));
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
    this.#space.setMask(mask, markers);
    if (!this.#isShown) return;
    canvas("scene").hidden = mode === "off";
    if (hasChanged) this.#map.refresh();
    else this.#map.refreshNotes();
  }
}
