// Merges three versions of a tree's structure: which nodes it has, under which parents, and in which order.

import { ROOT } from "../draft.js";
import { isClause } from "../kinds.js";
import { ownGistOf } from "./gist.js";
import { mergeOrder } from "./order.js";

/**
 * @typedef {import("../outline.js").Outline} Outline
 * @typedef {import("../outline.js").Item} Item
 * @typedef {import("./values.js").Side} Side
 * @typedef {(clash: import("./merge.js").Clash) => Side} Choose
 *
 * @typedef {object} Branch Nodes that one side deleted, as the other side has them.
 * @property {Item[]} deleted From the top.
 * @property {Item[]} added What the other side added among them.
 * @property {Item[]} below The children of both sorts that are still in the deleter's version.
 */

/** @type {[Side, Side][]} */
const SIDES = [["mine", "theirs"], ["theirs", "mine"]];

export class Structure {
  /** @type {Set<number>} */
  #kept = new Set();
  /** Nodes whose place a choice has settled, with the version that has it. @type {Map<number, Outline>} */
  #settled = new Map();
  /** @type {Map<number, number>} */
  #parents = new Map();
  #versions;
  #choose;

  /** @param {Record<Side | "base", Outline>} versions @param {Choose} choose */
  constructor(versions, choose) {
    this.#versions = versions;
    this.#choose = choose;
    for (const { id } of [...versions.mine.order, ...versions.theirs.order]) this.#kept.add(id);
    for (const [deleter, keeper] of SIDES) for (const branch of this.#deletedBranches(deleter, keeper)) this.#settleDeletion(branch, deleter, keeper);
    for (const key of this.#kept) if (key !== ROOT) this.#parents.set(key, this.#mergeParent(key));
    this.#breakCircles();
  }

  /** The keys of each node's children. */
  children() {
    const [base, mine, theirs] = [this.#versions.base, this.#versions.mine, this.#versions.theirs].map((it) => this.#childrenIn(it));
    const item = (/** @type {number} */ key) => this.#itemOf(key);
    const titles = (/** @type {number[]} */ keys) => keys.map((key) => item(key).title).join(", ");
    /** @type {Map<number, number[]>} */
    const children = new Map();
    /** @type {(key: number) => boolean} Whether the node stays. */
    const visit = (key) => {
      const [before, own, other] = [base, mine, theirs].map((lists) => [...(lists.get(key) ?? [])]);
      const ask = () => this.#choose({ id: `${key} order`, subject: `${item(key).title}: order`, mine: titles(own), theirs: titles(other) });
      const keys = mergeOrder(before, own, other, ask).filter(visit);
      children.set(key, keys.sort((a, b) => Number(isClause(item(a))) - Number(isClause(item(b)))));
      // A new wrapper goes when a choice has taken away all that it wrapped.
      return keys.length > 0 || item(key).children.length === 0 || Boolean(this.#versions.base.nodes[key]);
    };
    visit(ROOT);
    return children;
  }

  /** @param {Side} deleter @param {Side} keeper */
  #deletedBranches(deleter, keeper) {
    const { base, [deleter]: without, [keeper]: outline } = this.#versions;
    /** @type {Map<number | null, Branch>} */
    const branchOf = new Map();
    for (const item of outline.order) {
      const above = branchOf.get(item.parent);
      if (without.nodes[item.id]) above?.below.push(item);
      else if (base.nodes[item.id]) {
        const branch = above ?? { deleted: [], added: [], below: [] };
        branchOf.set(item.id, branch);
        branch.deleted.push(item);
      } else if (above) {
        branchOf.set(item.id, above);
        above.added.push(item);
      }
    }
    return new Set(branchOf.values());
  }

  /** @param {Branch} branch @param {Side} deleter @param {Side} keeper */
  #settleDeletion({ deleted, added, below }, deleter, keeper) {
    const { base } = this.#versions;
    const movedIn = below.filter(({ id }) => this.#hasMoved(keeper, id));
    const unwrapped = below.filter(({ id }) => !this.#hasMoved(keeper, id) && !this.#hasMoved(deleter, id));
    const changed = deleted.filter(({ id, node, children }) => {
      const order = (/** @type {number[]} */ keys, /** @type {number[]} */ others) => String(keys.filter(Set.prototype.has, new Set(others)));
      const before = base.nodes[id];
      return ownGistOf(node) !== ownGistOf(before.node) || order(children, before.children) !== order(before.children, children);
    });
    const moved = [...deleted.filter(({ id }) => this.#hasMoved(keeper, id)), ...movedIn];
    const deeds = Object.entries({ Changed: changed, Added: added, Moved: moved })
      .filter(([, items]) => items.length > 0)
      .map(([deed, items]) => `${deed} ${items.map(({ title }) => title).join(", ")}`);
    const texts = { mine: "", theirs: "", [deleter]: unwrapped.length > 0 ? "Unwrapped" : "Deleted", [keeper]: deeds.join("\n") };
    const { id } = deleted[0];
    if (deeds.length > 0 && this.#choose({ id: `${id} deleted`, subject: base.nodes[id].title, ...texts }) === keeper) {
      for (const { id } of unwrapped) this.#settled.set(id, this.#versions[keeper]);
      return;
    }
    for (const { id } of deleted) this.#kept.delete(id);
    // What was put into a node that is unwrapped comes out with its other children.
    if (unwrapped.length > 0) return;
    for (const { id } of added) this.#kept.delete(id);
    for (const { id } of movedIn) this.#settled.set(id, this.#versions[deleter]);
  }

  /** To lose a parent that was unwrapped is no move. @param {Side} side @param {number} key */
  #hasMoved(side, key) {
    const { base, [side]: outline } = this.#versions;
    return !base.nodes[key] || outline.nodes[key].parent !== base.ancestors(key).find((it) => outline.nodes[it]);
  }

  /** The nearest ancestor that is kept. @param {Outline} outline @param {number} key */
  #parentIn(outline, key) {
    let parent = outline.nodes[key]?.parent ?? null;
    while (parent !== null && !this.#kept.has(parent)) parent = outline.nodes[parent].parent;
    return parent;
  }

  /** @param {number} key */
  #mergeParent(key) {
    const [base, mine, theirs] = [this.#versions.base, this.#versions.mine, this.#versions.theirs].map((it) => this.#parentIn(it, key));
    if (mine === null || theirs === null || mine === theirs) return mine ?? theirs ?? ROOT;
    if (this.#settled.has(key)) return this.#settled.get(key) === this.#versions.mine ? mine : theirs;
    return mine === base ? theirs : theirs === base ? mine : { mine, theirs }[this.#askPlace(`${key} place`, key)];
  }

  /** @param {string} id @param {number} key */
  #askPlace(id, key) {
    const place = (/** @type {Outline} */ outline) => `In ${outline.parentOf(key)?.title}`;
    return this.#choose({ id, subject: `${this.#itemOf(key).title}: place`, mine: place(this.#versions.mine), theirs: place(this.#versions.theirs) });
  }

  /** Each side may have moved one node into the other. One choice settles all of these, since two could make another circle. */
  #breakCircles() {
    const { mine, theirs } = this.#versions;
    /** @type {Side | undefined} */
    let side;
    for (let circle; (circle = this.#findCircle()); ) {
      const disputed = circle.find((key) => mine.nodes[key] && theirs.nodes[key] && mine.nodes[key].parent !== theirs.nodes[key].parent);
      side ??= this.#askPlace("circle", disputed ?? circle[0]);
      for (const key of circle) {
        const parent = this.#parentIn(this.#versions[side], key);
        if (parent === null) continue;
        this.#parents.set(key, parent);
        this.#settled.delete(key);
      }
    }
  }

  #findCircle() {
    const rooted = new Set([ROOT]);
    for (let key of this.#parents.keys()) {
      /** @type {number[]} */
      const path = [];
      for (; !rooted.has(key); key = this.#parents.get(key) ?? ROOT) {
        if (path.includes(key)) return path.slice(path.indexOf(key));
        path.push(key);
      }
      for (const passed of path) rooted.add(passed);
    }
    return null;
  }

  /** The order that a version gives to each node's merged children. A wrapper that it lacks stands where the wrapped node does. @param {Outline} outline */
  #childrenIn(outline) {
    /** @type {Map<number | null, Set<number>>} */
    const lists = new Map();
    const hasSay = (/** @type {number} */ key) => this.#parents.has(key) && [undefined, outline].includes(this.#settled.get(key));
    for (const { id } of outline.order.filter(({ id }) => hasSay(id))) {
      const parent = this.#parentIn(outline, id);
      let [key, above] = [id, this.#parents.get(id) ?? ROOT];
      while (!outline.nodes[above] && !this.#versions.base.nodes[above]) [key, above] = [above, this.#parents.get(above) ?? ROOT];
      if (above === parent) lists.set(parent, (lists.get(parent) ?? new Set()).add(key));
    }
    return lists;
  }

  /** @param {number} key */
  #itemOf(key) {
    return this.#versions.mine.nodes[key] ?? this.#versions.theirs.nodes[key];
  }
}
