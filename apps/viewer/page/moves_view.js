import { button, element, figure, fillCard, fillList, input, part } from "./dom.js";
import { colours, fillLegend, paints } from "./palette.js";
import { drawPins, pinAt, pinItem } from "./pins.js";
import { Player, shortHeight } from "./player.js";
import { Latest, ask, isExported } from "./source.js";
/** @import { MapView } from "./map.js" */
/** @import { Pin, Place, Timeline, Trigger } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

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

  #map;
  #level = 0;
  #latest = new Latest();
  #player;
  /** @type {Trigger[]} */
  #triggers = [];
  /** @type {HTMLButtonElement[]} */
  #items = [];
  /** @type {Pin[]} */
  #pins = [];
  /** @type {Trigger | undefined} */
  #trigger;
  /** @type {Pin | undefined} */
  #pin;
  /** @type {{trigger: number, tic: number}[]} */
  #firings = [];

  /** @param {MapView} map */
  constructor(map) {
    this.#map = map;
    this.#player = new Player(() => map.refreshNotes());
    button("fire").onclick = () => this.#fire();
    button("rewind").onclick = () => this.#rewind();
    input("trigger-filter").oninput = () => this.#listTriggers();
    fillLegend("moves-legend", [
      [paints.chosen, "Acted on"],
      [paints.chain, "Stair step or ring"],
      [paints.model, "Model"],
      [paints.moved, "Changed by now"],
    ]);
  }

  /** @param {number} level */
  async load(level) {
    this.#level = level;
    this.#triggers = await ask(`${level}/triggers`);
    this.#pins = await ask(`${level}/findings`);
    this.#items = this.#triggers.map((trigger) => {
      const onclick = () => {
        const acted = [...trigger.sectors, ...trigger.chains.flat()];
        this.#map.reveal([
          trigger.lines,
          ...acted.flatMap((sector) => this.#map.sectors.outlines[sector].loops),
        ]);
        this.#choose(trigger);
      };
      return element("button", { onclick }, element("b", {}, trigger.source), trigger.action);
    });
    const pinItems = this.#pins.map((pin) =>
      pinItem(pin, () => {
        this.#map.reveal([pin.position]);
        this.#choose(undefined, pin);
      }),
    );
    fillList("findings", pinItems);
    part("findings-title").textContent = `Findings: ${figure(this.#pins.length)}`;
    part("triggers-title").textContent = `Triggers: ${figure(this.#triggers.length)}`;
    part("player").hidden = part("trigger-filter").hidden = this.#triggers.length === 0;
    this.#listTriggers();
    this.#rewind();
    this.cancel();
  }

  leave() {
    this.#player.pause();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key === "f" && !event.ctrlKey && !event.metaKey) button("fire").click();
  }

  /** @param {Place} place */
  click(place) {
    const pin = pinAt(this.#pins, place, this.#map.scale);
    if (pin) return this.#choose(undefined, pin);
    const near = this.#triggers
      .map((trigger) => ({ trigger, pixels: distanceTo(place, trigger.lines) * this.#map.scale }))
      .filter(({ pixels }) => pixels <= reach)
      .sort((a, b) => a.pixels - b.pixels);
    if (near.length > 0) return this.#choose(near[0].trigger);
    // Further clicks on a sector go through all that act on it.
    const sector = this.#map.sectors.at(place) ?? -1;
    const acting = this.#triggers.filter(
      ({ sectors, chains }) => sectors.includes(sector) || chains.flat().includes(sector),
    );
    this.#choose(
      acting[(acting.findIndex((trigger) => trigger === this.#trigger) + 1) % acting.length],
    );
  }

  cancel() {
    this.#choose();
  }

  /** @param {Pen} pen */
  tint(pen) {
    if (!this.#trigger) return;
    pen.fill(this.#trigger.models, paints.model);
    pen.fill(this.#trigger.chains.flat(), paints.chain);
    pen.fill(this.#trigger.sectors, paints.chosen);
  }

  /** @param {Pen} pen */
  annotate(pen) {
    const changes = this.#player.changes();
    pen.fill(
      changes.map((change) => change.sector),
      paints.moved,
    );
    pen.lines(
      this.#triggers.flatMap((trigger) => trigger.lines),
      colours.yellow,
      2,
    );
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
    drawPins(pen, this.#pins, this.#pin);
  }

  /**
   * @param {Pen} pen
   * @param {Trigger} trigger
   */
  #annotateTrigger(pen, { lines, sectors, models, chains }) {
    const middle = (/** @type {number} */ sector) => pen.sectors.middle(sector);
    const [x1, y1, x2, y2] = lines;
    const leads = sectors.map(middle).flatMap(({ x, y }) => [(x1 + x2) / 2, (y1 + y2) / 2, x, y]);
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

  #listTriggers() {
    const wanted = input("trigger-filter").value.trim().toLowerCase();
    fillList(
      "triggers",
      this.#items.filter((item) => item.textContent.toLowerCase().includes(wanted)),
    );
  }

  /**
   * @param {Trigger} [trigger]
   * @param {Pin} [pin]
   */
  #choose(trigger, pin) {
    this.#trigger = trigger;
    this.#pin = pin;
    this.#items.forEach((item, i) => (item.ariaCurrent = String(this.#triggers[i] === trigger)));
    button("fire").disabled = !trigger;
    if (trigger) this.#describe(trigger, trigger.details);
    else if (pin) fillCard("trigger", [`${pin.severity}: ${pin.code}`, pin.message]);
    else if (this.#triggers.length > 0)
      fillCard("trigger", ["Click a trigger", "The map then shows what it moves."]);
    else
      fillCard("trigger", ["No triggers", "Only the line actions of Doom's family are simulated."]);
    this.#map.refresh();
  }

  /**
   * @param {Trigger} trigger
   * @param {string[]} details
   */
  #describe(trigger, details) {
    const most = 200;
    const rest = details.length > most ? [`and ${figure(details.length - most)} more`] : [];
    fillCard("trigger", [trigger.source, trigger.action, ...details.slice(0, most), ...rest]);
  }

  /** Fires the chosen trigger at the tic that shows, in place of any firings after that. */
  async #fire() {
    const trigger = this.#trigger;
    if (!trigger) return;
    const isCurrent = this.#latest.begin();
    // An exported page holds each trigger's firing in the stored level, and no sequences.
    const tic = isExported ? 0 : this.#player.tic;
    const firings = [
      ...this.#firings.filter((firing) => firing.tic < tic),
      { trigger: this.#triggers.indexOf(trigger), tic },
    ];
    /** @type {Timeline} */
    const timeline = await ask(
      `${this.#level}/play/${firings.flatMap((firing) => [firing.trigger, firing.tic]).join("/")}`,
    );
    if (!isCurrent()) return;
    this.#firings = firings;
    this.#describe(trigger, timeline.outcome);
    this.#player.load(timeline, tic);
    if (timeline.tics > tic) this.#player.play();
  }

  #rewind() {
    this.#latest.begin();
    this.#firings = [];
    this.#player.load(undefined, 0);
  }
}
