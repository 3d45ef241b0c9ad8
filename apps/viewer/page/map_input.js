import { part, shortHeight } from "./dom.js";
/** @import { MapView, Stroke } from "./map.js" */
/** @import { Place } from "./messages.js" */

/** Pixels that a press may wander and still be a click. */
const slack = 4;

/**
 * @param {MapView} map
 * @param {Place} place
 */
function point(map, place) {
  const sector = map.sectors.at(place);
  const outline = map.tool.heightsOf?.(sector ?? -1) ?? map.sectors.outlines[sector ?? -1];
  const about = outline
    ? `sector ${sector}, ${shortHeight(outline.floor)} to ${shortHeight(outline.ceiling)} · `
    : "";
  part("pointer").textContent = `${about}(${Math.round(place.x)}, ${Math.round(place.y)})`;
  map.tool.hover?.(place);
}

/**
 * Lets the pointer move the map and use its tool.
 * @param {MapView} map
 */
export function listenToMap(map) {
  const { host } = map;
  /** @type {{last: PointerEvent, hasMoved: boolean, stroke?: Stroke} | undefined} */
  let press;
  /** @type {Map<number, PointerEvent>} Where each finger is. */
  const fingers = new Map();
  const withControl = (/** @type {MouseEvent} */ event) => event.ctrlKey || event.metaKey;

  host.onpointerdown = (event) => {
    host.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (press) return;
    const mayGrab = event.button === 0 && !withControl(event);
    press = {
      last: event,
      hasMoved: false,
      stroke: mayGrab ? map.tool.grab?.(map.placeOf(event)) : undefined,
    };
  };
  host.onpointermove = (event) => {
    const [last, other] = [
      fingers.get(event.pointerId),
      [...fingers.values()].find((finger) => finger.pointerId !== event.pointerId),
    ];
    if (last) fingers.set(event.pointerId, event);
    if (!press) return point(map, map.placeOf(event));
    if (last && other && !press.stroke) {
      const span = (/** @type {PointerEvent} */ { clientX, clientY }) =>
        Math.hypot(clientX - other.clientX, clientY - other.clientY) + 1;
      press.hasMoved = true;
      return map.zoom(span(event) / span(last), map.placeOf(other));
    }
    if (press.stroke) return press.stroke.move(map.placeOf(event));
    const right = press.last.clientX - event.clientX;
    const down = press.last.clientY - event.clientY;
    if (!press.hasMoved && Math.hypot(right, down) < slack) return;
    press = { last: event, hasMoved: true };
    map.pan(right, down);
  };
  host.onpointerup = host.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    if (press?.stroke) press.stroke.end();
    else if (press?.hasMoved === false && event.type === "pointerup" && event.button === 0)
      map.tool.click?.(map.placeOf(event), withControl(event));
    press = undefined;
  };
  host.oncontextmenu = (event) => event.preventDefault();
  host.onwheel = (event) => {
    event.preventDefault();
    map.zoom(Math.exp(-Math.max(-150, Math.min(event.deltaY, 150)) / 500), map.placeOf(event));
  };
}

/**
 * Moves the map, or uses its tool, if that is what a key is for.
 * @param {MapView} map
 * @param {KeyboardEvent} event
 */
export function pressOnMap(map, event) {
  const withControl = event.ctrlKey || event.metaKey;
  const step = event.shiftKey ? 6 : 48;
  const press = () => {
    const stroke = withControl ? undefined : map.tool.grab?.(map.centre);
    if (stroke) stroke.end();
    else map.tool.click?.(map.centre, withControl);
  };
  const action = {
    ArrowLeft: () => map.pan(-step, 0),
    ArrowRight: () => map.pan(step, 0),
    ArrowUp: () => map.pan(0, -step),
    ArrowDown: () => map.pan(0, step),
    "+": () => map.zoom(1.4),
    "=": () => map.zoom(1.4),
    "-": () => map.zoom(1 / 1.4),
    0: () => map.fit(),
    Enter: event.target === map.host ? press : undefined,
  }[event.key];
  if (!action || (withControl && event.key !== "Enter")) return;
  event.preventDefault();
  action();
  point(map, map.centre);
}
