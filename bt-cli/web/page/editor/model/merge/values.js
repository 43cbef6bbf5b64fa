// Merges three versions of plain data: a node's fields, or a tree's. It goes by their shape, and lists none of them.

import { UNWRITTEN } from "../draft.js";
import { gistOf, isRecord } from "./gist.js";
import { mergeOrder } from "./order.js";

/**
 * @typedef {"mine" | "theirs"} Side
 * @typedef {(path: string[], mine: unknown, theirs: unknown) => Side} Ask Settles a part that both changed.
 * @typedef {import("../draft.js").Entry} Entry
 */

/** The side whose value holds the changes of both, if either does. @param {unknown} base @param {unknown} mine @param {unknown} theirs */
export function fullerSide(base, mine, theirs) {
  const [before, own, other] = [base, mine, theirs].map(gistOf);
  if (own !== other) return own === before ? "theirs" : other === before ? "mine" : null;
  // Only the layout can differ.
  return JSON.stringify(mine) === JSON.stringify(base) ? "theirs" : "mine";
}

/**
 * `undefined` stands for a part that a version lacks.
 * @template T @param {T | undefined} base @param {T} mine @param {T} theirs @param {Ask} ask @param {string[]} path @returns {T}
 */
export function mergeValue(base, mine, theirs, ask, path = []) {
  if (isRecord(mine) && isRecord(theirs)) {
    /** @type {Record<string, unknown>} */
    const before = isRecord(base) ? base : {};
    const parts = Object.keys({ ...mine, ...theirs }).map((name) => {
      return [name, UNWRITTEN.has(name) ? mine[name] : mergeValue(before[name], mine[name], theirs[name], ask, [...path, name])];
    });
    return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
  }
  if (areEntries(mine) && areEntries(theirs) && mine.length + theirs.length > 0) {
    return /** @type {T} */ (mergeEntries(areEntries(base) ? base : [], mine, theirs, ask, path));
  }
  return { mine, theirs }[fullerSide(base, mine, theirs) ?? ask(path, mine, theirs)];
}

/** @param {unknown} value @returns {value is Entry[]} */
const areEntries = (value) => Array.isArray(value) && value.every((item) => isRecord(item) && "name" in item);

/** @param {Entry[]} base @param {Entry[]} mine @param {Entry[]} theirs @param {Ask} ask @param {string[]} path */
function mergeEntries(base, mine, theirs, ask, path) {
  const versions = [base, mine, theirs].map((entries) => byFormerName(entries, base));
  const [before, own, other] = versions;
  const merged = new Map([...new Map([...own, ...other]).keys()].map((name) => {
    return [name, mergeValue(before.get(name), own.get(name), other.get(name), ask, [...path, name])];
  }));
  const [baseOrder, myOrder, theirOrder] = versions.map((entries) => [...entries.keys()].filter((name) => merged.get(name)));
  const order = mergeOrder(baseOrder, myOrder, theirOrder, () => ask([...path, "order"], myOrder.join(", "), theirOrder.join(", ")));
  return order.map((name) => merged.get(name));
}

/** An entry was renamed if it took the place of one that is gone, and kept its type or value. @param {Entry[]} entries @param {Entry[]} base */
function byFormerName(entries, base) {
  const lacks = (/** @type {Entry[]} */ list, /** @type {Entry} */ entry) => list.every(({ name }) => name !== entry.name);
  const gone = base.filter((entry) => lacks(entries, entry));
  /** @type {Map<string, Entry>} */
  const named = new Map();
  for (const [index, entry] of entries.entries()) {
    const alike = lacks(base, entry) ? gone.filter(({ type, value }) => (type && type === entry.type) || (value && value === entry.value)) : [];
    let { name } = alike.find((it) => it === base[index]) ?? entry;
    // A name may stand twice while it is being typed.
    while (named.has(name)) name += " ";
    named.set(name, entry);
  }
  return named;
}
