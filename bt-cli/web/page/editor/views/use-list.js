// The places that have a tree's name.

import { html } from "../../dom.js";

/** @typedef {import("../api.js").Use} Use */

/** @param {Use} use */
export const placeOf = ({ file, line, tree }) => (line === null ? `${tree}, unsaved` : `${file}:${line}`);

/** Nothing if there are none. @param {string} heading @param {Use[]} uses */
export function useList(heading, uses) {
  const row = (/** @type {Use} */ use) => {
    const caller = use.tree !== null && use.line !== null && !use.isOwn ? `, in ${use.tree}` : "";
    return html("li", {}, html("span", {}, placeOf(use), caller), html("code", {}, use.text), html("small", {}, use.doubt ?? ""));
  };
  return uses.length > 0 ? [html("section", { "aria-label": heading }, html("h3", {}, heading), html("ul", {}, ...uses.map(row)))] : [];
}

/** @param {import("../api.js").Project | null} project */
export const limitOf = (project) => html("p", {}, `Only the Rust files of ${project?.name} were searched.`);
