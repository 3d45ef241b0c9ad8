// Hues are Okabe and Ito's, which stay apart in the common kinds of colour blindness. Whatever is
// shown side by side also differs in its hatching or has a label.

import { element, part } from "./dom.js";

export const colours = {
  void: "#0d1117",
  wall: "#dfe6ee",
  step: "#a3b3c9",
  white: "#ffffff",
  sky: "#56b4e9",
  blue: "#0b68a8",
  yellow: "#f0e442",
  orange: "#e69f00",
  vermilion: "#ff7a33",
  purple: "#e58fc0",
  green: "#009e73",
  mint: "#5be3b5",
  red: "#f0524f",
  cyan: "#4fd0dc",
};

/** @typedef {{fill?: string, hatch?: "rising" | "falling" | "cross" | "dots" | "level", ink?: string}} Paint */

/** @satisfies {Record<string, Paint>} */
export const paints = {
  chosen: { fill: colours.orange },
  behind: { fill: "#8a6000", hatch: "rising", ink: colours.orange },
  unreached: { fill: "#3d1420", hatch: "rising", ink: "#a8405a" },
  mutual: { fill: colours.blue },
  sees: { fill: colours.yellow, hatch: "rising", ink: "#5c5600" },
  seen: { fill: colours.green, hatch: "level", ink: "#00281d" },
  effect: { hatch: "dots", ink: colours.purple },
  blindSpot: { fill: "#3a1400", hatch: "cross", ink: colours.vermilion },
  storedOpen: { hatch: "falling", ink: "#8494aa" },
  storedHidden: { hatch: "falling", ink: colours.void },
  model: { fill: colours.green, hatch: "level", ink: "#00281d" },
  chain: { fill: colours.blue },
  moved: { hatch: "rising", ink: colours.white },
};

/** @type {Map<Paint, HTMLCanvasElement>} */
const tiles = new Map();
/** @type {Map<Paint, string>} */
const tileAddresses = new Map();

/**
 * A square of a paint that repeats without a seam.
 * @param {Paint} paint
 */
export function tileOf(paint) {
  const known = tiles.get(paint);
  if (known) return known;
  const tile = element("canvas", { width: 8, height: 8 });
  const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  context.fillStyle = paint.fill ?? "transparent";
  context.fillRect(0, 0, 8, 8);
  const rising = "M-4 4L4-4M0 8L8 0M4 12L12 4";
  const falling = "M-4 4L4 12M0 0L8 8M4-4L12 4";
  const strokes = {
    rising,
    falling,
    cross: rising + falling,
    level: "M0 2H8M0 6H8",
    dots: "M4 4h.01",
  };
  if (paint.hatch) {
    context.strokeStyle = paint.ink ?? colours.white;
    context.lineWidth = paint.hatch === "dots" ? 4.5 : 1.3;
    context.lineCap = "round";
    context.stroke(new Path2D(strokes[paint.hatch]));
  }
  tiles.set(paint, tile);
  return tile;
}

/**
 * @param {string} id
 * @param {[Paint, string, string?][]} rows A paint, its meaning, and perhaps a figure.
 */
export function fillLegend(id, rows) {
  const cells = rows.flatMap(([paint, meaning, count = ""]) => {
    const swatch = element("span", { className: "swatch" });
    if (!tileAddresses.has(paint)) tileAddresses.set(paint, tileOf(paint).toDataURL());
    swatch.style.background = `url(${tileAddresses.get(paint)}) #2b3646`;
    return [swatch, element("span", {}, meaning), element("span", { className: "count" }, count)];
  });
  part(id).replaceChildren(...cells);
}

/**
 * Thirty-two colours cannot all be told apart, so the map also outlines and numbers each region.
 * @param {number} region
 */
export function regionColour(region) {
  return `hsl(${(205 + region * 137.5) % 360} 62% ${[52, 66, 40][region % 3]}%)`;
}
