// The compiler's description of each kind of node, which the server sends with the project.

/** By keyword, in the palette's order. @type {Map<string, import("../api.js").Offer>} */
export const offers = new Map();

/** @param {import("../api.js").Offer[]} palette */
export function learnKinds(palette) {
  offers.clear();
  for (const offer of palette.flatMap((it) => (it.clause ? [it, it.clause] : [it]))) offers.set(offer.kind, offer);
}
