import { address } from "./address.js";
import { counted, fillCard, fillSentences, part, select, titleOf } from "./dom.js";
import { answerOf, findingLayer } from "./layers.js";
import { List, row } from "./list.js";
import { colours, fillLegend, paints } from "./palette.js";
import {
  chosenPins,
  describePins,
  drawPins,
  keyOfPins,
  labelPins,
  pinRow,
  pinsAt,
} from "./pins.js";
import { drawWay, goal, reachLayer, routeLayer, skill, trapLayer } from "./route_layers.js";
/** @import { Level } from "./level.js" */
/** @import { MapView } from "./map.js" */
/** @import { Pin, Place, RouteStep, Trap } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

const ring = "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0M-10 0a10 10 0 1 1 20 0a10 10 0 1 1-20 0";
const noChoice = { step: undefined, trap: undefined, pins: undefined };

const keyOfTrap = (/** @type {Trap} */ trap) => trap.position.map(Math.round).join();
const titleOfTrap = (/** @type {Trap} */ trap) => (trap.hurts ? "Death trap" : "Softlock");

/** The way to the exit, what cannot be reached, and where a player can get stuck. */
export class RouteView {
  hint = "Click a numbered step, a cross for the way into a softlock, or a pin.";
  layers = { route: true, unreachable: true, softlocks: true };

  #map;
  /** @type {Level | undefined} */
  #level;
  /** @type {List<RouteStep>} */
  #steps = new List("steps", (step, i) =>
    row(String(i + 1), step.text, () =>
      this.#goTo(step, { trap: address.get("trap"), step: i + 1 }),
    ),
  );
  /** @type {List<Trap>} */
  #traps = new List("traps", (trap) =>
    row(
      titleOfTrap(trap),
      `at (${keyOfTrap(trap).replace(",", ", ")})`,
      () => this.#goTo(trap, { trap: keyOfTrap(trap) }),
      trap.hurts ? "info" : "warning",
    ),
  );
  /** @type {List<Pin>} */
  #pins = new List("unreachable", (pin) =>
    pinRow(pin, () => this.#goTo(pin, { pins: keyOfPins([pin]) })),
  );

  /** @param {MapView} map */
  constructor(map) {
    this.#map = map;
    for (const id of ["skill", "goal"])
      select(id).onchange = () => address.go({ ...noChoice, [id]: select(id).value });
    fillLegend("route-legend", [[paints.unreached, "A single player never gets onto this floor"]]);
  }

  /** @param {Level} level */
  async load(level) {
    this.#level = level;
  }

  show() {
    select("skill").value = skill();
    select("goal").value = goal();
    const route = answerOf(this.#level, routeLayer);
    const reach = answerOf(this.#level, reachLayer);
    const traps = answerOf(this.#level, trapLayer);
    const findings = answerOf(this.#level, findingLayer);
    this.#traps.fill(traps.value ?? []);
    this.#pins.fill(
      findings.value?.filter(({ code }) => /-unreachable|use-blocked/.test(code)) ?? [],
    );
    const trap = this.#trap;
    const pins = chosenPins(this.#pins.items);
    this.#steps.fill((trap ?? route.value)?.way.steps ?? []);
    this.#traps.mark((each) => each === trap);
    this.#pins.mark((pin) => pins.includes(pin));
    this.#steps.mark((step) => step === this.#step);

    part("steps-title").textContent = trap ? "Steps into it" : titleOf("Steps", route, this.#steps);
    part("traps-title").textContent = titleOf("Softlocks found", traps, this.#traps);
    // A level that the solver cannot search has no such findings either.
    const sought = reach.failure && this.#pins.items.length === 0 ? reach : findings;
    part("unreachable-title").textContent = titleOf("Out of reach", sought, this.#pins);
    const floors = reach.value?.doubt
      ? `No floor is marked, since ${reach.value.doubt}.`
      : reach.value && `${counted(reach.value.unreached.length, "sector")} on this skill.`;
    fillSentences("reach-summary", [floors ?? reach.failure ?? "Searching…"]);
    fillCard("route-answer", this.#describe(trap, pins));
    this.#map.refresh();
  }

  /** @param {Place} place */
  click(place) {
    const isHere = (/** @type {{position: number[]}} */ { position: [x, y] }) =>
      Math.hypot(x - place.x, y - place.y) * this.#map.scale < 11;
    const pins = pinsAt(this.#pins.items, place, this.#map.scale);
    const trap = this.#traps.items.find(isHere);
    const step = this.#steps.items.findIndex(isHere) + 1;
    if (pins.length > 0) address.go({ ...noChoice, pins: keyOfPins(pins) });
    else if (trap) address.go({ ...noChoice, trap: keyOfTrap(trap) });
    else if (step > 0) address.go({ pins: undefined, step });
    else this.cancel();
  }

  cancel() {
    address.go(noChoice);
  }

  /** @param {Pen} pen */
  annotate(pen) {
    if (this.#trap) drawWay(pen, this.#trap.way, colours.vermilion);
    for (const chosen of [this.#trap, this.#step]) {
      if (chosen) pen.symbol({ x: chosen.position[0], y: chosen.position[1] }, ring, colours.white);
    }
    drawPins(pen, this.#pins.items);
    labelPins(pen, chosenPins(this.#pins.items));
  }

  get #trap() {
    return this.#traps.items.find((trap) => keyOfTrap(trap) === address.get("trap"));
  }

  /** @returns {RouteStep | undefined} */
  get #step() {
    return this.#steps.items[Number(address.get("step")) - 1];
  }

  /**
   * @param {Trap | undefined} trap
   * @param {Pin[]} pins
   */
  #describe(trap, pins) {
    if (pins.length > 0) return describePins(pins);
    if (trap) {
      const fate = trap.hurts ? "can only die here" : "is stuck here for good";
      return [titleOfTrap(trap), `After these steps, a player ${fate}. Esc shows the route again.`];
    }
    const { value, failure } = answerOf(this.#level, routeLayer);
    return value?.sentences ?? (failure ? ["No answer", failure] : ["Seeking a route…"]);
  }

  /**
   * @param {{position: number[]}} where
   * @param {import("./address.js").Changes} choice
   */
  #goTo({ position }, choice) {
    address.go({ ...noChoice, ...choice });
    this.#map.reveal([position]);
  }
}
