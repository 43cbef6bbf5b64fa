// Comments as plain text, without their slashes and stars.

import { isAttribute } from "./attributes.js";

const DOC = /^(\/\/\/(?!\/)|\/\*\*(?![*/]))/;

/** Whether a line of `Notes.above` is the sort that `marker` writes. @param {string} line @param {string} marker */
const isWrittenWith = (line, marker) => (marker === "//" ? /^\/[/*]/ : DOC).test(line);

/** @param {string} comment */
function plain(comment) {
  if (!comment.startsWith("/*")) return comment.replace(/^\/+ ?/, "");
  const [first, ...later] = comment.slice(2, -2).replace(/^\*+|\*+$/g, "").trimEnd().split("\n");
  const filled = later.filter((line) => line.trim());
  const hasStars = filled.every((line) => /^\s*\*/.test(line));
  const margin = Math.min(...filled.map((line) => line.search(/\S/)));
  return [first, ...later.map((line) => (hasStars ? line.replace(/^\s*\*+ ?/, "") : line.slice(margin)))].join("\n").trim();
}

/** @param {string[]} lines @param {"//" | "///"} marker */
export const readComments = (lines, marker) => lines.filter((line) => isWrittenWith(line, marker)).map(plain).join("\n");

/** Attributes and blank lines stay, and doc comments stay such. @param {string[]} lines @param {"//" | "///"} marker @param {string} text */
export function writeComments(lines, marker, text) {
  const old = lines.filter((line) => isWrittenWith(line, marker));
  const start = old.length > 0 && old.every((line) => DOC.test(line)) ? "///" : marker;
  const written = text.trim() ? text.trimEnd().split("\n").map((line) => `${start} ${line}`.trimEnd()) : [];
  const first = lines.findIndex((line) => isWrittenWith(line, marker) || isAttribute(line));
  const others = lines.filter((line) => !isWrittenWith(line, marker));
  return others.toSpliced(first < 0 ? others.length : first, 0, ...written);
}

/** @param {string} beside That of `Notes`, which may be several comments. */
export const readRemark = (beside) => (beside.match(/\/\*[^]*?\*\/|\/\/.*/g) ?? []).map(plain).join(" ").replaceAll("\n", " ");

/** @param {string} text */
export const writeRemark = (text) => writeComments([], "//", text.replaceAll("\n", " ")).join("");
