import { element } from "./dom.js";
import { regionColour } from "./palette.js";
import { has, regionCount } from "./region_grid.js";
/** @import { RegionsState } from "./messages.js" */

/**
 * @typedef {object} Listener
 * @property {(isVisible: boolean, rowsAndColumns: number[]) => unknown} set
 * @property {(region: number) => unknown} pick
 * @property {(region: number) => unknown} hover
 */

const regions = [...Array(regionCount).keys()];
/** The column of the rows' labels. */
const labels = -1;

/** The masks as 32 by 32 check cells. */
export class MaskMatrix {
  #listener;
  #columnLabels = regions.map((region) => element("div", { role: "columnheader" }, String(region)));
  #rowLabels = regions.map((region) =>
    element("div", { role: "rowheader", tabIndex: -1 }, String(region)),
  );
  #cells = regions.map((row) =>
    regions.map((column) =>
      element("div", { role: "gridcell", tabIndex: -1, ariaLabel: `${row} draws ${column}` }),
    ),
  );
  #rows = regions.map((row) =>
    element("div", { role: "row" }, this.#rowLabels[row], ...this.#cells[row]),
  );
  #focus = [0, 0];
  /** @type {{isVisible: boolean, cells: number[][]} | undefined} */
  #drag;

  /**
   * @param {HTMLElement} host
   * @param {Listener} listener
   */
  constructor(host, listener) {
    this.#listener = listener;
    const corner = element("div", { role: "columnheader", className: "corner" }, "cam↓ draw→");
    host.append(element("div", { role: "row" }, corner, ...this.#columnLabels), ...this.#rows);
    this.#cells[0][0].tabIndex = 0;
    for (const row of regions) {
      this.#rowLabels[row].style.borderColor = regionColour(row);
      this.#rows[row].onpointerenter = () => listener.hover(row);
      for (const column of [labels, ...regions]) {
        const cell = this.#cell(row, column);
        cell.onpointerdown = (event) => {
          // A finger's events would otherwise all go to this cell.
          cell.releasePointerCapture(event.pointerId);
          this.#moveFocus(row, column);
          if (event.button === 0) this.#press(row, column);
        };
        cell.onpointerenter = () => this.#dragTo(row, column);
      }
    }
    addEventListener("pointerup", () => this.#release());
    host.onkeydown = (event) => this.#key(event);
  }

  /** @param {RegionsState} state */
  show(state) {
    const isUnused = (/** @type {number} */ region) => state.regions[region].cells === 0;
    for (const row of regions) {
      for (const label of [this.#rowLabels[row], this.#columnLabels[row]])
        label.classList.toggle("unused", isUnused(row));
      this.#cells[row].forEach((cell, column) => {
        cell.ariaSelected = String(has(state.masks[row], column));
        cell.classList.toggle("unused", isUnused(row) || isUnused(column));
      });
    }
  }

  /** @param {number} region */
  showPicked(region) {
    this.#rows.forEach((row, i) => row.classList.toggle("picked", i === region));
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #cell(row, column) {
    return column === labels ? this.#rowLabels[row] : this.#cells[row][column];
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #moveFocus(row, column) {
    if (row < 0 || row >= regionCount || column < labels || column >= regionCount) return;
    this.#cell(this.#focus[0], this.#focus[1]).tabIndex = -1;
    this.#focus = [row, column];
    this.#cell(row, column).tabIndex = 0;
    this.#listener.hover(row);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #press(row, column) {
    if (column === labels) return void this.#listener.pick(row);
    this.#drag = { isVisible: this.#cells[row][column].ariaSelected !== "true", cells: [] };
    this.#dragTo(row, column);
  }

  /**
   * A quick pointer skips cells, so those on the way are set too.
   * @param {number} row
   * @param {number} column
   */
  #dragTo(row, column) {
    if (!this.#drag || column === labels) return;
    const { isVisible, cells } = this.#drag;
    const [lastRow, lastColumn] = cells.at(-1) ?? [row, column];
    const steps = Math.max(Math.abs(row - lastRow), Math.abs(column - lastColumn), 1);
    for (let step = 1; step <= steps; step++) {
      const between = (/** @type {number} */ from, /** @type {number} */ to) =>
        Math.round(from + ((to - from) * step) / steps);
      const cell = [between(lastRow, row), between(lastColumn, column)];
      cells.push(cell);
      this.#cells[cell[0]][cell[1]].ariaSelected = String(isVisible);
    }
  }

  #release() {
    if (this.#drag) this.#listener.set(this.#drag.isVisible, this.#drag.cells.flat());
    this.#drag = undefined;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [row, column] = this.#focus;
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[
      event.key
    ];
    if (step) {
      this.#moveFocus(row + step[0], column + step[1]);
      this.#cell(this.#focus[0], this.#focus[1]).focus();
    } else if (event.key === " " || event.key === "Enter") {
      this.#press(row, column);
      this.#release();
    } else {
      return;
    }
    event.preventDefault();
  }
}
