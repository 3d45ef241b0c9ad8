// The part of the address after # is the one record of the user's place: level, view, choices and
// cameras. A click changes it, and the page follows it, so that reloading, Back and a link do too.

/** @typedef {Record<string, string | number | undefined>} Changes Undefined or "" removes a field. */

/** Browsers refuse to rewrite the address at the rate of frames. */
const restMilliseconds = 150;

const read = () => new URLSearchParams(location.hash.slice(1));

/** Sends "change" for a new place, and before that "travel" if the browser has gone there. */
class Address extends EventTarget {
  #fields = read();
  #timer = 0;

  constructor() {
    super();
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#fields = read();
      for (const type of ["travel", "change"]) this.dispatchEvent(new Event(type));
    });
  }

  /** @param {string} key */
  get(key) {
    return this.#fields.get(key) ?? undefined;
  }

  /**
   * A field of numbers with commas between them. Undefined unless it has just so many.
   * @param {string} key
   * @param {number} count
   */
  numbers(key, count) {
    const numbers = this.get(key)?.split(",").map(parseFloat);
    return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
  }

  /**
   * Goes to a new place, from which Back returns.
   * @param {Changes} changes
   */
  go(changes) {
    this.#write();
    const before = this.#text;
    this.#apply(changes);
    if (this.#text !== before) history.pushState(null, "", this.#text);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Leaves behind all that belongs to one level.
   * @param {string} level
   */
  goToLevel(level) {
    const kept = ["view", "layers", "skill", "count"];
    const dropped = [...this.#fields.keys()].filter((key) => !kept.includes(key));
    this.go({ ...Object.fromEntries(dropped.map((key) => [key, undefined])), level });
  }

  /**
   * Notes what the page shows already.
   * @param {Changes} changes
   */
  amend(changes) {
    this.#apply(changes);
    this.#timer ||= window.setTimeout(() => this.#write(), restMilliseconds);
  }

  get #text() {
    return `#${this.#fields}`.replaceAll("%2C", ",").replaceAll("%40", "@");
  }

  /** @param {Changes} changes */
  #apply(changes) {
    for (const [key, value = ""] of Object.entries(changes)) {
      if (value === "") this.#fields.delete(key);
      else this.#fields.set(key, String(value));
    }
  }

  #write() {
    if (this.#timer) history.replaceState(null, "", this.#text);
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

export const address = new Address();
