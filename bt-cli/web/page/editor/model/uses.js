// Finds a saved tree in a running program's node table, in which every subtree is expanded.

import { ROOT } from "./draft.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {import("../../model/tree.js").Tree} Table
 * @typedef {import("../../model/tree.js").TreeNode} Row
 * @typedef {{root: number, caller: number | null, rows: Map<number, number> | null}} Use
 * `rows` gives each key's row, and is null if the program has another version.
 */

/**
 * Each place where the table runs the tree.
 * @param {Table} table @param {import("./draft.js").Draft} draft @param {import("../api.js").DiskTree} disk
 * @returns {Use[]}
 */
export function usesOf(table, draft, { file, compiled }) {
  // The two paths start from different folders.
  const isInFile = (/** @type {Row} */ row) => {
    const [a, b] = [`/${row.file.replaceAll("\\", "/")}`, `/${file}`];
    return a.endsWith(b) || b.endsWith(a);
  };
  const isRoot = (/** @type {Row} */ { parent }) => parent === null || table.nodes[parent].kind === "subtree";
  return table.order
    .filter((row) => row.tree === draft.name && isRoot(row) && isInFile(row))
    .map((row) => {
      const rows = new Map([[ROOT, row.id]]);
      /** @type {(node: import("../api.js").Compiled, row: Row) => boolean} */
      const matches = ({ source, label, arm, written, children }, row) => {
        for (const index of written) rows.set(outlineOf(draft).keyAt(index), row.id);
        const below = ownChildren(table, row);
        // A subtree may run its slots in another order than the call fills them.
        const place = (/** @type {Row} */ body) => children.findIndex((child) => child.arm === body.arm);
        if (row.kind === "subtree") below.sort((a, b) => place(a) - place(b));
        const isSame = source === row.source && label === row.label && arm === row.arm && children.length === below.length;
        return isSame && children.every((child, index) => matches(child, below[index]));
      };
      return { root: row.id, caller: row.parent, rows: compiled && matches(compiled, row) ? rows : null };
    });
}

/**
 * The children that are written in a row's own tree. For a `subtree` those are the bodies of its slots, which
 * the table lists under the `slot` rows of the tree that it runs.
 * @param {Table} table @param {Row} row @returns {Row[]}
 */
function ownChildren(table, row) {
  const listed = (/** @type {Row} */ { children }) => children.map((id) => table.nodes[id]);
  // A caller's body has the slot's name for its arm, and a default has none.
  const isBody = (/** @type {Row} */ { parent, arm }) => parent !== null && table.nodes[parent].kind === "slot" && !!arm;
  /** @type {(row: Row) => Row[]} */
  const bodies = (inner) => [...listed(inner).filter(isBody), ...ownChildren(table, inner).flatMap(bodies)];
  return row.kind === "subtree" ? listed(row).flatMap(bodies) : listed(row).filter((child) => !isBody(child));
}
