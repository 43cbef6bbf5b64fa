// The crate's trees, file by file.

import { KeyedList, byId, counted, html, icon, setAttributes, setText } from "../../dom.js";

/**
 * @typedef {import("../model/sheet.js").Sheet} Sheet
 * @typedef {{key: string, file: string, sheet?: Sheet, listed?: import("../api.js").ListedTree}} Row
 */

export class TreeList {
  #list = new KeyedList(byId("trees"));
  /** The row that was last brought into view. @type {Element | undefined} */
  #revealed;
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  render() {
    const rows = this.#rows();
    const files = [...new Set(rows.map(({ file }) => file))];
    /** @type {(string | Row)[]} */
    const lines = files.flatMap((file) => [file, ...rows.filter((row) => row.file === file)]);
    this.#list.show(
      lines.map((line) =>
        typeof line === "string"
          ? { key: `file ${line}`, build: () => html("li", { class: "group-name", title: line }, line) }
          : { key: line.key, build: () => this.#build(line) },
      ),
    );
    for (const [index, line] of lines.entries()) {
      if (typeof line !== "string") this.#update(this.#list.container.children[index].children[0], line);
    }
  }

  /** @returns {Row[]} */
  #rows() {
    const workspace = this.#workspace;
    const onDisk = (workspace.project?.trees ?? []).map((listed) => {
      return { key: `tree ${listed.id}`, file: listed.file, listed, sheet: workspace.sheetOf(listed.id) };
    });
    const others = workspace.sheets
      .map((sheet, index) => ({ key: `sheet ${workspace.project?.path} ${index}`, file: sheet.file, sheet }))
      .filter(({ sheet }) => (sheet.hasUnsavedEdits || sheet.deletion || sheet === workspace.sheet) && !onDisk.some((row) => row.sheet === sheet));
    return [...onDisk, ...others];
  }

  /** @param {Row} row */
  #build({ listed, sheet }) {
    const button = html("button", {}, icon("kind-tree"), html("span", { class: "name" }), html("span", { class: "count" }));
    button.onclick = async () => {
      if (listed) await this.#workspace.open(listed.id);
      else if (sheet) this.#workspace.show(sheet);
      byId("canvas").focus();
    };
    return html("li", {}, button);
  }

  /** @param {Element} button @param {Row} row */
  #update(button, { listed, sheet }) {
    const isSecond = sheet && sheet.id !== null && this.#workspace.sheetOf(sheet.id) !== sheet;
    const name = `${sheet?.name ?? listed?.name ?? ""}${isSecond ? " (other edits)" : ""}`;
    const { sheet: current, status } = this.#workspace;
    const structural = (sheet?.isDirty ? sheet.report?.problems.length : listed?.problems) ?? 0;
    const problems = structural || (status?.check.errors.filter(({ tree }) => tree === listed?.id).length ?? 0);
    const warnings = (sheet?.isDirty ? sheet.report?.warnings.length : listed?.warnings) ?? 0;
    const trouble = listed?.broken ? "does not parse" : problems > 0 && counted(problems, "problem");
    const states = [sheet?.isDirty && "unsaved", sheet?.deletion && "deleted", trouble || (warnings > 0 && counted(warnings, "warning"))];
    setText(button.children[1], name);
    setText(button.children[2], listed?.broken ? "!" : String(problems || warnings || ""));
    setAttributes(button, {
      "aria-label": [name, ...states].filter(Boolean).join(", "),
      "aria-current": sheet === current && "true",
      "data-deleted": Boolean(sheet?.deletion),
      "data-dirty": sheet?.isDirty,
      "data-origin": !trouble && warnings > 0 && "warning",
      title: listed?.doc || null,
    });
    if (sheet !== current || button === this.#revealed) return;
    this.#revealed = button;
    button.scrollIntoView({ block: "nearest" });
  }
}
