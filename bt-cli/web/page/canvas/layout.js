// A tidy layout that grows to the right. An only child sits under its parent, so decorators cost no width.

export const NODE_HEIGHT = 26;
const CHAIN_STEP = NODE_HEIGHT + 5;
const LEAF_GAP = 7;
const BRANCH_GAP = 13;
/** Holds the edges to a node's children, or its fold's badge. */
const COLUMN_GAP = 30;
/** Outlines are kept in vertical strips of this width. */
const STRIP = 10;

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {id: number, parent: Placed | null, chained: boolean}} Placed
 * @typedef {{childrenOf: (id: number) => number[], widthOf: (id: number) => number, indent: number}} Shape
 * `indent` sets an only child in from its parent.
 *
 * @typedef {object} Branch A chain of only children and all beyond it. Heights count from the chain's top.
 * @property {number[]} chain
 * @property {number} width
 * @property {{branch: Branch, y: number}[]} children
 * @property {number[]} top The outline's upper edge in each strip.
 * @property {number[]} bottom
 */

/**
 * @param {number} root @param {Shape} shape
 * @returns {{placed: Map<number, Placed>, bounds: Box}} `placed` is depth first.
 */
export function layOut(root, shape) {
  const branch = measure(root, shape);
  /** @type {Map<number, Placed>} */
  const placed = new Map();
  place(branch, 0, 0, null, placed, shape.indent);
  return { placed, bounds: boundsOf(placed.values()) };
}

/** @param {Iterable<Box>} boxes @returns {Box} */
export function boundsOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    left = Math.min(left, box.x);
    top = Math.min(top, box.y);
    right = Math.max(right, box.x + box.width);
    bottom = Math.max(bottom, box.y + box.height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The line from a node's parent to it, as SVG path data. @param {Placed} node */
export function edgePath({ x, y, parent, chained }) {
  if (!parent) return "";
  if (chained && x > parent.x) return `M${(parent.x + x) / 2} ${parent.y + NODE_HEIGHT}V${y + NODE_HEIGHT / 2 - 4}q0 4 4 4H${x}`;
  if (chained) return `M${x + 14} ${parent.y + NODE_HEIGHT}V${y}`;
  const [fromY, toY] = [parent.y + NODE_HEIGHT / 2, y + NODE_HEIGHT / 2];
  const trunk = x - COLUMN_GAP / 2 + 2;
  const radius = Math.min(6, Math.abs(toY - fromY) / 2);
  const turn = Math.sign(toY - fromY) * radius;
  return (
    `M${parent.x + parent.width} ${fromY}H${trunk - radius}q${radius} 0 ${radius} ${turn}` +
    `V${toY - turn}q0 ${turn} ${radius} ${turn}H${x}`
  );
}

/** @param {number} id @param {Shape} shape @returns {Branch} */
function measure(id, shape) {
  const chain = [id];
  let next = shape.childrenOf(id);
  while (next.length === 1) {
    chain.push(next[0]);
    next = shape.childrenOf(next[0]);
  }
  const strips = Math.ceil(Math.max(...chain.map((link, index) => shape.widthOf(link) + index * shape.indent)) / STRIP);
  const lastY = (chain.length - 1) * CHAIN_STEP;
  /** @type {Branch} */
  const branch = {
    chain,
    width: strips * STRIP,
    children: [],
    top: Array(strips + COLUMN_GAP / STRIP).fill(0),
    bottom: Array(strips + COLUMN_GAP / STRIP).fill(lastY + NODE_HEIGHT),
  };
  if (next.length === 0) return branch;

  const { children, top, bottom } = pack(next.map((child) => measure(child, shape)));
  const span = children[children.length - 1].y;
  const shift = Math.round(lastY - span / 2);
  branch.children = children.map((child) => ({ ...child, y: child.y + shift }));
  // The edges to the children take room too.
  branch.top.fill(Math.min(0, shift), strips + 1);
  branch.bottom.fill(shift + span + NODE_HEIGHT, strips + 1);
  branch.top = branch.top.concat(top.map((y) => y + shift));
  branch.bottom = branch.bottom.concat(bottom.map((y) => y + shift));
  return branch;
}

/** Puts each sibling as close under the earlier ones as their outlines allow. @param {Branch[]} siblings */
function pack(siblings) {
  /** @type {number[]} */
  const top = [];
  /** @type {number[]} */
  const bottom = [];
  const isLeaf = (/** @type {Branch} */ { chain, children }) => chain.length === 1 && children.length === 0;
  const children = siblings.map((branch, index) => {
    const gap = index > 0 && isLeaf(branch) && isLeaf(siblings[index - 1]) ? LEAF_GAP : BRANCH_GAP;
    let y = 0;
    for (let strip = 0; strip < Math.min(bottom.length, branch.top.length); strip++) {
      y = Math.max(y, bottom[strip] + gap - branch.top[strip]);
    }
    for (let strip = 0; strip < branch.top.length; strip++) {
      top[strip] ??= branch.top[strip] + y;
      bottom[strip] = branch.bottom[strip] + y;
    }
    return { branch, y };
  });
  return { children, top, bottom };
}

/**
 * @param {Branch} branch @param {number} x @param {number} y
 * @param {Placed | null} parent @param {Map<number, Placed>} placed @param {number} indent
 */
function place({ chain, width, children }, x, y, parent, placed, indent) {
  for (const [index, id] of chain.entries()) {
    const box = { x: x + index * indent, y: y + index * CHAIN_STEP, width: width - index * indent, height: NODE_HEIGHT };
    parent = { id, ...box, parent, chained: index > 0 };
    placed.set(id, parent);
  }
  for (const child of children) place(child.branch, x + width + COLUMN_GAP, y + child.y, parent, placed, indent);
}
