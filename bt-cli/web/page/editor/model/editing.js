// What can be done to the selected node. Each method gives the deed, or null if it cannot be done here,
// so that one test both enables a control and guards its key.

import { placeholder } from "./catalog.js";
import { ROOT, copyOf, newNode } from "./draft.js";
import * as edits from "./edits.js";
import { clauseOf, isClause, offers, ownerOf } from "./kinds.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./draft.js").DraftNode} DraftNode
 * @typedef {import("./edits.js").Side} Side
 * @typedef {Side | "around" | "instead"} Way How a new node stands to the selected one.
 * @typedef {(() => void) | null} Deed
 */

/** It outlasts a change of tree. @type {{node: DraftNode, from: string} | null} */
let clipboard = null;

/** @param {import("./workspace.js").Workspace} workspace */
export function editingOf(workspace, key = workspace.sheet?.selected ?? ROOT) {
  const { sheet, catalog } = workspace;
  const exists = sheet?.draft && outlineOf(sheet.draft).nodes[key];
  return exists && sheet.draft && catalog ? new Editing(workspace, sheet, sheet.draft, catalog, key) : null;
}

export class Editing {
  /**
   * @param {import("./workspace.js").Workspace} workspace @param {import("./sheet.js").Sheet} sheet
   * @param {Draft} draft @param {import("./catalog.js").Catalog} catalog @param {number} key
   */
  constructor(workspace, sheet, draft, catalog, key) {
    this.workspace = workspace;
    this.sheet = sheet;
    this.draft = draft;
    this.catalog = catalog;
    this.key = key;
    this.outline = outlineOf(draft);
    this.item = this.outline.nodes[key];
    this.node = this.item.node;
    this.parent = this.outline.parentOf(key);
    /** Neither the tree nor a clause, which have their fixed places. */
    this.isFree = key !== ROOT && !isClause(this.node);
  }

  /** Where a new node goes unless the user says otherwise. @returns {Side} */
  get usualWay() {
    return this.catalog.needsChildren(this.node.kind) ? "inside" : "after";
  }

  /** @param {Way} way */
  allows(way) {
    return way === "around" || way === "instead" ? this.isFree : this.#placeAt(way) !== null;
  }

  /** @param {DraftNode} node @param {Way} way @returns {Deed} */
  add(node, way, from = "") {
    const { draft, key, catalog } = this;
    if (isClause(node)) return way === "around" || way === "instead" ? null : this.giveClause(node.kind);
    if (way === "around") {
      return this.#deed(this.isFree && catalog.canHold(node), () => edits.wrap(draft, key, node, catalog), node.key);
    }
    if (way === "instead") {
      const clause = clauseOf(this.node);
      const fits = this.item.children.length === 0 || (catalog.canHold(node) && (!clause || ownerOf(clause.kind) === node.kind));
      return this.#deed(this.isFree && fits, () => edits.recast(draft, key, node, catalog));
    }
    const place = this.#placeAt(way);
    return place && this.#deed(true, () => edits.insert(draft, place, node, catalog, from), node.key);
  }

  /**
   * To the selected node, or to its parent. It takes the place and the children of any other clause there.
   * @param {string} kind @returns {Deed}
   */
  giveClause(kind) {
    const lacksIt = (/** @type {DraftNode | undefined} */ node) => node?.kind === ownerOf(kind) && clauseOf(node)?.kind !== kind;
    const owner = [this.node, this.parent?.node].find(lacksIt);
    if (!owner) return null;
    const other = clauseOf(owner);
    if (other) return this.#deed(true, () => edits.update(this.draft, other.key, () => ({ kind })));
    return () => {
      const [place, node] = [{ parent: owner.key, index: owner.children.items.length }, newNode(kind)];
      this.commit(edits.insert(this.draft, place, node, this.catalog), node.key);
    };
  }

  /** Of the selected `try`, or of the one that is the selection's parent. @returns {Deed} */
  switchOutro() {
    const owner = [this.node, this.parent?.node].find((node) => node?.kind === "try");
    return owner ? this.giveClause(clauseOf(owner)?.kind === "on_halt" ? "on_end" : "on_halt") : null;
  }

  /** @param {string} arm @returns {Deed} */
  fillSlot(arm) {
    return this.add(placeholder(arm), "inside", "subtree");
  }

  /** @returns {Deed} */
  remove() {
    if (!this.parent || (isClause(this.node) && offers.get(this.parent.kind)?.needsClause)) return null;
    const { children, id } = this.parent;
    const index = children.indexOf(this.key);
    return this.#deed(true, () => edits.remove(this.draft, this.key), children[index + 1] ?? children[index - 1] ?? id);
  }

