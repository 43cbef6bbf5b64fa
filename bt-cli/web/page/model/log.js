// The shown agent's log, up to the shown tick.

import { oneAtATime } from "../schedule.js";

const UNLOGGED = ["start", "success", "failure", "halt"];

export class Log {
  /** @type {import("../api.js").LogLine[]} */
  lines = [];
  /** All so far, among the lines or not. */
  problemCount = 0;
  /** @type {import("../api.js").LogFilter} */
  #filter = {};
  /** The question that `lines` answers. */
  #key = "";
  #debug;

  /** @param {import("./debugger.js").Debugger} debug */
  constructor(debug) {
    this.#debug = debug;
    this.load = oneAtATime(() => this.#load(), debug.fail);
  }

  clear() {
    [this.lines, this.problemCount, this.#key] = [[], 0, ""];
  }

  /** @param {import("../api.js").LogFilter} filter */
  filterBy(filter) {
    if (JSON.stringify(filter) === JSON.stringify(this.#filter)) return;
    this.#filter = filter;
    this.load();
  }

  async #load() {
    const [debug, filter] = [this.#debug, this.#filter];
    const { momentAgent: agent, moment, api } = debug;
    if (agent === null || !moment) return;
    const { tick, events } = moment.frame;
    const [last, key] = [tick - 1, tick].map((until) => JSON.stringify([agent, filter, until]));
    // Most ticks add no line, and playing need not ask about those.
    if (this.#key === last && events.every(({ kind }) => UNLOGGED.includes(kind))) this.#key = key;
    if (this.#key === key) return;
    const { lines, problems } = await api.log(agent, tick, filter);
    if (agent !== debug.agent?.id || api !== debug.api) return;
    [this.lines, this.problemCount, this.#key] = [lines, problems, key];
    debug.changed();
  }
}
