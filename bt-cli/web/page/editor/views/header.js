// The top bar: where the user is, whether it is saved, how the program does, and notices.

import { Unreachable } from "../../api.js";
import { KeyedList, byId, html, setAttributes, setText } from "../../dom.js";

/** @typedef {import("../model/workspace.js").Workspace} Workspace */

const DISCONNECTED =
  "Disconnected: cargo bt edit is no longer running. Your edits are kept, but those made since it stopped are only in this tab. " +
  `To save them, start it with --port ${location.port} and paste the address that it prints here.`;

/** @param {HTMLElement} chip @param {(string | null)[]} state Its text and its tone. */
export function setChip(chip, [text, tone]) {
  setText(chip, text ?? "");
  setAttributes(chip, { "data-tone": tone });
}

export class Header {
  #trail = new KeyedList(byId("trail"));
  #workspace;
  #live;

  /** @param {Workspace} workspace @param {import("../model/live.js").Live} live */
  constructor(workspace, live) {
    this.#workspace = workspace;
    this.#live = live;
  }

  render() {
    const { project, sheet, outage, refusal, storageProblem } = this.#workspace;
    const trouble = outage instanceof Unreachable ? DISCONNECTED : (outage?.message ?? refusal);
    const debug = this.#live.isAttached ? this.#live.debug : null;
    const notice = [trouble, storageProblem, debug?.news, debug?.attached && debug.session?.notice].filter(Boolean).join(" ");
    setText(byId("notice"), notice);
    setAttributes(byId("notice"), { hidden: !notice });
    const isChecked = Boolean(sheet?.draft) && sheet?.report?.draft === sheet?.draft;
    setAttributes(document.body, { "data-ready": project !== null, "data-checked": isChecked });

    const title = [sheet && `${sheet.isDirty ? "• " : ""}${sheet.name}`, project?.name, "bt edit"].filter(Boolean).join(" · ");
    if (document.title !== title) document.title = title;
    setText(byId("project"), project?.name ?? "");
    setText(byId("tree-name"), sheet?.name ?? "");
    setText(byId("place"), sheet?.disk ? `${sheet.file}:${sheet.disk.line}` : (sheet?.file ?? ""));
    setChip(byId("saving"), savingOf(sheet));
    this.#showTrail();
    this.#showProgram(debug);
  }

  #showTrail() {
    const workspace = this.#workspace;
    this.#trail.show(
      workspace.trail.map(({ name }, index) => ({
        key: `${index} ${name}`,
        build: () => {
          const button = html("button", { class: "link", title: "Go back" }, name);
          button.onclick = () => workspace.show(workspace.trail[index], workspace.trail.slice(0, index));
          return button;
        },
      })),
    );
  }

  /** @param {import("../../model/debugger.js").Debugger | null} debug */
  #showProgram(debug) {
    const { status, outage } = this.#workspace;
    const program = status?.program;
    setAttributes(byId("program"), { hidden: !program || program.state === "none" || outage !== null });
    if (!program) return;
    const states = {
      none: [],
      starting: ["Starting…", "halted"],
      attached: debug?.session?.paused ? ["Paused", "halted"] : ["Running", "success"],
      exited: [program.exit ? `Ended: ${program.exit}` : "Ended"],
    };
    setChip(byId("program-state"), states[program.state]);
    const { savedToRunningMs: time } = program;
    setText(byId("timing"), time === null || program.state === "starting" ? "" : `Saved to running in ${(time / 1000).toFixed(1)} s`);
    setAttributes(byId("timing"), { "data-milliseconds": time });
    setAttributes(byId("program"), { "data-run": program.run });
  }
}

/** @param {import("../model/sheet.js").Sheet | null} sheet */
function savingOf(sheet) {
  if (!sheet) return [];
  if (sheet.conflict) return ["Conflict", "failure"];
  if (!sheet.draft) return ["Read-only"];
  return sheet.isDirty ? ["Unsaved", "halted"] : ["Saved"];
}
