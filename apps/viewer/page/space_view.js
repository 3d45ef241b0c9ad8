import { Camera } from "./camera.js";
import { button, canvas, fillCard, input } from "./dom.js";
import { Renderer } from "./renderer.js";
import { boxAround } from "./sectors.js";
import { ask, askBytes } from "./source.js";
/** @import { LevelMap, Marker, Scene } from "./messages.js" */

export const everything = 0xffffffff;

/** A flight through the textured level. */
export class SpaceView {
  hint = "Drag to look around. W, A, S and D fly, Q and E sink and rise, Shift is faster.";
  camera = new Camera(canvas("scene"));

  /** @type {Renderer | undefined} */
  #renderer;
  /** @type {LevelMap | undefined} */
  #outline;
  /** @type {number | undefined} */
  #loaded;
  #mask = everything;
  /** @type {Marker[]} */
  #markers = [];
  #top = 0;
  #frame = 0;

  constructor() {
    this.camera.addEventListener("move", () => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(canvas("scene"));
    input("lit").onchange = () => this.#redraw();
    button("to-start").onclick = () => this.#jump(() => this.#toStart());
    button("to-overview").onclick = () => this.#jump(() => this.#toOverview());
  }

  /**
   * Puts the camera in a level, which is loaded only when it is shown.
   * @param {LevelMap} outline
   */
  reset(outline) {
    this.#outline = outline;
    this.#loaded = undefined;
    this.#top = outline.sectors.reduce((top, sector) => Math.max(top, sector.ceiling), -Infinity);
    this.#mask = everything;
    this.#markers = [];
    this.#toStart();
  }

  /** @param {number} level */
  async load(level) {
    if (this.#loaded === level) return;
    this.#renderer ??= new Renderer(canvas("scene"));
    /** @type {Scene} */
    const scene = await ask(`${level}/scene`);
    const vertices = await askBytes(`${level}/vertices`);
    const pictures = [...new Set(scene.batches.map((batch) => batch.texture))].map(
      async (texture) => {
        const file = new Blob([await askBytes(`${level}/texture/${texture}`)]);
        return /** @type {const} */ ([
          texture,
          await createImageBitmap(file, { premultiplyAlpha: "premultiply" }),
        ]);
      },
    );
    this.#renderer.load(scene.batches, vertices, new Map(await Promise.all(pictures)));
    this.#loaded = level;
    fillCard("scene-summary", scene.sentences);
    this.#draw();
  }

  /** @param {ArrayBuffer} regions The region of each vertex. */
  setRegions(regions) {
    this.#renderer?.setRegions(regions);
    this.#redraw();
  }

  /**
   * @param {number} mask The regions to draw.
   * @param {Marker[]} markers The things to draw.
   */
  setMask(mask, markers) {
    this.#mask = mask;
    this.#markers = markers;
    this.#redraw();
  }

  /** @param {() => void} move */
  #jump(move) {
    move();
    canvas("scene").focus();
  }

  #toStart() {
    const [x = 0, y = 0, z = 0, degrees = 0] = this.#outline?.start ?? [];
    this.camera.place({ x, y, z, yaw: (degrees * Math.PI) / 180, pitch: 0 });
  }

  #toOverview() {
    if (!this.#outline?.walls.length) return;
    const { west, south, east, north } = boxAround([this.#outline.walls]);
    const size = Math.max(east - west, north - south);
    const z = this.#outline.start[2] + size * 0.62;
    this.camera.place({
      x: (west + east) / 2,
      y: (south + north) / 2 - size * 0.55,
      z,
      yaw: Math.PI / 2,
      pitch: -0.93,
    });
  }

  #redraw() {
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#frame = 0;
    if (this.#loaded === undefined || canvas("scene").hidden) return;
    // High above the level nothing is near, and the depth buffer can spend its precision farther out.
    const near = Math.max(4, (this.camera.z - this.#top) / 4);
    this.#renderer?.draw(this.camera, { mask: this.#mask, isLit: input("lit").checked, near });
    this.#renderer?.drawMarkers(this.#markers);
  }
}
