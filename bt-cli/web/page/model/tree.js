// A tree's table, linked up for walking.

/**
 * @typedef {import("../api.js").NodeRow & {title: string, children: number[], descendants: number, outro?: string}} TreeNode
 * `outro` is `on_halt` or `on_end` if the node is the outro of a `try`.
 */

export class Tree {
  /** By id. @type {TreeNode[]} */
  nodes = [];

  /** @param {import("../api.js").TreeTable} table */
  constructor(table) {
    this.name = table.name;
    this.fields = table.fields;
    /** Depth first. @type {TreeNode[]} */
    this.order = table.nodes.map((row) => ({ ...row, title: titleOf(row), children: [], descendants: 0 }));
    for (const node of this.order) {
      this.nodes[node.id] = node;
      if (node.parent === null) continue;
      const { kind, source, children } = this.nodes[node.parent];
      if (kind === "try" && children.length > 0) node.outro = source.split(" ").at(-1);
      children.push(node.id);
    }
    for (const node of this.order.toReversed()) {
      if (node.parent !== null) this.nodes[node.parent].descendants += node.descendants + 1;
    }
  }

  /** Nearest first. @param {number} id */
  ancestors(id) {
    const ids = [];
    for (let at = this.nodes[id].parent; at !== null; at = this.nodes[at].parent) ids.push(at);
    return ids;
  }

  /** @param {string} query */
  search(query) {
    const wanted = query.trim().toLowerCase();
    if (!wanted) return [];
    const matches = (/** @type {string} */ text) => text.toLowerCase().includes(wanted);
    return this.order
      .filter((node) => [node.label, node.source, node.kind, node.arm, node.tree].some(matches))
      .map((node) => node.id);
  }
}

/** @param {import("../api.js").NodeRow} row */
function titleOf(row) {
  return row.label || row.source.replace(/\s+/g, " ") || row.kind;
}
