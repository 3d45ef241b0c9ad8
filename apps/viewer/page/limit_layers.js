// What the renderer has to do, on the map.

import { address } from "./address.js";
import { colours } from "./palette.js";
/** @import { Layer } from "./layers.js" */
/** @import { HeatCell, HeatMap, NodeTree, Place } from "./messages.js" */
/** @import { Paint } from "./palette.js" */

export const countNames = ["visplanes", "drawsegs"];
/** Which of those the heat map shows. */
export const shownCount = () => Math.max(0, countNames.indexOf(address.get("count") ?? ""));

/** @type {Paint[]} For each quarter of a limit, and for what is past it. They grow lighter. */
export const heatPaints = [
  { fill: "#2a2360" },
  { fill: "#6a2c7d" },
  { fill: "#bd4a5c" },
  { fill: "#f59a3c" },
  { fill: "#fffbd0", hatch: "cross", ink: "#b3140a" },
];

/**
 * @param {HeatCell} cell
 * @param {HeatMap} heat
 */
export function bandOf({ counts }, { limits }) {
  const share = counts[shownCount()] / limits[shownCount()];
  return Math.min(Math.max(Math.ceil(4 * share) - 1, 0), 4);
}

/**
 * The corners of the square around a place.
 * @param {Place} place
 * @param {HeatMap} heat
 */
export function squareAt({ x, y }, { cell_size: side }) {
  const [west, south] = [x, y].map((value) => Math.floor(value / side) * side);
  return [west, south, west + side, south, west + side, south + side, west, south + side];
}

/** @type {Layer<HeatMap>} */
export const heatLayer = {
  name: "heat",
  label: "Heat map",
  request: () => "heat",
  variant: shownCount,
  tint(pen, heat) {
    heatPaints.forEach((paint, band) => {
      const cells = heat.cells.filter(
        (cell) => bandOf(cell, heat) === band && pen.isNear(cell, heat.cell_size),
      );
      pen.polygons(
        cells.map((cell) => squareAt(cell, heat)),
        paint,
      );
    });
  },
};

/** @type {Layer<NodeTree>} */
export const nodeLayer = {
  name: "nodes",
  label: "Nodes",
  request: () => "nodes",
  tint(pen, { partitions }) {
    pen.lines(partitions, colours.cyan, Math.min(0.35 + 2 * pen.scale, 0.99) / devicePixelRatio);
  },
  annotate(pen, { splits }) {
    if (pen.scale < 0.3) return;
    const side = 3 / pen.scale;
    const dots = [];
    for (let i = 0; i < splits.length; i += 2) {
      const [x, y] = [splits[i], splits[i + 1]];
      if (pen.isNear({ x, y }, side))
        dots.push([x - side, y, x, y + side, x + side, y, x, y - side]);
    }
    pen.polygons(dots, { fill: colours.cyan });
  },
};
