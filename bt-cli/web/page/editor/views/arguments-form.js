// A node's Arguments, with what helps to write them: its blanks, the names in scope, and its options.

import { KeyedList, html, setAttributes } from "../../dom.js";
import { update } from "../model/edits.js";
import { offers } from "../model/kinds.js";
import { readOption, writeOption } from "../model/options.js";
import { blanksOf, namesInScope } from "../model/scope.js";

/**
 * @typedef {import("../model/editing.js").Editing} Editing
 * @typedef {import("./form.js").Form} Form
 */

/** @type {import("./form.js").Field} */
const ARGUMENTS = {
  name: "Arguments",
  read: ({ node }) => node.arguments,
  write: ({ draft, key }, text) => update(draft, key, () => ({ arguments: text.trim() })),
};

/** @param {Form} form @param {Editing} editing */
export function argumentsForm(form, { node }) {
  const { argumentHelp = "", options = [] } = offers.get(node.kind) ?? {};
  const row = form.row({ ...ARGUMENTS, holds: argumentHelp ? "lines" : "code", placeholder: argumentHelp ? "" : "None" }, argumentHelp);
  const input = /** @type {HTMLTextAreaElement} */ (form.find("Arguments"));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey) return;
    form.handler((editing) => selectBlank(input, editing, input.selectionEnd) && event.preventDefault())();
  });
  const blanks = chips(form, "Blanks to fill", ({ draft, key }) =>
    blanksOf(draft, key).map(({ name }, index) => ({
      key: `${index} ${name}`,
      name,
      act: (editing) => selectBlank(input, editing, blanksOf(editing.draft, editing.key)[index].start),
    })),
  );
  blanks.classList.add("blanks");
  const names = chips(form, "Names in scope", ({ draft, key }) =>
    namesInScope(draft, key).map((name) => ({ key: name, name, act: () => insert(input, name) })),
  );
  const takesRust = argumentHelp || options.some(({ example }) => example);
  row.append(blanks, ...(takesRust ? [names] : []), ...options.map((option) => optionRow(form, input, option)));
  return row;
}

/** Selects the first blank from a place on, and says if there is one. @param {HTMLTextAreaElement} input @param {Editing} editing */
export function selectBlank(input, { draft, key, node }, from = 0) {
  // The field may start with white space that the draft leaves out.
  const shift = Math.max(input.value.indexOf(node.arguments), 0);
  const blank = blanksOf(draft, key).find(({ start }) => start + shift >= from);
  if (!blank) return false;
  input.focus();
  input.setSelectionRange(blank.start + shift, blank.end + shift);
  return true;
}

/** @param {HTMLTextAreaElement} input @param {string} name */
function insert(input, name) {
  input.setRangeText(name, input.selectionStart, input.selectionEnd, "end");
  input.focus();
  input.dispatchEvent(new Event("input"));
}

/** @param {Form} form @param {string} title @param {(editing: Editing) => {key: string, name: string, act: (editing: Editing) => unknown}[]} list */
function chips(form, title, list) {
  const group = html("div", { class: "names", role: "group", "aria-label": title, title });
  const shown = new KeyedList(group);
  form.follow((editing) =>
    shown.show(
      list(editing).map(({ key, name, act }) => ({
        key,
        build: () => Object.assign(html("button", { tabindex: -1 }, name), { onclick: form.handler(act) }),
      })),
    ),
  );
  return group;
}

/** A switch for each way to write an option. @param {Form} form @param {HTMLTextAreaElement} input @param {import("../model/kinds.js").NodeOption} option */
function optionRow(form, input, { name, words, example, meaning }) {
  const switches = (words.length > 0 ? words : [""]).map((word) => {
    const button = html("button", {}, word ? `${name} = ${word}` : name);
    const isOn = (/** @type {Editing} */ { node }) => (word ? readOption(node, name) === word : readOption(node, name) !== null);
    form.follow((editing) => setAttributes(button, { "aria-pressed": String(isOn(editing)) }));
    button.onclick = form.handler((editing) => {
      const { draft, key, node } = editing;
      const value = isOn(editing) ? null : word || example;
      const blanks = [...(node.blanks ?? []), ...(/^[a-z]/.test(example) ? [example] : [])];
      editing.commit(update(draft, key, () => ({ arguments: writeOption(node, name, value), blanks })));
      if (value === null || !example) return;
      const start = input.value.lastIndexOf(example);
      input.focus();
      input.setSelectionRange(start, start + example.length);
    });
    return button;
  });
  return html("p", { class: "option help", role: "group", "aria-label": `Option ${name}` }, ...switches, meaning);
}
