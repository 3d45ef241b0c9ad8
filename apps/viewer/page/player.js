import { blankContext, button, canvas, element, input, part, shortHeight } from "./dom.js";
import { colours } from "./palette.js";
/** @import { Moment, Timeline } from "./messages.js" */

const ticsPerSecond = 35;
/** Only so many sectors are drawn at a time: those to which the table is scrolled. */
const mostShown = 24;
/** In pixels, as the style sheet has it. */
const rowHeight = 18;

/** @typedef {{sector: number, moments: Moment[]}} Track */

/**
 * Planes move evenly from one moment of a track to the next.
 * @param {Track} track
 * @param {number} tic
 * @returns {Moment}
 */
function momentAt({ moments }, tic) {
  const index = moments.findLastIndex((moment) => moment.tic <= tic);
  const last = moments[index];
  const next = moments.at(index + 1) ?? last;
  const share = next === last ? 0 : (tic - last.tic) / (next.tic - last.tic);
  return {
    ...last,
    floor: last.floor + (next.floor - last.floor) * share,
    ceiling: last.ceiling + (next.ceiling - last.ceiling) * share,
  };
}

/**
 * Draws each sector as a column between its floor and its ceiling, with dashes where they started.
 * @param {Track[]} tracks
 * @param {number} tic
 */
function drawSection(tracks, tic) {
  const target = canvas("section");
  const context = blankContext(target);
  const moments = tracks.flatMap((track) => track.moments);
  const low = moments.reduce((least, moment) => Math.min(least, moment.floor), Infinity);
  const high = moments.reduce((most, moment) => Math.max(most, moment.ceiling), low + 1);
  const top = 6;
  const bottom = target.clientHeight - 18;
  const yOf = (/** @type {number} */ z) =>
    bottom - 8 - ((z - low) / (high - low)) * (bottom - top - 16);
  const width = Math.min(72, (target.clientWidth - 16) / tracks.length);
  Object.assign(context, { font: "10px system-ui, sans-serif", textAlign: "center" });
  tracks.forEach((track, i) => {
    const left = target.clientWidth / 2 + (i - tracks.length / 2) * width;
    const { floor, ceiling } = momentAt(track, tic);
    context.fillStyle = colours.orange;
    context.fillRect(left, yOf(floor), width - 2, bottom - yOf(floor));
    context.fillStyle = colours.step;
    context.fillRect(left, top, width - 2, yOf(ceiling) - top);
    context.fillStyle = colours.wall;
    const [stored] = track.moments;
    for (const plane of /** @type {const} */ (["floor", "ceiling"])) {
      if (stored[plane] === { floor, ceiling }[plane]) continue;
      for (let x = 0; x < width - 4; x += 6) context.fillRect(left + x, yOf(stored[plane]), 3, 1);
    }
    if (i % Math.ceil(28 / width) === 0)
      context.fillText(String(track.sector), left + width / 2, bottom + 13);
  });
}

/**
 * @param {Track[]} tracks
 * @param {number} tic
 */
function fillHeights(tracks, tic) {
  const rows = tracks.map((track) => {
    const { floor, ceiling, flat, light } = momentAt(track, tic);
    const cells = [track.sector, shortHeight(floor), shortHeight(ceiling), flat, light];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, String(cell))));
  });
  part("height-rows").replaceChildren(...rows);
}

/** Plays a timeline, and lets the user scrub through it. */
export class Player {
  tic = 0;
  /** @type {Track[]} */
  #tracks = [];
  #frame = 0;
  #onTic;

  /** @param {() => void} onTic */
  constructor(onTic) {
    this.#onTic = onTic;
    input("time").oninput = () => {
      this.pause();
      this.#seek(input("time").valueAsNumber);
    };
    part("heights").onscroll = () => this.#showTracks();
    button("play").onclick = () => (this.#frame ? this.pause() : this.play());
  }

  /**
   * @param {Timeline | undefined} timeline
   * @param {number} tic
   */
  load(timeline, tic) {
    this.pause();
    this.#tracks = (timeline?.tracks ?? []).flatMap(({ sectors, moments }) =>
      sectors.map((sector) => ({ sector, moments })),
    );
    part("all-heights").style.height = `${(this.#tracks.length + 1) * rowHeight}px`;
    input("time").max = String(timeline?.tics ?? 0);
    input("time").disabled = button("play").disabled = button("rewind").disabled = !timeline;
    part("section").hidden = part("heights").hidden = this.#tracks.length === 0;
    this.#seek(tic);
  }

  /**
   * Undefined for a sector that no firing has touched.
   * @param {number} sector
   */
  momentOf(sector) {
    const track = this.#tracks.find((each) => each.sector === sector);
    return track && momentAt(track, this.tic);
  }

  /** Each sector that differs now from how it is stored. */
  changes() {
    return this.#tracks.flatMap((track) => {
      const [stored] = track.moments;
      const now = momentAt(track, this.tic);
      const keys = /** @type {const} */ (["floor", "ceiling", "flat", "light"]);
      return keys.some((key) => stored[key] !== now[key])
        ? [{ sector: track.sector, stored, now }]
        : [];
    });
  }

  play() {
    const end = Number(input("time").max);
    const from = this.tic < end ? this.tic : 0;
    const began = performance.now();
    const step = () => {
      this.#seek(
        Math.min(end, from + Math.floor(((performance.now() - began) / 1000) * ticsPerSecond)),
      );
      if (this.tic < end) this.#frame = requestAnimationFrame(step);
      else this.pause();
    };
    button("play").textContent = "Pause";
    step();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    button("play").textContent = "Play";
  }

  /** @param {number} tic */
  #seek(tic) {
    this.tic = tic;
    input("time").valueAsNumber = tic;
    part("clock").textContent = `tic ${tic} · ${(tic / ticsPerSecond).toFixed(1)} s`;
    this.#showTracks();
    this.#onTic();
  }

  #showTracks() {
    const top = Math.floor(part("heights").scrollTop / rowHeight);
    const first = Math.max(0, Math.min(top, this.#tracks.length - mostShown));
    const shown = this.#tracks.slice(first, first + mostShown);
    part("all-heights").style.paddingTop = `${first * rowHeight}px`;
    drawSection(shown, this.tic);
    fillHeights(shown, this.tic);
  }
}
