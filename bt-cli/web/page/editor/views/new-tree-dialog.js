// Asks for a new tree's name, file and parameters.

import { byId, html } from "../../dom.js";
import { NO_NOTES, newDraft } from "../model/draft.js";

export class NewTreeDialog {
  #dialog = /** @type {HTMLDialogElement} */ (byId("new-tree"));
  #name = /** @type {HTMLInputElement} */ (byId("new-name"));
  #file = /** @type {HTMLSelectElement} */ (byId("new-file"));
  #parameters = /** @type {HTMLSelectElement} */ (byId("new-parameters"));
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#dialog.querySelector("[data-close]")?.addEventListener("click", () => this.#dialog.close());
    this.#dialog.oninput = () => this.#name.setCustomValidity(this.#objection());
    this.#dialog.onsubmit = (event) => {
      event.preventDefault();
      const model = workspace.project?.trees.find(({ id }) => id === this.#parameters.value);
      const parameters = (model?.parameters ?? []).map((entry) => ({ ...entry, notes: NO_NOTES }));
      this.#dialog.close();
      workspace.create(this.#file.value, newDraft(this.#name.value.trim(), parameters));
      byId("canvas").focus();
    };
  }

  open() {
    const { project, sheet } = this.#workspace;
    if (!project) return;
    this.#name.value = "";
    this.#file.replaceChildren(...project.files.map((file) => html("option", { value: file, selected: file === sheet?.file }, file)));
    const models = project.trees.filter(({ parameters }) => parameters.length > 0);
    this.#parameters.replaceChildren(
      html("option", { value: "" }, "None yet"),
      ...models.map(({ id, name }) => html("option", { value: id }, `As in ${name}`)),
    );
    this.#dialog.showModal();
  }

  #objection() {
    const [name, file] = [this.#name.value.trim(), this.#file.value];
    if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) return "A name is one word, such as GuardDoor.";
    const { project, sheets } = this.#workspace;
    const trees = [...(project?.trees ?? []), ...sheets.filter(({ draft }) => draft)];
    return trees.some((tree) => tree.name === name && tree.file === file) ? `${file} already has a tree ${name}.` : "";
  }
}
