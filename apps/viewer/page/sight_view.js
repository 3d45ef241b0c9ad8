import {
  button,
  counted,
  element,
  figure,
  fillCard,
  fillList,
  input,
  paragraphs,
  part,
} from "./dom.js";
import { Mark, unpackMarks } from "./messages.js";
import { colours, fillLegend, paints } from "./palette.js";
import { Latest, ask, askBytes, isExported, isStored } from "./source.js";
/** @import { MapView } from "./map.js" */
/** @import { Place, Reason, SightLines, SightSummary } from "./messages.js" */
/** @import { Paint } from "./palette.js" */
/** @import { Pen } from "./pen.js" */

const bothWays = Mark.sees | Mark.seen;

/** @type {{paint: Paint, meaning: string, bits: number, among?: number}[]} In the order of drawing. */
const classes = [
  {
    paint: paints.mutual,
    meaning: "It sees these, and they see it",
    bits: bothWays,
    among: bothWays,
  },
  { paint: paints.sees, meaning: "It sees these, one way", bits: Mark.sees, among: bothWays },
  { paint: paints.seen, meaning: "These see it, one way", bits: Mark.seen, among: bothWays },
  { paint: paints.effect, meaning: "Effect: changed on purpose", bits: Mark.effect },
  {
    paint: paints.storedOpen,
    meaning: "Hidden, but not by the stored table",
    bits: Mark.storedOpen,
  },
  {
    paint: paints.storedHidden,
    meaning: "Hidden by the stored table only",
    bits: Mark.storedHidden,
  },
  {
    paint: paints.blindSpot,
    meaning: "Blind spot: in view, stored as hidden",
    bits: Mark.blindSpot,
  },
];

const pollMilliseconds = 200;
const dot = "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
const arrowhead = "M2 0L-11-6V6Z";

/**
 * An exported page has no program to ask, only the marks and, in a level that is not too large,
 * the lines.
 * @param {number} level
 * @param {number} looker
 * @param {number} target
 * @param {number} mark
 * @returns {Promise<Reason>}
 */
async function storedReason(level, looker, target, mark) {
  const sees = (mark & Mark.sees) !== 0;
  const sentences = [`Sector ${looker} ${sees ? "sees" : "does not see"} sector ${target}.`];
  if (!sees)
    sentences.push(
      mark & Mark.effect
        ? "An effect hides the pair."
        : "Walls, floors or ceilings are in the way.",
    );
  const path = `${level}/lines/${Math.min(looker, target)}`;
  /** @type {SightLines | undefined} */
  const found = isStored(path) ? await ask(path) : undefined;
  if (sees && !found)
    sentences.push("This level has too many sight lines to export; sectorkit view shows them.");
  const line = found?.lines[found.targets.indexOf(Math.max(looker, target))] ?? [];
  return {
    sentences,
    is_visible: sees,
    line: looker < target ? line : [...line.slice(2), ...line.slice(0, 2)],
    obstacle: [],
  };
}

/** What a sector sees and what sees it, and the reason for one pair. */
export class SightView {
  hint = "Click a sector, then a second one. Esc clears. Drag to pan, and use the wheel to zoom.";

  #map;
  #level = 0;
  #latest = new Latest();
  #isSearching = false;
  #timer = 0;
  /** @type {number[]} The marks that show while no sector is chosen. */
  #overview = [];
  /** @type {number[] | Uint8Array} */
  #marks = [];
  /** @type {number[][]} The sectors in each of `classes`. */
  #members = [];
  /** @type {number | undefined} */
  #looker;
  /** @type {number | undefined} */
  #target;
  /** @type {Reason | undefined} */
  #reason;

  /** @param {MapView} map */
  constructor(map) {
    this.#map = map;
    const typed = (/** @type {string} */ id) => {
      const field = input(id);
      if (field.value === "" || !field.reportValidity()) return undefined;
      map.revealSector(field.valueAsNumber);
      return field.valueAsNumber;
    };
    input("looker").onchange = input("target").onchange = () =>
      this.#choose(typed("looker"), typed("target"));
    button("clear-sight").onclick = () => this.cancel();
  }

  /** @param {number} level */
  async load(level) {
    this.#level = level;
    await this.#summarize();
    await this.cancel();
  }

