// The names that a node's arguments can use, and the stand-ins that they still hold for others.

import { masked, splitAtCommas } from "./code.js";
import { isClause, offers } from "./kinds.js";
import { outlineOf } from "./outline.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** A `name: Type` in a pattern, and not a struct's `field: pattern`. */
const BINDING = /\b[a-z_]\w*(?=\s*:\s*(?!\w+\s*(?::[^:]|[({])|_\b)[A-Za-z([&])/g;

/** The name that `ref name: Type`, or anything like it, starts with. @param {string} code */
export const firstName = (code) => /^\s*(?:ref\s+)?((?:r#)?\w*)/.exec(code)?.[1] ?? "";

/** @param {string} arm @param {string | undefined} parent Its kind. */
function namesOfArm(arm, parent) {
  if (parent === "match") return masked(arm).match(BINDING) ?? [];
  return parent === "subtree" ? splitAtCommas(/\((.*)\)/s.exec(arm)?.[1] ?? "").map(firstName) : [];
}

/** The parameters, the fields, and the values that earlier nodes keep. @param {Draft} draft @param {number} key */
export function namesInScope(draft, key) {
  const outline = outlineOf(draft);
  const kept = [key, ...outline.ancestors(key)].flatMap((own) => {
    const [{ node }, parent] = [outline.nodes[own], outline.parentOf(own)?.node];
    if (!parent) return [];
    const earlier = isClause(node) ? [] : parent.children.items.slice(0, parent.children.items.indexOf(node));
    const namesAnItem = offers.get(parent.kind)?.argumentSort?.endsWith("items");
    const keepers = [...earlier.filter(({ kind }) => kind === "let"), ...(namesAnItem ? [parent] : [])];
    return [...namesOfArm(node.arm, parent.kind), ...keepers.map((keeper) => firstName(keeper.arguments))];
  });
  const parameters = draft.parameters.items.map(({ name }) => firstName(name));
  const fields = (draft.blackboard?.fields.items ?? []).map(({ name }) => `bb.${name}`);
  const time = draft.settings.some(({ name }) => name === "clock") ? ["now"] : [];
  return [...new Set([...parameters, ...fields, ...time, ...kept])].filter((name) => name && name !== "_");
}

/** The node's stand-ins that have been neither typed over nor declared, in order. @param {Draft} draft @param {number} key */
export function blanksOf(draft, key) {
  const { node } = outlineOf(draft).nodes[key];
  if (!node.blanks?.length) return [];
  const names = namesInScope(draft, key);
  const wanted = node.blanks.filter((name) => !names.includes(name)).map((name) => name.replace(/\W/g, "\\$&"));
  if (wanted.length === 0) return [];
  // A blank is a whole argument, or the whole value of a field or an option.
  const pattern = new RegExp(`(?<=(?:^|[(,=]|[^:]:)\\s*)(?:${wanted.join("|")})(?=\\s*(?:[,)}]|$))`, "g");
  return Array.from(masked(node.arguments).matchAll(pattern), ({ 0: name, index }) => ({ name, start: index, end: index + name.length }));
}
