// Just enough of Rust's syntax to find the items of a list in what the user types.

const COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const LITERAL = /\bb?r(#*)"[^]*?"\1|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^']+|\\')'/;
const OPAQUE = new RegExp(`${COMMENT.source}|${LITERAL.source}`, "g");

/** With spaces for its comments and quotes for its literals, so that all else keeps its place. @param {string} code */
export const masked = (code) => code.replace(OPAQUE, (text) => (text.startsWith("/") ? " " : '"').repeat(text.length));

/** The parts between its outermost commas, with their white space. @param {string} code */
export function splitAtCommas(code) {
  const [parts, open] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  let start = 0;
  for (const { 0: sign, index } of masked(code).matchAll(/::<|->|[()[\]{}<>,]/g)) {
    const isInGenerics = open.at(-1)?.endsWith("<");
    if (["(", "[", "{", "::<"].includes(sign) || (sign === "<" && isInGenerics)) open.push(sign);
    else if (")]}".includes(sign) || (sign === ">" && isInGenerics)) open.pop();
    else if (sign === "," && open.length === 0) {
      parts.push(code.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, code.slice(start)];
}

/** Adds an item after the last one, and before any comment or line break that follows it. @param {string} list @param {string} item */
export function withItem(list, item) {
  const end = masked(list).replace(/[\s,]+$/, "").length;
  return `${list.slice(0, end)}${end > 0 ? ", " : ""}${item}${list.slice(end)}`;
}
