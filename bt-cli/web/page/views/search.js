// The search box.

import { byId, counted, setText } from "../dom.js";

export class Search {
  #input = /** @type {HTMLInputElement} */ (byId("search"));
  /** @type {import("../model/tree.js").Tree | undefined} */
  #tree;
  #query = "";
  /** @type {number[]} */
  #found = [];
  #debug;
  #treeView;

  /**
   * @param {import("../model/debugger.js").Debugger} debug
   * @param {import("./tree-view.js").TreeView} treeView
   * @param {() => void} redraw
   */
  constructor(debug, treeView, redraw) {
    this.#debug = debug;
    this.#treeView = treeView;
    this.#input.oninput = redraw;
    this.#input.onkeydown = (event) => {
      if (event.key === "Enter") this.#visit(event.shiftKey ? -1 : 1);
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#input.value = "";
      this.#input.blur();
      redraw();
    };
  }

  focus() {
    this.#input.focus();
    this.#input.select();
  }

  render() {
    this.#refresh();
    const { length } = this.#found;
    const index = this.#found.indexOf(this.#debug.selected ?? -1);
    const count = index >= 0 ? `${index + 1} of ${length}` : counted(length, "match", "matches");
    setText(byId("matches"), this.#query.trim() && (length > 0 ? count : "No match"));
  }

  #refresh() {
    const tree = this.#debug.moment?.tree;
    if (tree === this.#tree && this.#input.value === this.#query) return;
    this.#tree = tree;
    this.#query = this.#input.value;
    this.#found = tree?.search(this.#query) ?? [];
    this.#treeView.matches = new Set(this.#found);
  }

  /** @param {1 | -1} direction */
  #visit(direction) {
    this.#refresh();
    const index = this.#found.indexOf(this.#debug.selected ?? -1);
    const id = this.#found.at(index < 0 ? Math.min(direction, 0) : (index + direction) % this.#found.length);
    if (id !== undefined) this.#debug.reveal(id);
  }
}
