// The choice of what colours the tree, and the legend that goes with it.

import { byId, counted, setAttributes, setText } from "../dom.js";

export class HeatControls {
  #measure = /** @type {HTMLSelectElement} */ (byId("measure"));
  #of = /** @type {HTMLSelectElement} */ (byId("heat-of"));
  #debug;
  #history;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/history.js").History} history */
  constructor(debug, history) {
    this.#debug = debug;
    this.#history = history;
    this.#measure.onchange = this.#of.onchange = () => this.#choose();
  }

  nextMeasure() {
    this.#measure.selectedIndex = (this.#measure.selectedIndex + 1) % this.#measure.length;
    this.#choose();
  }

  toggleAgents() {
    this.#of.selectedIndex = 1 - this.#of.selectedIndex;
    this.#choose();
  }

  render() {
    const { measure, heatScale: scale } = this.#history;
    setAttributes(byId("state-legend"), { hidden: measure !== null });
    setAttributes(byId("unknown-legend"), { hidden: !this.#debug.moment?.frame.hasBlindSpot });
    for (const element of [byId("heat-legend"), this.#of]) setAttributes(element, { hidden: measure === null });
    setAttributes(document.body, { "data-measure": measure });
    setText(byId("heat-most"), scale ? scale.format(scale.most) + (measure === "running" ? "%" : "") : "");
    setText(byId("heat-over"), scale ? `over ${counted(scale.heat.ticks, "tick")} of ${counted(scale.heat.agents, "agent")}` : "");
  }

  #choose() {
    const measure = /** @type {import("../model/history.js").Measure | ""} */ (this.#measure.value);
    this.#history.colourBy(measure || null, this.#of.value === "all" ? "all" : "one");
  }
}
