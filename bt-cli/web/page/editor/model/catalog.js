// What can be added to a tree: the kinds of node, and the crate's tasks and trees.

import { listOf, newNode, slotOf } from "./draft.js";
import { offers } from "./kinds.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./draft.js").DraftNode} DraftNode
 * @typedef {import("./draft.js").Entry} Entry
 * @typedef {{name: string, group: string, meaning: string, kind: string, make: (draft: Draft) => DraftNode}} Choice
 */

export class Catalog {
  /** @param {import("../api.js").Project} project */
  constructor({ tasks, trees }) {
    this.trees = trees;
    /** @type {Choice[]} */
    this.choices = [
      ...Array.from(offers.values(), (offer) => ({ ...offer, name: offer.kind, make: () => starter(offer) })),
      ...tasks.map((task) => ({
        name: task.name,
        group: "Your tasks",
        meaning: task.doc || `A task in ${task.file}.`,
        kind: "task",
        make: () => newNode("task", { arguments: task.arguments }),
      })),
      ...trees.map((tree) => ({
        name: tree.name,
        group: "Your trees",
        meaning: tree.doc || `A tree in ${tree.file}.`,
        kind: "subtree",
        make: (/** @type {Draft} */ draft) => callOf(tree, draft),
      })),
    ];
  }

  /** The best matches first. @param {string} query */
  search(query) {
    const words = query.toLowerCase().split(/[\s_]+/).filter(Boolean);
    if (words.length === 0) return this.choices;
    const rank = (/** @type {Choice} */ choice) => {
      const [name, wanted] = [choice.name.toLowerCase(), words.join("_")];
      const has = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
      const all = `${name} ${choice.kind} ${choice.group} ${choice.meaning}`;
      return [choice.name === query.trim(), name === wanted, name.startsWith(wanted), has(name), has(all)].indexOf(true);
    };
    return this.choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
  }

  /** Whether it is incomplete without children. @param {string} kind */
  needsChildren(kind) {
    const children = offers.get(kind)?.children;
    return kind !== "subtree" && children !== "none" && children !== "optional";
  }

  /** @param {DraftNode} node */
  canHold(node) {
    if (node.kind === "subtree") return node.children.items.length > 0 || this.emptySlots(node).length > 0;
    return offers.get(node.kind)?.children !== "none";
  }

  /** The arm of a new child of `parent`. @param {DraftNode} parent */
  nextArm(parent) {
    return this.emptySlots(parent)[0] ?? offers.get(parent.kind)?.arm ?? "";
  }

  /** The arms that a `subtree` node lacks. @param {DraftNode} node */
  emptySlots(node) {
    if (node.kind !== "subtree") return [];
    const name = node.arguments.split(/\(|(?:::)?</)[0].split("::").at(-1)?.trim();
    const callee = this.trees.find((tree) => tree.name === name);
    const filled = node.children.items.map((child) => slotOf(child.arm));
    return callee?.slots.filter((slot) => !filled.includes(slot)).map((slot) => armOf(slot, callee)) ?? [];
  }

  /** Whether a node keeps its arguments when it changes from kind `a` to `b`. @param {string} a @param {string} b */
  shareArguments(a, b) {
    const sort = offers.get(a)?.argumentSort;
    return Boolean(sort) && sort === offers.get(b)?.argumentSort;
  }
}

/** @param {import("../api.js").Offer} offer */
function starter({ kind, type, arguments: text, children, clauses, needsClause }) {
  const items = needsClause ? [newNode(clauses[0].kind)] : [];
  return newNode(kind, { type, arguments: text, children: listOf(items, children === "optional") });
}

/** @param {Entry} parameter */
const isReference = ({ type }) => type.trimStart().startsWith("&");

/** @param {Entry} parameter */
export const nameOf = ({ name }) => name.replace(/^ref\s+/, "");

/** @param {Entry} entry */
const referent = ({ type }) => type.replace(/^\s*&\s*('\w+\s+)?(mut\s+)?/, "").replace(/\s+/g, "");

/** The arm names the subtree's references, since the body cannot use them otherwise. @param {string} slot @param {{parameters: Entry[]}} tree */
function armOf(slot, { parameters }) {
  const names = parameters.filter(isReference).map(nameOf);
  return names.length > 0 ? `${slot}(${names.join(", ")})` : slot;
}

/** A `subtree` node that passes what `caller` has of the right types. @param {import("../api.js").ListedTree} tree @param {Draft} caller */
function callOf(tree, caller) {
  const fields = caller.blackboard?.fields.items ?? [];
  const unused = new Set([...caller.parameters.items, ...fields]);
  const argument = (/** @type {Entry} */ wanted) => {
    const fitting = [...unused].filter((entry) => referent(entry) === referent(wanted));
    const found = fitting.find((entry) => nameOf(entry) === nameOf(wanted)) ?? (isReference(wanted) ? fitting[0] : null);
    if (!found) return isReference(wanted) ? nameOf(wanted) : `${nameOf(wanted)}: Default::default()`;
    unused.delete(found);
    const place = fields.includes(found) ? `bb.${found.name}` : nameOf(found);
    if (!isReference(wanted)) return `${nameOf(wanted)}: ${isReference(found) ? "*" : ""}${place}`;
    return isReference(found) ? place : `${/^\s*&\s*('\w+\s+)?mut\b/.test(wanted.type) ? "&mut " : "&"}${place}`;
  };
  const parameters = tree.parameters.toSorted((a, b) => Number(isReference(b)) - Number(isReference(a)));
  const bodies = tree.slots.filter((slot) => !tree.defaults.includes(slot)).map((slot) => placeholder(armOf(slot, tree)));
  return newNode("subtree", { arguments: `${tree.name}(${parameters.map(argument).join(", ")})`, children: listOf(bodies) });
}

/** A slot's body that does nothing. @param {string} arm */
export const placeholder = (arm) => newNode("action", { arm, arguments: "()" });
