// The searchable list of what can be added, and where it will go.

import { KeyedList, byId, html, icon, setAttributes } from "../../dom.js";
import { editingOf } from "../model/editing.js";
import { lookOfKind } from "./icons.js";

/**
 * @typedef {import("../model/editing.js").Way} Way
 * @typedef {import("../model/catalog.js").Choice} Choice
 */

/** @type {[Way, string, string][]} */
const WAYS = [
  ["inside", "Inside", "As the last child of the selected node"],
  ["before", "Before", "Before the selected node"],
  ["after", "After", "After the selected node"],
  ["around", "Wrap", "Around the selected node"],
  ["instead", "Replace", "In place of the selected node, with its children"],
];

export class Palette {
  #query = /** @type {HTMLInputElement} */ (byId("query"));
  #group = /** @type {HTMLSelectElement} */ (byId("group"));
  #groups = new KeyedList(this.#group);
  /** The user's choice, which lasts until the selection or the draft changes. @type {Way | null} */
  #way = null;
  /** What the list was made for. @type {{catalog?: unknown, draft?: unknown, selected?: number}} */
  #listedFor = {};
  /** @type {{choice: Choice, row: HTMLElement}[]} */
  #shown = [];
  /** @type {WeakMap<Choice, HTMLElement>} */
  #rows = new WeakMap();
  #active = 0;
  #workspace;
  #inspector;
  #drag;

  /**
   * @param {import("../model/workspace.js").Workspace} workspace
   * @param {import("./inspector.js").Inspector} inspector @param {import("./drag.js").Drag} drag
   */
  constructor(workspace, inspector, drag) {
    this.#workspace = workspace;
    this.#inspector = inspector;
    this.#drag = drag;
    for (const [way, name, title] of WAYS) {
      const button = html("button", { title }, name);
      button.onclick = () => this.begin(way);
      byId("ways").append(button);
    }
    // The second press of a double click must not take the keys from the new node's field.
    byId("choices").onmousedown = (event) => (event.detail > 1 ? event.preventDefault() : undefined);
    this.#query.oninput = this.#group.onchange = () => this.#list();
    this.#query.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) this.#activate(this.#active + step, true);
      else if (event.key === "Enter") this.#add(this.#shown[this.#active]?.choice);
      else if (event.key === "Escape") this.#end();
      else return;
      event.preventDefault();
    };
  }

  /** @param {Way | null} way Null for the usual one. */
  begin(way) {
    this.#way = way;
    this.#list();
    this.#query.focus();
    this.#query.select();
  }

  render() {
    const { sheet, catalog } = this.#workspace;
    const before = this.#listedFor;
    this.#listedFor = { catalog, draft: sheet?.draft, selected: sheet?.selected };
    if (sheet?.draft !== before.draft || sheet?.selected !== before.selected) this.#way = null;
    else if (catalog === before.catalog) return;
    const groups = ["", ...new Set(catalog?.choices.map(({ group }) => group))];
    this.#groups.show(groups.map((value) => ({ key: value, build: () => html("option", { value }, value || "Everything") })));
    this.#list();
  }

  #list() {
    const editing = editingOf(this.#workspace);
    const way = this.#way ?? editing?.usualWay;
    for (const [index, [own]] of WAYS.entries()) {
      setAttributes(byId("ways").children[index], { "aria-pressed": String(own === way), disabled: !editing?.allows(own) });
    }
    setAttributes(this.#query, { disabled: !editing });
    const isGrouped = !this.#query.value.trim();
    // A search looks in every group.
    const only = isGrouped ? this.#group.value : "";
    const found = (this.#workspace.catalog?.search(this.#query.value) ?? []).filter(({ group }) => !only || group === only);
    const choices = editing && way ? found.filter((choice) => editing.add(choice.make(editing.draft), way)) : [];
    setAttributes(byId("choices"), { "data-empty": editing ? "Nothing that can go here matches." : "" });
    const isSame = choices.length === this.#shown.length && choices.every((choice, index) => choice === this.#shown[index].choice);
    if (isSame) return this.#activate(0, false);

    const list = byId("choices");
    const scrolled = list.scrollTop;
    this.#shown = choices.map((choice) => ({ choice, row: this.#rowOf(choice) }));
    list.replaceChildren(
      ...this.#shown.flatMap(({ choice: { group }, row }, index) => {
        const isFirst = isGrouped && group !== choices[index - 1]?.group;
        return isFirst ? [html("li", { class: "group-name", role: "presentation" }, group), row] : [row];
      }),
    );
    this.#activate(0, false);
    list.scrollTop = isGrouped && document.activeElement !== this.#query ? scrolled : 0;
  }

  /** @param {Choice} choice */
  #rowOf(choice) {
    const known = this.#rows.get(choice);
    if (known) return known;
    const { symbol, family } = lookOfKind(choice.kind);
    const text = html("span", {}, html("strong", {}, choice.name), html("small", {}, choice.meaning));
    const row = html("li", { role: "option", "aria-label": choice.name, "data-family": family }, icon(symbol), text);
    // The first click of a double click has added a node, and may have moved another row under the pointer.
    row.onclick = ({ detail }) => (detail < 2 ? this.#add(choice) : undefined);
    row.onpointerdown = (event) => this.#drag.fromPalette(event, choice, () => this.#added());
    this.#rows.set(choice, row);
    return row;
  }

  /** @param {number} index @param {boolean} reveal */
  #activate(index, reveal) {
    this.#active = Math.max(Math.min(index, this.#shown.length - 1), 0);
    for (const [at, { row }] of this.#shown.entries()) {
      setAttributes(row, { id: `choice-${at}`, "aria-selected": String(at === this.#active) });
    }
    setAttributes(this.#query, { "aria-activedescendant": this.#shown.length > 0 && `choice-${this.#active}` });
    if (reveal) this.#shown[this.#active]?.row.scrollIntoView({ block: "nearest" });
  }

  /** @param {Choice | undefined} choice */
  #add(choice) {
    const editing = editingOf(this.#workspace);
    const deed = choice && editing?.add(choice.make(editing.draft), this.#way ?? editing.usualWay);
    if (!deed) return;
    deed();
    this.#added();
  }

  /** A new node's arguments are only a start, so they are offered for typing over. */
  #added() {
    this.#end();
    if (editingOf(this.#workspace)?.node.arguments) this.#inspector.focus("Arguments");
  }

  #end() {
    this.#query.value = "";
    this.#way = null;
    byId("canvas").focus();
    this.#list();
  }
}
