// Changes to a draft's structure. Each gives a new draft.

import { ROOT } from "./draft.js";
import { clauseOf, isClause } from "./kinds.js";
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

/**
 * Gives a node the arm that its new parent needs. An arm means something else under another kind.
 * @param {DraftNode} node @param {string} from The kind of its last parent. @param {DraftNode} parent @param {Catalog} catalog
 */
function fitted(node, from, parent, catalog) {
  if (from === parent.kind) return node;
  const arm = catalog.nextArm(parent);
  return { ...node, arm, implicit: node.implicit && arm !== "" };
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
  const inner = { ...node, arm: placeholder?.arm ?? catalog.nextArm(wrapper), implicit: false };
  const children = { ...wrapper.children, items: [inner, ...others] };
  return splice(draft, placeOf(draft, key), 1, [{ ...wrapper, arm: node.arm, children }]);
}

/** Puts a node's children in its place, with its comments and its claims. @param {Draft} draft @param {number} key */
export function unwrap(draft, key) {
  const { node } = outlineOf(draft).nodes[key];
  const shells = [node, ...node.children.items.filter(isClause)];
  const comments = shells.flatMap(({ notes, children }) => [
    ...notes.above,
    ...(notes.beside ? [notes.beside] : []),
    ...children.closing,
  ]);
  const freed = shells
    .flatMap((shell) => shell.children.items.filter((child) => !isClause(child)))
    .map((child, index) => ({
      ...child,
      arm: node.arm,
      implicit: false,
      claims: [...new Set([...node.claims, ...child.claims])],
      notes: index > 0 ? child.notes : { ...child.notes, above: [...comments, ...child.notes.above] },
    }));
  return splice(draft, placeOf(draft, key), 1, freed);
}

/**
 * Makes a node another kind. It keeps its children, label, claims and comments.
 * @param {Draft} draft @param {number} key @param {DraftNode} model @param {Catalog} catalog
 */
export function recast(draft, key, model, catalog) {
  return update(draft, key, (node) => {
    const kept = node.children.items.map((child) => fitted(child, node.kind, model, catalog));
    const clause = clauseOf(node) ? undefined : clauseOf(model);
    // A leaf has no braces to hold the comments that closed these.
    const homeless = kept.length > 0 || catalog.needsChildren(model.kind) ? [] : node.children.closing;
    const closing = homeless.length > 0 ? [] : node.children.closing;
    return {
      notes: { ...node.notes, above: [...node.notes.above, ...homeless] },
      kind: model.kind,
      implicit: false,
      type: model.type,
      arguments: catalog.shareArguments(node.kind, model.kind) ? node.arguments : model.arguments,
      label: model.kind === "let" ? null : node.label,
      children: { ...node.children, closing, items: kept.length > 0 ? kept.concat(clause ?? []) : model.children.items },
    };
  });
}
