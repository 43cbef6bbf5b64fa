// A tree's parameters and its blackboard's fields, each as a row of the form.

import { html, setAttributes } from "../../dom.js";
import { readAttributes, readSave, writeAttributes, writeSave } from "../model/attributes.js";
import { readComments, writeComments } from "../model/comments.js";
import { NO_NOTES, listOf, newEntry } from "../model/draft.js";
import { helpOf } from "./form.js";

/**
 * @typedef {import("../model/draft.js").Draft} Draft
 * @typedef {import("../model/draft.js").Entry} Entry
 * @typedef {import("../model/editing.js").Editing} Editing
 * @typedef {import("./form.js").Form} Form
 *
 * @typedef {object} Table A list of entries.
 * @property {string} heading
 * @property {string} noun
 * @property {string} help
 * @property {["name" | "type" | "value", string][]} columns Each with its placeholder.
 * @property {(draft: Draft) => Entry[]} read
 * @property {(draft: Draft, items: Entry[]) => Draft} write
 */

/** @type {Table} */
export const PARAMETERS = {
  heading: "Parameters",
  noun: "Parameter",
  help: "A type that starts with `&` is lent on each tick. Any other is given once, and needs `ref` before its name unless it is Copy.",
  columns: [["name", "me"], ["type", "&mut Guard"]],
  read: (draft) => draft.parameters.items,
  write: (draft, items) => ({ ...draft, parameters: { ...draft.parameters, items } }),
};

/** @type {Table} */
export const FIELDS = {
  heading: "Blackboard",
  noun: "Field",
  help: "What the tree remembers. Nodes read a field as `bb.name`.",
  columns: [["name", "name"], ["type", "u32"], ["value", "default"]],
  read: (draft) => draft.blackboard?.fields.items ?? [],
  write: (draft, items) => {
    const { notes, fields } = draft.blackboard ?? { notes: NO_NOTES, fields: listOf(items) };
    const isBlank = items.length === 0 && ![...notes.above, notes.beside, ...fields.closing].some(Boolean);
    return { ...draft, blackboard: isBlank ? null : { notes, fields: { ...fields, items } } };
  },
};

/** @param {Form} form @param {Draft} draft @param {Table} table @param {(name: string) => void} focus */
export function entriesForm(form, draft, table, focus) {
  const { heading, noun, help, read, write } = table;
  const rows = read(draft).map((_, index) => entryRow(form, table, index));
  const append = (/** @type {Editing} */ it) => {
    it.commit(write(it.draft, [...read(it.draft), newEntry({})]));
    focus(`${noun} ${rows.length + 1} name`);
  };
  const title = html("h3", {}, heading, form.button(`Add ${noun.toLowerCase()}`, "icon-plus", append, true));
  return html("div", { class: "entries", role: "group", "aria-label": heading }, title, ...rows, helpOf(help));
}

/** @param {Form} form @param {Table} table @param {number} index */
function entryRow(form, table, index) {
  const { noun, columns, read, write } = table;
  const title = `${noun} ${index + 1}`;
  const entryOf = (/** @type {Editing} */ it) => read(it.draft)[index];
  /** @type {(editing: Editing, parts: Partial<Entry>) => Draft} */
  const changed = (it, parts) => write(it.draft, read(it.draft).with(index, { ...entryOf(it), ...parts }));
  const inputs = columns.map(([part, placeholder]) =>
    form.input({
      name: `${title} ${part}`,
      placeholder,
      holds: "code",
      read: (it) => entryOf(it)[part],
      write: (it, text) => changed(it, { [part]: text.trim() }),
    }),
  );
  const remove = (/** @type {Editing} */ it) => it.commit(write(it.draft, read(it.draft).toSpliced(index, 1)));
  const notes = {
    read: (/** @type {Editing} */ it) => entryOf(it).notes.above,
    write: (/** @type {Editing} */ it, /** @type {string[]} */ above) => changed(it, { notes: { ...entryOf(it).notes, above } }),
  };
  const more = table === FIELDS ? notesForm(form, title, notes) : [];
  const removal = form.button(`Remove ${title.toLowerCase()}`, "icon-close", remove, true);
  return html("div", { class: "entry" }, html("div", { class: "parts" }, ...inputs), removal, ...more);
}

/**
 * A field's docs and attributes, and the button that shows them.
 * @param {Form} form @param {string} title
 * @param {{read: (editing: Editing) => string[], write: (editing: Editing, lines: string[]) => Draft}} notes
 */
function notesForm(form, title, { read, write }) {
  const description = form.input({
    name: `${title} description`,
    holds: "prose",
    placeholder: "What it holds",
    read: (it) => readComments(read(it), "///"),
    write: (it, text) => write(it, writeComments(read(it), "///", text)),
  });
  const attributes = form.input({
    name: `${title} attributes`,
    holds: "code",
    placeholder: "Attributes",
    read: (it) => readAttributes(read(it)),
    write: (it, text) => write(it, writeAttributes(read(it), text)),
  });
  /** @type {import("./form.js").Flag} */
  const skip = {
    name: `${title} is left out of saves`,
    read: (it) => readSave(read(it)) !== null,
    write: (it, isOn) => write(it, writeSave(read(it), isOn ? "skip" : null)),
  };
  const panel = html("div", { class: "notes", hidden: true }, description, attributes, form.checkbox(skip, "", "Left out of saves"));
  const toggle = () => setAttributes(button, { "aria-expanded": String(!panel.toggleAttribute("hidden")) });
  const button = form.button(`More of ${title.toLowerCase()}`, "icon-more", toggle, true);
  setAttributes(button, { "aria-expanded": "false" });
  form.follow((it) => setAttributes(button, { "data-filled": Boolean(readAttributes(read(it)) || readComments(read(it), "///")) }));
  return [button, panel];
}
