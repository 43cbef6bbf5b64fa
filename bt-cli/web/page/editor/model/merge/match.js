// Finds which nodes of two versions of a tree are the same node, since the source has no keys.

import { differingLines } from "../diff.js";
import { ROOT, withKeys } from "../draft.js";
import { isClause } from "../kinds.js";
import { outlineOf } from "../outline.js";
import { ownGistOf, tokensOf } from "./gist.js";

/**
 * @typedef {import("../draft.js").Draft} Draft
 * @typedef {import("../draft.js").DraftNode} DraftNode
 * @typedef {import("../outline.js").Item} Item
 */

/** Past this many pairs of changed nodes, none is taken for another. */
const MAX_PAIRS = 40_000;
/** The share of its words that a node must keep to be known in another place. */
const CLOSE_LIKENESS = 0.7;

/** A tree from disk, in which each node that `earlier` also has gets the key that it has there. @param {Draft} read @param {Draft | null} earlier */
export function withKeysOf(read, earlier) {
  const fresh = withKeys(read);
  if (!earlier) return fresh;
  const matching = new Matching(earlier, fresh);
  matching.pairUniqueBranches();
  matching.pairUnique(({ node }) => (node.arguments || node.label ? ownGistOf(node) : ""));
  matching.pairUnique(({ label }) => label);
  matching.pairUnique(({ kind, node }) => node.arguments && `${kind} ${tokensOf(node.arguments)}`);
  matching.pairParents();
  matching.pairSiblings();
  matching.pairUniqueBranches();
  matching.pairStrays();
  return rekeyed(fresh, matching.olds);
}

/**
 * Gives `base` and `theirs` my keys for the nodes that I cut and pasted, and for those that we both added.
 * @param {Draft} base @param {Draft} mine @param {Draft} theirs
 */
export function aligned(base, mine, theirs) {
  const pasted = new Matching(mine, base);
  pasted.pairUniqueBranches();
  const keys = new Map([...pasted.olds].filter(([, key]) => !outlineOf(theirs).nodes[key]));
  [base, theirs] = [rekeyed(base, keys), rekeyed(theirs, keys)];
  const added = new Matching(mine, theirs);
  added.pairAdditions((key) => !outlineOf(base).nodes[key]);
  return { base, theirs: rekeyed(theirs, added.olds) };
}

/** @param {Draft} draft @param {Map<number, number>} keys @returns {Draft} */
function rekeyed(draft, keys) {
  if ([...keys].every(([from, to]) => from === to)) return draft;
  /** @type {(list: Draft["body"]) => Draft["body"]} */
  const visit = (list) => ({
    ...list,
    items: list.items.map((node) => ({ ...node, key: keys.get(node.key) ?? node.key, children: visit(node.children) })),
  });
  return { ...draft, body: visit(draft.body) };
}

/** Pairs the nodes of an old version and a new one. Those that share a key are paired from the start. */
class Matching {
  /** The old key of each new node that is paired. @type {Map<number, number>} */
  olds = new Map();
  /** @type {Set<number>} */
  #taken = new Set();
  /** Equal for branches that say the same. @type {Map<Item, string>} */
  #prints = new Map();
  /** @type {import("../outline.js").Outline} */
  #old;
  /** @type {import("../outline.js").Outline} */
  #new;

