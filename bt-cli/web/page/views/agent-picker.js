// The shown agent, and a list of the others that can be searched. The server does the searching.

import { KeyedList, counted, html, icon, numberAt, setAttributes, setText } from "../dom.js";
import { Answer } from "../model/answer.js";
import { LIFE_NAMES, lifeOf } from "../model/life.js";

/** @typedef {import("../api.js").Agent} Agent */
/** @typedef {import("../model/debugger.js").Debugger} Debugger */

const MAX_ROWS = 100;
const LIST_WIDTH = 380;

export class AgentPicker {
  #button = html("button", { class: "agent", "aria-label": "Agent", "aria-haspopup": "listbox", popovertarget: "agent-list" }, ...blankParts(), icon("icon-choose"));
  #input = /** @type {HTMLInputElement} */ (
    html("input", {
      role: "combobox",
      "aria-label": "Search agents",
      "aria-controls": "agent-rows",
      "aria-expanded": "true",
      placeholder: "Search by name or tree",
      autocomplete: "off",
      spellcheck: "false",
      autofocus: true,
    })
  );
  #list = html("ol", { id: "agent-rows", role: "listbox", "aria-label": "Agents" });
  #count = html("p", { role: "status" });
  #popover = html("div", { id: "agent-list", popover: true }, this.#input, this.#list, this.#count);
  #rows = new KeyedList(this.#list);
  /** @type {Answer<{count: number, agents: Agent[]}>} */
  #matches;
  /** The agent that Enter picks; by default the first listed. @type {number | null} */
  #active = null;
  /** Enter came before the matches did. */
  #wantsFirst = false;
  #getDebug;

  /** @param {Element} holder @param {() => Debugger | null} getDebug @param {() => void} redraw */
  constructor(holder, getDebug, redraw) {
    this.#getDebug = getDebug;
    this.#matches = new Answer({ changed: redraw, fail: (error) => getDebug()?.fail(error) });
    holder.append(this.#button, this.#popover);
    this.#popover.addEventListener("beforetoggle", () => {
      const { left, bottom } = this.#button.getBoundingClientRect();
      Object.assign(this.#popover.style, { left: `${Math.min(left, innerWidth - LIST_WIDTH - 8)}px`, width: `${LIST_WIDTH}px`, top: `${bottom + 4}px` });
      [this.#input.value, this.#active] = ["", null];
      redraw();
    });
    this.#input.oninput = () => {
      this.#active = null;
      this.render();
    };
    this.#input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) this.#move(step);
      else if (event.key === "Enter") this.#wantsFirst = true;
      else return;
      event.preventDefault();
      this.render();
    };
    this.#list.onclick = (event) => this.#pick(numberAt(event, "data-agent"));
  }

  open() {
    this.#popover.showPopover();
  }

  render() {
    const debug = this.#getDebug();
    setAttributes(this.#button, { hidden: !debug?.agent });
    if (!debug?.agent) return;
    fillParts(this.#button, debug.agent, debug);
    const [text, time] = [this.#input.value, debug.isNow ? null : debug.time];
    const isOpen = this.#popover.matches(":popover-open");
    this.#matches.want(isOpen ? [debug.session?.run, text] : null, [time, debug.session], () => debug.api.agents(text, time, MAX_ROWS));
    if (!isOpen || !this.#matches.value) return;

    const { count, agents } = this.#matches.value;
    const active = (agents.find(({ id }) => id === this.#active) ?? agents.at(0))?.id ?? null;
    this.#rows.show(agents.map(({ id }) => ({ key: String(id), build: () => html("li", { id: `agent-${id}`, class: "agent", role: "option", "data-agent": id }, ...blankParts()) })));
    for (const [index, row] of [...this.#list.children].entries()) {
      fillParts(row, agents[index], debug);
      setAttributes(row, { "aria-selected": String(agents[index].id === debug.agent.id), "data-active": agents[index].id === active });
    }
    setAttributes(this.#input, { "aria-activedescendant": active !== null && `agent-${active}` });
    setText(this.#count, `${agents.length < count ? `The first ${agents.length} of ` : ""}${counted(count, "agent")}`);
    if (this.#wantsFirst) this.#pick(active);
  }

  /** @param {number} step */
  #move(step) {
    const agents = this.#matches.value?.agents ?? [];
    const index = Math.max(0, agents.findIndex(({ id }) => id === this.#active)) + step;
    if (!agents[index]) return;
    this.#active = agents[index].id;
    this.#list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number | null} id */
  #pick(id) {
    this.#wantsFirst = false;
    if (id === null) return;
    this.#getDebug()?.pickAgent(id);
    this.#popover.hidePopover();
    // The focus would go back to the button, which takes Enter for itself.
    this.#button.blur();
  }
}

function blankParts() {
  return [html("span", { class: "agent-name" }), html("span", { class: "agent-tree" }), html("span", { class: "chip" })];
}

/** @param {Element} holder @param {Agent} agent @param {Debugger} debug */
function fillParts(holder, agent, debug) {
  const [[name, tree, chip], life] = [holder.children, lifeOf(agent, debug)];
  setText(name, agent.name || `agent ${agent.id}`);
  setText(tree, agent.treeName);
  setText(chip, LIFE_NAMES[life]);
  setAttributes(holder, { "data-life": life });
}
