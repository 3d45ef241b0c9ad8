import { address } from "./address.js";
import { button, figure, fillCard, input, part, shortHeight, titleOf } from "./dom.js";
import { answerOf, findingLayer } from "./layers.js";
import { List, row } from "./list.js";
import { colours, fillLegend, paints } from "./palette.js";
import { chosenPins, describePins, keyOfPins, labelPins, pinRow, pinsAt } from "./pins.js";
import { Player } from "./player.js";
import { Latest, isExported } from "./source.js";
import { triggerFilter } from "./trigger_filter.js";
/** @import { Level, Peeked } from "./level.js" */
/** @import { MapView } from "./map.js" */
/** @import { Pin, Place, Timeline, Trigger, TriggerList, TriggerOutcome } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

/** Its name in the address. */
const keyOf = (/** @type {Trigger} */ { linedefs, source }) => String(linedefs[0] ?? source);

/** Pixels by which a click may miss a line. */
const reach = 8;

/**
 * @param {Place} place
 * @param {number[]} ends Four numbers to a line.
 */
function distanceTo({ x, y }, ends) {
  let least = Infinity;
  for (let i = 0; i < ends.length; i += 4) {
    const [x1, y1, x2, y2] = ends.slice(i, i + 4);
    const along =
      ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
    const share = Math.max(0, Math.min(along, 1));
    least = Math.min(least, Math.hypot(x1 + (x2 - x1) * share - x, y1 + (y2 - y1) * share - y));
  }
  return least;
}

/** A level's triggers and what they move, and the findings of `check`. */
export class MovesView {
  hint = "Click a yellow line, a sector that moves, or a pin. F fires the trigger.";
  layers = { findings: true };

