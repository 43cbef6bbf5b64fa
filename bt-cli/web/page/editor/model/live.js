// The attached program, seen through the debugger's model and put in terms of the shown tree.

import { Debugger } from "../../model/debugger.js";
import { isLive, isRecorded } from "../../model/moment.js";
import { usesOf } from "./uses.js";

/**
 * @typedef {object} Sighting
 * @property {import("../../model/moment.js").Moment} moment
 * @property {Map<number, number>} rows By key.
 * @property {number | null} caller The row that runs the tree.
 */

export class Live {
  /** Kept after the program ends, for its log. @type {Debugger | null} */
  debug = null;
  /** @type {{run: number, watching: AbortController} | null} */
  #attachment = null;
  /** @type {{table: object, disk: object, uses: import("./uses.js").Use[]} | null} */
  #found = null;
  #workspace;
  #onChange;

  /** @param {import("./workspace.js").Workspace} workspace @param {() => void} onChange */
  constructor(workspace, onChange) {
    this.#workspace = workspace;
    this.#onChange = onChange;
    workspace.addEventListener("change", () => this.#attach());
  }

  get isAttached() {
    return this.#attachment !== null;
  }

  /** The shown tree's state, or why the program gives none. @returns {Sighting | "absent" | "different" | null} */
  get sighting() {
    const { sheet, status } = this.#workspace;
    const moment = this.isAttached ? this.debug?.moment : null;
    if (!moment || !sheet?.draft) return null;
    if (!sheet.saved || !sheet.disk) return "absent";
    if (this.#found?.table !== moment.tree || this.#found.disk !== sheet.disk) {
      this.#found = { table: moment.tree, disk: sheet.disk, uses: usesOf(moment.tree, sheet.saved, sheet.disk) };
    }
    const { uses } = this.#found;
    if (uses.length === 0) return "absent";
    // The program reports only its nodes. The server knows what else has changed since it was started.
    if (status?.program.outdated.includes(sheet.disk.id)) return "different";
    const same = uses.filter(({ rows }) => rows);
    const use =
      same.find(({ root }) => moment.states[root] === "running") ??
      same.find(({ root }) => isLive(moment.states[root])) ??
      same.find(({ root }) => moment.fresh.has(root)) ??
      same.find(({ root }) => isRecorded(moment.states[root])) ??
      same.at(0);
    return use?.rows ? { moment, rows: use.rows, caller: use.caller } : "different";
  }

  #attach() {
    const { status, outage } = this.#workspace;
    const run = status?.program.state === "attached" && !outage ? status.program.run : undefined;
    if (run === this.#attachment?.run) return;
    this.#attachment?.watching.abort();
    this.#attachment = run === undefined ? null : { run, watching: new AbortController() };
    if (!this.#attachment) return;
    const { signal } = this.#attachment.watching;
    this.debug = new Debugger();
    this.debug.addEventListener("change", this.#onChange, { signal });
    this.debug.watch(signal);
  }
}
