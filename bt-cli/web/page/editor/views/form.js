// Controls that edit the draft as they are used, and follow it when it changes otherwise.

import { byId, html, icon, setAttributes } from "../../dom.js";
import { editingOf } from "../model/editing.js";
import { withCode } from "./listing.js";

/**
 * @typedef {import("../model/editing.js").Editing} Editing
 * @typedef {import("../model/draft.js").Draft} Draft
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {(editing: Editing) => string} read
 * @property {(editing: Editing, text: string) => Draft} write
 * @property {"code" | "lines" | "prose"} [holds] A line of code, several, or several of prose; by default a line of prose.
 * @property {string} [placeholder]
 *
 * @typedef {{name: string, read: (editing: Editing) => boolean, write: (editing: Editing, isOn: boolean) => Draft}} Flag
 */

export class Form {
  /** By name. @type {Map<string, HTMLElement>} */
  #controls = new Map();
  /** @type {((editing: Editing) => void)[]} */
  #followers = [];
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  /** A text area even for one line, which then wraps and is never cut off. @param {Field} field */
  input(field) {
    const { name, holds, placeholder } = field;
    const attributes = { placeholder, "data-holds": holds, spellcheck: String(holds === "prose"), autocomplete: "off" };
    const input = /** @type {HTMLTextAreaElement} */ (this.#control(name, "textarea", attributes));
    input.rows = holds === "lines" || holds === "prose" ? 2 : 1;
    /** What its text last stood for. While its own edit is applied, that text must stay as it was typed. */
    let [value, isTyping] = [/** @type {string | null} */ (null), false];
    input.oninput = this.handler((editing) => {
      isTyping = true;
      editing.commit(field.write(editing, input.value), editing.key, `${editing.key} ${name}`);
      isTyping = false;
    });
    input.onblur = () => this.#workspace.sheet?.endStep();
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || holds === "prose") return;
      event.preventDefault();
      byId("canvas").focus();
    };
    this.follow((editing) => {
      const present = field.read(editing);
      if (present !== value && !isTyping) input.value = present;
      value = present;
    });
    return input;
  }

  /** @param {Field} field @param {string} [help] With its code in backticks. */
  row(field, help) {
    return labelled(html("label", { class: "row" }, field.name, this.input(field)), help);
  }

  /** @param {Field} field @param {Record<string, string>} choices What each value is called. @param {string} help */
  choice(field, choices, help) {
    const select = /** @type {HTMLSelectElement} */ (this.#control(field.name, "select"));
    select.append(...Object.entries(choices).map(([value, text]) => html("option", { value }, text)));
    select.onchange = this.handler((editing) => editing.commit(field.write(editing, select.value)));
    this.follow((editing) => {
      if (select.value !== field.read(editing)) select.value = field.read(editing);
    });
    return labelled(html("label", { class: "row" }, field.name, select), help);
  }

  /** @param {Flag} flag @param {string} help @param {string} [caption] */
  checkbox(flag, help, caption = flag.name) {
    const box = /** @type {HTMLInputElement} */ (this.#control(flag.name, "input", { type: "checkbox" }));
    box.onchange = this.handler((editing) => editing.commit(flag.write(editing, box.checked)));
    this.follow((editing) => (box.checked = flag.read(editing)));
    return labelled(html("label", { class: "flag" }, box, caption), help);
  }

  /** @param {string} name @param {string} symbol @param {(editing: Editing) => unknown} act */
  button(name, symbol, act, isBare = false) {
    const attributes = isBare ? { class: "icon", "aria-label": name, title: name } : {};
    const button = html("button", attributes, icon(symbol), isBare ? "" : name);
    button.onclick = this.handler(act);
    return button;
  }

  /** @param {(editing: Editing) => unknown} test @param {HTMLElement} element */
  shownIf(test, element) {
    this.follow((editing) => setAttributes(element, { hidden: !test(editing) }));
    return element;
  }

  /** For an event, which acts on the draft as it is then. @param {(editing: Editing) => unknown} act */
  handler(act) {
    return () => {
      const editing = editingOf(this.#workspace);
      if (editing) act(editing);
    };
  }

  /** @param {(editing: Editing) => void} follower It is called after every change. */
  follow(follower) {
    this.#followers.push(follower);
  }

  /** @param {string} name */
  find(name) {
    return this.#controls.get(name);
  }

  /** @param {Editing} editing @param {(string | undefined)[]} faulty The names of the controls that have problems. */
  refresh(editing, faulty) {
    for (const follower of this.#followers) follower(editing);
    for (const [name, control] of this.#controls) setAttributes(control, { "aria-invalid": faulty.includes(name) && "true" });
  }

  /** @param {string} name @param {string} tag @param {import("../../dom.js").Attributes} [attributes] */
  #control(name, tag, attributes) {
    const control = html(tag, { "aria-label": name, ...attributes });
    this.#controls.set(name, control);
    return control;
  }
}

/** @param {string} help */
export const helpOf = (help) => html("p", { class: "help" }, ...withCode(help));

/** @param {HTMLElement} label @param {string} [help] */
const labelled = (label, help) => html("div", {}, label, ...(help ? [helpOf(help)] : []));
