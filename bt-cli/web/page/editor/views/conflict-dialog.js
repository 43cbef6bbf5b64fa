// Unsaved edits that cannot be merged with a change on disk: both versions, and the choices between them.

import { KeyedList, byId, html, setAttributes, setText } from "../../dom.js";
import { differingLines } from "../model/diff.js";
import { ClashList } from "./clash-list.js";
import { linesOf, listing } from "./listing.js";

const MERGING = "Both have changed what is listed here. Keep mine and Keep theirs choose only for that, and all other changes are merged.";

export class ConflictDialog {
  #dialog = /** @type {HTMLDialogElement} */ (byId("conflict"));
  #name = /** @type {HTMLInputElement} */ (byId("both-name"));
  #file = /** @type {HTMLSelectElement} */ (byId("mine-file"));
  #files = new KeyedList(this.#file);
  #clashes = new ClashList(() => this.render());
  #sides = [new KeyedList(byId("mine")), new KeyedList(byId("theirs"))];
  /** Their version when the dialog opened. @type {string | undefined} */
  #firstShown;
  #workspace;

  /** @param {import("../model/workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    workspace.addEventListener("conflict", () => this.#open());
    byId("compare").onclick = () => this.#open();
    this.#dialog.querySelector("[data-close]")?.addEventListener("click", () => this.#dialog.close());
    /** @type {(id: string, act: (sheet: import("../model/sheet.js").Sheet, theirs: import("../api.js").DiskTree | null) => void) => void} */
    const choice = (id, act) => {
      byId(id).onclick = () => {
        const { sheet } = workspace;
        if (sheet?.conflict) act(sheet, sheet.conflict.theirs);
        workspace.changed();
      };
    };
    choice("keep-theirs", (sheet, theirs) => (sheet.merged() ? sheet.settle(() => "theirs") : sheet.takeTheirs(theirs)));
    choice("keep-chosen", (sheet) => {
      sheet.settle(this.#clashes.choices);
      workspace.save(sheet);
    });
    choice("keep-both", (sheet) => workspace.keepBoth(sheet, this.#name.value.trim()));
    choice("keep-mine", (sheet, theirs) => {
      if (sheet.merged()) sheet.settle(() => "mine");
      else sheet.keepMine(theirs);
      if (sheet.isHomeless) [sheet.file, sheet.isHomeless] = [this.#file.value, false];
      workspace.save(sheet);
    });
  }

  render() {
    const { sheet, refusal, project } = this.#workspace;
    setAttributes(byId("changed"), { hidden: !sheet?.conflict });
    if (!sheet?.conflict) return this.#dialog.close();
    const { theirs } = sheet.conflict;
    const event = !theirs ? "is no longer in" : theirs.error ? "no longer parses in" : "has changed in";
    const title = sheet.isHomeless ? `${sheet.file} is gone` : `${sheet.disk?.name ?? sheet.name} ${event} ${sheet.file}`;
    setText(byId("changed-text"), `${title}, and you have unsaved edits.`);
    if (!this.#dialog.open) return;

    setText(byId("conflict-title"), title);
    const update = theirs?.version === this.#firstShown ? "" : "Theirs has changed again since this opened.";
    setText(byId("conflict-refusal"), refusal || (theirs?.error ? `Theirs cannot be overwritten: ${theirs.error.message}` : update));
    const clashes = sheet.merged(this.#clashes.choices)?.clashes;
    const isDecided = this.#clashes.show(clashes ?? []);
    setText(byId("conflict-help"), `${clashes ? MERGING : "Nothing has been overwritten."} Whichever version you leave, Undo brings it back.`);
    setAttributes(byId("keep-chosen"), { hidden: (clashes?.length ?? 0) < 2, disabled: !isDecided });
    const files = sheet.isHomeless ? (project?.files ?? []) : [];
    this.#files.show(files.map((file) => ({ key: file, build: () => html("option", { value: file }, file) })));
    setAttributes(byId("mine-home"), { hidden: !sheet.isHomeless });
    setAttributes(byId("both"), { hidden: sheet.isHomeless });
    const mine = sheet.report?.text ?? null;
    const hasNoPlace = sheet.isHomeless ? files.length === 0 : project?.unreadable.some(({ file }) => file === sheet.file);
    setAttributes(byId("keep-mine"), { disabled: mine === null || Boolean(theirs?.error) || hasNoPlace });
    setAttributes(byId("keep-both"), { disabled: mine === null || !theirs });
    const texts = [mine, theirs?.text ?? null];
    const absences = ["It cannot be written out until its problems are mended.", "It has been renamed or removed, or its file cannot be read."];
    for (const [side, text] of texts.entries()) {
      const marks = () => differingLines(linesOf(mine ?? ""), linesOf(theirs?.text ?? ""))[side];
      const build = () => (text === null ? html("p", {}, absences[side]) : listing(text, null, marks()));
      if (this.#sides[side].show([{ key: JSON.stringify(texts), build }])) {
        this.#sides[side].container.querySelector("[data-marked]")?.scrollIntoView({ block: "center" });
      }
    }
  }

  #open() {
    const { sheet, project } = this.#workspace;
    sheet?.catchUp();
    this.#clashes.clear();
    const isTaken = (/** @type {string} */ name) => project?.trees.some((tree) => tree.name === name);
    let name = sheet?.name ?? "";
    for (let count = 2; isTaken(name); count++) name = `${sheet?.name}${count}`;
    this.#name.value = name;
    this.#firstShown = sheet?.conflict?.theirs?.version;
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#workspace.changed();
  }
}
