// Asks before a tree is deleted, and shows what still uses it.

import { byId, html, setAttributes, setText } from "../../dom.js";
import { deleteTree, usesOfTree } from "../model/tree-changes.js";
import { limitOf, useList } from "./use-list.js";

export class DeleteDialog {
  #dialog = /** @type {HTMLDialogElement} */ (byId("delete"));
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#dialog.querySelector("[data-close]")?.addEventListener("click", () => this.#dialog.close());
  }

  /** @param {import("../model/sheet.js").Sheet} sheet */
  async open(sheet) {
    const [workspace, confirm] = [this.#workspace, byId("delete-confirm")];
    setText(byId("delete-title"), `Delete ${sheet.name} from ${sheet.file}?`);
    setText(byId("delete-refusal"), "");
    setAttributes(confirm, { disabled: true });
    byId("delete-uses").replaceChildren();
    confirm.onclick = async () => {
      setAttributes(confirm, { disabled: true });
      const refusal = await deleteTree(workspace, sheet);
      setAttributes(confirm, { disabled: false });
      if (refusal) return setText(byId("delete-refusal"), refusal);
      this.#dialog.close();
      byId("canvas").focus();
    };
    this.#dialog.showModal();
    try {
      const uses = (await usesOfTree(workspace, sheet)).uses.filter(({ isOwn }) => !isOwn);
      byId("delete-uses").replaceChildren(
        ...useList("These use it, and will not compile", uses.filter(({ doubt }) => !doubt)),
        ...useList("These may mean it", uses.filter(({ doubt }) => doubt)),
        ...(uses.length > 0 ? [] : [html("p", {}, "Nothing else has its name.")]),
        limitOf(workspace.project),
      );
    } catch (error) {
      setText(byId("delete-refusal"), `Its callers are unknown: ${error instanceof Error ? error.message : error}`);
    }
    setAttributes(confirm, { disabled: false });
  }
}
