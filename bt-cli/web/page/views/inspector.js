// The side panels: the selected node, the stacks and the blackboard.

import { KeyedList, byId, counted, html, mark, numberAt, setAttributes, setText } from "../dom.js";
import { isLive } from "../model/moment.js";
import { STACK_COLOURS } from "./tree-view.js";

/** @typedef {import("../model/moment.js").Moment} Moment */
/** @typedef {import("../model/tree.js").TreeNode} TreeNode */

const MAX_STACKS = 200;

export class Inspector {
  #details = new KeyedList(byId("details"));
  #stacks = new KeyedList(byId("stacks"));
  #fields = new KeyedList(byId("fields"));
  /** @type {import("../model/tree.js").Tree | undefined} */
  #tree;
  #debug;

  /** @param {import("../model/debugger.js").Debugger} debug */
  constructor(debug) {
    this.#debug = debug;
    byId("inspector").onclick = (event) => {
      const id = numberAt(event, "data-goto");
      if (id !== null) debug.reveal(id);
    };
    byId("breakpoint").onclick = () => debug.toggleBreakpoint();
  }

  render() {
    const { moment, selected, attached, breakpoints } = this.#debug;
    if (!moment) return;
    if (moment.tree !== this.#tree) {
      this.#tree = moment.tree;
      for (const list of [this.#details, this.#stacks, this.#fields]) list.show([]);
    }
    setAttributes(byId("breakpoint"), {
      hidden: !attached || selected === null,
      "aria-pressed": String(selected !== null && breakpoints.has(selected)),
    });
    this.#details.show(selected === null ? [] : details(moment, moment.tree.nodes[selected]));
    this.#showStacks(moment);
    this.#showFields(moment);
  }

  /** @param {Moment} moment */
  #showStacks({ stacks, states, tree }) {
    const shown = stacks.slice(0, MAX_STACKS);
    const count = shown.length < stacks.length ? `first ${shown.length} of ${stacks.length}` : stacks.length;
    setText(byId("stack-count"), String(count || ""));
    this.#stacks.show(
      shown.map((stack, index) => ({
        key: `${index} ${states[stack[0]]}: ${stack}`,
        build: () => {
          const frames = stack.map((id) => link(tree.nodes[id]));
          if (states[stack[0]] === "paused") {
            return html("li", { "data-stack": index, "data-tone": "paused" }, html("span", { class: "chip" }, "paused"), ...frames);
          }
          return html("li", { "data-stack": index, "data-colour": index % STACK_COLOURS }, ...frames);
        },
      })),
    );
  }

  /** @param {Moment} moment */
  #showFields({ tree, frame }) {
    this.#fields.show(
      tree.fields.map(({ owner, name }, index) => ({
        key: String(index),
        build: () => {
          const scope = owner === null ? [] : [link(tree.nodes[owner])];
          return html("tr", { "data-field": name }, html("th", { scope: "row" }, ...scope, name), html("td"));
        },
      })),
    );
    for (const [index, row] of [...this.#fields.container.children].entries()) {
      setAttributes(row, { "data-changed": frame.values[index]?.changed });
      setText(row.children[1], frame.values[index]?.text ?? "");
    }
    const changed = frame.values.filter((value) => value.changed).length;
    setText(byId("field-count"), changed > 0 ? counted(changed, "change") : "");
  }
}

/** @param {TreeNode} node */
function link(node) {
  return html("button", { class: "link", "data-goto": node.id, title: node.source }, node.title);
}

/** @param {Moment} moment @param {TreeNode} node */
function details(moment, node) {
  const state = moment.states[node.id] ?? "ready";
  const cause = moment.causeOf(node.id);
  const hasEnded = state !== "ready" && !isLive(state);
  const when = moment.fresh.has(node.id) ? " · this tick" : hasEnded ? " · earlier" : "";
  /** @type {(name: string, tag: string, ...content: (Node | string)[]) => Element} */
  const detail = (name, tag, ...content) => html(tag, { "data-detail": name }, ...content);
  /** @type {(term: string, name: string, content: Node | string) => Element} */
  const fact = (term, name, content) => html("div", { class: "fact" }, html("span", {}, term), detail(name, "span", content));

  const rows = [
    {
      key: `${state} ${when}`,
      build: () =>
        html(
          "div",
          { class: "heading", "data-tone": state },
          mark(state),
          detail("title", "strong", node.title),
          html("span", { class: "chip" }, detail("state", "span", state), when),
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
