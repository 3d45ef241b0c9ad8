import { element, figure, part } from "./dom.js";

const pageSize = 200;

/**
 * Rows to choose from, a page at a time. It is one stop for Tab, with arrows to move inside it.
 * @template T
 */
export class List {
  /** @type {T[]} */
  items = [];

  #host;
  #makeRow;
  #first = 0;
  /** @type {HTMLButtonElement[]} */
  #rows = [];
  /** @type {(item: T) => boolean} */
  #isChosen = () => false;
  #marked = -1;

  /**
   * @param {string} id
   * @param {(item: T, index: number) => HTMLButtonElement} makeRow
   */
  constructor(id, makeRow) {
    this.#host = part(id);
    this.#makeRow = makeRow;
    this.#host.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const buttons = [...this.#host.querySelectorAll("button")];
      buttons[buttons.findIndex((row) => row === event.target) + step]?.focus();
    };
  }

  /** @param {T[]} items Nothing changes if they are those that it has. */
  fill(items) {
    if (items.length === this.items.length && items.every((item, i) => item === this.items[i]))
      return;
    this.items = items;
    this.#marked = -1;
    this.#showPage(0);
  }

  /**
   * Marks the chosen rows, and brings a new choice into view.
   * @param {(item: T) => boolean} isChosen
   */
  mark(isChosen) {
    this.#isChosen = isChosen;
    const index = this.items.findIndex(isChosen);
    const isNew = index >= 0 && index !== this.#marked;
    this.#marked = index;
    if (isNew && !this.#rows[index - this.#first]) this.#showPage(index - (index % pageSize));
    this.#markRows();
    if (!isNew) return;
    // scrollIntoView would move the whole panel too.
    const { offsetTop, offsetHeight } = this.#rows[index - this.#first];
    const least = offsetTop + offsetHeight - this.#host.clientHeight;
    this.#host.scrollTop = Math.min(Math.max(this.#host.scrollTop, least), offsetTop);
  }

  #markRows() {
    this.#rows.forEach((row, i) => {
      row.ariaCurrent = String(this.#isChosen(this.items[this.#first + i]));
    });
  }

  /** @param {number} first */
  #showPage(first) {
    this.#first = first;
    this.#rows = this.items
      .slice(first, first + pageSize)
      .map((item, i) => this.#makeRow(item, first + i));
    const turner = (/** @type {number} */ to, /** @type {string} */ text) => {
      const onclick = () => {
        this.#showPage(to);
        this.#rows.at(to < first ? -1 : 0)?.focus();
      };
      return element("button", { className: "turn", onclick }, text);
    };
    const later = this.items.length - first - pageSize;
    const buttons = [
      ...(first > 0 ? [turner(first - pageSize, `↑ ${figure(first)} earlier`)] : []),
      ...this.#rows,
      ...(later > 0 ? [turner(first + pageSize, `↓ ${figure(later)} more`)] : []),
    ];
    buttons.forEach((row, i) => (row.tabIndex = i === 0 ? 0 : -1));
    this.#host.replaceChildren(...buttons);
    this.#host.scrollTop = 0;
    this.#markRows();
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {string} className
 */
export function row(title, text, onclick, className = "") {
  return element("button", { className, onclick }, element("b", {}, title), text);
}
