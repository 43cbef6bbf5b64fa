// Tells the user when the tree in front of them is not as they left it.

import { byId, counted, setAttributes, setText } from "../../dom.js";
import { restoreTree } from "../model/tree-changes.js";
import { placeOf } from "./use-list.js";

/** @typedef {import("../model/workspace.js").Workspace} Workspace */

const MAX_PLACES = 8;

export class News {
  #workspace;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    byId("dismiss").onclick = () => {
      if (workspace.sheet) workspace.sheet.news = null;
      workspace.renamed = null;
      byId("canvas").focus();
      workspace.changed();
    };
    byId("restore").onclick = () => {
      if (workspace.sheet) restoreTree(workspace, workspace.sheet);
      byId("canvas").focus();
    };
  }

  render() {
    const { sheet, renamed } = this.#workspace;
    const text = [newsOf(sheet), renamed && summaryOf(renamed)].filter(Boolean).join(" ");
    setText(byId("news-text"), text);
    setAttributes(byId("news"), { hidden: !text });
    setAttributes(byId("restore"), { hidden: !sheet?.deletion });
    setAttributes(byId("dismiss"), { hidden: Boolean(sheet?.deletion) });
  }
}

/** @param {import("../model/sheet.js").Sheet | null} sheet */
function newsOf(sheet) {
  if (!sheet) return "";
  const { name, file, news, conflict } = sheet;
  if (sheet.deletion) return `${name} has been deleted from ${file}.`;
  if (news === "changed" && !conflict) return `${name} has changed in ${file}, and the editor has taken the new version.`;
  if (news === "merged" && !conflict) return `${name} has changed in ${file}, and the editor has merged that with your edits.`;
  if (news === "moved") return `${name} has moved to ${file}.`;
  if (news === "recovered" && sheet.isDirty) return `${name} has unsaved edits from another tab or an earlier run.`;
  return "";
}

/** @param {NonNullable<Workspace["renamed"]>} renamed */
function summaryOf({ old, name, uses }) {
  const left = uses.filter(({ doubt }) => doubt).map(placeOf);
  const more = left.length > MAX_PLACES ? ` and ${left.length - MAX_PLACES} more` : "";
  const rest = left.length > 0 ? ` The old name is left at ${left.slice(0, MAX_PLACES).join(", ")}${more}.` : "";
  return `${old} is now ${name}, on ${counted(uses.length - left.length, "line")}.${rest}`;
}