  /** @param {Draft} old @param {Draft} fresh */
  constructor(old, fresh) {
    [this.#old, this.#new] = [outlineOf(old), outlineOf(fresh)];
    for (const item of this.#new.order) if (this.#old.nodes[item.id]) this.#pair(this.#old.nodes[item.id], item);
    /** @type {Map<string, string>} */
    const numbers = new Map();
    for (const { order, nodes } of [this.#old, this.#new]) {
      for (const item of order.toReversed()) {
        const text = `${ownGistOf(item.node)}${item.children.map((key) => this.#prints.get(nodes[key]))}`;
        if (!numbers.has(text)) numbers.set(text, String(numbers.size));
        this.#prints.set(item, numbers.get(text) ?? "");
      }
    }
  }

  pairUniqueBranches() {
    for (const [old, item] of this.#uniquePairs((it) => this.#printOf(it))) this.#pairBranches(old, item);
  }

  /** @param {(item: Item) => string} signOf Empty for a node that it says nothing about. */
  pairUnique(signOf) {
    for (const [old, item] of this.#uniquePairs(signOf)) this.#pair(old, item);
  }

  /** A node is known by its children, if it is of the same kind or has kept them all. */
  pairParents() {
    for (const item of this.#new.order.toReversed()) {
      const parents = item.children.map((key) => this.#old.nodes[this.#old.nodes[this.olds.get(key) ?? ROOT].parent ?? ROOT]);
      const hasAll = (/** @type {Item} */ old) => old.children.length === parents.length && parents.every((it) => it === old);
      const free = [...new Set(parents)].filter(({ id }) => !this.#taken.has(id));
      // A new wrapper around an only child has all the children of a node that is still there, above it.
      const isAbove = (/** @type {Item} */ old) => this.#new.parentOf(item.id)?.kind === old.kind;
      const old = free.find(({ kind }) => kind === item.kind) ?? free.find((it) => hasAll(it) && !isAbove(it));
      // Its parent may have been unwrapped instead.
      const outer = old && this.#old.parentOf(old.id);
      const isOuter = old && outer && !this.#taken.has(outer.id) && likeness(outer.node, item.node) > likeness(old.node, item.node);
      if (old) this.#pair(isOuter ? outer : old, item);
    }
  }

  /** From the root down: first the children that are unchanged, in order, and then the most alike. */
  pairSiblings() {
    for (const [olds, items] of this.#families()) {
      const [oldOnly, newOnly] = differingLines(
        olds.map((old) => (this.#taken.has(old.id) ? `key ${old.id}` : this.#printOf(old))),
        items.map((item) => (this.olds.has(item.id) ? `key ${this.olds.get(item.id)}` : this.#printOf(item))),
      );
      const unchanged = olds.filter((_, index) => !oldOnly.has(index));
      items.filter((_, index) => !newOnly.has(index)).forEach((item, index) => this.#pairBranches(unchanged[index], item));
      this.#pairAlike(this.#freePairs(olds, items));
    }
  }

  /** Nodes that were both moved and changed a little. */
  pairStrays() {
    this.#pairAlike(this.#freePairs(this.#old.order, this.#new.order).map((pair) => ({ ...pair, isInPlace: false })));
  }

  /** Equal branches in one place are one addition. So are two clauses, since a node has room for one. @param {(key: number) => boolean} isAdded */
  pairAdditions(isAdded) {
    for (const [olds, items] of this.#families()) {
      for (const { old, item, isInPlace } of this.#freePairs(olds.filter(({ id }) => isAdded(id) || this.#taken.has(id)), items)) {
        const areEqual = isInPlace && this.#printOf(old) === this.#printOf(item);
        if (isAdded(item.id) && (areEqual || (isClause(old) && isClause(item)))) this.#pair(old, item);
      }
    }
  }

  /** The best first. @param {{old: Item, item: Item, isInPlace: boolean}[]} candidates */
  #pairAlike(candidates) {
    const scored = candidates.flatMap(({ old, item, isInPlace }) => {
      const score = likeness(old.node, item.node);
      const isClose = old.kind === item.kind && score >= CLOSE_LIKENESS;
      return isClose || (isInPlace && mayBecome(old.node, item.node)) ? [{ old, item, score: score + Number(isInPlace) }] : [];
    });
    for (const { old, item } of scored.sort((a, b) => b.score - a.score)) this.#pair(old, item);
  }

  /** The children of each pair, from the root down, including the pairs that are made meanwhile. */
  *#families() {
    for (const item of this.#new.order) {
      const old = this.#old.nodes[this.olds.get(item.id) ?? -1];
      if (old) yield [old.children.map((key) => this.#old.nodes[key]), item.children.map((key) => this.#new.nodes[key])];
    }
  }

  /** Two siblings are in one place if they follow the same paired node. @param {Item[]} olds @param {Item[]} items */
  #freePairs(olds, items) {
    /** @type {(siblings: Item[], oldKeyOf: (key: number) => number | undefined) => {item: Item, after: number}[]} */
    const free = (siblings, oldKeyOf) => {
      let after = ROOT;
      return siblings.flatMap((item) => {
        const key = oldKeyOf(item.id);
        if (key !== undefined && shared.has(key)) after = key;
        return key === undefined ? [{ item, after }] : [];
      });
    };
    const oldKeys = new Set(olds.map(({ id }) => id));
    const shared = new Set(items.map(({ id }) => this.olds.get(id)).filter((key) => oldKeys.has(key ?? -1)));
    const [these, those] = [free(olds, (key) => (this.#taken.has(key) ? key : undefined)), free(items, (key) => this.olds.get(key))];
    if (these.length * those.length > MAX_PAIRS) return [];
    return these.flatMap((old) => those.map(({ item, after }) => ({ old: old.item, item, isInPlace: old.after === after })));
  }

  /** The free nodes whose sign no other free node has. @param {(item: Item) => string} signOf @returns {[Item, Item][]} */
  #uniquePairs(signOf) {
    const bySign = (/** @type {Item[]} */ items) => {
      /** @type {Map<string, Item | null>} */
      const found = new Map();
      for (const item of items) found.set(signOf(item), found.has(signOf(item)) ? null : item);
      return found;
    };
    const olds = bySign(this.#old.order.filter(({ id }) => !this.#taken.has(id)));
    return [...bySign(this.#new.order.filter(({ id }) => !this.olds.has(id)))].flatMap(([sign, item]) => {
      const old = sign && olds.get(sign);
      return old && item ? [[old, item]] : [];
    });
  }

  /** @param {Item} item */
  #printOf(item) {
    return this.#prints.get(item) ?? "";
  }

  /** @param {Item} old @param {Item} item They have the same print. */
  #pairBranches(old, item) {
    if (!this.#pair(old, item)) return;
    item.children.forEach((key, index) => this.#pairBranches(this.#old.nodes[old.children[index]], this.#new.nodes[key]));
  }

  /** Unless either is paired already. @param {Item} old @param {Item} item */
  #pair(old, item) {
    if (this.#taken.has(old.id) || this.olds.has(item.id)) return false;
    this.olds.set(item.id, old.id);
    this.#taken.add(old.id);
    return true;
  }
}

/** Whether enough is left of a node to call it changed, and not replaced. @param {DraftNode} a @param {DraftNode} b */
function mayBecome(a, b) {
  const hasSameArguments = String(tokensOf(a.arguments)) === String(tokensOf(b.arguments));
  if (a.kind === b.kind) return hasSameArguments || a.label === b.label;
  return (isClause(a) && isClause(b)) || (hasSameArguments && a.arguments !== "");
}

/** The share of their words that two nodes have in common, from 0 to 1. @param {DraftNode} a @param {DraftNode} b */
function likeness(a, b) {
  const [these, those] = [a, b].map((node) => new Set(`${node.kind} ${node.arm} ${node.arguments} ${node.label ?? ""}`.match(/\p{XID_Continue}+/gu)));
  return (2 * [...these].filter((word) => those.has(word)).length) / (these.size + those.size);
}
