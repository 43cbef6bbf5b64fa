// What a part of a draft says, apart from its layout.

import { UNWRITTEN } from "../draft.js";

/** @typedef {import("../draft.js").DraftNode} DraftNode */

/** White space counts only inside a literal. */
const TOKEN = /r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'|\/\/.*|&&|\p{XID_Continue}+|\S/gu;

/** @param {string} text */
export const tokensOf = (text) => (text.match(TOKEN) ?? []).map((token) => (token.startsWith("//") ? token.replace(/\s/g, "") : token));

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Equal for two values that differ only in white space, blank lines and what is not written. @param {unknown} value @returns {string} */
export function gistOf(value) {
  if (typeof value === "string") return JSON.stringify(tokensOf(value));
  if (Array.isArray(value)) return `[${value.filter((item) => item !== "").map(gistOf)}]`;
  if (!isRecord(value)) return String(value);
  const names = Object.keys(value).filter((name) => !UNWRITTEN.has(name) && name !== "inline");
  return `{${names.sort().map((name) => `${name}:${gistOf(value[name])}`)}}`;
}

/** A node without the nodes below it. @param {DraftNode} node @returns {DraftNode} */
export const alone = (node) => ({ ...node, children: { ...node.children, items: [] } });

/** Drafts share most of their nodes. @type {WeakMap<DraftNode, string>} */
const ownGists = new WeakMap();

/** @param {DraftNode} node */
export function ownGistOf(node) {
  const gist = ownGists.get(node) ?? gistOf(alone(node));
  ownGists.set(node, gist);
  return gist;
}
