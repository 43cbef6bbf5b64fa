// Changes to a draft's structure. Each gives a new draft.

import { isAttribute, readSave } from "./attributes.js";
import { ROOT, listOf, slotOf } from "./draft.js";
import { clauseOf, isClause } from "./kinds.js";
import { argumentsAs } from "./options.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./draft.js").DraftNode} DraftNode
 * @typedef {import("./catalog.js").Catalog} Catalog
 * @typedef {{parent: number, index: number}} Place
 * @typedef {"before" | "inside" | "after"} Side
 */

/** @param {Draft} draft @param {number} key @param {(node: DraftNode) => Partial<DraftNode>} change @returns {Draft} */
export function update(draft, key, change) {
  const outline = outlineOf(draft);
  let node = { ...outline.nodes[key].node, ...change(outline.nodes[key].node) };
  for (const ancestor of outline.ancestors(key)) {
    const [above, changed] = [outline.nodes[ancestor].node, node];
    const items = above.children.items.map((child) => (child.key === changed.key ? changed : child));
    node = { ...above, children: { ...above.children, items } };
  }
  return { ...draft, body: node.children };
}

/** @param {Draft} draft @param {number} key Any but the root. @returns {Place} */
export function placeOf(draft, key) {
  const parent = /** @type {import("./outline.js").Item} */ (outlineOf(draft).parentOf(key));
  return { parent: parent.id, index: parent.children.indexOf(key) };
}

/**
 * Where a node would go on one side of another, if it can go there. A clause stays last.
 * @param {Draft} draft @param {number} key @param {Side} side @param {Catalog} catalog @returns {Place | null}
 */
export function placeAt(draft, key, side, catalog) {
  const { node } = outlineOf(draft).nodes[key];
  if (side === "inside") {
    const index = node.children.items.filter((child) => !isClause(child)).length;
    return catalog.canHold(node) ? { parent: key, index } : null;
  }
  if (key === ROOT || (side === "after" && isClause(node))) return null;
  const { parent, index } = placeOf(draft, key);
  return { parent, index: side === "after" ? index + 1 : index };
}

/** @param {Draft} draft @param {Place} place @param {number} count How many to take out. @param {DraftNode[]} nodes */
function splice(draft, { parent, index }, count, nodes) {
  return update(draft, parent, ({ children }) => ({
    children: { ...children, items: children.items.toSpliced(index, count, ...nodes) },
  }));
}

/** With the one that it has now. @param {DraftNode} node @param {string} from The kind of its parent. */
const formerArmsOf = ({ arm, implicit, formerArms }, from) => (arm ? { ...formerArms, [from]: { arm, implicit } } : formerArms);

/** @param {Draft} draft @param {number} key Any but the root. */
const kindAbove = (draft, key) => outlineOf(draft).nodes[placeOf(draft, key).parent].kind;

/**
 * Gives a node the arm that its new parent needs. An arm means something else under another kind, and so is
 * set aside until the node is under its own kind again.
 * @param {DraftNode} node @param {string} from The kind of its last parent. @param {DraftNode} parent @param {Catalog} catalog
 */
function fitted(node, from, parent, catalog) {
  const formerArms = formerArmsOf(node, from);
  const former = formerArms?.[parent.kind];
  const empty = catalog.emptySlots(parent).map(slotOf);
  if (former && (empty.length === 0 || empty.includes(slotOf(former.arm)))) return { ...node, ...former, formerArms };
  const arm = catalog.nextArm(parent);
  return { ...node, arm, implicit: node.implicit && arm !== "", formerArms };
}

/** @param {Draft} draft @param {Place} place @param {DraftNode} node @param {Catalog} catalog */
export function insert(draft, place, node, catalog, from = "") {
  return splice(draft, place, 0, [fitted(node, from, outlineOf(draft).nodes[place.parent].node, catalog)]);
}

/** @param {Draft} draft @param {number} key */
export const remove = (draft, key) => splice(draft, placeOf(draft, key), 1, []);

/** @param {Draft} draft @param {number} key @param {Place} place */
export function canMove(draft, key, { parent }) {
  const outline = outlineOf(draft);
  return !isClause(outline.nodes[key]) && ![parent, ...outline.ancestors(parent)].includes(key);
}

/** @param {Draft} draft @param {number} key @param {Place} place As it is before the move. @param {Catalog} catalog */
export function move(draft, key, place, catalog) {
  const { nodes } = outlineOf(draft);
  const from = placeOf(draft, key);
  const index = from.parent === place.parent && from.index < place.index ? place.index - 1 : place.index;
  return insert(remove(draft, key), { ...place, index }, nodes[key].node, catalog, nodes[from.parent].kind);
}

