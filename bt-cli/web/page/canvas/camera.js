// Pan and zoom: by pointer, by wheel and by call.

/** @typedef {import("./layout.js").Box} Box */

const MIN_SCALE = 0.01;
const MAX_SCALE = 3;
const MAX_FIT_SCALE = 1.15;
const MARGIN = 28;
/** A press that moves less than this many pixels is a click. */
const DRAG_THRESHOLD = 4;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  #surface;
  #listener;

  /**
   * @param {Element} surface
   * @param {{moved: () => void, steered: () => void, resized: () => void}} listener `steered` is the user's own move.
   */
  constructor(surface, listener) {
    this.#surface = surface;
    this.#listener = listener;
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      listener.resized();
    }).observe(surface);
    surface.addEventListener("wheel", (event) => this.#wheel(/** @type {WheelEvent} */ (event)), { passive: false });
    surface.addEventListener("pointerdown", (event) => this.#drag(/** @type {PointerEvent} */ (event)));
  }

  /** The part of the world that shows. @returns {Box} */
  get view() {
    const { x, y, width, height, scale } = this;
    return { x: -x / scale, y: -y / scale, width: width / scale, height: height / scale };
  }

  /** The point of the world under a pointer. @param {{clientX: number, clientY: number}} pointer */
  under({ clientX, clientY }) {
    const { left, top } = this.#surface.getBoundingClientRect();
    return { x: (clientX - left - this.x) / this.scale, y: (clientY - top - this.y) / this.scale };
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.#listener.moved();
  }

  /** Zooms about a point of the surface. @param {number} factor */
  zoom(factor, atX = this.width / 2, atY = this.height / 2) {
    const scale = Math.min(Math.max(this.scale * factor, MIN_SCALE), MAX_SCALE);
    const shrink = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((atX - this.x) * shrink, (atY - this.y) * shrink);
  }

  /** @param {Box} box */
  scaleToFit(box) {
    const scale = Math.min((this.width - 2 * MARGIN) / box.width, (this.height - 2 * MARGIN) / box.height);
    return Math.min(Math.max(scale, MIN_SCALE), MAX_FIT_SCALE);
  }

  /** @param {Box} box */
  centre(box, scale = this.scaleToFit(box)) {
    this.scale = scale;
    this.x = this.width / 2 - (box.x + box.width / 2) * scale;
    this.y = this.height / 2 - (box.y + box.height / 2) * scale;
    this.#listener.moved();
  }

  /** Pans no further than it takes to show `box`, or its far corner if it is too big. @param {Box} box */
  include(box) {
    /** @type {(start: number, size: number, room: number) => number} */
    const nudge = (start, size, room) => Math.min(Math.max(0, MARGIN - start), room - MARGIN - start - size);
    const dx = nudge(this.x + box.x * this.scale, box.width * this.scale, this.width);
    const dy = nudge(this.y + box.y * this.scale, box.height * this.scale, this.height);
    if (dx || dy) this.pan(dx, dy);
  }

  /** Leaves no room empty on one side of `box` while another side is cut off. @param {Box} box */
  confine(box) {
    /** @type {(start: number, size: number, room: number) => number} */
    const nudge = (start, size, room) =>
      (size < room - 2 * MARGIN ? (room - size) / 2 : Math.max(Math.min(start, MARGIN), room - MARGIN - size)) - start;
    this.pan(
      nudge(this.x + box.x * this.scale, box.width * this.scale, this.width),
      nudge(this.y + box.y * this.scale, box.height * this.scale, this.height),
    );
  }

  #measure() {
    ({ width: this.width, height: this.height } = this.#surface.getBoundingClientRect());
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { left, top } = this.#surface.getBoundingClientRect();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    // A pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const rate = event.ctrlKey ? 0.008 : 0.0015;
    this.#listener.steered();
    this.zoom(Math.exp(-event.deltaY * unit * rate), event.clientX - left, event.clientY - top);
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    if (press.button > 1 || !press.isPrimary) return;
    const done = new AbortController();
    const { signal } = done;
    let last = press;
    const move = (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== press.pointerId) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (last === press) {
        if (Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
        // Capturing only now leaves a plain click to the node under it.
        this.#surface.setPointerCapture(press.pointerId);
        this.#listener.steered();
      }
      last = event;
      this.pan(dx, dy);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", () => done.abort(), { signal });
    addEventListener("pointercancel", () => done.abort(), { signal });
  }
}
