// Turns counts into the steps of a colour scale.

/** The number of `data-heat` colours in the styles, beside 0. */
const HEAT_LEVELS = 5;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });

export class HeatScale {
  /** @param {import("../api.js").Heat} heat @param {import("./history.js").Measure} measure */
  constructor(heat, measure) {
    this.heat = heat;
    this.measure = measure;
    this.most = heat[measure].reduce((most, count) => Math.max(most, count), 0);
  }

  /** Counts are scaled by their logarithm, since one that thrashes would leave all others pale. @param {number} id */
  levelOf(id) {
    const count = this.heat[this.measure][id];
    const share = this.measure === "running" ? count / this.most : Math.log1p(count) / Math.log1p(this.most);
    return count === 0 ? 0 : Math.ceil(share * HEAT_LEVELS);
  }

  /** @param {number} id */
  hasNeverRun(id) {
    return this.heat.starts[id] === 0 && this.heat.running[id] === 0 && this.heat.failures[id] === 0;
  }

  /** Time is given in per cent of the ticks. @param {number} count */
  format(count) {
    if (this.measure !== "running") return compact.format(count);
    const percent = (100 * count) / Math.max(this.heat.ticks, 1);
    return count > 0 && percent < 1 ? "<1" : String(Math.floor(percent));
  }

  /** @param {number} id */
  textOf(id) {
    return this.hasNeverRun(id) ? "–" : this.format(this.heat[this.measure][id]);
  }
}
