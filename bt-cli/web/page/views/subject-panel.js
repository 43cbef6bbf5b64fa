// The side panel of the selected node or field: what it is, what last happened to it, and how often things do.

import { KeyedList, byId, html, mark, numberAt, setAttributes, setText } from "../dom.js";
import { isLive } from "../model/moment.js";

/** @typedef {import("../model/moment.js").Moment} Moment */
/** @typedef {import("../model/tree.js").TreeNode} TreeNode */

/** @type {Record<string, string | undefined>} */
const STATE_HELP = { ready: "It has not run", unknown: "It may have run in ticks that were not recorded" };
const PAST = { start: "Started", success: "Succeeded", failure: "Failed", halt: "Halted", pause: "Paused", resume: "Resumed", change: "Changed", error: "" };
/** Each has a row in the page, with its count and a button to either side. */
const TALLIES = /** @type {const} */ ([["start", "starts"], ["failure", "failures"], ["halt", "halts"], ["change", "changes"]]);

export class SubjectPanel {
  #details = new KeyedList(byId("details"));
  /** @type {import("../model/tree.js").Tree | undefined} */
  #tree;
  #debug;
  #history;

  /**
   * @param {import("../model/debugger.js").Debugger} debug
   * @param {import("../model/history.js").History} history
   * @param {import("./transport.js").Transport} transport
   */
  constructor(debug, history, transport) {
    this.#debug = debug;
    this.#history = history;
    byId("breakpoint").onclick = () => debug.toggleBreakpoint();
    byId("latest").onclick = () => history.latest && transport.goTo(history.latest.tick);
    for (const [what, name] of TALLIES) {
      byId(name).onclick = (event) => {
        const direction = numberAt(event, "data-direction");
        if (direction) transport.jump(what, direction > 0 ? 1 : -1);
      };
    }
  }

  render() {
    const { moment, selected, selectedField, canSteer, breakpoints } = this.#debug;
    if (moment?.tree !== this.#tree) this.#details.show([]);
    this.#tree = moment?.tree;
    setAttributes(byId("breakpoint"), {
      hidden: !canSteer || selected === null,
      "aria-pressed": String(selected !== null && breakpoints.has(selected)),
    });
    setText(byId("subject-kind"), selectedField === null ? "Node" : "Field");
    setAttributes(byId("history"), { hidden: !this.#history.subject });
    if (!moment) return;
    if (selected !== null) this.#details.show(nodeRows(moment, moment.tree.nodes[selected]));
    else this.#details.show(selectedField === null ? [] : fieldRows(moment, selectedField));
    if (this.#history.subject) this.#showHistory(moment);
  }

  /** @param {Moment} moment */
  #showHistory({ frame }) {
    const { latest, lane } = this.#history;
    const when = latest?.tick === frame.tick ? "this tick" : `tick ${latest?.tick.toLocaleString("en")}`;
    setText(byId("latest"), latest ? `${PAST[latest.what]} in ${when}` : latest === null ? "Nothing recorded so far" : "");
    setAttributes(byId("latest"), { disabled: !latest });
    for (const [what, name] of TALLIES) {
      setAttributes(byId(name), { hidden: (what === "change") === (this.#debug.selectedField === null) });
      setText(byId(`${what}-count`), lane.value?.[name].reduce((sum, count) => sum + count).toLocaleString("en") ?? "");
    }
  }
}

/** @type {(name: string, tag: string, ...content: (Node | string)[]) => Element} */
const detail = (name, tag, ...content) => html(tag, { "data-detail": name }, ...content);
/** @type {(term: string, name: string, content: Node | string) => Element} */
const fact = (term, name, content) => html("div", { class: "fact" }, html("span", {}, term), detail(name, "span", content));

/** @param {Moment} moment @param {number} index */
function fieldRows({ tree }, index) {
  const { owner, name } = tree.fields[index];
  return [
    { key: `field ${index}`, build: () => html("div", { class: "heading" }, detail("title", "strong", name)) },
    { key: `owner ${owner}`, build: () => fact("Of", "owner", owner === null ? tree.name : link(tree.nodes[owner])) },
  ];
}

/** @param {TreeNode} node */
export function link(node) {
  return html("button", { class: "link", "data-goto": node.id, title: node.source }, node.title);
}

/** @param {Moment} moment @param {TreeNode} node */
function nodeRows(moment, node) {
  const state = moment.states[node.id] ?? "ready";
  const cause = moment.causeOf(node.id);

  const rows = [
    {
      key: state,
      build: () =>
        html(
          "div",
          { class: "heading", "data-tone": state },
          mark(state),
          detail("title", "strong", node.title),
          html("span", { class: "chip", title: STATE_HELP[state] }, detail("state", "span", state)),
        ),
    },
    { key: "source", build: () => detail("source", "pre", node.source || node.kind) },
  ];
  if (cause !== undefined) {
    const culprit = () => (cause === null ? "the whole tree was halted" : link(moment.tree.nodes[cause]));
    const term = isLive(state) ? "Halt from" : "Halted by";
    rows.push({ key: `${term} ${cause}`, build: () => fact(term, "cause", culprit()) });
  }
  for (const outro of isLive(state) ? moment.outrosAwaitedBy(node.id) : []) {
    rows.push({ key: `awaits ${outro.id}`, build: () => fact("Waits for", "awaited", link(outro)) });
  }
  const facts = [
    ["Arm", "arm", node.arm],
    ["Outro", "outro", node.outro ?? ""],
    ["Claims", "claims", node.claims.join(", ")],
    ["Tree", "tree", node.tree],
    ["Place", "place", `${node.file}:${node.line}:${node.column}`],
  ];
  for (const [term, name, text] of facts) if (text) rows.push({ key: name, build: () => fact(term, name, text) });
  return rows.map((row) => ({ ...row, key: `${node.id} ${row.key}` }));
}
