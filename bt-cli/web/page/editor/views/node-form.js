// The fields of a node.

import { html } from "../../dom.js";
import { readAllowed, writeAllowed } from "../model/allowed.js";
import { nameOf } from "../model/catalog.js";
import { readComments, writeComments } from "../model/comments.js";
import { slotOf } from "../model/draft.js";
import { update } from "../model/edits.js";
import { clauseOf, isClause, offers } from "../model/kinds.js";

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
const ARGUMENTS = field("Arguments", (node) => node.arguments, (text) => ({ arguments: text.trim() }));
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
  ({ notes }) => readComments([notes.beside], "//"),
  (text, { notes }) => ({ notes: { ...notes, beside: writeComments([], "//", text).join(" ") } }),
);

/** The form is rebuilt when this changes. @param {Editing} editing */
export const shapeOfNode = (editing) => [editing.node.kind, editing.parent?.kind, namesInScope(editing)].join(" ");

/** @param {import("./form.js").Form} form @param {Editing} editing */
export function nodeForm(form, editing) {
  const { node, parent } = editing;
  const offer = offers.get(node.kind);
  const armHelp = parent && offers.get(parent.kind)?.armMeaning;
  const usage = ["Written like ", html("code", {}, offer?.usage ?? "")];
  const takesArguments = offer?.takesArguments || node.arguments;
  return [
    takesArguments && form.row({ ...ARGUMENTS, holds: "lines" }, ...usage),
    takesArguments && (offer?.options.length ? chips(form, "Options", offer.options) : chips(form, "Names in scope", namesInScope(editing))),
    armHelp && form.row({ ...ARM, holds: "code" }, armHelp),
    (offer?.takesType || node.type) && form.row({ ...TYPE, holds: "code", placeholder: offer?.type || "Read from the arguments" }),
    !isClause(node) && node.kind !== "let" && form.row({ ...LABEL, placeholder: "A name to know it by" }),
    !isClause(node) && form.row({ ...CLAIMS, holds: "code", placeholder: "legs, voice" }, "What it drives. Branches that run together cannot share one."),
    form.row({ ...COMMENT, holds: "prose", placeholder: "Why it is here" }),
    !isClause(node) && form.row({ ...ALLOWED, holds: "code", placeholder: "None" }),
    node.notes.beside && form.row(REMARK),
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

/** The parameters, the fields, and the values that earlier nodes keep. @param {Editing} editing */
function namesInScope({ draft, outline, key }) {
  const path = [key, ...outline.ancestors(key)];
  const keepers = path.slice(1).flatMap((above, index) => {
    const { children, node } = outline.nodes[above];
    const place = isClause(outline.nodes[path[index]]) ? 0 : children.indexOf(path[index]);
    const earlier = children.slice(0, place).map((it) => outline.nodes[it].node);
    const namesAnItem = offers.get(node.kind)?.argumentSort?.endsWith("items");
    return [...earlier.filter(({ kind }) => kind === "let"), ...(namesAnItem ? [node] : [])];
  });
  const kept = keepers.map((node) => /^(?:ref\s+)?(\w+)/.exec(node.arguments)?.[1] ?? "");
  const fields = (draft.blackboard?.fields.items ?? []).map(({ name }) => `bb.${name}`);
  return [...new Set([...draft.parameters.items.map(nameOf), ...fields, ...kept])].filter(Boolean);
}

/** Words to put in the arguments. @param {import("./form.js").Form} form @param {string} title @param {string[]} names */
function chips(form, title, names) {
  const buttons = names.map((name) => {
    const chip = html("button", { title: `Insert ${name}`, tabindex: -1 }, name);
    chip.onclick = () => {
      const input = form.find("Arguments");
      input?.setRangeText(name, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
      input?.focus();
      input?.dispatchEvent(new Event("input"));
    };
    return chip;
  });
  return html("div", { class: "names", role: "group", "aria-label": title }, ...buttons);
}
