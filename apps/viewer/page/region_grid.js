import { element } from "./dom.js";
import { colours, regionColour } from "./palette.js";
/** @import { Place, RegionsState } from "./messages.js" */
/** @import { Pen } from "./pen.js" */

export const regionCount = 32;

/**
 * @param {number} mask
 * @param {number} region
 */
export const has = (mask, region) => ((mask >>> region) & 1) === 1;

/** The cells of a level's regions, as they are drawn on the map. */
export class RegionGrid {
  #state;
  /** @type {number[]} */
  #borders = [];
  /** @type {(Place & {depth: number})[]} For each region in use, a cell far from its border. */
  #hearts = [];

  /** @param {RegionsState} state */
  constructor(state) {
    this.#state = state;
    const { width, height, cells } = state;
    // The side of the largest square of one region that has its north-east corner in each cell.
    const squares = new Uint16Array(cells.length);
    for (let row = 0, cell = 0; row < height; row++) {
      for (let column = 0; column < width; column++, cell++) {
        const region = cells[cell];
        const [x, y] = this.#corner(column, row);
        if (column > 0 && cells[cell - 1] !== region)
          this.#borders.push(x, y, x, y + state.cell_size);
        if (row > 0 && cells[cell - width] !== region)
          this.#borders.push(x, y, x + state.cell_size, y);
        const side = (/** @type {number} */ other) =>
          cells[other] === region ? squares[other] : 0;
        const depth =
          1 +
          (row > 0 && column > 0
            ? Math.min(side(cell - 1), side(cell - width), side(cell - width - 1))
            : 0);
        squares[cell] = depth;
        if (depth <= (this.#hearts[region]?.depth ?? 0)) continue;
        const [middleX, middleY] = this.#corner(column + 1 - depth / 2, row + 1 - depth / 2);
        this.#hearts[region] = { x: middleX, y: middleY, depth };
      }
    }
  }

  /**
   * Undefined outside the grid.
   * @param {Place} place
   */
  regionAt(place) {
    const { width, height, cells } = this.#state;
    const [column, row] = this.#cellAt(place);
    return column >= 0 && column < width && row >= 0 && row < height
      ? cells[row * width + column]
      : undefined;
  }

  /**
   * @param {Pen} pen
   * @param {number} mask The other regions are blacked out.
   */
  tint(pen, mask) {
    const { origin, cell_size, width, height, cells } = this.#state;
    const picture = element("canvas", { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    for (let start = 0, end = 1; start < cells.length; end++) {
      if (end % width !== 0 && cells[end] === cells[start]) continue;
      const isDrawn = has(mask, cells[start]);
      context.globalAlpha = isDrawn ? 0.5 : 0.85;
      context.fillStyle = isDrawn ? regionColour(cells[start]) : colours.void;
      context.fillRect(start % width, Math.floor(start / width), end - start, 1);
      start = end;
    }
    const lay = (/** @type {Partial<CanvasRenderingContext2D>} */ how) => {
      pen.context.save();
      Object.assign(pen.context, { imageSmoothingEnabled: false }, how);
      pen.context.drawImage(picture, origin[0], origin[1], width * cell_size, height * cell_size);
      pen.context.restore();
    };
    // Strongly on the floors, and faintly in the void.
    pen.fill(pen.sectors.boxes.keys(), { fill: colours.white });
    lay({ globalCompositeOperation: "source-in" });
    lay({ globalAlpha: 0.24 });
    pen.lines(this.#borders, colours.void, 1.5);
  }

  /** @param {Pen} pen */
  label(pen) {
    this.#hearts.forEach((heart, region) => pen.label(heart, String(region)));
  }

  /**
   * The squares that a brush covers at some places.
   * @param {Place[]} places
   * @param {number} size Cells across.
   */
  brushPath(places, size) {
    const path = new Path2D();
    const side = size * this.#state.cell_size;
    for (const place of places) {
      const [column, row] = this.#cellAt(place);
      const [x, y] = this.#corner(column - (size - 1) / 2, row - (size - 1) / 2);
      path.rect(x, y, side, side);
    }
    return path;
  }

  /** @param {Place} place */
  #cellAt({ x, y }) {
    const { origin, cell_size } = this.#state;
    return [Math.floor((x - origin[0]) / cell_size), Math.floor((y - origin[1]) / cell_size)];
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #corner(column, row) {
    const { origin, cell_size } = this.#state;
    return [origin[0] + column * cell_size, origin[1] + row * cell_size];
  }
}
