// What can be added to a tree: the kinds of node, and the crate's tasks and trees.

import { splitAtCommas } from "./code.js";
import { listOf, newEntry, newNode, slotOf } from "./draft.js";
import { offers } from "./kinds.js";
import { firstName } from "./scope.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./draft.js").DraftNode} DraftNode
 * @typedef {import("./draft.js").Entry} Entry
 * @typedef {import("./kinds.js").NodeOption} NodeOption
 * @typedef {{name: string, group: string, meaning: string, kind: string, options?: NodeOption[], make: (draft: Draft) => DraftNode}} Choice
 */

export class Catalog {
  /** @param {import("../api.js").Project} project */
  constructor({ tasks, trees }) {
    this.trees = trees;
    const ownNames = [...tasks, ...trees].map(({ name }) => name);
    /** @type {Choice[]} */
    this.choices = [
      ...Array.from(offers.values(), (offer) => ({ ...offer, name: offer.kind, make: () => starter(offer, ownNames) })),
      ...tasks.map((task) => ({
        name: task.name,
        group: "Your tasks",
        meaning: task.doc || `A task in ${task.file}.`,
        kind: "task",
        make: (/** @type {Draft} */ draft) => startOf(task, draft),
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
      const all = `${name} ${choice.kind} ${choice.group} ${choice.meaning} ${choice.options?.map((it) => it.name).join(" ") ?? ""}`;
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
}

/** @param {import("./kinds.js").Offer} offer @param {string[]} ownNames Those of the crate's tasks and trees. */
function starter({ kind, type, arguments: text, startsBlank, children, clauses, needsClause }, ownNames) {
  const items = needsClause ? [newNode(clauses[0].kind)] : [];
  const blanks = startsBlank && !ownNames.includes(firstName(text)) ? [text] : [];
  return newNode(kind, { type, arguments: text, blanks, children: listOf(items, children === "optional") });
}

/** @param {Entry} parameter */
const isReference = ({ type }) => type.trimStart().startsWith("&");

/** @param {Entry} parameter */
const nameOf = ({ name }) => firstName(name);

/** @param {Entry} entry */
const referent = ({ type }) => type.replace(/^\s*&\s*('\w+\s+)?(mut\s+)?/, "").replace(/\s+/g, "");

/** The arm names the subtree's references, since the body cannot use them otherwise. @param {string} slot @param {{parameters: Entry[]}} tree */
function armOf(slot, { parameters }) {
  const names = parameters.filter(isReference).map(nameOf);
  return names.length > 0 ? `${slot}(${names.join(", ")})` : slot;
}

/**
 * Gives a function that finds, for one wanted parameter after another, what `caller` has of its type.
 * @param {Draft} caller @returns {(wanted: Entry) => string | null}
 */
function supplierOf(caller) {
  const fields = caller.blackboard?.fields.items ?? [];
  const unused = new Set([...caller.parameters.items, ...fields]);
  return (wanted) => {
    const fitting = [...unused].filter((entry) => referent(entry) === referent(wanted));
    const found = fitting.find((entry) => nameOf(entry) === nameOf(wanted)) ?? (isReference(wanted) ? fitting[0] : null);
    if (!found) return null;
    unused.delete(found);
    const place = fields.includes(found) ? `bb.${found.name}` : nameOf(found);
    if (!isReference(wanted)) return `${isReference(found) ? "*" : ""}${place}`;
    return isReference(found) ? place : `${/^\s*&\s*('\w+\s+)?mut\b/.test(wanted.type) ? "&mut " : "&"}${place}`;
  };
}

/** A `subtree` node that passes what `caller` has of the right types. @param {import("../api.js").ListedTree} tree @param {Draft} caller */
function callOf(tree, caller) {
  const supply = supplierOf(caller);
  const references = tree.parameters.filter(isReference);
  const lent = references.map((it) => supply(it) ?? nameOf(it));
  const values = tree.parameters.filter((it) => !isReference(it)).map((it) => `${nameOf(it)}: ${supply(it) ?? "Default::default()"}`);
  const bodies = tree.slots.filter((slot) => !tree.defaults.includes(slot)).map((slot) => placeholder(armOf(slot, tree)));
  const text = `${tree.name}(${[...lent, ...values].join(", ")})`;
  return newNode("subtree", { arguments: text, blanks: references.map(nameOf), children: listOf(bodies) });
}

/**
 * A `task` node that is lent what `caller` has of the right types.
 * @param {{arguments: string, lent?: string[]}} task Its arguments have a name for each value, and end with those that are lent.
 * @param {Draft} caller
 */
function startOf({ arguments: text, lent = [] }, caller) {
  const supply = supplierOf(caller);
  const [value, ...names] = splitAtCommas(text).map((part) => part.trim());
  const blanks = [...(value.match(/(?<=[({,] ?)(?:r#)?\w+/g) ?? []), ...names];
  // A field keeps its name when its value is typed over.
  const built = value.replace(/(?<=\{.*)(?<= )(?:r#)?\w+/g, (field) => `${field}: ${field}`);
  const supplied = names.map((name, index) => supply(newEntry({ name, type: lent[index] })) ?? name);
  return newNode("task", { arguments: [built, ...supplied].join(", "), blanks });
}

/** A slot's body that does nothing. @param {string} arm */
export const placeholder = (arm) => newNode("action", { arm, arguments: "()" });
