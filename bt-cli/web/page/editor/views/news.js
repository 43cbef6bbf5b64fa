// Tells the user when the tree in front of them is not as they left it.

import { byId, setAttributes, setText } from "../../dom.js";

export class News {
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    byId("dismiss").onclick = () => {
      if (workspace.sheet) workspace.sheet.news = null;
      byId("canvas").focus();
      workspace.changed();
    };
  }

  render() {
    const text = newsOf(this.#workspace.sheet);
    setText(byId("news-text"), text);
    setAttributes(byId("news"), { hidden: !text });
  }
}

/** @param {import("../model/sheet.js").Sheet | null} sheet */
function newsOf(sheet) {
  if (sheet?.news === "changed" && !sheet.conflict) return `${sheet.name} has changed in ${sheet.file}, and the editor has taken the new version.`;
  if (sheet?.news === "recovered" && sheet.isDirty) return `${sheet.name} has unsaved edits from another tab or an earlier run.`;
  return "";
}
