// Text only ever enters the page as text nodes, so a name in a map cannot become markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const canvas = (/** @type {string} */ id) => find(id, HTMLCanvasElement);
export const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string[]} sentences */
export function paragraphs(sentences) {
  return sentences.map((sentence) => element("p", {}, sentence));
}

/**
 * Fills a card with a heading and its sentences.
 * @param {string} id
 * @param {string[]} sentences
 */
export function fillCard(id, [heading = "", ...rest]) {
  part(id).replaceChildren(element("h3", {}, heading), ...paragraphs(rest));
}

/**
 * Fills a list, which is one stop for Tab, with arrows to move inside it.
 * @param {string} id
 * @param {HTMLButtonElement[]} items
 */
export function fillList(id, items) {
  const most = 500;
  const shown = items.slice(0, most);
  shown.forEach((item, i) => {
    item.tabIndex = i === 0 ? 0 : -1;
    item.onkeydown = (event) => {
      const next = { ArrowUp: i - 1, ArrowDown: i + 1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      shown[next]?.focus();
    };
  });
  const rest = items.length > most ? paragraphs([`and ${figure(items.length - most)} more`]) : [];
  part(id).replaceChildren(...shown, ...rest);
}

/** @param {number} value */
export function figure(value) {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Gives a canvas the screen's pixels. Returns a blank context that counts in CSS pixels.
 * @param {HTMLCanvasElement} target
 */
export function blankContext(target) {
  matchPixels(target);
  const context = /** @type {CanvasRenderingContext2D} */ (target.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** @param {HTMLCanvasElement} target */
export function matchPixels(target) {
  const width = Math.round(target.clientWidth * devicePixelRatio);
  const height = Math.round(target.clientHeight * devicePixelRatio);
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
}

let jobs = 0;

/**
 * Shows that the page is waiting for `work`.
 * @template T
 * @param {Promise<T>} work
 */
export async function whileBusy(work) {
  const show = (/** @type {number} */ change) => {
    jobs += change;
    part("busy").hidden = jobs === 0;
  };
  show(1);
  try {
    return await work;
  } finally {
    show(-1);
  }
}
