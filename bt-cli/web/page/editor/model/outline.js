// A draft, linked up for walking and for the canvas.

import { savingOf } from "./attributes.js";
import { ROOT, newNode, sourceOf } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").DraftNode} DraftNode */
/** @typedef {import("../../canvas/caption.js").CanvasNode & {node: DraftNode}} Item Its `id` is its node's key. */

/** @type {WeakMap<Draft, Outline>} */
const outlines = new WeakMap();

/** @param {Draft} draft */
export function outlineOf(draft) {
  const outline = outlines.get(draft) ?? new Outline(draft);
  outlines.set(draft, outline);
  return outline;
}

export class Outline {
  /** By key. @type {Item[]} */
  nodes = [];
  /** Depth first, from the tree itself. @type {Item[]} */
  order = [];

  /** @param {Draft} draft */
  constructor(draft) {
    const root = this.#add(newNode("tree", { key: ROOT, label: draft.name || "?", children: draft.body }), null);
    root.source = `tree ${draft.name}`;
    root.detail = { "": "tree", plain: "saved tree", durable: "durable tree" }[savingOf(draft.notes.above)];
  }

  /** The key of the node that the server names by `index`. @param {number | null} index */
  keyAt(index) {
    return index === null ? ROOT : (this.order[index + 1]?.id ?? ROOT);
  }

  /** @param {number} key */
  parentOf(key) {
    const { parent } = this.nodes[key];
    return parent === null ? null : this.nodes[parent];
  }

  /** Nearest first. @param {number} key */
  ancestors(key) {
    const keys = [];
    for (let at = this.nodes[key].parent; at !== null; at = this.nodes[at].parent) keys.push(at);
    return keys;
  }

  /** @param {DraftNode} node @param {number | null} parent @returns {Item} */
  #add(node, parent) {
    const { key: id, kind, arm } = node;
    const [source, label] = [sourceOf(node), node.label ?? ""];
    const line = source.replace(/\s+/g, " ");
    const detail = kind === "subtree" ? line.split("(")[0] : line;
    const children = node.children.items.map((child) => child.key);
    const item = { id, node, parent, children, descendants: 0, kind, arm, label, source, detail, title: label || line };
    this.nodes[id] = item;
    const count = this.order.push(item);
    for (const child of node.children.items) this.#add(child, id);
    item.descendants = this.order.length - count;
    return item;
  }
}
