// One list of the checker's problems and warnings, and of the errors of `cargo check`.

import { adviceFor } from "./advice.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {object} Problem
 * @property {"structure" | "cargo check" | "syntax" | "warning"} origin
 * @property {string} message
 * @property {string} place In words.
 * @property {number | null} key Its node, if that is in the shown draft.
 * @property {import("../api.js").BuildError} [error]
 * @property {string} [warning] Its name, if it is one.
 * @property {string} [field] The one that mends it.
 * @property {boolean} [isOfTree] That field is the tree's.
 */

/**
 * The node that a build error is about, wherever it has been moved since.
 * @param {import("./sheet.js").Sheet | null} sheet @param {import("../api.js").BuildError} error
 */
export function keyOfError(sheet, { tree, version, node }) {
  const built = tree !== null && tree === sheet?.id && version !== null ? sheet.versions.get(version) : null;
  if (!built || !sheet?.draft) return null;
  const key = outlineOf(built).keyAt(node);
  return outlineOf(sheet.draft).nodes[key] ? key : null;
}

/** @param {import("./workspace.js").Workspace} workspace @returns {Problem[]} */
export function problemsOf({ sheet, status, project }) {
  const nodes = sheet?.draft ? outlineOf(sheet.draft).nodes : [];
  /** @type {Problem[]} */
  const problems = (sheet?.report?.problems ?? [])
    .filter(({ key }) => nodes[key])
    .map(({ key, message }) => ({ origin: "structure", message, place: nodes[key].title, key }));
  if (sheet?.disk?.error) {
    const { message, line } = sheet.disk.error;
    problems.push({ origin: "syntax", message, place: `${sheet.file}:${line}`, key: null });
  }
  for (const { file, line, message } of project?.unreadable ?? []) {
    problems.push({ origin: "syntax", message, place: `${file}:${line}`, key: null });
  }
  // The macro reports the checker's problems again.
  const told = new Set(problems.map(({ key, message }) => `${key} ${message}`));
  for (const error of status?.check.errors ?? []) {
    const key = keyOfError(sheet, error);
    if (told.has(`${key} ${error.message}`)) continue;
    const place = key !== null ? nodes[key].title : error.file ? `${error.file}:${error.line}` : "";
    problems.push({ origin: "cargo check", message: error.message, place, key, error });
  }
  for (const { key, name, message, mend } of sheet?.report?.warnings ?? []) {
    if (nodes[key]) problems.push({ origin: "warning", warning: name, message: `${message}. To mend it: ${mend}.`, place: nodes[key].title, key });
  }
  return problems.map((problem) => (problem.origin === "structure" ? { ...problem, ...adviceFor(problem.message) } : problem));
}