  /** @returns {Deed} */
  unwrap() {
    const first = this.node.children.items.flatMap((it) => (isClause(it) ? it.children.items : [it]))[0];
    return this.#deed(this.isFree && first !== undefined, () => edits.unwrap(this.draft, this.key), first?.key);
  }

  /** @returns {Deed} */
  duplicate() {
    return this.isFree ? () => this.add(copyOf(this.node), "after", this.parent?.kind)?.() : null;
  }

  /** @param {number} target @param {Side} side @returns {Deed} */
  moveTo(target, side) {
    const { draft, key, catalog } = this;
    const place = edits.placeAt(draft, target, side, catalog);
    return place && this.#deed(edits.canMove(draft, key, place), () => edits.move(draft, key, place, catalog));
  }

  /** Past a sibling. @param {1 | -1} direction @returns {Deed} */
  reorder(direction) {
    const sibling = this.#sibling(direction);
    return sibling === undefined ? null : this.moveTo(sibling, direction < 0 ? "before" : "after");
  }

  /** Into the sibling before it, or else the one after. @returns {Deed} */
  moveIn() {
    const [previous, next] = [this.#sibling(-1), this.#sibling(1)];
    const intoPrevious = previous === undefined ? null : this.moveTo(previous, "inside");
    if (intoPrevious || next === undefined) return intoPrevious;
    const [first] = this.outline.nodes[next].children;
    return first === undefined ? this.moveTo(next, "inside") : this.moveTo(first, "before");
  }

  /** @returns {Deed} */
  moveOut() {
    const above = this.parent && isClause(this.parent) ? this.parent.parent : this.item.parent;
    return above === null ? null : this.moveTo(above, "after");
  }

  /** @returns {Deed} */
  copy() {
    if (!this.isFree) return null;
    return () => {
      clipboard = { node: this.node, from: this.parent?.kind ?? "" };
      this.workspace.changed();
    };
  }

  /** @returns {Deed} */
  cut() {
    const [copy, remove] = [this.copy(), this.remove()];
    return copy && remove && (() => [copy, remove].forEach((deed) => deed()));
  }

  /** @param {Side} side @returns {Deed} */
  paste(side = this.usualWay) {
    if (!clipboard || !this.allows(side)) return null;
    const { node, from } = clipboard;
    // A node that was cut is the same node still, and keeps its errors and its live state.
    /** @type {(node: DraftNode) => boolean} */
    const isHere = ({ key, children }) => key in this.outline.nodes || children.items.some(isHere);
    return () => this.add(isHere(node) ? copyOf(node) : node, side, from)?.();
  }

  /** Moves the selection. @param {"parent" | "child" | "previous" | "next"} way @returns {Deed} */
  walk(way) {
    const { parent, children } = this.item;
    // With no sibling that way, it goes on to the node before or after in the tree's order.
    const beyond = (/** @type {number} */ step) => this.outline.order[this.outline.order.indexOf(this.item) + step]?.id;
    const key = {
      parent: () => parent ?? undefined,
      child: () => children[0],
      previous: () => this.#sibling(-1) ?? parent ?? undefined,
      next: () => this.#sibling(1) ?? beyond(children.length === 1 ? 1 : this.item.descendants + 1),
    }[way]();
    return key === undefined ? null : () => this.select(key);
  }

  /** @returns {Deed} */
  toggleFold() {
    const { sheet, key } = this;
    if (this.item.children.length === 0) return null;
    return () => {
      if (!sheet.folded.delete(key)) sheet.folded.add(key);
      this.select(key);
    };
  }

  /** Opens the tree that a `subtree` node runs. @returns {Deed} */
  follow() {
    const { workspace, sheet } = this;
    const id = this.node.kind === "subtree" ? sheet.report?.links.get(this.key) : undefined;
    return id === undefined ? null : () => workspace.open(id, [...workspace.trail, sheet]);
  }

  /** @param {number} key */
  select(key) {
    this.sheet.select(key);
    this.workspace.changed();
  }

  /** @param {Draft} draft @param {number} [selected] @param {string} [topic] */
  commit(draft, selected = this.key, topic = "") {
    this.sheet.edit(draft, selected, topic);
    this.workspace.refusal = "";
    this.workspace.changed();
  }

  /** @param {boolean} isPossible @param {() => Draft} edit @param {number} [selected] @returns {Deed} */
  #deed(isPossible, edit, selected) {
    return isPossible ? () => this.commit(edit(), selected) : null;
  }

  /** @param {Side} side */
  #placeAt(side) {
    return edits.placeAt(this.draft, this.key, side, this.catalog);
  }

  /** @param {1 | -1} direction @returns {number | undefined} */
  #sibling(direction) {
    return this.parent?.children[this.parent.children.indexOf(this.key) + direction];
  }
}
