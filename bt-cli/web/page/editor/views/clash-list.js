// What both sides have changed, with a choice for each.

import { KeyedList, byId, html } from "../../dom.js";

/**
 * @typedef {import("../model/merge/merge.js").Clash} Clash
 * @typedef {import("../model/merge/values.js").Side} Side
 */

export class ClashList {
  #rows = new KeyedList(byId("clashes"));
  /** With the clash as it was shown, since a choice does not hold for another. @type {Map<string, {side: Side, shown: string}>} */
  #choices = new Map();
  #onChoice;

  /** @param {() => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
  }

  /** @type {import("../model/merge/merge.js").Choices} */
  choices = (id) => this.#choices.get(id)?.side ?? "mine";

  clear() {
    this.#choices.clear();
    this.#rows.show([]);
  }

  /** @param {Clash[]} clashes @returns {boolean} Whether each has its choice. */
  show(clashes) {
    const shown = new Set(clashes.map((clash) => JSON.stringify(clash)));
    for (const [id, choice] of this.#choices) if (!shown.has(choice.shown)) this.#choices.delete(id);
    const isOnly = clashes.length === 1;
    this.#rows.show(clashes.map((clash) => ({ key: `${isOnly} ${JSON.stringify(clash)}`, build: () => this.#build(clash, isOnly) })));
    return clashes.every(({ id }) => this.#choices.has(id));
  }

  /** @param {Clash} clash @param {boolean} isOnly The dialog's buttons are its choice. */
  #build(clash, isOnly) {
    const option = (/** @type {Side} */ side) => {
      const checked = this.#choices.get(clash.id)?.side === side;
      const radio = html("input", { type: "radio", name: clash.id, checked, hidden: isOnly });
      radio.onchange = () => {
        this.#choices.set(clash.id, { side, shown: JSON.stringify(clash) });
        this.#onChoice();
      };
      return html("label", {}, radio, html("small", {}, side === "mine" ? "Mine" : "Theirs"), html("code", {}, clash[side]));
    };
    return html("div", { role: "radiogroup", "aria-label": clash.subject }, html("h3", {}, clash.subject), option("mine"), option("theirs"));
  }
}
