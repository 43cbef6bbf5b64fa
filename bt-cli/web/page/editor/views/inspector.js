// The side panel: the selected node or the tree itself, its problems, and the live blackboard.

import { KeyedList, byId, html, icon, setAttributes, setText } from "../../dom.js";
import { ROOT } from "../model/draft.js";
import { editingOf } from "../model/editing.js";
import { offers } from "../model/kinds.js";
import { problemsOf } from "../model/problems.js";
import { selectBlank } from "./arguments-form.js";
import { Form } from "./form.js";
import { lookOfKind } from "./icons.js";
import { withCode } from "./listing.js";
import { ALLOWED, nodeActions, nodeForm, shapeOfNode } from "./node-form.js";
import { shapeOfTree, treeForm } from "./tree-form.js";

/** @typedef {import("../model/editing.js").Editing} Editing */

export class Inspector {
  #problems = new KeyedList(byId("own-problems"));
  #actions = new KeyedList(html("div", { class: "actions" }));
  #values = new KeyedList(byId("fields"));
  /** @type {{sheet: object, key: number, shape: string, form: Form} | null} */
  #built = null;
  #workspace;
  #live;

  /** @param {import("../model/workspace.js").Workspace} workspace @param {import("../model/live.js").Live} live */
  constructor(workspace, live) {
    this.#workspace = workspace;
    this.#live = live;
  }

  /** @param {string} [name] A field; by default, or if there is none such, the first. */
  focus(name = "") {
    const control = this.#built?.form.find(name) ?? byId("form").querySelector("textarea");
    const editing = editingOf(this.#workspace);
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
    if (!(control instanceof HTMLTextAreaElement)) return;
    control.select();
    if (editing && control === this.#built?.form.find("Arguments")) selectBlank(control, editing);
  }

  render() {
    const editing = editingOf(this.#workspace);
    setAttributes(byId("inspector"), { hidden: !editing });
    this.#showValues();
    if (!editing) return;
    const { sheet, key, draft } = editing;
    const shape = `${key} ${key === ROOT ? shapeOfTree(draft) : shapeOfNode(editing)}`;
    if (sheet !== this.#built?.sheet || key !== this.#built.key) byId("inspector").scrollTop = 0;
    if (sheet !== this.#built?.sheet || shape !== this.#built.shape) this.#built = { sheet, key, shape, form: this.#build(editing) };
    const { form } = this.#built;
    const all = problemsOf(this.#workspace);
    const faults = all.filter((problem) => (problem.isOfTree ? ROOT : problem.key) === key);
    form.refresh(editing, faults.map(({ field }) => field));
    this.#actions.show(nodeActions(form, editing));
    const own = all.filter((problem) => problem.key === key || faults.includes(problem));
    this.#problems.show(own.map((problem) => ({ key: `${key} ${problem.message}`, build: () => this.#notice(form, problem) })));
  }

  /** @param {Form} form @param {import("../model/problems.js").Problem} problem */
  #notice(form, { message, origin, warning, field, isOfTree }) {
    const notice = html("li", { class: "problem", "data-origin": origin }, ...withCode(message));
    if (!warning && !field) return notice;
    const button = html("button", {}, warning ? `Allow ${warning} here` : `Go to ${field}`);
    button.onclick = form.handler((editing) => {
      if (warning) {
        editing.commit(ALLOWED.write(editing, `${ALLOWED.read(editing)} ${warning}`), editing.key);
        return byId("canvas").focus();
      }
      if (isOfTree) editing.select(ROOT);
      this.focus(field);
    });
    notice.append(button);
    return notice;
  }

  /** @param {Editing} editing */
  #build(editing) {
    const { node, key, draft } = editing;
    const form = new Form(this.#workspace);
    const { symbol, family } = lookOfKind(node.kind);
    const meaning = offers.get(node.kind)?.meaning ?? "Runs its nodes in order, until one fails.";
    if (byId("inspector").contains(document.activeElement)) byId("canvas").focus();
    this.#actions.show([]);
    byId("subject").replaceChildren(
      html("h2", { "data-family": family }, icon(symbol), node.kind),
      html("p", {}, meaning),
      this.#actions.container,
    );
    byId("form").replaceChildren(...(key === ROOT ? treeForm(form, draft, (name) => this.focus(name)) : nodeForm(form, editing)));
    return form;
  }

  #showValues() {
    const { sighting } = this.#live;
    const seen = typeof sighting === "string" ? null : sighting;
    const fields = (seen?.moment.tree.fields ?? [])
      .map(({ name, owner }, index) => ({ name, owner, value: seen?.moment.frame.values[index] }))
      .filter(({ owner }) => owner === seen?.caller);
    setAttributes(byId("values"), { hidden: fields.length === 0 });
    this.#values.show(
      fields.map(({ name }) => ({
        key: name,
        build: () => html("tr", { "data-field": name }, html("th", { scope: "row" }, name), html("td")),
      })),
    );
    for (const [index, { value }] of fields.entries()) {
      const row = this.#values.container.children[index];
      setAttributes(row, { "data-changed": value?.changed });
      setText(row.children[1], value?.text ?? "");
    }
  }
}
