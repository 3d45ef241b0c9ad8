// Findings, as pins on the map and rows in a list. Each severity has a shape of its own.

import { address } from "./address.js";
import { row } from "./list.js";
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
 */
export function drawPins(pen, pins) {
  for (const { severity, position } of pins.toReversed())
    pen.symbol({ x: position[0], y: position[1] }, looks[severity].shape, looks[severity].colour);
}

/**
 * @param {Pen} pen
 * @param {Pin[]} pins
 */
export function labelPins(pen, pins) {
  pins.forEach(({ code, position: [x, y] }, i) => pen.label({ x, y }, code, 36 + 18 * i));
}

/**
 * The pins whose heads are at a place.
 * @param {Pin[]} pins
 * @param {Place} place
 * @param {number} scale
 */
export function pinsAt(pins, place, scale) {
  return pins.filter(
    ({ position: [x, y] }) =>
      Math.hypot((place.x - x) * scale, (place.y - y) * scale - headHeight) < 9,
  );
}

/**
 * Names pins in the address, by what stays the same when an editor saves the level.
 * @param {Pin[]} pins
 */
export function keyOfPins(pins) {
  return pins.map((pin) => `${pin.code}@${pin.position.map(Math.round)}`).join(" ");
}

/**
 * Those that the address names.
 * @param {Pin[]} pins
 */
export function chosenPins(pins) {
  const keys = new Set(address.get("pins")?.split(" "));
  return keys.size === 0 ? [] : pins.filter((pin) => keys.has(keyOfPins([pin])));
}

/**
 * As a card has them.
 * @param {Pin[]} pins
 */
export function describePins(pins) {
  const title = (/** @type {Pin} */ pin) => `${pin.severity}: ${pin.code}`;
  return pins.length === 1
    ? [title(pins[0]), pins[0].message]
    : [`${pins.length} findings`, ...pins.map((pin) => `${title(pin)}: ${pin.message}`)];
}

/**
 * @param {Pin} pin
 * @param {() => void} onclick
 */
export function pinRow(pin, onclick) {
  return row(`${looks[pin.severity].sign} ${pin.severity}`, pin.message, onclick, pin.severity);
}
