// Asks for a tree's new name, and shows what will change with it and what will not.

import { byId, setAttributes, setText } from "../../dom.js";
import { oneAtATime } from "../../schedule.js";
import { renameTree, usesOfTree } from "../model/tree-changes.js";
import { limitOf, useList } from "./use-list.js";

/** @typedef {import("../model/sheet.js").Sheet} Sheet */

export class RenameDialog {
  #dialog = /** @type {HTMLDialogElement} */ (byId("rename"));
  #name = /** @type {HTMLInputElement} */ (byId("rename-name"));
  /** @type {Sheet | null} */
  #sheet = null;
  /** What is to be saved once the name is settled. @type {Sheet[]} */
  #saving = [];
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#dialog.querySelector("[data-close]")?.addEventListener("click", () => this.#dialog.close());
    this.#name.oninput = this.#preview;
    byId("rename-alone").onclick = () => {
      this.#dialog.close();
      this.#saveAfter(this.#sheet, this.#saving);
    };
    this.#dialog.onsubmit = async (event) => {
      event.preventDefault();
      setAttributes(byId("rename-confirm"), { disabled: true });
      const refusal = this.#sheet && (await renameTree(workspace, this.#sheet, this.#name.value.trim()));
      setAttributes(byId("rename-confirm"), { disabled: false });
      if (refusal) return setText(byId("rename-refusal"), refusal);
      this.#dialog.close();
      byId("canvas").focus();
      if (this.#saving.length > 0) this.#saveAfter(this.#sheet, this.#saving);
    };
  }

  /** @param {Sheet} sheet @param {Sheet[]} saving */
  open(sheet, saving = []) {
    [this.#sheet, this.#saving, this.#name.value] = [sheet, saving, sheet.name];
    setText(byId("rename-title"), `Rename ${sheet.disk?.name ?? sheet.name}`);
    setText(byId("rename-refusal"), "");
    setAttributes(byId("rename-alone"), { hidden: saving.length === 0 });
    byId("rename-uses").replaceChildren();
    this.#dialog.showModal();
    this.#name.select();
    this.#preview();
  }

  /** Asks first if a tree's Name field has changed, and other code has the old name. @param {Sheet[]} sheets */
  save(...sheets) {
    return this.#saveAfter(null, sheets);
  }

  /** @param {Sheet | null} settled The last that was asked about. @param {Sheet[]} sheets */
  async #saveAfter(settled, sheets) {
    const rest = sheets.slice(settled ? sheets.indexOf(settled) + 1 : 0);
    for (const sheet of rest.filter(({ disk, name, conflict }) => disk && disk.name !== name && !conflict)) {
      // If the server cannot answer, the save says why.
      const { uses } = await usesOfTree(this.#workspace, sheet).catch(() => ({ uses: [] }));
      if (uses.some(({ isOwn }) => !isOwn)) return this.open(sheet, sheets);
    }
    return this.#workspace.save(...sheets);
  }

  #preview = oneAtATime(
    async () => {
      const [sheet, name] = [this.#sheet, this.#name.value.trim()];
      if (!sheet) return;
      const isNew = name !== (sheet.disk?.name ?? sheet.name);
      const { uses, objection } = await usesOfTree(this.#workspace, sheet, isNew ? name : undefined);
      setText(byId("rename-refusal"), objection ?? "");
      byId("rename-uses").replaceChildren(
        ...useList("Will be renamed", uses.filter(({ doubt }) => !doubt)),
        ...useList("Will be left as it is", uses.filter(({ doubt }) => doubt)),
        limitOf(this.#workspace.project),
      );
    },
    (error) => setText(byId("rename-refusal"), error instanceof Error ? error.message : String(error)),
  );
}
