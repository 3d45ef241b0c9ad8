import { colours, tileOf } from "./palette.js";
import { overlap, pathOf } from "./sectors.js";
/** @import { Place } from "./messages.js" */
/** @import { Paint } from "./palette.js" */
/** @import { Box, Sectors } from "./sectors.js" */

/** The time to draw a path grows faster than its length. */
const perPath = 128;

/** Draws in map units on one layer of the map. Widths and radii are in pixels. */
export class Pen {
  /** How many lines and shapes it has drawn. */
  work = 0;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Sectors} sectors
   * @param {Box} box What is on the screen.
   * @param {number} scale Pixels per map unit.
   */
  constructor(context, sectors, box, scale) {
    this.context = context;
    this.sectors = sectors;
    this.box = box;
    this.scale = scale;
    context.transform(scale, 0, 0, -scale, -box.west * scale, box.north * scale);
  }

  /**
   * @param {Iterable<number>} sectors
   * @param {Paint} paint
   */
  fill(sectors, paint) {
    this.#dip(paint);
    for (const sector of sectors) {
      if (overlap(this.sectors.boxes[sector], this.box))
        this.context.fill(this.sectors.path(sector), "evenodd");
    }
  }

  /**
   * @param {number[][]} loops Each holds x and y in turn.
   * @param {Paint} paint
   * @param {boolean} hasEdge A dark one, which stands out on any paint.
   */
  polygons(loops, paint, hasEdge = false) {
    this.#dip(paint);
    for (let i = 0; i < loops.length; i += perPath) {
      const path = pathOf(loops.slice(i, i + perPath));
      if (hasEdge) this.stroke(path, colours.void, 2.5);
      this.context.fill(path);
    }
    this.work += loops.length;
  }

  /** @param {() => void} draw Leaves the blank parts of the layer blank. */
  onWhatIsDrawn(draw) {
    this.context.globalCompositeOperation = "source-atop";
    draw();
    this.context.globalCompositeOperation = "source-over";
  }

  /**
   * Whether a place is on the screen, or within a margin of it.
   * @param {Place} place
   * @param {number} margin
   */
  isNear({ x, y }, margin) {
    const { west, south, east, north } = this.box;
    return x >= west - margin && x <= east + margin && y >= south - margin && y <= north + margin;
  }

  /** @param {Paint} paint */
  #dip(paint) {
    const pattern = paint.hatch && this.context.createPattern(tileOf(paint), "repeat");
    pattern?.setTransform(new DOMMatrix().scale(1 / this.scale, -1 / this.scale));
    this.context.fillStyle = pattern ?? paint.fill ?? "transparent";
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(path, colour, width, dashes = []) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width / this.scale;
    this.context.setLineDash(dashes.map((dash) => dash / this.scale));
    this.context.stroke(path);
  }

  /**
   * @param {number[]} ends Four numbers to a line.
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  lines(ends, colour, width, dashes) {
    const { west, south, east, north } = this.box;
    let path = new Path2D();
    let count = 0;
    for (let i = 0; i < ends.length; i += 4) {
      const x1 = ends[i],
        y1 = ends[i + 1],
        x2 = ends[i + 2],
        y2 = ends[i + 3];
      if (Math.max(x1, x2) < west || Math.min(x1, x2) > east) continue;
      if (Math.max(y1, y2) < south || Math.min(y1, y2) > north) continue;
      path.moveTo(x1, y1);
      path.lineTo(x2, y2);
      if (++count % perPath !== 0) continue;
      this.stroke(path, colour, width, dashes);
      path = new Path2D();
    }
    this.stroke(path, colour, width, dashes);
    this.work += count;
  }

  /**
   * Lines with a dark edge, which stand out on any paint.
   * @param {number[]} ends
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  boldLines(ends, colour, width, dashes) {
    this.lines(ends, colours.void, width + 3);
    this.lines(ends, colour, width, dashes);
  }

  /**
   * Lets `draw` work in pixels around a place, with y down.
   * @param {Place} place
   * @param {(context: CanvasRenderingContext2D) => void} draw
   */
  at({ x, y }, draw) {
    if (!this.isNear({ x, y }, 0)) return;
    this.work += 4;
    const { context } = this;
    context.save();
    context.transform(1 / this.scale, 0, 0, -1 / this.scale, x, y);
    context.setLineDash([]);
    draw(context);
    context.restore();
  }

  /**
   * @param {Place} place
   * @param {string} shape An SVG path, in pixels around the place.
   * @param {string} colour
   * @param {number} turn Radians, counterclockwise.
   */
  symbol(place, shape, colour, turn = 0) {
    this.at(place, (context) => {
      const path = new Path2D(shape);
      context.rotate(-turn);
      Object.assign(context, { fillStyle: colour, strokeStyle: colours.void, lineWidth: 3 });
      context.stroke(path);
      context.fill(path);
    });
  }

  /**
   * @param {Place} place
   * @param {string} text
   * @param {number} rise Pixels above the place.
   */
  label(place, text, rise = 0) {
    this.at(place, (context) => {
      Object.assign(context, {
        font: "600 11px system-ui, sans-serif",
        textAlign: "center",
        textBaseline: "middle",
      });
      const width = context.measureText(text).width + 10;
      context.fillStyle = `${colours.void}d8`;
      context.beginPath();
      context.roundRect(-width / 2, -9 - rise, width, 17, 5);
      context.fill();
      context.fillStyle = colours.white;
      context.fillText(text, 0, -rise);
    });
  }
}
