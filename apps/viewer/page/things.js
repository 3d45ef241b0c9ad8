import { colours } from "./palette.js";
/** @import { Place, Thing } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

const arrow = [1.2, 0, -0.9, 0.9, -0.9, -0.9];
const diamond = [1.2, 0, 0, 1.2, -1.2, 0, 0, -1.2];
const square = [0.7, 0.7, -0.7, 0.7, -0.7, -0.7, 0.7, -0.7];

/** In the order of drawing. A radius is in map units, and `least` in pixels. */
export const thingLooks = {
  other: { colour: "#8494aa", shape: square, radius: 8, least: 1 },
  item: { colour: colours.sky, shape: square, radius: 12, least: 1.6 },
  monster: { colour: colours.red, shape: arrow, radius: 20, least: 3 },
  key: { colour: colours.purple, shape: diamond, radius: 16, least: 5 },
  start: { colour: colours.mint, shape: arrow, radius: 16, least: 4 },
};

/**
 * In map units. From far away things are drawn too large, but not so that they bury the level.
 * @param {{radius: number, least: number}} looks
 * @param {number} scale
 */
function sizeOf({ radius, least }, scale) {
  return Math.max(radius, Math.min(least / scale, least * 16));
}

/**
 * @param {Pen} pen
 * @param {Thing[]} things
 */
export function drawThings(pen, things) {
  for (const [kind, looks] of Object.entries(thingLooks)) {
    const { colour, shape } = looks;
    const size = sizeOf(looks, pen.scale);
    const outline = (/** @type {Thing} */ { x, y, angle }) => {
      const turn = shape === arrow ? (angle * Math.PI) / 180 : 0;
      const [cos, sin] = [size * Math.cos(turn), size * Math.sin(turn)];
      return shape.map((value, i) =>
        i % 2 === 0 ? x + value * cos - shape[i + 1] * sin : y + shape[i - 1] * sin + value * cos,
      );
    };
    const shown = things.filter((thing) => thing.kind === kind && pen.isNear(thing, 2 * size));
    pen.polygons(shown.map(outline), { fill: colour }, size * pen.scale > 5);
  }
}

/**
 * The number of the nearest monster that is drawn over a place.
 * @param {Thing[]} things
 * @param {Place} place
 * @param {number} scale
 */
export function monsterAt(things, place, scale) {
  let reach = sizeOf(thingLooks.monster, scale);
  /** @type {number | undefined} */
  let nearest;
  things.forEach(({ kind, sector, x, y }, i) => {
    const distance = Math.hypot(x - place.x, y - place.y);
    if (kind === "monster" && sector >= 0 && distance <= reach) [nearest, reach] = [i, distance];
  });
  return nearest;
}
