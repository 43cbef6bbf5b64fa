// The fields of the tree itself: its name, parameters, settings and blackboard.

import { html } from "../../dom.js";
import { readAttributes, readSave, savingOf, writeAttributes, writeSave } from "../model/attributes.js";
import { readComments, writeComments } from "../model/comments.js";
import { NO_NOTES, newEntry } from "../model/draft.js";
import { FIELDS, PARAMETERS, entriesForm } from "./entries-form.js";

/**
 * @typedef {import("../model/draft.js").Draft} Draft
 * @typedef {import("./form.js").Field} Field
 * @typedef {import("./form.js").Form} Form
 */

/** @type {(name: string, part: "name" | "generics" | "bounds") => Field} */
const header = (name, part) => ({
  name,
  placeholder: "None",
  holds: "code",
  read: ({ draft }) => draft[part],
  write: ({ draft }, text) => ({ ...draft, [part]: text.trim() }),
});

/** @type {(name: string, read: (lines: string[]) => string, write: (lines: string[], text: string) => string[]) => Field} */
const above = (name, read, write) => ({
  name,
  read: ({ draft }) => read(draft.notes.above),
  write: ({ draft }, text) => ({ ...draft, notes: { ...draft.notes, above: write(draft.notes.above, text) } }),
});

const DESCRIPTION = above("Description", (lines) => readComments(lines, "///"), (lines, text) => writeComments(lines, "///", text));
const ATTRIBUTES = above("Attributes", readAttributes, writeAttributes);
const SAVING = above("Saving", savingOf, (lines, form) => writeSave(lines, { plain: "", durable: "durable" }[form] ?? null));
const SAVING_NAMES = { "": "None", plain: "Plain: for a tree of the same shape", durable: "Durable: survives a patch" };
const VERSION = above(
  "Version",
  (lines) => /\bversion\s*=([^,]*)/.exec(readSave(lines) ?? "")?.[1].trim() ?? "",
  (lines, text) => writeSave(lines, text.trim() ? `durable, version = ${text.trim()}` : "durable"),
);

/** @param {Draft} draft */
const isConst = ({ prefix }) => /\bconst$/.test(prefix);
/** @param {Draft} draft */
const visibilityOf = ({ prefix }) => prefix.replace(/\s*\bconst$/, "");

/** @type {Field} */
const VISIBILITY = {
  name: "Visibility",
  holds: "code",
  placeholder: "Private",
  read: ({ draft }) => visibilityOf(draft),
  write: ({ draft }, text) => ({ ...draft, prefix: `${text.trim()} ${isConst(draft) ? "const" : ""}`.trim() }),
};

/** @type {import("./form.js").Flag} */
const CONST = {
  name: "Const",
  read: ({ draft }) => isConst(draft),
  write: ({ draft }, isOn) => ({ ...draft, prefix: `${visibilityOf(draft)} ${isOn ? "const" : ""}`.trim() }),
};

/** @param {string} name @param {"type" | "value"} part @returns {Field} */
function setting(name, keyword = name.toLowerCase(), part = "value") {
  /** They outlast a moment in which the field is empty. */
  let notes = NO_NOTES;
  return {
    name,
    placeholder: "None",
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
    form.row({ ...DESCRIPTION, holds: "prose", placeholder: "What it does" }),
    entriesForm(form, draft, PARAMETERS, focus),
    entriesForm(form, draft, FIELDS, focus),
    form.row(setting("Clock"), "The time, such as `world.elapsed()`, for nodes that wait. `super` uses the caller's."),
    form.row(setting("Random"), "A seed for `random` and for ranges, such as `world.frame`. `super` uses the caller's."),
    form.row(setting("Error"), "An Option that gets each Err, such as `bb.fault`. `super` hands them to the caller."),
    form.row(setting("Error type", "error", "type"), "Needed only with `super`."),
    form.choice(SAVING, SAVING_NAMES, "Whether the program can save and restore its state."),
    form.shownIf(
      (it) => SAVING.read(it) === "durable",
      form.row({ ...VERSION, holds: "code", placeholder: "0" }, "A save of another version restarts its run."),
    ),
    html(
      "details",
      {},
      html("summary", {}, "Rust declaration"),
      form.row({ ...ATTRIBUTES, holds: "lines", placeholder: "None" }, "Such as `#[derive(Clone)]`."),
      form.row(VISIBILITY),
      form.checkbox(CONST, "Its `new` is a `const fn`, so that it can be a `static`."),
      form.row(header("Generics", "generics"), "Such as `<T>`."),
      form.row(header("Bounds", "bounds"), "Such as `where T: Copy`."),
    ),
  ];
}
