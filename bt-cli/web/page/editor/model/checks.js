// Has the server check the shown draft and the other unsaved ones, each as if the others were saved.

import { Unreachable } from "../../api.js";
import { oneAtATime } from "../../schedule.js";
import { api } from "../api.js";
import { outlineOf } from "./outline.js";
import { keyOfError } from "./problems.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./sheet.js").Sheet} Sheet
 */

/** A sheet's draft, and where it would be saved. @param {Sheet} sheet @returns {import("../api.js").Placed[]} */
export function placed({ conflict, disk, file, draft }) {
  const target = conflict ? conflict.theirs : disk;
  return draft ? [{ ...(target ? { id: target.id } : { file }), draft }] : [];
}

/** The same for a cycle, whichever of its trees it is told from. @param {string} message */
const cycleIn = (message) => /form a cycle: (.*?);/.exec(message)?.[1].split(" -> ").slice(1).sort().join();

/**
 * Without the errors of `cargo check` that a sheet's own report has. Rustc words them in its own way, and tells of
 * a cycle at only one of its trees.
 * @param {import("../api.js").Status} status @param {Sheet | null} sheet
 */
export function withoutRepeats(status, sheet) {
  const told = (sheet?.draft && sheet.report?.problems) || [];
  const errors = status.check.errors.filter((error) => {
    const cycle = cycleIn(error.message);
    return !told.some(({ key, message }) => (cycle ? cycle === cycleIn(message) : error.message.includes(message) && key === keyOfError(sheet, error)));
  });
  return { ...status, check: { ...status.check, errors } };
}

export class Checks {
  /** The drafts that were checked beside `#unsaved`. @type {WeakSet<Draft>} */
  #checked = new WeakSet();
  /** @type {(Draft | null)[]} */
  #unsaved = [];
  #workspace;

  /** @param {import("./workspace.js").Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  /** A change to one tree can make or mend a problem in another. */
  forget() {
    this.#checked = new WeakSet();
  }

  update() {
    const unsaved = this.#workspace.unsaved.map(({ draft }) => draft);
    if (unsaved.length !== this.#unsaved.length || unsaved.some((draft, index) => draft !== this.#unsaved[index])) this.forget();
    this.#unsaved = unsaved;
    if (this.#due()) this.#check();
  }

  #due() {
    const { sheet, unsaved, outage } = this.#workspace;
    const isDue = (/** @type {Sheet | null} */ it) => it?.draft && (!this.#checked.has(it.draft) || it.report?.draft !== it.draft);
    return outage ? null : [sheet, ...unsaved].find(isDue);
  }

  #check = oneAtATime(
    async () => {
      const [sheet, checked] = [this.#due(), this.#checked];
      const draft = sheet?.draft;
      if (!sheet || !draft) return;
      const others = this.#workspace.unsaved.filter((other) => other !== sheet && (other.id === null || other.id !== sheet.id));
      /** @type {import("../api.js").Checked | null} */
      const found = await api.check(placed(sheet)[0], others.flatMap(placed)).catch(async (error) => {
        if (error instanceof Unreachable) return null;
        // Its file is gone or cannot be read, and the edits must still be readable.
        const { text } = await api.print(draft).catch(() => ({ text: null }));
        return { problems: [{ node: null, message: error.message }], warnings: [], links: [], text, saveable: false };
      });
      if (!found || sheet.draft !== draft) return;
      const outline = outlineOf(draft);
      const problems = found.problems.map(({ node, message }) => ({ key: outline.keyAt(node), message }));
      const warnings = found.warnings.map(({ node, ...warning }) => ({ ...warning, key: outline.keyAt(node) }));
      const links = new Map(found.links.map(({ node, tree }) => [outline.keyAt(node), tree]));
      sheet.report = { ...found, draft, problems, warnings, links };
      checked.add(draft);
      this.#workspace.changed();
    },
    (error) => reportError(error),
  );
}
