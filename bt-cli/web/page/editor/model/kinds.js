// The compiler's description of each kind of node, which the server sends with the project.

/**
 * @typedef {Offer["options"][number]} NodeOption
 * @typedef {import("../api.js").Offer} Offer
 */

/** By keyword, in the palette's order. @type {Map<string, Offer>} */
export const offers = new Map();

/** @param {Offer[]} palette */
export function learnKinds(palette) {
  offers.clear();
  for (const offer of palette.flatMap((it) => [it, ...it.clauses])) offers.set(offer.kind, offer);
}

/** For a clause, such as `else` or `on_halt`, the kind whose last child it is. @param {string} kind */
export const ownerOf = (kind) => offers.get(kind)?.owner ?? null;

/** @param {{kind: string}} node */
export const isClause = ({ kind }) => ownerOf(kind) !== null;

/** @param {import("./draft.js").DraftNode} node */
export const clauseOf = (node) => node.children.items.find(isClause);
