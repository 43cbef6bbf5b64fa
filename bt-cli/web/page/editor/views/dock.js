// The panes under the canvas: problems, source, and the program's output and log.

import { KeyedList, byId, html, mark, setAttributes, setText } from "../../dom.js";
import { describeLine, markOf } from "../../views/wording.js";
import { keyOfError, problemsOf } from "../model/problems.js";
import { setChip } from "./header.js";
import { listing, withCode } from "./listing.js";

/** @typedef {import("../model/problems.js").Problem} Problem */

const TABS = ["Problems", "Source", "Output", "Log"];
const MAX_PROBLEMS = 200;
const CHECK_STATES = {
  idle: [],
  running: ["cargo check is running…", "running"],
  passed: ["cargo check passed", "success"],
  partial: ["cargo check left some trees out", "halted"],
  failed: ["cargo check failed", "failure"],
  unavailable: ["cargo check is unavailable"],
};

/** @param {string} tab */
const paneOf = (tab) => byId(`pane-${tab.toLowerCase()}`);

export class Dock {
  #tab = TABS[0];
  #problems = new KeyedList(byId("problems"));
  #source = new KeyedList(paneOf("Source"));
  #log = new KeyedList(byId("log"));
  /** @type {Problem[]} */
  #listed = [];
  #workspace;
  #live;

  /** @param {import("../model/workspace.js").Workspace} workspace @param {import("../model/live.js").Live} live */
  constructor(workspace, live) {
    this.#workspace = workspace;
    this.#live = live;
    for (const tab of TABS) {
      const button = html("button", { role: "tab", "aria-label": tab }, tab, html("span", { class: "count" }));
      button.onclick = () => {
        this.#tab = tab;
        this.render();
      };
      byId("tabs").append(button);
    }
  }

  render() {
    const { status, sheet, outage } = this.#workspace;
    const hasProgram = (status?.program.state ?? "none") !== "none";
    for (const [index, tab] of TABS.entries()) {
      setAttributes(byId("tabs").children[index], { "aria-selected": String(tab === this.#tab), hidden: index > 1 && !hasProgram });
      setAttributes(paneOf(tab), { hidden: tab !== this.#tab });
    }
    setAttributes(document.body, { "data-tab": this.#tab });
    // Without the server, nothing tells whether its last result still holds.
    setChip(byId("check"), CHECK_STATES[status && !outage ? status.check.state : "idle"]);
    this.#showProblems();
    if (this.#tab === "Source") {
      const text = sheet?.draft && sheet.isDirty ? sheet.report?.text : sheet?.disk?.text;
      const shown = text ?? (sheet?.draft ? "It cannot be written out until its problems are mended." : "");
      this.#source.show([{ key: shown, build: () => listing(shown, null) }]);
    }
    if (this.#tab === "Output") atEnd(paneOf("Output"), () => setText(byId("output"), status?.program.output ?? ""));
    if (this.#tab === "Log") atEnd(paneOf("Log"), () => this.#showLog());
  }

  #showProblems() {
    const problems = (this.#listed = problemsOf(this.#workspace));
    const note = this.#workspace.status?.check.note;
    const count = byId("tabs").children[0].children[0];
    setText(count, String(problems.length || ""));
    setAttributes(count, { "data-origin": problems.every(({ warning }) => warning) && "warning" });
    this.#problems.show([
      ...problems.slice(0, MAX_PROBLEMS).map((problem, index) => ({
        key: [index, problem.origin, problem.place, problem.message, problem.error?.rendered].join("\n"),
        build: () => this.#row(problem, index),
      })),
      ...(note ? [{ key: note, build: () => html("li", {}, html("pre", {}, note)) }] : []),
    ]);
  }

  /** @param {Problem} problem @param {number} index */
  #row({ origin, place, message, error, warning }, index) {
    const parts = [html("strong", {}, place), html("span", { class: "text" }, ...withCode(message)), html("small", {}, warning ?? origin)];
    const button = html("button", {}, mark("error"), ...parts);
    const detail = html("pre", { hidden: true }, error?.rendered ?? "");
    button.onclick = () => {
      if (error?.rendered) detail.toggleAttribute("hidden");
      this.#visit(this.#listed[index]);
    };
    return html("li", { "data-origin": origin }, button, detail);
  }

  /** @param {Problem} problem */
  async #visit({ key, error }) {
    const workspace = this.#workspace;
    if (error?.tree && error.tree !== workspace.sheet?.id) await workspace.open(error.tree);
    const node = key ?? (error ? keyOfError(workspace.sheet, error) : null);
    if (node !== null) workspace.sheet?.select(node);
    workspace.changed();
  }

  #showLog() {
    const lines = this.#live.debug?.log.lines ?? [];
    const tree = this.#live.debug?.moment?.tree;
    let nth = 0;
    this.#log.show(
      lines.map((line, index) => {
        const [tick, text] = [line.tick, tree ? describeLine(tree, line) : (line.text ?? "")];
        nth = tick === lines[index - 1]?.tick ? nth + 1 : 0;
        const build = () => html("li", {}, html("small", {}, String(tick)), mark(markOf(line)), html("span", { class: "text" }, text));
        return { key: `${tick} ${nth} ${text}`, build };
      }),
    );
  }
}

/** Keeps a pane scrolled to its end through a change, unless the user has scrolled away. @param {Element} pane @param {() => void} change */
function atEnd(pane, change) {
  const wasAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 8;
  change();
  if (wasAtEnd) pane.scrollTop = pane.scrollHeight;
}
