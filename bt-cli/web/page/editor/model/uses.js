// Finds a draft in a running program's node table, which differs from it in three ways: several children in
// a place for one form an extra `sequence`, an `else` or a bare arm is no node, and subtrees are spelled out.

import { ROOT, slotOf, sourceOf } from "./draft.js";

/**
 * @typedef {import("./draft.js").DraftNode} DraftNode
 * @typedef {import("../../model/tree.js").Tree} Table
 * @typedef {import("../../model/tree.js").TreeNode} Row
 * @typedef {{root: number, caller: number | null, rows: Map<number, number> | null}} Use
 * `rows` gives each key's row, and is null if the program has another version.
 */

/** Strings, characters, comments, and then anything but white space. */
const TOKEN = /r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'|\/\/.*|\/\*[^]*?\*\/|\S/g;

/** Rust without its layout. @param {string} text */
function code(text) {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  return tokens.join("").replace(/^(\w+)::</, "$1<").replace(/^(\w+)\(\)$/, "$1");
}

/**
 * Each place where the table runs the tree.
 * @param {Table} table @param {import("./draft.js").Draft} draft @param {string} file
 * @param {import("./catalog.js").Catalog} catalog @returns {Use[]}
 */
export function usesOf(table, draft, file, catalog) {
  // The two paths start from different folders.
  const isInFile = (/** @type {Row} */ row) => {
    const [a, b] = [`/${row.file.replaceAll("\\", "/")}`, `/${file}`];
    return a.endsWith(b) || b.endsWith(a);
  };
  const isRoot = (/** @type {Row} */ { parent }) => parent === null || table.nodes[parent].kind === "subtree";
  return table.order
    .filter((row) => row.tree === draft.name && isRoot(row) && isInFile(row))
    .map((row) => {
      const matcher = new Matcher(table, catalog);
      const rows = matcher.one(ROOT, draft.body.items, row) ? matcher.rows : null;
      return { root: row.id, caller: row.parent, rows };
    });
}

class Matcher {
  /** @type {Map<number, number>} */
  rows = new Map();

  /** @param {Table} table @param {import("./catalog.js").Catalog} catalog */
  constructor(table, catalog) {
    this.table = table;
    this.catalog = catalog;
  }

  /**
   * Nodes in a place for one.
   * @param {number | null} shell The key of what holds them, if it has no row of its own.
   * @param {DraftNode[]} nodes @param {Row | undefined} row @returns {boolean}
   */
  one(shell, nodes, row) {
    if (!row) return nodes.length === 0;
    if (shell !== null) this.rows.set(shell, row.id);
    if (nodes.length === 1) return this.#node(nodes[0], row);
    return row.kind === "sequence" && this.#each(nodes, this.#children(row));
  }

  /** @param {DraftNode[]} nodes @param {Row[]} rows */
  #each(nodes, rows) {
    return nodes.length === rows.length && nodes.every((node, index) => this.#node(node, rows[index]));
  }

  /** @param {DraftNode} node @param {Row} row @returns {boolean} */
  #node(node, row) {
    const { items } = node.children;
    if (node.implicit && node.label === null) return this.one(node.key, items, row);
    this.rows.set(node.key, row.id);
    if (code(sourceOf(node)) !== code(row.source || row.kind) || (node.label ?? "") !== row.label) return false;
    const below = this.#children(row);
    if (node.kind === "subtree") {
      const bodies = this.#bodies(row);
      const inSlots = items.flatMap((item) => bodies.filter((body) => body.arm === slotOf(item.arm)));
      return this.#each(items, inSlots);
    }
    switch (this.catalog.offers.get(node.kind)?.children) {
      case "none":
        return true;
      case "many":
        return this.#each(items, below);
      case "arms":
        return this.#each(items, below) && items.every((item, index) => code(item.arm) === code(below[index].arm));
      default: {
        const otherwise = items.find((item) => item.kind === "else");
        const branch = items.filter((item) => item !== otherwise);
        return this.one(null, branch, below[0]) && this.one(otherwise?.key ?? null, otherwise?.children.items ?? [], below[1]);
      }
    }
  }

  /** The bodies that a call gives its slots, which hang from the `slot` rows of the tree that it runs. @param {Row} call @returns {Row[]} */
  #bodies(call) {
    /** @type {(row: Row) => Row[]} */
    const search = (row) => {
      if (row.kind === "slot") return this.#children(row);
      return (row.kind === "subtree" ? this.#bodies(row) : this.#children(row)).flatMap(search);
    };
    return this.#children(call).flatMap(search);
  }

  /** @param {Row} row */
  #children(row) {
    return row.children.map((id) => this.table.nodes[id]);
  }
}
