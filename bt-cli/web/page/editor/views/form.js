// Fields that edit the draft as they are typed in, and follow it when it changes otherwise.

import { byId, html, icon } from "../../dom.js";
import { editingOf } from "../model/editing.js";

/**
 * @typedef {import("../model/editing.js").Editing} Editing
 * @typedef {import("../model/draft.js").Draft} Draft
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Input
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {(editing: Editing) => string} read
 * @property {(editing: Editing, text: string) => Draft} write
 * @property {"code" | "lines" | "prose"} [holds] One line of code, several, or several of prose; by default one of prose.
 * @property {string} [placeholder]
 */

export class Form {
  /** By name, with what each last stood for. @type {Map<string, {input: Input, field: Field, value: string | null}>} */
  #fields = new Map();
  /** The field whose edit is being applied: its text must stay as it was typed. @type {Input | null} */
  #typing = null;
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  /** @param {Field} field */
  input(field) {
    const { name, holds, placeholder } = field;
    const isTall = holds === "lines" || holds === "prose";
    const attributes = { "aria-label": name, placeholder, "data-holds": holds, spellcheck: String(holds === "prose"), autocomplete: "off" };
    const input = /** @type {Input} */ (html(isTall ? "textarea" : "input", { ...attributes, rows: isTall && 2 }));
    input.oninput = () => {
      const editing = editingOf(this.#workspace);
      this.#typing = input;
      editing?.commit(field.write(editing, input.value), editing.key, `${editing.key} ${name}`);
      this.#typing = null;
    };
    input.onblur = () => this.#workspace.sheet?.endStep();
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || holds === "prose") return;
      event.preventDefault();
      byId("canvas").focus();
    };
    this.#fields.set(name, { input, field, value: null });
    return input;
  }

  /** @param {Field} field @param {(Node | string)[]} help */
  row(field, ...help) {
    const label = html("label", { class: "row" }, field.name, this.input(field));
    return html("div", {}, label, ...(help.length > 0 ? [html("p", { class: "help" }, ...help)] : []));
  }

  /** @param {string} name @param {string} symbol @param {(editing: Editing) => unknown} act */
  button(name, symbol, act, isBare = false) {
    const attributes = isBare ? { class: "icon", "aria-label": name, title: name } : {};
    const button = html("button", attributes, icon(symbol), isBare ? "" : name);
    button.onclick = () => {
      const editing = editingOf(this.#workspace);
      if (editing) act(editing);
    };
    return button;
  }

  /** @param {string} name */
  find(name) {
    return this.#fields.get(name)?.input;
  }

  /** @param {Editing} editing */
  refresh(editing) {
    for (const entry of this.#fields.values()) {
      const value = entry.field.read(editing);
      if (value !== entry.value && entry.input !== this.#typing) entry.input.value = value;
      entry.value = value;
    }
  }
}
