// The fields of the tree itself: its name, parameters, settings and blackboard.

import { html } from "../../dom.js";
import { readComments, writeComments } from "../model/comments.js";
import { NO_NOTES, listOf, newEntry } from "../model/draft.js";

/**
 * @typedef {import("../model/draft.js").Draft} Draft
 * @typedef {import("../model/draft.js").Entry} Entry
 * @typedef {import("./form.js").Field} Field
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
const PARAMETERS = {
  heading: "Parameters",
  noun: "Parameter",
  help: "A type that starts with & is lent on each tick. Any other is given once.",
  columns: [["name", "me"], ["type", "&mut Guard"]],
  read: (draft) => draft.parameters.items,
  write: (draft, items) => ({ ...draft, parameters: { ...draft.parameters, items } }),
};

/** @type {Table} */
const FIELDS = {
  heading: "Blackboard",
  noun: "Field",
  help: "What the tree remembers. Nodes read a field as bb.name.",
  columns: [["name", "name"], ["type", "u32"], ["value", "default"]],
  read: (draft) => draft.blackboard?.fields.items ?? [],
  write: (draft, items) => {
    const { notes, fields } = draft.blackboard ?? { notes: NO_NOTES, fields: listOf(items) };
    const isBlank = items.length === 0 && ![...notes.above, notes.beside, ...fields.closing].some(Boolean);
    return { ...draft, blackboard: isBlank ? null : { notes, fields: { ...fields, items } } };
  },
};

/** @type {(name: string, part: "name" | "prefix" | "generics" | "bounds", placeholder?: string) => Field} */
const header = (name, part, placeholder) => ({
  name,
  placeholder,
  holds: "code",
  read: ({ draft }) => draft[part],
  write: ({ draft }, text) => ({ ...draft, [part]: text.trim() }),
});

/** @type {Field} */
const DESCRIPTION = {
  name: "Description",
  holds: "prose",
  placeholder: "What it does",
  read: ({ draft }) => readComments(draft.notes.above, "///"),
  write: ({ draft }, text) => ({ ...draft, notes: { ...draft.notes, above: writeComments(draft.notes.above, "///", text) } }),
};

/** @param {string} name @param {string} placeholder @param {"type" | "value"} part @returns {Field} */
function setting(name, placeholder, keyword = name.toLowerCase(), part = "value") {
  /** They outlast a moment in which the field is empty. */
  let notes = NO_NOTES;
  return {
    name,
    placeholder,
    holds: "code",
    read: ({ draft }) => draft.settings.find((it) => it.name === keyword)?.[part] ?? "",
    write: ({ draft }, text) => {
      const index = draft.settings.findIndex((it) => it.name === keyword);
      const entry = { ...(draft.settings[index] ?? newEntry({ name: keyword, notes })), [part]: text.trim() };
      ({ notes } = entry);
      const kept = entry.value || entry.type ? [entry] : [];
      return { ...draft, settings: index < 0 ? [...draft.settings, ...kept] : draft.settings.toSpliced(index, 1, ...kept) };
    },
  };
}

/** While this stays the same, so do the form's rows. @param {Draft} draft */
export const shapeOfTree = (draft) => [PARAMETERS, FIELDS].map((table) => table.read(draft).length).join(" ");

/** @param {Form} form @param {Draft} draft @param {(name: string) => void} focus */
export function treeForm(form, draft, focus) {
  return [
    form.row(header("Name", "name")),
    form.row(DESCRIPTION),
    entries(form, draft, PARAMETERS, focus),
    entries(form, draft, FIELDS, focus),
    form.row(setting("Clock", "world.elapsed()"), "The time, for nodes that wait. ", html("code", {}, "super"), " uses the caller's."),
    form.row(setting("Random", "world.seed()"), "A number that seeds the draws of ", html("code", {}, "random"), "."),
    form.row(setting("Error", "bb.fault"), "An Option that gets each Err. ", html("code", {}, "super"), " hands them to the caller."),
    form.row(setting("Error type", "Fault", "error", "type"), "Needed only with ", html("code", {}, "super"), "."),
    html(
      "details",
      {},
      html("summary", {}, "Rust declaration"),
      form.row(header("Visibility", "prefix", "pub")),
      form.row(header("Generics", "generics", "<T>")),
      form.row(header("Bounds", "bounds", "where T: Copy")),
    ),
  ];
}

/** @param {Form} form @param {Draft} draft @param {Table} table @param {(name: string) => void} focus */
function entries(form, draft, { heading, noun, help, columns, read, write }, focus) {
  const rows = read(draft).map((_, index) => {
    const inputs = columns.map(([part, placeholder]) =>
      form.input({
        name: `${noun} ${index + 1} ${part}`,
        placeholder,
        holds: "code",
        read: (it) => read(it.draft)[index][part],
        write: (it, text) => write(it.draft, read(it.draft).with(index, { ...read(it.draft)[index], [part]: text.trim() })),
      }),
    );
    const name = `Remove ${noun.toLowerCase()} ${index + 1}`;
    const remove = form.button(name, "icon-close", (it) => it.commit(write(it.draft, read(it.draft).toSpliced(index, 1))), true);
    return html("div", { class: "entry", "data-columns": columns.length }, ...inputs, remove);
  });
  const append = (/** @type {import("../model/editing.js").Editing} */ it) => {
    it.commit(write(it.draft, [...read(it.draft), newEntry({})]));
    focus(`${noun} ${rows.length + 1} name`);
  };
  const add = form.button(`Add ${noun.toLowerCase()}`, "icon-plus", append, true);
  const title = html("h3", {}, heading, add);
  return html("div", { class: "entries", role: "group", "aria-label": heading }, title, ...rows, html("p", { class: "help" }, help));
}
