// Findings, as pins on the map and rows in a list. Each severity has a shape of its own.

import { element } from "./dom.js";
import { colours } from "./palette.js";
/** @import { Pin, Place } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

const looks = {
  error: { sign: "■", colour: colours.vermilion, shape: "M0 0L-3-8H-7V-22H7V-8H3Z" },
  warning: { sign: "▲", colour: colours.yellow, shape: "M0 0L-3-8H-9L0-23L9-8H3Z" },
  info: { sign: "●", colour: colours.sky, shape: "M0 0L-3-8A6.500 6.500 0 1 1 3-8Z" },
};
const headHeight = 14;

/**
 * @param {Pen} pen
 * @param {Pin[]} pins Gravest first.
 * @param {Pin} [chosen]
 */
export function drawPins(pen, pins, chosen) {
  for (const {
    severity,
    position: [x, y],
  } of pins.toReversed()) {
    pen.symbol({ x, y }, looks[severity].shape, looks[severity].colour);
  }
  if (chosen) pen.label({ x: chosen.position[0], y: chosen.position[1] }, chosen.code, 36);
}

/**
 * The pin whose head is at a place.
 * @param {Pin[]} pins
 * @param {Place} place
 * @param {number} scale
 */
export function pinAt(pins, place, scale) {
  return pins.find(
    ({ position: [x, y] }) =>
      Math.hypot((place.x - x) * scale, (place.y - y) * scale - headHeight) < 9,
  );
}

/**
 * @param {Pin} pin
 * @param {() => void} onclick
 */
export function pinItem(pin, onclick) {
  const title = element("b", {}, `${looks[pin.severity].sign} ${pin.severity}`);
  return element("button", { className: pin.severity, onclick }, title, pin.message);
}
