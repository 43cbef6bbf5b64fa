// Source text: line by line, or quoted in a message.

import { html } from "../../dom.js";

/**
 * @param {string} text
 * @param {number | null} firstLine The number of its first line, or null to leave them unnumbered.
 * @param {Set<number>} [marked] Indexes of lines.
 */
export function listing(text, firstLine, marked) {
  const element = html("ol", { class: "listing" });
  for (const [index, line] of linesOf(text).entries()) {
    const attributes = { "data-line": firstLine === null ? null : firstLine + index, "data-marked": marked?.has(index) };
    element.append(html("li", attributes, line));
  }
  return element;
}

/** A tree's text may start at its first token, with the later lines still indented as in the file. @param {string} text */
export function linesOf(text) {
  const lines = text.trimEnd().split(/\r?\n/);
  const [margin] = /^\s*/.exec(lines[lines.length - 1]) ?? [""];
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
}

/** A message, with what stands in backticks set as code. @param {string} message */
export const withCode = (message) => message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
