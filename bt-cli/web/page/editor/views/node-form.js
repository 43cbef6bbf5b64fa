// The fields of a node.

import { readAllowed, writeAllowed } from "../model/allowed.js";
import { readSave, writeSave } from "../model/attributes.js";
import { readComments, readRemark, writeComments, writeRemark } from "../model/comments.js";
import { slotOf } from "../model/draft.js";
import { update } from "../model/edits.js";
import { clauseOf, offers } from "../model/kinds.js";
import { argumentsForm } from "./arguments-form.js";

/**
 * @typedef {import("../model/editing.js").Editing} Editing
 * @typedef {import("../model/draft.js").DraftNode} DraftNode
 * @typedef {import("./form.js").Field} Field
 */

/** @type {(name: string, read: (node: DraftNode) => string, write: (text: string, node: DraftNode) => Partial<DraftNode>) => Field} */
const field = (name, read, write) => ({
  name,
  read: ({ node }) => read(node),
  write: ({ draft, key }, text) => update(draft, key, (node) => write(text, node)),
});

const ARM = field("Arm", (node) => node.arm, (text) => ({ arm: text.trim() }));
const TYPE = field("Type", (node) => node.type, (text) => ({ type: text.trim() }));
const LABEL = field("Label", (node) => node.label ?? "", (text) => ({ label: text || null }));
const CLAIMS = field("Claims", (node) => node.claims.join(", "), (text) => ({ claims: text.split(/[\s,]+/).filter(Boolean) }));
export const ALLOWED = field(
  "Allowed warnings",
  ({ notes }) => readAllowed(notes.above).join(", "),
  (text, { notes }) => ({ notes: { ...notes, above: writeAllowed(notes.above, text.match(/\w+/g) ?? []) } }),
);
const COMMENT = field(
  "Comment",
  ({ notes }) => readComments(notes.above, "//"),
  (text, { notes }) => ({ notes: { ...notes, above: writeComments(notes.above, "//", text) } }),
);
const REMARK = field(
  "Comment at the end of its line",
  ({ notes }) => readRemark(notes.beside),
  (text, { notes }) => ({ notes: { ...notes, beside: writeRemark(text) } }),
);
/** @type {import("./form.js").Flag} */
const RESTART = {
  name: "Restart",
  read: ({ node }) => readSave(node.notes.above) !== null,
  write: ({ draft, key }, isOn) =>
    update(draft, key, ({ notes }) => ({ notes: { ...notes, above: writeSave(notes.above, isOn ? "restart" : null) } })),
};

/** The form is rebuilt when this changes. @param {Editing} editing */
export const shapeOfNode = (editing) => `${editing.node.kind} ${editing.parent?.kind}`;

/** @param {import("./form.js").Form} form @param {Editing} editing */
export function nodeForm(form, editing) {
  const { node, parent, isFree } = editing;
  const offer = offers.get(node.kind);
  const armHelp = parent && offers.get(parent.kind)?.armMeaning;
  const canRestart = (/** @type {Editing} */ it) => it.node.kind !== "let" || RESTART.read(it);
  return [
    (offer?.takesArguments || node.arguments) && argumentsForm(form, editing),
    armHelp && form.row({ ...ARM, holds: "code" }, armHelp),
    (offer?.takesType || node.type) && form.row({ ...TYPE, holds: "code", placeholder: offer?.type || "Read from the arguments" }),
    isFree && node.kind !== "let" && form.row({ ...LABEL, placeholder: "A name to know it by" }),
    isFree && form.row({ ...CLAIMS, holds: "code", placeholder: "None" }, "What it drives, such as `legs, voice`. Branches that run together cannot share one."),
    form.row({ ...COMMENT, holds: "prose", placeholder: "Why it is here" }),
    node.notes.beside && form.row(REMARK),
    isFree && form.row({ ...ALLOWED, holds: "code", placeholder: "None" }),
    isFree && form.shownIf(canRestart, form.checkbox(RESTART, "A tree that is restored from a save enters it afresh.")),
  ].flatMap((row) => (row ? [row] : []));
}

/** The buttons that only some nodes have. @param {import("./form.js").Form} form @param {Editing} editing */
export function nodeActions(form, editing) {
  /** @type {[string, string, (editing: Editing) => (() => void) | null][]} */
  const actions = editing.catalog.emptySlots(editing.node).map((arm) => [`Fill slot ${slotOf(arm)}`, "kind-slot", (it) => it.fillSlot(arm)]);
  if (editing.node.kind === "if") actions.push(["Add else", "kind-choice", (it) => it.giveClause("else")]);
  const outro = editing.node.kind === "try" ? clauseOf(editing.node) : editing.node;
  if (outro?.kind === "on_halt") actions.push(["Switch to on_end", "kind-decorator", (it) => it.switchOutro()]);
  if (outro?.kind === "on_end") actions.push(["Switch to on_halt", "kind-decorator", (it) => it.switchOutro()]);
  if (!outro) actions.push(["Add on_halt", "kind-decorator", (it) => it.switchOutro()]);
  actions.unshift(["Open the subtree", "kind-tree", (it) => it.follow()]);
  return actions
    .filter(([, , deed]) => deed(editing))
    .map(([name, symbol, deed]) => ({ key: name, build: () => form.button(name, symbol, (it) => deed(it)?.()) }));
}
