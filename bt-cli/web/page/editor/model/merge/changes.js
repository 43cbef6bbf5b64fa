// Brings a draft up to date with the changes that others have made on disk since.

import { merge } from "./merge.js";

/**
 * @typedef {import("../draft.js").Draft} Draft
 * @typedef {{generation: number, before: Draft, after: Draft}} Change It ended that generation of a sheet.
 */

/**
 * Merges each change into the draft in turn. `last` is the last change, with the keys of the merged draft.
 * @param {Draft} draft @param {Change[]} changes @param {import("./merge.js").Choices} choices
 */
export function carry(draft, changes, choices) {
  /** @type {Map<string, import("./merge.js").Clash>} */
  const clashes = new Map();
  let last;
  for (const { generation, before, after } of changes) {
    const merged = merge(before, draft, after, choices);
    for (const clash of merged.clashes) clashes.set(clash.id, { ...clash, mine: clashes.get(clash.id)?.mine ?? clash.mine });
    [draft, last] = [merged.draft, { generation, before: merged.base, after: merged.theirs }];
  }
  return { draft, clashes: [...clashes.values()], last };
}
