// The shapes that `<use>` refers to.

import { svg } from "./dom.js";

/** @typedef {Record<string, string | import("./dom.js").Attributes>} Shapes Path data, or a path's attributes, by id. */

const SOLID = { fill: "currentColor" };
const THIN = { "stroke-width": 1.3 };

/** @type {Shapes} */
const MARKS = {
  "mark-ready": { ...THIN, d: "M4 7a3 3 0 0 0 6 0a3 3 0 0 0-6 0" },
  "mark-unknown": { ...THIN, d: "M4.8 5a2.2 2.2 0 1 1 3.3 1.9Q7 7.5 7 8.7M7 11v.1" },
  "mark-running": { ...SOLID, d: "M4 3l7 4-7 4z" },
  "mark-paused": "M4.5 3v8m5-8v8",
  "mark-waiting": { ...THIN, d: "M3.5 2h7L3.5 12h7z" },
  "mark-success": "M2.5 7.5l3 3 6-7",
  "mark-failure": "M3.5 3.5l7 7m0-7l-7 7",
  "mark-halted": { ...SOLID, d: "M3.5 3.5h7v7h-7z" },
  "mark-log": { ...THIN, d: "M3 4h8M3 7h8M3 10h5" },
  "mark-error": { ...THIN, d: "M7 1.5l6 10.5H1zM7 6v2m0 2v.1" },
  "mark-conflict": { ...THIN, d: "M3 6.5h8V12H3zm2 0V4a2 2 0 0 1 4 0v2.5" },
};

/** @type {Shapes} */
const ICONS = {
  "icon-play": { ...SOLID, d: "M5 3l8 5-8 5z" },
  "icon-pause": { ...SOLID, d: "M4.5 3.5H6v9H4.5zm5.5 0h1.5v9H10z" },
  "icon-step": "M2 9a6 6 0 0 1 11.5-2M14 3v4h-4M8 11.5a1 1 0 1 0 .01 0",
  "icon-first": "M3.5 3.5v9m9-9L6.5 8l6 4.5z",
  "icon-last": "M12.5 3.5v9m-9-9l6 4.5-6 4.5z",
  "icon-previous-tick": "M7.5 4l-4 4 4 4m5-8l-4 4 4 4",
  "icon-next-tick": "M8.5 4l4 4-4 4m-5-8l4 4-4 4",
  "icon-previous-node": "M8 4L4 8l4 4M10 8a1 1 0 0 0 2 0a1 1 0 0 0-2 0",
  "icon-next-node": "M8 4l4 4-4 4M4 8a1 1 0 0 0 2 0a1 1 0 0 0-2 0",
  "icon-earlier": "M10 4L6 8l4 4",
  "icon-later": "M6 4l4 4-4 4",
  "icon-choose": "M4.5 6.5L8 10l3.5-3.5",
  "icon-dismiss": "M4.5 4.5l7 7m0-7l-7 7",
  "icon-search": "M2.5 7a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0M10.5 10.5l3 3",
  "icon-plus": "M3.5 8h9M8 3.5v9",
  "icon-minus": "M3.5 8h9",
  "icon-fit": "M2.5 6V3h3m5 0h3v3m0 4v3h-3m-5 0h-3v-3",
  "icon-track": "M4 8a4 4 0 0 0 8 0a4 4 0 0 0-8 0M8 1.5V5m0 6v3.5M1.5 8H5m6 0h3.5",
  "icon-fold": "M5 3l3 3 3-3M5 13l3-3 3 3",
  "icon-unfold": "M5 6l3-3 3 3m-6 4l3 3 3-3",
  "icon-keys": "M3 3.5h10a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H3a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2M5.5 10h5M4 6.5h.1m2.6 0h.1m2.5 0h.1m2.5 0h.1",
};

/** @param {Shapes} [icons] A page's own, 16 units square. */
export function defineSymbols(icons = {}) {
  /** @type {(shapes: Shapes, size: number) => Element[]} */
  const symbols = (shapes, size) =>
    Object.entries(shapes).map(([id, path]) =>
      svg("symbol", { id, viewBox: `0 0 ${size} ${size}` }, svg("path", typeof path === "string" ? { d: path } : path)),
    );
  const all = [...symbols(MARKS, 14), ...symbols({ ...ICONS, ...icons }, 16)];
  document.body.append(svg("svg", { class: "symbols", "aria-hidden": "true" }, ...all));
}
