// Comments as plain text, without their slashes.

/** Whether a line of `Notes.above` is the sort that `marker` writes. @param {string} line @param {string} marker */
const isWrittenWith = (line, marker) => (marker === "//" ? /^\/[/*]/ : /^\/\/\/(?!\/)/).test(line);

/** @param {string[]} lines @param {"//" | "///"} marker */
export function readComments(lines, marker) {
  const plain = (/** @type {string} */ line) =>
    line.startsWith("/*") ? line.replace(/^\/\*+\s*|\s*\*\/$/g, "") : line.replace(/^\/+ ?/, "");
  return lines.filter((line) => isWrittenWith(line, marker)).map(plain).join("\n");
}

/** Attributes and blank lines stay. @param {string[]} lines @param {"//" | "///"} marker @param {string} text */
export function writeComments(lines, marker, text) {
  const written = text.trim() ? text.trimEnd().split("\n").map((line) => `${marker} ${line}`.trimEnd()) : [];
  const first = lines.findIndex((line) => isWrittenWith(line, marker) || line.startsWith("#"));
  const others = lines.filter((line) => !isWrittenWith(line, marker));
  return others.toSpliced(first < 0 ? others.length : first, 0, ...written);
}
