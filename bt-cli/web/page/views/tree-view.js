// Puts the debugger's state on the canvas, and decides what is folded and where the camera looks.

import { boundsOf } from "../canvas/layout.js";
import { TreeCanvas } from "../canvas/tree-canvas.js";
import { byId, setAttributes } from "../dom.js";
import { Folding } from "../model/folding.js";
import { isLive } from "../model/moment.js";

/** @typedef {import("../model/moment.js").Moment} Moment */

/** The number of `--stack-N` colours in the theme. */
export const STACK_COLOURS = 4;
const READABLE_SCALE = 0.62;
const TRACKING_SCALE = 0.85;
const ZOOM_STEP = 1.25;

/** That of its stack, if it is running. Every other state has a colour of its own. @param {Moment} moment @param {number} id */
export const colourOf = ({ states, stackOf }, id) => (states[id] === "running" ? (stackOf.get(id) ?? 0) % STACK_COLOURS : null);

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
  #redraw;
  #canvas;

  /** @param {import("../model/debugger.js").Debugger} debug @param {() => void} redraw */
  constructor(debug, redraw) {
    this.#debug = debug;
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
      const state = moment.states[id];
      return isLive(state) || (state === "halted" && moment.fresh.has(id)) || aboveSelected.has(id);
    });
    this.#canvas.arrange(moment.tree, folded, this.#lastToggled ?? selected);
    this.#aimCamera(moment);
    this.#canvas.draw(this.#looks(moment));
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
      const fitting = camera.scaleToFit(all);
      // Small type is only worth it if it brings most of the running nodes into view.
      const scale = fitting < READABLE_SCALE / 2 ? 1 : Math.min(Math.max(fitting, READABLE_SCALE), TRACKING_SCALE);
      if (scale !== camera.scale) camera.centre(all, scale);
      camera.confine(bounds);
      camera.include(revealed ?? (fitting >= scale ? all : canvas.boxOf(running[running.length - 1])));
    } else if (revealed && this.#wantsReveal) {
      if (camera.scale < READABLE_SCALE) camera.centre(revealed, 1);
      else camera.include(revealed);
    }
  }

  /** @param {Moment} moment @returns {(id: number) => import("../canvas/node-figure.js").Look} */
  #looks(moment) {
    const { selected, breakpoints, session, agent } = this.#debug;
    const cause = selected === null ? null : moment.causeOf(selected);
    const atPause = session?.paused?.agent === agent?.id && moment.frame.tick === agent?.last;
    const pausedAt = atPause ? session?.paused?.node : null;
    // A fold stands in for the matches that it hides.
    const matches = new Set([...this.matches].filter((id) => moment.tree.nodes[id]));
    const matchedBoxes = new Set([...matches].map((id) => this.#canvas.boxOf(id)));
    return (id) => {
      const state = moment.states[id] ?? "ready";
      const stack = moment.stackOf.get(id);
      const fresh = moment.fresh.has(id);
      const colour = colourOf(moment, id);
      return {
        mark: `mark-${state}`,
        raised: isLive(state) || fresh,
        edge: { "data-tone": state, "data-colour": colour, "data-lit": fresh },
        node: {
          "aria-label": `${moment.tree.nodes[id].title}, ${state}`,
          "aria-selected": String(id === selected),
          "data-state": state,
          "data-fresh": fresh,
          "data-stack": stack,
          "data-colour": colour,
          "data-current": id === moment.current?.node,
          "data-match": matches.has(id),
          "data-hides-match": this.#canvas.folded.has(id) && matchedBoxes.has(this.#canvas.boxOf(id)),
          "data-breakpoint": breakpoints.has(id),
          "data-cause": id === cause,
          "data-paused": id === pausedAt,
        },
      };
    };
  }
}
