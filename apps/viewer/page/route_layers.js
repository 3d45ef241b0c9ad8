// What the solver says, on the map.

import { address } from "./address.js";
import { colours, paints } from "./palette.js";
/** @import { Layer } from "./layers.js" */
/** @import { Reach, RouteAnswer, Trap, Way } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

export const skill = () => address.get("skill")?.match(/^[1-5]$/)?.[0] ?? "3";
export const goal = () => (address.get("goal") === "secret-exit" ? "secret-exit" : "exit");

const cross = "M-8-5L-5-8L0-3L5-8L8-5L3 0L8 5L5 8L0 3L-5 8L-8 5L-3 0Z";
const plus = "M-2-8H2V-2H8V2H2V8H-2V2H-8V-2H-2Z";

/**
 * @param {Pen} pen
 * @param {Way} way
 * @param {string} colour
 */
export function drawWay(pen, { walks, steps }, colour) {
  const leaps = walks.slice(1).flatMap((walk, i) => [...walks[i].slice(-2), walk[0], walk[1]]);
  pen.lines(leaps, colour, 1.5, [5, 5]);
  const legs = walks.flatMap((walk) =>
    walk.flatMap((_, i) => (i > 0 && i % 2 === 0 ? walk.slice(i - 2, i + 2) : [])),
  );
  pen.boldLines(legs, colour, 2.5);
  // Where numbers would cover each other, the earliest stays.
  /** @type {number[][]} */
  const taken = [];
  steps.forEach(({ position: [x, y] }, i) => {
    if (taken.some((other) => Math.hypot(other[0] - x, other[1] - y) * pen.scale < 20)) return;
    taken.push([x, y]);
    pen.label({ x, y }, String(i + 1));
  });
}

/** @type {Layer<RouteAnswer>} */
export const routeLayer = {
  name: "route",
  label: "Route",
  request: () => `route/${goal()}/${skill()}`,
  annotate: (pen, { way }) => drawWay(pen, way, colours.mint),
};

/** @type {Layer<Reach>} */
export const reachLayer = {
  name: "unreachable",
  label: "Unreachable",
  request: () => `reach/${skill()}`,
  tint: (pen, { unreached }) => pen.fill(unreached, paints.unreached),
};

/** @type {Layer<Trap[]>} */
export const trapLayer = {
  name: "softlocks",
  label: "Softlocks",
  request: () => `traps/${skill()}`,
  annotate(pen, traps) {
    for (const { position, hurts } of traps) {
      const place = { x: position[0], y: position[1] };
      pen.symbol(place, hurts ? plus : cross, hurts ? colours.sky : colours.vermilion);
    }
  },
};
