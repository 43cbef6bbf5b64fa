// Puts the debugger's state on the canvas, and decides what is folded and where the camera looks.

import { boundsOf } from "../canvas/layout.js";
import { TreeCanvas } from "../canvas/tree-canvas.js";
import { byId, setAttributes } from "../dom.js";
import { Folding } from "../model/folding.js";
import { isLive } from "../model/moment.js";
import { looksOf } from "./node-looks.js";

/** @typedef {import("../model/moment.js").Moment} Moment */

/** Labels are then 11 pixels high. */
const READABLE_SCALE = 0.92;
const ZOOM_STEP = 1.25;

export class TreeView {
  /** Nodes that the search found. @type {Set<number>} */
  matches = new Set();
  /** Whether the camera keeps the running nodes in view. */
  #tracking = true;
  #wantsReveal = false;
  #wantsFit = false;
  /** Until time moves on, tracking prefers the revealed node to the running ones. @type {Moment | null} */
  #revealedAt = null;
  /** @type {number | null} */
  #lastToggled = null;
  /** @type {WeakMap<import("../model/tree.js").Tree, Folding>} */
  #foldings = new WeakMap();
  #debug;
  #history;
  #redraw;
  #canvas;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/history.js").History} history @param {() => void} redraw */
  constructor(debug, history, redraw) {
    this.#debug = debug;
    this.#history = history;
    this.#redraw = redraw;
    this.#canvas = new TreeCanvas(byId("canvas"), {
      picked: (id) => debug.select(id),
      foldToggled: (id) => this.toggleFold(id),
      steered: () => this.#track(false),
      resized: redraw,
    });
    debug.addEventListener("reveal", () => {
      this.#wantsReveal = true;
      this.#revealedAt = debug.moment;
    });
    byId("zoom-in").onclick = () => this.zoom(1);
    byId("zoom-out").onclick = () => this.zoom(-1);
    byId("fit").onclick = () => this.fit();
    byId("track").onclick = () => this.toggleTracking();
    byId("fold-subtrees").onclick = () => this.#refold((folding) => folding.foldSubtrees());
    byId("unfold-all").onclick = () => this.#refold((folding) => folding.unfoldAll());
  }

  /** @param {1 | -1} direction */
  zoom(direction) {
    this.#track(false);
    this.#canvas.camera.zoom(ZOOM_STEP ** direction);
  }

  fit() {
    this.#wantsFit = true;
    this.#track(false);
  }

  toggleTracking() {
    this.#track(!this.#tracking);
  }

  /** @param {number} id */
  toggleFold(id) {
    this.#lastToggled = id;
    this.#refold((folding) => folding.choose(id, !this.#canvas.folded.has(id)));
  }

  /** Moves the selection. @param {"parent" | "child" | "previous" | "next"} way */
  walk(way) {
    const { moment, selected } = this.#debug;
    if (!moment) return;
    const { nodes, order } = moment.tree;
    if (selected === null) return this.#debug.reveal(order[0].id);
    const { parent, children } = nodes[selected];
    const siblings = parent === null ? [] : nodes[parent].children;
    const index = siblings.indexOf(selected);
    const id = { parent, child: children[0], previous: siblings[index - 1], next: siblings[index + 1] }[way];
    if (typeof id === "number") this.#debug.reveal(id);
  }

  render() {
    const { moment, selected } = this.#debug;
    setAttributes(byId("track"), { "aria-pressed": String(this.#tracking) });
    if (!moment) return;
    const folding = this.#foldingOf(moment);
    if (this.#wantsReveal && selected !== null) folding.expose(selected);
    const aboveSelected = new Set(selected === null ? [] : moment.tree.ancestors(selected));
    const folded = folding.folded((id) => {
      // A branch in which nothing happens is what the heat is there to show.
      if (this.#history.measure) return true;
      const state = moment.states[id];
      return isLive(state) || (state === "halted" && moment.fresh.has(id)) || aboveSelected.has(id);
    });
    this.#canvas.arrange(moment.tree, folded, this.#lastToggled ?? selected);
    this.#aimCamera(moment);
    this.#canvas.draw(...looksOf(moment, this.#debug, this.#history, this.#canvas, this.matches));
    setAttributes(byId("canvas"), { "aria-activedescendant": selected !== null && `node-${selected}` });
    this.#lastToggled = null;
    this.#wantsReveal = this.#wantsFit = false;
  }

  /** @param {boolean} tracking */
  #track(tracking) {
    this.#tracking = tracking;
    this.#redraw();
  }

  /** @param {(folding: Folding) => void} change */
  #refold(change) {
    if (this.#debug.moment) change(this.#foldingOf(this.#debug.moment));
    this.#redraw();
  }

  /** @param {Moment} moment */
  #foldingOf({ tree }) {
    const folding = this.#foldings.get(tree) ?? new Folding(tree);
    this.#foldings.set(tree, folding);
    return folding;
  }

  /** @param {Moment} moment */
  #aimCamera(moment) {
    const canvas = this.#canvas;
    const { camera, bounds } = canvas;
    const { selected } = this.#debug;
    const revealed = selected !== null && moment === this.#revealedAt ? canvas.boxOf(selected) : null;
    if (this.#wantsFit || (this.#tracking && camera.scaleToFit(bounds) >= READABLE_SCALE)) {
      camera.centre(bounds);
    } else if (this.#tracking) {
      const active = moment.stacks.flat().filter((id) => moment.states[id] !== "paused");
      const running = active.length > 0 ? active : [moment.tree.order[0].id];
      const all = boundsOf(running.map((id) => canvas.boxOf(id)));
      if (camera.scale !== READABLE_SCALE) camera.centre(all, READABLE_SCALE);
      camera.confine(bounds);
      camera.include(revealed ?? (camera.scaleToFit(all) >= READABLE_SCALE ? all : canvas.boxOf(running[running.length - 1])));
    } else if (revealed && this.#wantsReveal) {
      if (camera.scale < READABLE_SCALE) camera.centre(revealed, 1);
      else camera.include(revealed);
    }
  }
}
