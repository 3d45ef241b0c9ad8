/** Units per second. */
const flightSpeed = 420;
/** Radians per second, and per pixel of a drag. */
const turnSpeed = 2;
const dragSpeed = 0.004;

/** @type {Record<string, number[]>} Forward, right, up, turn left and look up, by the key's place. */
const controls = {
  KeyW: [1, 0, 0, 0, 0],
  KeyS: [-1, 0, 0, 0, 0],
  KeyD: [0, 1, 0, 0, 0],
  KeyA: [0, -1, 0, 0, 0],
  KeyE: [0, 0, 1, 0, 0],
  KeyQ: [0, 0, -1, 0, 0],
  ArrowLeft: [0, 0, 0, 1, 0],
  ArrowRight: [0, 0, 0, -1, 0],
  ArrowUp: [0, 0, 0, 0, 1],
  ArrowDown: [0, 0, 0, 0, -1],
};

/** A free camera, flown with the keyboard and the pointer. It sends "move" whenever it changes. */
export class Camera extends EventTarget {
  x = 0;
  y = 0;
  z = 0;
  /** Radians, counterclockwise from east. */
  yaw = 0;
  pitch = 0;

  /** @type {Set<string>} */
  #held = new Set();
  #haste = 1;
  #frame = 0;

  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    addEventListener("keyup", (event) => {
      this.#haste = event.shiftKey ? 4 : 1;
      this.#held.delete(event.code);
    });
    addEventListener("blur", () => this.#held.clear());
    host.onpointerdown = (event) => host.setPointerCapture(event.pointerId);
    host.onpointermove = (event) => {
      if (event.buttons !== 0)
        this.#advance(0, 0, 0, -event.movementX * dragSpeed, -event.movementY * dragSpeed);
    };
    host.onwheel = (event) => {
      event.preventDefault();
      this.#advance(-event.deltaY * this.#haste, 0, 0, 0, 0);
    };
  }

  /**
   * Flies for as long as a key is held, if that is what it is for.
   * @param {KeyboardEvent} event
   */
  press(event) {
    this.#haste = event.shiftKey ? 4 : 1;
    if (!(event.code in controls) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#held.add(event.code);
    if (!this.#frame) this.#fly(performance.now() - 16);
  }

  /** @param {Partial<Pick<Camera, "x" | "y" | "z" | "yaw" | "pitch">>} pose */
  place(pose) {
    Object.assign(this, pose);
    this.dispatchEvent(new Event("move"));
  }

  /** Unit vectors to the right, upwards and ahead, end to end. */
  axes() {
    const [east, north] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const [level, rise] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    return [north, -east, 0, -east * rise, -north * rise, level, east * level, north * level, rise];
  }

  /** @param {number} since */
  #fly(since) {
    this.#frame = 0;
    if (this.#held.size === 0) return;
    const now = performance.now();
    const seconds = Math.min(now - since, 200) / 1000;
    const sum = (/** @type {number} */ axis) =>
      [...this.#held].reduce((total, key) => total + controls[key][axis], 0);
    const way = seconds * flightSpeed * this.#haste;
    this.#advance(
      sum(0) * way,
      sum(1) * way,
      sum(2) * way,
      sum(3) * seconds * turnSpeed,
      sum(4) * seconds * turnSpeed,
    );
    this.#frame = requestAnimationFrame(() => this.#fly(now));
  }

  /**
   * @param {number} forward
   * @param {number} right
   * @param {number} up
   * @param {number} turn
   * @param {number} tilt
   */
  #advance(forward, right, up, turn, tilt) {
    const axes = this.axes();
    this.place({
      x: this.x + axes[6] * forward + axes[0] * right,
      y: this.y + axes[7] * forward + axes[1] * right,
      z: this.z + axes[8] * forward + up,
      yaw: this.yaw + turn,
      pitch: Math.max(-Math.PI / 2, Math.min(this.pitch + tilt, Math.PI / 2)),
    });
  }
}
