// Which nodes hide their children.

/** A tree of up to this many nodes is readable whole. */
const SMALL_TREE = 30;

/** Subtrees fold by themselves while nothing happens in them. The user's choice for a node overrides that. */
export class Folding {
  /** @type {Map<number, boolean>} */
  #chosen = new Map();
  #tree;
  #subtrees;
  #automatic;

  /** @param {import("./tree.js").Tree} tree */
  constructor(tree) {
    this.#tree = tree;
    this.#subtrees = tree.order.filter((node) => node.kind === "subtree" && node.children.length > 0);
    this.#automatic = tree.order.length > SMALL_TREE;
  }

  /** @param {number} id @param {boolean} folded */
  choose(id, folded) {
    if (this.#tree.nodes[id].children.length > 0) this.#chosen.set(id, folded);
  }

  foldSubtrees() {
    this.#chosen = new Map(this.#subtrees.map(({ id }) => [id, true]));
  }

  unfoldAll() {
    this.#chosen.clear();
    this.#automatic = false;
  }

  /** Takes back the folds that hide a node. @param {number} id */
  expose(id) {
    for (const ancestor of this.#tree.ancestors(id)) {
      if (this.#chosen.get(ancestor)) this.#chosen.delete(ancestor);
    }
  }

  /** @param {(id: number) => boolean} isBusy */
  folded(isBusy) {
    const ids = new Set(this.#automatic ? this.#subtrees.map(({ id }) => id).filter((id) => !isBusy(id)) : []);
    for (const [id, folded] of this.#chosen) {
      if (folded) ids.add(id);
      else ids.delete(id);
    }
    return ids;
  }
}
