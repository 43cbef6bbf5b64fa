// The attributes among the lines of `Notes.above`, and `#[save]` in particular.

import { masked, splitAtCommas } from "./code.js";

/** Whatever is neither blank nor a comment, so that one half typed counts too. @param {string} line */
export const isAttribute = (line) => line !== "" && !/^\/[/*]/.test(line);

/** @param {string[]} lines */
export const readAttributes = (lines) => lines.filter(isAttribute).join("\n");

/** They take the place of the first that was there. @param {string[]} lines @param {string} text */
export function writeAttributes(lines, text) {
  const first = lines.findIndex(isAttribute);
  const others = lines.filter((line) => !isAttribute(line));
  const written = text.split(/\n(?=#)/).map((attribute) => attribute.trim()).filter(Boolean);
  return others.toSpliced(first < 0 ? others.length : first, 0, ...written);
}

/** The items of an attribute: several for a `cfg_attr`, whose first is its condition. @param {string} line */
function itemsOf(line) {
  const [, conditional, plain] = /^#\s*\[\s*(?:cfg_attr\s*\((.*)\)\s*|(.*))\]$/s.exec(line) ?? [];
  const items = conditional ? splitAtCommas(conditional).map((item) => item.trim()).filter(Boolean) : [plain?.trim() ?? ""];
  return { items, isConditional: Boolean(conditional) };
}

/** @param {string} item */
const isSave = (item) => /^save\s*(\(|$)/.test(item);

/** What stands in the parentheses of `#[save]`, or null if there is no such attribute. @param {string[]} lines */
export function readSave(lines) {
  const item = lines.flatMap((line) => itemsOf(line).items).find(isSave);
  return item === undefined ? null : masked(item).replace(/^save\s*\(?|\)$/g, "").trim();
}

/** One in a `cfg_attr` stays there. @param {string[]} lines @param {string | null} options As `readSave` gives them. */
export function writeSave(lines, options) {
  const written = options === null ? [] : [options ? `save(${options})` : "save"];
  const index = lines.findIndex((line) => itemsOf(line).items.some(isSave));
  if (index < 0) return [...lines, ...written.map((item) => `#[${item}]`)];
  const { items, isConditional } = itemsOf(lines[index]);
  const kept = items.flatMap((item) => (isSave(item) ? written : [item]));
  if (kept.length === Number(isConditional)) return lines.toSpliced(index, 1);
  return lines.with(index, isConditional ? `#[cfg_attr(${kept.join(", ")})]` : `#[${kept[0]}]`);
}

/** @param {string[]} lines @returns {"" | "plain" | "durable"} */
export function savingOf(lines) {
  const options = readSave(lines);
  return options === null ? "" : /\bdurable\b/.test(options) ? "durable" : "plain";
}
