// The named options among a node's arguments, such as `hard` or `margin = 0.1`.

import { masked, splitAtCommas, withItem } from "./code.js";
import { offers } from "./kinds.js";

/** @typedef {{kind: string, arguments: string}} Call */

/** Its place among the arguments, or -1. @param {Call} node @param {string} name */
function indexOf(node, name) {
  // In `guard(hard)`, the word is the test.
  const first = offers.get(node.kind)?.argumentSort ? 1 : 0;
  return splitAtCommas(node.arguments).findIndex((part, index) => index >= first && masked(part).split("=")[0].trim() === name);
}

/** Its value, which is empty for a flag, or null if the node lacks it. @param {Call} node @param {string} name */
export function readOption(node, name) {
  const index = indexOf(node, name);
  return index < 0 ? null : splitAtCommas(node.arguments)[index].replace(/^[^=]*=?/, "").trim();
}

/** Gives the new arguments. @param {Call} node @param {string} name @param {string | null} value As `readOption` gives it. */
export function writeOption(node, name, value) {
  const index = indexOf(node, name);
  const others = index < 0 ? node.arguments : splitAtCommas(node.arguments).toSpliced(index, 1).join(",").trim();
  return value === null ? others : withItem(others, value ? `${name} = ${value}` : name);
}

/** The arguments of a node that becomes like `model`: what both kinds take is kept. @param {Call} node @param {Call} model */
export function argumentsAs(node, model) {
  const [from, to] = [offers.get(node.kind), offers.get(model.kind)];
  const isAlike = Boolean(from?.argumentSort) && from?.argumentSort === to?.argumentSort;
  let text = isAlike ? node.arguments : model.arguments;
  for (const { name } of from?.options ?? []) {
    const isKept = to?.options.some((option) => option.name === name);
    if (isAlike && !isKept) text = writeOption({ kind: node.kind, arguments: text }, name, null);
    if (!isAlike && isKept) text = writeOption({ kind: model.kind, arguments: text }, name, readOption(node, name));
  }
  return text;
}
