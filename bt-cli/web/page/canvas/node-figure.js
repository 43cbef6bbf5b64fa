// The elements that draw one node and the edge that leads to it.

import { setAttributes, setText, svg } from "../dom.js";
import { TEXT_GAP, TEXT_LEFT } from "./caption.js";
import { NODE_HEIGHT, edgePath } from "./layout.js";

/**
 * @typedef {object} Look How the canvas's owner wants a node drawn. It gives the same attribute names each time.
 * @property {string} mark The id of the symbol before the title.
 * @property {string} [note] A few characters, in place of the mark.
 * @property {import("../dom.js").Attributes} node
 * @property {import("../dom.js").Attributes} edge
 * @property {boolean} raised Whether the edge is drawn over its siblings', with which it shares a trunk.
 */

const MIDDLE = NODE_HEIGHT / 2;

export class NodeFigure {
  edge = svg("path", { class: "edge" });
  #box = svg("rect", { class: "box", height: NODE_HEIGHT, rx: 6 });
  #ring = svg("rect", { class: "ring", x: -3, y: -3, height: NODE_HEIGHT + 6, rx: 9 });
  #mark = svg("use", { class: "mark", x: 7, y: MIDDLE - 7, width: 14, height: 14 });
  /** @type {SVGElement | undefined} */
  #fold;
  /** @type {SVGElement | undefined} */
  #note;
  /** @type {import("./layout.js").Placed | undefined} */
  #placed;
  /** @type {Look | undefined} */
  #look;
  #node;

  /** @param {import("./caption.js").CanvasNode} node @param {import("./caption.js").Caption} caption */
  constructor(node, { arm, head, tail }) {
    this.#node = node;
    const title = svg("text", { class: "title", x: TEXT_LEFT, y: MIDDLE + 4 });
    if (arm) title.append(svg("tspan", { class: "arm" }, arm));
    title.append(svg("tspan", { class: "head", dx: arm ? TEXT_GAP : null }, head));
    if (tail) title.append(svg("tspan", { class: "tail", dx: node.label ? TEXT_GAP : null }, tail));
    this.element = svg(
      "g",
      { id: `node-${node.id}`, class: "node", role: "treeitem", "data-node": node.id, "data-type": node.kind },
      svg("title", {}, node.source || node.kind),
      this.#ring,
      this.#box,
      this.#mark,
      title,
      svg("circle", { class: "pin", cx: 1, cy: 1, r: 5 }),
    );
    if (node.children.length > 0) {
      this.#fold = svg("g", { class: "fold" }, svg("rect", { y: -8, height: 16, rx: 8 }), svg("text", { y: 3.5 }));
      this.element.append(this.#fold);
    }
  }

  /** @param {import("./layout.js").Placed} placed @param {boolean} folded */
  place(placed, folded) {
    if (placed === this.#placed) return;
    this.#placed = placed;
    let level = 1;
    for (let above = placed.parent; above; above = above.parent) level++;
    setAttributes(this.element, {
      transform: `translate(${placed.x} ${placed.y})`,
      "aria-level": level,
      "aria-expanded": this.#fold && String(!folded),
    });
    setAttributes(this.#box, { width: placed.width });
    setAttributes(this.#ring, { width: placed.width + 6 });
    setAttributes(this.edge, { d: edgePath(placed) });
    if (!this.#fold) return;
    const [pill, count] = this.#fold.children;
    const text = folded ? `+${this.#node.descendants}` : "−";
    const width = folded ? 8 + 6 * text.length : 16;
    setAttributes(this.#fold, { transform: `translate(${placed.width - 8} ${MIDDLE})` });
    setAttributes(pill, { width });
    setAttributes(count, { x: width / 2 });
    setText(count, text);
  }

  /** @param {Look} look */
  dress(look) {
    const worn = this.#look;
    this.#look = look;
    if (look.mark !== worn?.mark) this.#mark.setAttribute("href", `#${look.mark}`);
    if (look.note !== worn?.note) {
      this.#note ??= this.element.appendChild(svg("text", { class: "note", x: TEXT_LEFT / 2, y: MIDDLE + 4 }));
      setText(this.#note, look.note ?? "");
      setAttributes(this.#note, { textLength: (look.note?.length ?? 0) > 3 && TEXT_LEFT - 5, lengthAdjust: "spacingAndGlyphs" });
    }
    if (differ(look.node, worn?.node)) setAttributes(this.element, look.node);
    if (differ(look.edge, worn?.edge)) setAttributes(this.edge, look.edge);
  }

  remove() {
    this.element.remove();
    this.edge.remove();
  }
}

/** @param {import("../dom.js").Attributes} next @param {import("../dom.js").Attributes | undefined} previous */
function differ(next, previous) {
  for (const name in next) if (next[name] !== previous?.[name]) return true;
  return false;
}
