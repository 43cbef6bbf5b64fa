// A large tree seen from afar, as plain boxes on a bitmap. A thousand elements could not be restyled in each frame.

import { html } from "../dom.js";
import { edgePath } from "./layout.js";

/** @typedef {Map<number, import("./layout.js").Placed>} Layout */

const layer = () => /** @type {HTMLCanvasElement} */ (html("canvas", { class: "far-view", "aria-hidden": "true", hidden: true }));

export class FarView {
  /** Painted only when the layout or the camera changes. */
  #edges = layer();
  #boxes = layer();
  /** What the layers show. @type {{layout: Layout, view: string} | null} */
  #painted = null;
  /** The colour that each tint stands for in the present theme. @type {Map<string, string>} */
  #colours = new Map();

  /** @param {Element} surface It is drawn beneath this. @param {() => void} redraw */
  constructor(surface, redraw) {
    surface.before(this.#edges, this.#boxes);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.#painted = null;
      this.#colours.clear();
      redraw();
    });
  }

  hide() {
    this.#edges.hidden = this.#boxes.hidden = true;
  }

  /** @param {Layout} layout @param {import("./camera.js").Camera} camera @param {(id: number) => string} tintOf Gives a CSS colour. */
  draw(layout, camera, tintOf) {
    this.#edges.hidden = this.#boxes.hidden = false;
    const [x, y, scale, width, height] = [camera.x, camera.y, camera.scale, camera.width, camera.height].map((it) => it * devicePixelRatio);
    const view = String([x, y, scale, width, height]);
    const [edges, boxes] = [this.#edges, this.#boxes].map((it) => /** @type {CanvasRenderingContext2D} */ (it.getContext("2d")));
    if (layout !== this.#painted?.layout || view !== this.#painted.view) {
      this.#painted = { layout, view };
      for (const canvas of [this.#edges, this.#boxes]) Object.assign(canvas, { width, height });
      edges.setTransform(scale, 0, 0, scale, x, y);
      [edges.strokeStyle, edges.lineWidth] = [this.#colourOf("var(--edge)"), 0.5 / scale];
      edges.stroke(outlineOf(layout));
    }
    boxes.clearRect(0, 0, width, height);
    /** @type {Map<string, import("./layout.js").Box[]>} */
    const byTint = new Map();
    for (const [id, box] of layout) {
      const tint = tintOf(id);
      if (!byTint.get(tint)?.push(box)) byTint.set(tint, [box]);
    }
    // Boxes may share a pixel, and the rare colours are the ones to see.
    for (const [tint, group] of [...byTint].sort(([, a], [, b]) => b.length - a.length)) {
      boxes.fillStyle = this.#colourOf(tint);
      for (const box of group) {
        const [left, top] = [Math.round(x + box.x * scale), Math.round(y + box.y * scale)];
        boxes.fillRect(left, top, Math.ceil(box.width * scale), Math.ceil(box.height * scale));
      }
    }
  }

  /** A canvas knows no custom properties, so the document works them out. @param {string} tint */
  #colourOf(tint) {
    if (!this.#colours.has(tint)) {
      this.#boxes.style.color = tint;
      this.#colours.set(tint, getComputedStyle(this.#boxes).color);
    }
    return this.#colours.get(tint) ?? "";
  }
}

/** @type {WeakMap<Layout, Path2D>} */
const outlines = new WeakMap();

/** @param {Layout} layout */
function outlineOf(layout) {
  const outline = outlines.get(layout) ?? new Path2D([...layout.values()].map(edgePath).join(""));
  outlines.set(layout, outline);
  return outline;
}
