// The side panels of the stacks and the blackboard.

import { KeyedList, byId, counted, html, numberAt, setAttributes, setText } from "../dom.js";
import { STACK_COLOURS } from "./node-looks.js";
import { RowsInView } from "./rows-in-view.js";
import { link } from "./subject-panel.js";

/** @typedef {import("../model/moment.js").Moment} Moment */

const MAX_STACKS = 200;

export class Inspector {
  #stacks = new KeyedList(byId("stacks"));
  #fields = new KeyedList(byId("fields"));
  /** @type {import("../model/tree.js").Tree | undefined} */
  #tree;
  #stacksInView = new RowsInView(byId("inspector"), 30, 0.6);
  #debug;
  #player;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player */
  constructor(debug, player) {
    this.#debug = debug;
    this.#player = player;
    byId("inspector").onclick = (event) => {
      const [id, field] = [numberAt(event, "data-goto"), numberAt(event, "data-index")];
      if (id !== null) debug.reveal(id);
      else if (field !== null) debug.selectField(field);
    };
  }

  render() {
    const { moment } = this.#debug;
    if (moment?.tree !== this.#tree) {
      this.#tree = moment?.tree;
      for (const list of [this.#stacks, this.#fields]) list.show([]);
    }
    if (!moment) return;
    this.#showStacks(moment);
    this.#showFields(moment);
  }

  /** @param {Moment} moment */
  #showStacks({ stacks, states, tree }) {
    const shown = stacks.slice(0, MAX_STACKS);
    const count = shown.length < stacks.length ? `first ${shown.length} of ${stacks.length}` : stacks.length;
    setText(byId("stack-count"), String(count || ""));
    this.#stacks.show(
      this.#stacksInView.of(shown, this.#player).map((stack, index) => ({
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
          const heading = html("th", { scope: "row" }, ...scope, html("button", { class: "link", title: "Show its changes" }, name));
          return html("tr", { "data-field": name, "data-index": index }, heading, html("td"));
        },
      })),
    );
    for (const [index, row] of [...this.#fields.container.children].entries()) {
      setAttributes(row, { "data-changed": frame.values[index]?.changed, "data-selected": index === this.#debug.selectedField });
      setText(row.children[1], frame.values[index]?.text ?? "");
    }
    const changed = frame.values.filter((value) => value.changed).length;
    setText(byId("field-count"), changed > 0 ? counted(changed, "change") : "");
  }
}