  #map;
  /** @type {Level | undefined} */
  #level;
  #latest = new Latest();
  #player;
  /** @type {TriggerList} */
  #all = { groups: [], sets: [] };
  /** @type {number[]} Of all triggers. */
  #lines = [];
  /** @type {List<Trigger>} */
  #triggers = new List("triggers", (trigger) =>
    row(trigger.source, trigger.action, () => {
      this.#choose(trigger);
      const acted = this.#all.sets[trigger.sectors].concat(this.#all.sets[trigger.steps]);
      this.#map.reveal([trigger.lines, ...this.#map.sectors.loopsOf(acted)]);
    }),
  );
  /** @type {List<Pin>} */
  #pins = new List("findings", (pin) =>
    pinRow(pin, () => {
      this.#choose(undefined, [pin]);
      this.#map.reveal([pin.position]);
    }),
  );
  /** @type {Trigger | undefined} */
  #trigger;
  /** @type {{trigger: Trigger, tic: number}[]} */
  #firings = [];
  /** @type {string[] | undefined} What the chosen trigger has just done. */
  #news;

  /** @param {MapView} map */
  constructor(map) {
    this.#map = map;
    this.#player = new Player(() => map.refreshNotes());
    button("fire").onclick = () => this.#fire();
    button("rewind").onclick = () => {
      this.#rewind();
      this.show();
    };
    input("trigger-filter").oninput = () => {
      address.amend({ filter: input("trigger-filter").value });
      this.show();
    };
    fillLegend("moves-legend", [
      [paints.chosen, "Acted on"],
      [paints.chain, "Stair step or ring"],
      [paints.model, "Model"],
      [paints.moved, "Changed by now"],
    ]);
  }

  /** @param {Level} level */
  async load(level) {
    this.#all = await level.ask("triggers");
    const { groups } = this.#all;
    // Editors number the linedefs anew when one is deleted.
    const old = level.name === this.#level?.name ? this.#trigger : undefined;
    const same = old?.lines.length && groups.find(({ lines }) => lines.join() === old.lines.join());
    if (same && address.get("trigger") === keyOf(old)) address.amend({ trigger: keyOf(same) });
    this.#level = level;
    this.#trigger = undefined;
    this.#lines = groups.flatMap((trigger) => trigger.lines);
    part("triggers-title").textContent = `Triggers: ${figure(groups.length)}`;
    part("player").hidden = part("trigger-filter").hidden = groups.length === 0;
    this.#rewind();
  }

  show() {
    const { groups, sets } = this.#all;
    const filter = address.get("filter") ?? "";
    if (input("trigger-filter").value !== filter) input("trigger-filter").value = filter;
    const trigger = groups.find((each) => keyOf(each) === address.get("trigger"));
    if (trigger !== this.#trigger) this.#news = undefined;
    this.#trigger = trigger;
    this.#triggers.fill(groups.filter(triggerFilter(filter, sets)));
    this.#triggers.mark((each) => each === trigger);

    const findings = answerOf(this.#level, findingLayer);
    this.#pins.fill(findings.value ?? []);
    const pins = chosenPins(this.#pins.items);
    this.#pins.mark((pin) => pins.includes(pin));
    part("findings-title").textContent = titleOf("Findings", findings, this.#pins);
    button("fire").disabled = !trigger || this.#outcome.failure !== undefined;
    fillCard("trigger", pins.length > 0 && !trigger ? describePins(pins) : this.#describe());
    this.#map.refresh();
  }

  leave() {
    this.#player.pause();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key.toLowerCase() !== "f" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    button("fire").click();
  }

  /** @param {Place} place */
  click(place) {
    const { groups, sets } = this.#all;
    const pins = pinsAt(this.#pins.items, place, this.#map.scale);
    if (pins.length > 0) return this.#choose(undefined, pins);
    const near = groups
      .map((trigger) => ({ trigger, pixels: distanceTo(place, trigger.lines) * this.#map.scale }))
      .filter(({ pixels }) => pixels <= reach)
      .sort((a, b) => a.pixels - b.pixels);
    if (near.length > 0) return this.#choose(near[0].trigger);
    // Further clicks on a sector go through all that act on it.
    const sector = this.#map.sectors.at(place);
    const acting =
      sector === undefined ? [] : groups.filter(triggerFilter(`sector ${sector}`, sets));
    this.#choose(
      acting[(acting.findIndex((trigger) => trigger === this.#trigger) + 1) % acting.length],
    );
  }

  cancel() {
    this.#choose();
  }

  /** @param {number} sector */
  heightsOf(sector) {
    return this.#player.momentOf(sector);
  }

  /** @param {Pen} pen */
  tint(pen) {
    if (!this.#trigger) return;
    pen.fill(this.#outcome.value?.models ?? [], paints.model);
    pen.fill(this.#outcome.value?.chains.flat() ?? [], paints.chain);
    pen.fill(this.#all.sets[this.#trigger.sectors], paints.chosen);
  }

  /** @param {Pen} pen */
  annotate(pen) {
    const changes = this.#player.changes();
    pen.fill(
      changes.map((change) => change.sector),
      paints.moved,
    );
    pen.lines(this.#lines, colours.yellow, 2);
    if (this.#trigger) this.#annotateTrigger(pen, this.#trigger);
    for (const { sector, stored, now } of changes) {
      const rise = now.floor - stored.floor || now.ceiling - stored.ceiling;
      const box = pen.sectors.boxes[sector];
      const fits =
        changes.length <= 4 ||
        Math.min(box.east - box.west, box.north - box.south) * pen.scale > 36;
      if (rise && fits)
        pen.label(
          pen.sectors.middle(sector),
          `${rise > 0 ? "↑" : "↓"} ${shortHeight(Math.abs(rise))}`,
          18,
        );
    }
    labelPins(pen, chosenPins(this.#pins.items));
  }

  /**
   * @param {Pen} pen
   * @param {Trigger} trigger
   */
  #annotateTrigger(pen, { lines, sectors }) {
    const { models = [], chains = [] } = this.#outcome.value ?? {};
    const middle = (/** @type {number} */ sector) => pen.sectors.middle(sector);
    const [x1, y1, x2, y2] = lines;
    const leads = this.#all.sets[sectors]
      .map(middle)
      .flatMap(({ x, y }) => [(x1 + x2) / 2, (y1 + y2) / 2, x, y]);
    pen.lines(leads, colours.white, 1.2, [4, 4]);
    pen.boldLines(lines, colours.white, 4);
    for (const chain of chains) {
      const places = chain.map(middle);
      pen.boldLines(
        places.slice(1).flatMap(({ x, y }, i) => [places[i].x, places[i].y, x, y]),
        colours.sky,
        2,
      );
      places.forEach((place, i) => pen.label(place, String(i + 1)));
    }
    for (const model of models) pen.label(middle(model), "model");
  }

  /** @returns {Peeked<TriggerOutcome>} Of the chosen trigger. */
  get #outcome() {
    if (!this.#trigger || !this.#level) return {};
    return this.#level.peek(`outcome/${this.#all.groups.indexOf(this.#trigger)}`);
  }

  /**
   * @param {Trigger} [trigger]
   * @param {Pin[]} pins
   */
  #choose(trigger, pins = []) {
    address.go({ trigger: trigger && keyOf(trigger), pins: keyOfPins(pins) });
  }

  #describe() {
    if (this.#all.groups.length === 0)
      return ["No triggers", "Only the line actions of Doom's family are simulated."];
    if (!this.#trigger) return ["Click a trigger", "The map then shows what it moves."];
    const { value, failure = "…" } = this.#outcome;
    return [
      this.#trigger.source,
      this.#trigger.action,
      ...(this.#news ?? value?.details ?? [failure]),
    ];
  }

  /** Fires the chosen trigger at the tic that shows, in place of any firings after that. */
  async #fire() {
    const trigger = this.#trigger;
    if (!trigger || !this.#level) return;
    const isCurrent = this.#latest.begin();
    // An exported page holds each trigger's firing in the stored level, and no sequences.
    const tic = isExported ? 0 : this.#player.tic;
    const earlier = this.#firings.filter(
      (firing) => firing.tic < tic || (firing.tic === tic && firing.trigger !== trigger),
    );
    const firings = [...(isExported ? [] : earlier), { trigger, tic }];
    const cues = firings.flatMap((firing) => [
      this.#all.groups.indexOf(firing.trigger),
      firing.tic,
    ]);
    /** @type {Timeline} */
    const timeline = await this.#level.ask(`play/${cues.join("/")}`);
    if (!isCurrent()) return;
    this.#firings = firings;
    if (isExported && earlier.length > 0)
      timeline.outcome.push("An export fires one trigger at a time, in the stored level.");
    if (trigger === this.#trigger) this.#news = timeline.outcome;
    this.#player.load(timeline, tic);
    this.show();
    if (timeline.tics > tic) this.#player.play();
  }

  #rewind() {
    this.#latest.begin();
    this.#firings = [];
    this.#news = undefined;
    this.#player.load(undefined, 0);
  }
}
