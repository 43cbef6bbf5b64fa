// Draws a tree that can be panned, zoomed and folded. It knows nothing of ticks or recordings:
// its owner says what is folded and how each node looks.

import { numberAt, setAttributes, svg } from "../dom.js";
import { oncePerPaint } from "../schedule.js";
import { Camera } from "./camera.js";
import { captionOf } from "./caption.js";
import { FarView } from "./far-view.js";
import { boundsOf, layOut } from "./layout.js";
import { NodeFigure } from "./node-figure.js";

/** @typedef {import("./layout.js").Box} Box */
/** @typedef {{nodes: import("./caption.js").CanvasNode[], order: {id: number}[]}} CanvasTree */
/**
 * @typedef {object} FarLook How a large tree is drawn once it is too small to read.
 * @property {(id: number) => string} tintOf A CSS colour.
 * @property {(number | null | undefined)[]} marked The few nodes that are still drawn in full.
 */

/** Above this many nodes, only those near the view have elements. */
const CULL_ABOVE = 300;
const CULL_MARGIN = 200;
/** Below this scale text is unreadable, and is the dearest thing to paint. */
const TEXT_SCALE = 0.3;
/** In pixels, how far a click may miss a box that is seen from afar. */
const FAR_REACH = 3;

export class TreeCanvas {
  /** Every unfolded node's place. @type {Map<number, import("./layout.js").Placed>} */
  placed = new Map();
  /** @type {Box} */
  bounds = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Set<number>} */
  folded = new Set();
  /** For what the owner draws over the nodes, in their coordinates. */
  overlay = svg("g", { "aria-hidden": "true" });

  /** @type {CanvasTree | null} */
  #tree = null;
  /** @type {((id: number) => import("./node-figure.js").Look) | null} */
  #lookOf = null;
  /** @type {FarLook | undefined} */
  #farLook;
  #farView;
  /** @type {import("./caption.js").Caption[]} */
  #captions = [];
  /** @type {Map<number, NodeFigure>} */
  #figures = new Map();
  #edges = svg("g", { "aria-hidden": "true" });
  #raisedEdges = svg("g", { "aria-hidden": "true" });
  #nodes = svg("g");
  #world = svg("g", { class: "world" }, this.#edges, this.#raisedEdges, this.#nodes, this.overlay);
  #style;

  /**
   * @param {Element} surface An `<svg>`.
   * @param {object} listener
   * @param {(id: number) => void} listener.picked
   * @param {(id: number) => void} listener.foldToggled
   * @param {(id: number) => void} [listener.opened] By a double click, which otherwise folds.
   * @param {() => void} listener.steered
   * @param {() => void} listener.resized
   * @param {{titleRoom?: number, indent?: number}} [style] How wide a title may be, and how far an only child is set in.
   */
  constructor(surface, { picked, foldToggled, opened = foldToggled, steered, resized }, style = {}) {
    this.#style = style;
    surface.append(this.#world);
    const drawSoon = oncePerPaint(() => this.#drawFigures());
    this.#farView = new FarView(surface, drawSoon);
    const moved = () => {
      const { x, y, scale } = this.camera;
      setAttributes(this.#world, { transform: `translate(${x} ${y}) scale(${scale})`, "data-far": scale < TEXT_SCALE });
      if (this.placed.size > CULL_ABOVE) drawSoon();
    };
    /** @type {Camera} */
    this.camera = new Camera(surface, { moved, steered, resized });

    const onHandle = (/** @type {Event} */ event) => event.target instanceof Element && event.target.closest(".fold");
    surface.addEventListener("click", (event) => {
      const id = this.#nodeAt(event);
      if (id !== null) (onHandle(event) ? foldToggled : picked)(id);
    });
    surface.addEventListener("dblclick", (event) => {
      const id = this.#nodeAt(event);
      if (id !== null && !onHandle(event)) opened(id);
    });
  }

  /**
   * Lays the tree out, unless it and its folds are as before.
   * @param {CanvasTree} tree @param {Set<number>} folded
   * @param {number | null} anchor A node to keep still on the screen; by default the root.
   */
  arrange(tree, folded, anchor) {
    const before = this.placed;
    if (tree !== this.#tree) this.#reset(tree);
    else if (folded.size === this.folded.size && [...folded].every((id) => this.folded.has(id))) return;
    const root = tree.order[0].id;
    this.folded = folded;
    ({ placed: this.placed, bounds: this.bounds } = layOut(root, {
      childrenOf: (id) => (folded.has(id) ? [] : tree.nodes[id].children),
      widthOf: (id) =>
        (this.#captions[id] ??= captionOf(tree.nodes[id], this.#style.titleRoom)).width + (folded.has(id) ? 4 : 0),
      indent: this.#style.indent ?? 0,
    }));
    const [from, to] = [before.get(anchor ?? root), this.placed.get(anchor ?? root)];
    if (from && to) this.camera.pan((from.x - to.x) * this.camera.scale, (from.y - to.y) * this.camera.scale);
  }

  /** @param {(id: number) => import("./node-figure.js").Look} lookOf @param {FarLook} [farLook] */
  draw(lookOf, farLook) {
    this.#lookOf = lookOf;
    this.#farLook = farLook;
    this.#drawFigures();
  }

  /** The place of a node, or of the fold that hides it. @param {number} id @returns {Box} */
  boxOf(id) {
    const parent = this.#tree?.nodes[id].parent ?? null;
    return this.placed.get(id) ?? (parent === null ? this.bounds : this.boxOf(parent));
  }

  /** The far look, if it is in use. */
  get #far() {
    return this.placed.size > CULL_ABOVE && this.camera.scale < TEXT_SCALE ? this.#farLook : undefined;
  }

  /** @param {Event} event */
  #nodeAt(event) {
    if (!this.#far || !(event instanceof MouseEvent)) return numberAt(event, "data-node");
    const { x, y } = this.camera.under(event);
    // A box may be thinner than a pixel, so the nearest counts.
    let [nearest, least] = [/** @type {number | null} */ (null), FAR_REACH / this.camera.scale];
    for (const box of this.placed.values()) {
      const distance = Math.hypot(Math.max(box.x - x, x - box.x - box.width, 0), Math.max(box.y - y, y - box.y - box.height, 0));
      if (distance < least) [nearest, least] = [box.id, distance];
    }
    return nearest;
  }

  /** @param {CanvasTree} tree */
  #reset(tree) {
    for (const figure of this.#figures.values()) figure.remove();
    this.#figures.clear();
    this.#captions = [];
    this.placed = new Map();
    this.#tree = tree;
  }

  #drawFigures() {
    if (!this.#tree || !this.#lookOf) return;
    const far = this.#far;
    if (far) this.#farView.draw(this.placed, this.camera, far.tintOf);
    else this.#farView.hide();
    const wanted = far ? new Map([...this.placed].filter(([id]) => far.marked.includes(id))) : this.#nearView();
    for (const [id, figure] of this.#figures) {
      if (wanted.has(id)) continue;
      figure.remove();
      this.#figures.delete(id);
    }
    // The document keeps depth-first order, which is the order that a screen reader announces.
    let next = this.#nodes.firstElementChild;
    for (const [id, placed] of wanted) {
      const figure = this.#figures.get(id) ?? new NodeFigure(this.#tree.nodes[id], this.#captions[id]);
      this.#figures.set(id, figure);
      const look = this.#lookOf(id);
      figure.place(placed, this.folded.has(id));
      figure.dress(look);
      if (figure.element === next) next = next.nextElementSibling;
      else this.#nodes.insertBefore(figure.element, next);
      const layer = look.raised ? this.#raisedEdges : this.#edges;
      if (figure.edge.parentNode !== layer) layer.append(figure.edge);
    }
  }

  #nearView() {
    if (this.placed.size <= CULL_ABOVE) return this.placed;
    const { view } = this.camera;
    /** @param {Box} box */
    const near = ({ x, y, width, height }) =>
      x < view.x + view.width + CULL_MARGIN &&
      x + width > view.x - CULL_MARGIN &&
      y < view.y + view.height + CULL_MARGIN &&
      y + height > view.y - CULL_MARGIN;
    // A trunk crosses the view even if its ends lie outside, but the outermost and raised edges draw all of it.
    /** @param {import("./layout.js").Placed} node */
    const carriesTrunk = ({ id, parent }) => {
      const siblings = (parent && this.#tree?.nodes[parent.id].children) || [];
      return id === siblings[0] || id === siblings.at(-1) || this.#lookOf?.(id).raised;
    };
    const wanted = new Map();
    for (const [id, node] of this.placed) {
      if (near(node) || (node.parent && near(boundsOf([node, node.parent])) && carriesTrunk(node))) wanted.set(id, node);
    }
    return /** @type {typeof this.placed} */ (wanted);
  }
}
