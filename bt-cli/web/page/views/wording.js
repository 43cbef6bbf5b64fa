// What the lists say of an event, and the mark that they give it.

import { STATE_AFTER } from "../model/moment.js";

/** @typedef {import("../model/tree.js").Tree} Tree */
/** @typedef {import("../api.js").TickEvent} TickEvent */

/** @param {TickEvent} event */
export const markOf = ({ kind }) => STATE_AFTER[kind] ?? kind;

/** To stand beside its node's title. @param {Tree} tree @param {TickEvent} event */
export function describeEvent(tree, { kind, cause, holder, text = "" }) {
  const culprit = typeof cause === "number" ? `by ${tree.nodes[cause].title}` : "with the tree";
  if (kind === "conflict") return `${text} is held by ${tree.nodes[holder ?? -1]?.title ?? "another branch"}`;
  if (kind === "halt") return `halted ${culprit}`;
  if (kind === "wait") return `waits for an outro, to be halted ${culprit}`;
  if (kind === "error") return text || "error";
  return { start: "started", success: "succeeded", failure: "failed", pause: "paused", resume: "resumed", log: text }[kind];
}

/** To stand alone in the log. @param {Tree} tree @param {TickEvent} line */
export function describeLine(tree, line) {
  const text = describeEvent(tree, line);
  return line.kind in STATE_AFTER ? `${tree.nodes[line.node].title} ${text}` : text;
}
