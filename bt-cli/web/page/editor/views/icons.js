// The editor's symbols, and which stands for each kind of node.

import { offers } from "../model/kinds.js";

const RING = "M2.5 8a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0-11 0";

/** @type {import("../../symbols.js").Shapes} */
export const ICONS = {
  "icon-undo": "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  "icon-redo": "M10 3l3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
  "icon-revert": "M2.5 8A5.5 5.5 0 1 0 4 4.2L2.5 6m0-3.5V6H6m2-.5V8l2 1.5",
  "icon-restart": "M13.5 8A5.5 5.5 0 1 1 12 4.2L13.5 6m0-3.5V6H10",
  "icon-wrap": "M5 2.5H2.5v11H5m6-11h2.5v11H11M6.5 6.5h3v3h-3z",
  "icon-unwrap": "M4 5.5L1.5 8 4 10.5m8-5L14.5 8 12 10.5M6.5 6.5h3v3h-3z",
  "icon-duplicate": "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8M9.5 8v3M8 9.5h3",
  "icon-copy": "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  "icon-cut": "M4.5 2l6 8.5M11.5 2l-6 8.5M2.5 12a1.75 1.75 0 1 0 3.5 0 1.75 1.75 0 0 0-3.5 0M10 12a1.75 1.75 0 1 0 3.5 0 1.75 1.75 0 0 0-3.5 0",
  "icon-paste": "M5.5 3.5h-2v10h9v-10h-2M5.5 2h5v3h-5z",
  "icon-delete": "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9M6.75 7.5v3m2.5-3v3",
  "icon-close": "M4.5 4.5l7 7m0-7l-7 7",
  "icon-rename": "M2.5 13.5l.75-3L11 2.75 13.25 5 5.5 12.75zM9.5 4.25l2.25 2.25",
  "icon-more": "M3 8h1m3.5 0h1M12 8h1",
  "icon-up": "M8 13V3M4 7l4-4 4 4",
  "icon-down": "M8 3v10M4 9l4 4 4-4",
  "icon-out": "M13.5 3h-11m11 5H9m4.5 5h-11M5.5 5.75L3 8l2.5 2.25",
  "icon-in": "M13.5 3h-11m11 5H9m4.5 5h-11M3 5.75L5.5 8 3 10.25",
  "kind-tree": "M1.5 6.5h4v3h-4zM10.5 2.5h4v3h-4zm0 8h4v3h-4zM5.5 8H8m2.5-4H8v8h2.5",
  "kind-sequence": "M2.5 8h11M9.5 4l4 4-4 4",
  "kind-selector": "M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9.2 8 10.3M8 13.2v.1",
  "kind-priority": "M3 3.5h10M3 8h7m-7 4.5h4",
  "kind-parallel": "M2.5 5h11m-11 6h11M11 2.5L13.5 5 11 7.5m0 1l2.5 2.5-2.5 2.5",
  "kind-choice": "M2 8h4l4-4h4M6 8l4 4h4",
  "kind-loop": "M3 7.5V7a3 3 0 0 1 3-3h7l-2-2m2 6.5V9a3 3 0 0 1-3 3H3l2 2",
  "kind-decorator": "M8 2l6 6-6 6-6-6z",
  "kind-guard": "M8 2l5 2v4c0 3-2.2 5-5 6-2.8-1-5-3-5-6V4z",
  "kind-time": `${RING}M8 5v3l2 1.5`,
  "kind-test": `${RING}M5.75 8.25l1.5 1.5 3-3.5`,
  "kind-action": "M9 2L3.5 9H8l-1 5 5.5-7H8z",
  "kind-task": "M8 2l5.2 3v6L8 14l-5.2-3V5zM7.25 8a.75.75 0 0 0 1.5 0 .75.75 0 0 0-1.5 0",
  "kind-value": "M3.5 6h9m-9 4h9",
  "kind-log": "M2.5 3h11v8H7l-3 2.5V11H2.5z",
  "kind-slot": "M5.5 3H3v10h2.5m5-10H13v10h-2.5",
};

/** The root of a tree is no kind of node, and is drawn like a `subtree`. @param {string} kind */
export function lookOfKind(kind) {
  const offer = offers.get(kind) ?? offers.get("subtree");
  return { symbol: `kind-${offer?.symbol}`, family: offer?.family };
}
