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
  // One paragraph, as a trigger may have a line for each of thousands of sectors.
  const text = rest.join("\n");
  const [title, body] = part(id).children;
  if (title?.textContent === heading && body.textContent === text) return;
  part(id).replaceChildren(element("h3", {}, heading), element("p", {}, text));
}

/**
 * @param {string} id
 * @param {string[]} sentences
 */
export function fillSentences(id, sentences) {
  part(id).replaceChildren(...paragraphs(sentences));
}

/**
 * The heading of a list that shows a slow answer.
 * @param {string} noun
 * @param {{value?: unknown, failure?: string}} answer
 * @param {{items: unknown[]}} list
 */
export function titleOf(noun, { value, failure }, { items }) {
  return value ? `${noun}: ${figure(items.length)}` : failure ? `${noun}: no answer` : `${noun}…`;
}

/** @param {number} value */
export function figure(value) {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** @param {number} height */
export const shortHeight = (height) => String(Math.round(height * 100) / 100);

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