  enter() {
    if (this.#isSearching) this.#timer = window.setTimeout(() => this.#poll(), pollMilliseconds);
  }

  leave() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** The search for blind spots goes on while the page is in use. */
  async #poll() {
    const timer = this.#timer;
    await this.#summarize();
    if (timer !== this.#timer) return;
    if (this.#isSearching) return this.enter();
    const looker = this.#looker;
    const marks = await this.#marksOf(looker);
    if (timer !== this.#timer || looker !== this.#looker) return;
    this.#classify(marks, looker);
    this.#map.refresh();
  }

  /** @param {number | undefined} looker */
  async #marksOf(looker) {
    return looker === undefined
      ? this.#overview
      : unpackMarks(await askBytes(`${this.#level}/sight/${looker}`), this.#overview.length);
  }

  async #summarize() {
    /** @type {SightSummary} */
    const summary = await ask(`${this.#level}/sight`);
    this.#overview = summary.marks;
    this.#isSearching = summary.is_searching;
    input("looker").max = input("target").max = String(summary.marks.length - 1);
    part("sight-summary").replaceChildren(...paragraphs(summary.sentences));
    const items = summary.blind_spots.map(([looker, target]) => {
      const onclick = () => {
        this.#map.reveal(
          [looker, target].flatMap((sector) => this.#map.sectors.outlines[sector].loops),
        );
        return this.#choose(looker, target);
      };
      return element(
        "button",
        { className: "error", onclick },
        element("b", {}, "Blind spot"),
        `sectors ${looker} and ${target}`,
      );
    });
    fillList("blind-spots", items);
  }

  /**
   * @param {Place} place
   * @param {boolean} withControl
   */
  click(place, withControl) {
    const sector = this.#map.sectors.at(place);
    if (sector === undefined || (sector === this.#looker && this.#target === undefined))
      return this.cancel();
    const isSecond = this.#looker !== undefined && (this.#target === undefined || withControl);
    return isSecond ? this.#choose(this.#looker, sector) : this.#choose(sector);
  }

  cancel() {
    return this.#choose();
  }

  /** @param {Pen} pen */
  tint(pen) {
    this.#members.forEach((sectors, i) => pen.fill(sectors, classes[i].paint));
    if (this.#looker !== undefined) pen.fill([this.#looker], paints.chosen);
  }

  /** @param {Pen} pen */
  annotate(pen) {
    const chosen = [this.#looker, this.#target].filter((sector) => sector !== undefined);
    for (const sector of chosen) pen.stroke(pen.sectors.path(sector), colours.white, 2.5);
    this.#drawReason(pen);
    for (const sector of chosen) {
      pen.label(
        { x: pen.sectors.middle(sector).x, y: pen.sectors.boxes[sector].north },
        String(sector),
        14,
      );
    }
  }

  /** @param {Pen} pen */
  #drawReason(pen) {
    if (!this.#reason?.line.length) return;
    const { line, obstacle, is_visible } = this.#reason;
    const [x1, y1, x2, y2] = line;
    pen.boldLines(obstacle, colours.vermilion, 5);
    pen.boldLines(line, colours.yellow, 2.5, is_visible ? [] : [7, 6]);
    pen.symbol({ x: x1, y: y1 }, dot, colours.yellow);
    pen.symbol({ x: x2, y: y2 }, arrowhead, colours.yellow, Math.atan2(y2 - y1, x2 - x1));
  }

  /**
   * @param {number} [looker]
   * @param {number} [target]
   */
  async #choose(looker, target) {
    const isCurrent = this.#latest.begin();
    const isNew = looker === undefined || looker !== this.#looker;
    if (isNew) {
      const marks = await this.#marksOf(looker);
      if (!isCurrent()) return;
      this.#classify(marks, looker);
    }
    this.#looker = looker;
    this.#target = looker === undefined ? undefined : target;
    this.#reason = undefined;
    input("looker").value = String(looker ?? "");
    input("target").value = String(this.#target ?? "");
    if (isNew) this.#map.refresh();
    else this.#map.refreshNotes();
    if (looker === undefined || target === undefined)
      return fillCard("sight-answer", this.#describeLooker());

    fillCard("sight-answer", [`Sectors ${looker} and ${target}…`]);
    /** @type {Reason} */
    const reason = isExported
      ? await storedReason(this.#level, looker, target, this.#marks[target])
      : await ask(`${this.#level}/why/${looker}/${target}`);
    if (!isCurrent()) return;
    this.#reason = reason;
    fillCard("sight-answer", reason.sentences);
    this.#map.refreshNotes();
  }

  /**
   * @param {number[] | Uint8Array} marks
   * @param {number | undefined} looker
   */
  #classify(marks, looker) {
    this.#marks = marks;
    const others = [...marks.keys()].filter((sector) => sector !== looker);
    this.#members = classes.map(({ bits, among = bits }) =>
      others.filter((sector) => (marks[sector] & among) === bits),
    );
    const count = (/** @type {number} */ i) =>
      this.#members[i].length > 0 ? figure(this.#members[i].length) : "";
    /** @type {[Paint, string, string][]} */
    const rows = classes.map(({ paint, meaning }, i) => [paint, meaning, count(i)]);
    fillLegend("sight-legend", [[paints.chosen, "The chosen sector"], ...rows]);
  }

  #describeLooker() {
    if (this.#looker === undefined)
      return ["Click a sector", "The map then shows what it sees, and what sees it."];
    const [mutual, sees, seen] = this.#members.map((sectors) => sectors.length);
    return [
      `Sector ${this.#looker}`,
      `It sees ${counted(mutual + sees, "other sector")}, and is seen by ${figure(mutual + seen)}.`,
      ...(this.#marks[this.#looker] & Mark.sees ? [] : ["An effect hides it from itself."]),
      "Click a second sector for a sight line, or for what hides it.",
    ];
  }
}
