import { address } from "./address.js";
import { counted, figure, fillCard, fillSentences, select } from "./dom.js";
import { answerOf } from "./layers.js";
import {
  bandOf,
  countNames,
  heatLayer,
  heatPaints,
  nodeLayer,
  shownCount,
  squareAt,
} from "./limit_layers.js";
import { List, row } from "./list.js";
import { colours, fillLegend } from "./palette.js";
import { Sectors } from "./sectors.js";
/** @import { Level } from "./level.js" */
/** @import { MapView } from "./map.js" */
/** @import { HeatCell, HeatMap, NodeTree, Place } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

const eyeShape = "M0 0L22-22A31 31 0 0 1 22 22Z";

/** The work of the original renderer, and the nodes that it walks. */
export class LimitsView {
  hint = "Click a place for its counts, its subsector, and the partitions that lead there.";
  layers = { heat: true, nodes: true };

  #map;
  /** @type {Level | undefined} */
  #level;
  /** @type {List<HeatCell>} */
  #worst = new List("worst-views", (cell) =>
    row(
      String(cell.counts[shownCount()]),
      `at (${cell.x}, ${cell.y}), angle ${cell.angles[shownCount()]}`,
      () => {
        // Rounded, it could lie in the next square.
        address.go({ at: [cell.x, cell.y].join() });
        this.#map.reveal([[cell.x, cell.y]]);
      },
    ),
  );
  #leaves = new Sectors([]);
  /** @type {{cell?: HeatCell, subsector?: number, partitions: number[]}} At the chosen place. */
  #chosen = { partitions: [] };

  /** @param {MapView} map */
  constructor(map) {
    this.#map = map;
    select("count").onchange = () => address.go({ count: select("count").value });
  }

  /** @param {Level} level */
  async load(level) {
    this.#level = level;
    this.#leaves = new Sectors([]);
    this.#chosen = { partitions: [] };
  }

  show() {
    const heat = answerOf(this.#level, heatLayer);
    const tree = answerOf(this.#level, nodeLayer);
    select("count").selectedIndex = shownCount();
    fillSentences("heat-summary", heat.value?.sentences ?? [heat.failure ?? "Counting…"]);
    fillSentences("nodes-summary", tree.value?.sentences ?? [tree.failure ?? "Reading…"]);
    this.#showHeat(heat.value);
    const [x, y] = address.numbers("at", 2) ?? [];
    this.#chosen = { partitions: [] };
    fillCard(
      "limits-answer",
      x === undefined
        ? ["Click a place", "The map then shows its worst view and its subsector."]
        : [
            `(${x}, ${y})`,
            ...this.#findCell({ x, y }, heat.value),
            ...this.#findLeaf({ x, y }, tree.value),
          ],
    );
    this.#worst.mark((cell) => cell === this.#chosen.cell);
    this.#map.refresh();
  }

  /** @param {Place} place */
  click({ x, y }) {
    address.go({ at: [x, y].map(Math.round).join() });
  }

  cancel() {
    address.go({ at: undefined });
  }

  /** @param {Pen} pen */
  annotate(pen) {
    const { cell, subsector, partitions } = this.#chosen;
    pen.boldLines(partitions, colours.cyan, 2);
    if (subsector !== undefined) pen.stroke(this.#leaves.path(subsector), colours.white, 3);
    if (cell)
      pen.symbol(cell, eyeShape, colours.yellow, (cell.angles[shownCount()] * Math.PI) / 180);
  }

  /** @param {HeatMap | undefined} heat */
  #showHeat(heat) {
    const count = (/** @type {HeatCell} */ cell) => cell.counts[shownCount()];
    this.#worst.fill(heat?.cells.toSorted((a, b) => count(b) - count(a)) ?? []);
    if (!heat) return fillLegend("heat-legend", []);
    const quarter = heat.limits[shownCount()] / 4;
    fillLegend(
      "heat-legend",
      heatPaints.map((paint, band) => [
        paint,
        band < 4 ? `Up to ${quarter * (band + 1)}` : "More than the original engine has",
        figure(heat.cells.filter((cell) => bandOf(cell, heat) === band).length),
      ]),
    );
  }

  /**
   * @param {Place} place
   * @param {HeatMap | undefined} heat
   */
  #findCell(place, heat) {
    if (!heat) return [];
    const [west, south] = squareAt(place, heat);
    const isIn = (/** @type {number} */ offset) => offset >= 0 && offset < heat.cell_size;
    const cell = heat.cells.find(({ x, y }) => isIn(x - west) && isIn(y - south));
    this.#chosen.cell = cell;
    if (!cell) return ["No player was found to stand in this square."];
    return countNames.map(
      (name, i) =>
        `${cell.counts[i]} of ${heat.limits[i]} ${name}, from (${cell.x}, ${cell.y}) at angle ${cell.angles[i]}.`,
    );
  }

  /**
   * @param {Place} place
   * @param {NodeTree | undefined} tree
   */
  #findLeaf(place, tree) {
    if (!tree) return [];
    if (this.#leaves.outlines.length === 0)
      this.#leaves = new Sectors(
        tree.subsectors.map(({ loop }) => ({ floor: 0, ceiling: 0, loops: [loop] })),
      );
    const subsector = (this.#chosen.subsector = this.#leaves.at(place));
    if (subsector === undefined) return [];
    const { parent, sector, segs } = tree.subsectors[subsector];
    const { partitions } = this.#chosen;
    for (let node = parent; node >= 0; node = tree.parents[node])
      partitions.push(...tree.partitions.slice(4 * node, 4 * node + 4));
    const depth = counted(partitions.length / 4, "node");
    return [
      `Subsector ${subsector}, of sector ${sector}, has ${counted(segs, "seg")} and lies ${depth} deep.`,
    ];
  }
}