/** @param {Draft} draft @param {number} key @param {DraftNode} wrapper @param {Catalog} catalog */
export function wrap(draft, key, wrapper, catalog) {
  const { node } = outlineOf(draft).nodes[key];
  // A subtree comes with a placeholder in each slot that needs a body, and the node takes the first.
  const placeholder = wrapper.children.items.find((child) => !isClause(child));
  const others = wrapper.children.items.filter((child) => child !== placeholder);
  const formerArms = formerArmsOf(node, kindAbove(draft, key));
  const inner = { ...node, arm: placeholder?.arm ?? catalog.nextArm(wrapper), implicit: false, formerArms };
  const children = { ...wrapper.children, items: [inner, ...others] };
  return splice(draft, placeOf(draft, key), 1, [{ ...wrapper, arm: node.arm, children }]);
}

/**
 * Puts a node's children in its place. Each gets its claims and attributes, and the comments keep their order.
 * @param {Draft} draft @param {number} key
 */
export function unwrap(draft, key) {
  const { node } = outlineOf(draft).nodes[key];
  /** @type {DraftNode[]} */
  const freed = [];
  /** The comments that go before whatever comes next. @type {string[]} */
  const waiting = [];
  for (const { notes, children } of [node, ...node.children.items.filter(isClause)]) {
    waiting.push(...notes.above.filter((line) => !isAttribute(line)));
    for (const child of children.items.filter((it) => !isClause(it))) {
      // A `let` cannot restart alone.
      const inherits = (/** @type {string} */ line) => !child.notes.above.includes(line) && (child.kind !== "let" || readSave([line]) === null);
      const above = [...waiting.splice(0), ...child.notes.above, ...node.notes.above.filter(isAttribute).filter(inherits)];
      const claims = [...new Set([...node.claims, ...child.claims])];
      const implicit = child.kind === "sequence" && Boolean(child.formerArms?.[kindAbove(draft, key)]?.implicit);
      freed.push({ ...child, arm: node.arm, implicit, formerArms: formerArmsOf(child, node.kind), claims, notes: { ...child.notes, above } });
    }
    waiting.push(...children.closing);
  }
  waiting.push(...[clauseOf(node)?.notes.beside, node.notes.beside].flatMap((it) => it || []));
  const { parent, index } = placeOf(draft, key);
  return commentAt(splice(draft, { parent, index }, 1, freed), { parent, index: index + freed.length }, waiting);
}

/** Puts comments before the node at a place, or else at the end of the braces. @param {Draft} draft @param {Place} place @param {string[]} lines */
function commentAt(draft, { parent, index }, lines) {
  const next = outlineOf(draft).nodes[parent].node.children.items.at(index);
  if (next && !isClause(next)) return update(draft, next.key, ({ notes }) => ({ notes: { ...notes, above: [...lines, ...notes.above] } }));
  return update(draft, parent, ({ children }) => ({ children: { ...children, closing: [...lines, ...children.closing] } }));
}

/**
 * Makes a node another kind. It keeps its children, label, claims and comments.
 * @param {Draft} draft @param {number} key @param {DraftNode} model @param {Catalog} catalog
 */
export function recast(draft, key, model, catalog) {
  return update(draft, key, (node) => {
    // One at a time, so that each takes another slot of a subtree.
    const kept = node.children.items.reduce(
      (items, child) => [...items, fitted(child, node.kind, { ...model, children: listOf(items) }, catalog)],
      /** @type {DraftNode[]} */ ([]),
    );
    const clause = clauseOf(node) ? undefined : clauseOf(model);
    // A leaf has no braces to hold the comments that closed these.
    const homeless = kept.length > 0 || catalog.needsChildren(model.kind) ? [] : node.children.closing;
    const closing = homeless.length > 0 ? [] : node.children.closing;
    return {
      notes: { ...node.notes, above: [...node.notes.above, ...homeless] },
      kind: model.kind,
      implicit: false,
      type: model.type,
      arguments: argumentsAs(node, model),
      blanks: [...(node.blanks ?? []), ...(model.blanks ?? [])],
      label: model.kind === "let" ? null : node.label,
      children: { ...node.children, closing, items: kept.length > 0 ? kept.concat(clause ?? []) : model.children.items },
    };
  });
}
