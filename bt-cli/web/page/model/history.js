// What the whole recording says of the shown agent and its selection: when things happen, and how often.

import { oneAtATime } from "../schedule.js";
import { Answer } from "./answer.js";
import { HeatScale } from "./heat.js";

/** @typedef {import("../api.js").Happening} Happening */
/** @typedef {import("../api.js").Subject} Subject */
/** @typedef {"starts" | "failures" | "running"} Measure */

const BUCKETS = 600;

export class History {
  /** @type {Answer<import("../api.js").Activity>} */
  activity;
  /** @type {Answer<import("../api.js").Lane>} */
  lane;
  /** @type {Answer<import("../api.js").Heat>} */
  heat;
  /** What colours the tree; null for the nodes' states. @type {Measure | null} */
  measure = null;
  /** @type {"one" | "all"} */
  heatOf = "one";
  /** What last happened to a subject, as of the tick `through`. @type {{key: string, through: number, found: import("../api.js").Found | null} | null} */
  #latest = null;
  /** A jump that found nothing, and the state in which it was tried. @type {{text: string, key: string, tick: number} | null} */
  #miss = null;
  #jumps = Promise.resolve();
  #loadLatest;
  #debug;

  /** @param {import("./debugger.js").Debugger} debug */
  constructor(debug) {
    this.#debug = debug;
    this.activity = new Answer(debug);
    this.lane = new Answer(debug);
    this.heat = new Answer(debug);
    this.#loadLatest = oneAtATime(() => this.#findLatest(), debug.fail);
    debug.addEventListener("change", () => this.#refresh());
  }

  /** @returns {Subject | null} */
  get subject() {
    const { selected, selectedField } = this.#debug;
    if (selected !== null) return { node: selected };
    return selectedField === null ? null : { field: selectedField };
  }

  /** Null while the tree shows states, or the counts have not come. */
  get heatScale() {
    return this.measure && this.heat.value && new HeatScale(this.heat.value, this.measure);
  }

  /** What last happened to the subject: null if nothing is recorded, undefined until that is known. */
  get latest() {
    const tick = this.#debug.moment?.frame.tick ?? 0;
    const latest = this.#latest?.key === this.#key ? this.#latest : null;
    return latest && (latest.found?.tick ?? 0) <= tick ? latest.found : undefined;
  }

  /** Why the last jump went nowhere, until the user moves on. */
  get miss() {
    return this.#miss?.key === this.#key && this.#miss.tick === this.#debug.targetTick ? this.#miss.text : "";
  }

  /** @param {Measure | null} measure @param {"one" | "all"} of */
  colourBy(measure, of) {
    [this.measure, this.heatOf] = [measure, of];
    this.#debug.changed();
  }

  /** Goes to the next or previous tick with that happening. Quick jumps add up. @param {Happening} what @param {1 | -1} direction */
  jump(what, direction) {
    this.#jumps = this.#jumps.then(() => this.#jump(what, direction)).catch(this.#debug.fail);
  }

  get #key() {
    return JSON.stringify([this.#debug.session?.run, this.#debug.momentAgent, this.subject]);
  }

  /** @param {Happening} what @param {1 | -1} direction */
  async #jump(what, direction) {
    const debug = this.#debug;
    const [{ momentAgent: agent, targetTick }, key] = [debug, this.#key];
    if (agent === null) return;
    const subject = what === "error" ? null : this.subject;
    const needs = what === "change" ? "field" : "node";
    if (what !== "error" && !(subject && needs in subject)) return this.#noteMiss(`Select a ${needs} first`);
    const from = targetTick + direction;
    const { found } = from < 0 ? { found: null } : await debug.api.find(agent, subject, { from, what, dir: direction < 0 ? "back" : undefined });
    if (agent !== debug.agent?.id || (subject && key !== this.#key)) return;
    if (found) debug.seek({ tick: found.tick, select: found.node ?? undefined });
    else this.#noteMiss(`No ${direction > 0 ? "later" : "earlier"} ${what}`);
  }

  /** @param {string} text */
  #noteMiss(text) {
    this.#miss = { text, key: this.#key, tick: this.#debug.targetTick };
    this.#debug.changed();
  }

  #refresh() {
    const { api, session, agent, momentAgent } = this.#debug;
    const { subject, heatOf } = this;
    const id = momentAgent ?? 0;
    const about = (/** @type {unknown[]} */ ...more) => (momentAgent === null ? null : [session?.run, id, ...more]);
    const version = [session?.span, agent?.last, agent?.gone];
    this.activity.want(about(), version, () => api.activity(id, BUCKETS));
    this.lane.want(subject && about(subject), version, () => api.lane(id, subject ?? { node: 0 }, BUCKETS));
    this.heat.want(this.measure && about(heatOf), version, () => api.heat(id, heatOf));
    this.#loadLatest();
  }

  /** Searches only the ticks that the last answer does not cover, so that playing never reads the whole history. */
  async #findLatest() {
    const [{ api, moment, momentAgent, changed }, { subject }, key] = [this.#debug, this, this.#key];
    if (!subject || !moment || momentAgent === null) return;
    const { tick } = moment.frame;
    const known = this.latest === undefined ? null : this.#latest;
    if (known && tick <= known.through) return;
    const { found } = await api.find(momentAgent, subject, { from: tick, to: known ? known.through + 1 : 0, dir: "back" });
    this.#latest = { key, through: tick, found: found ?? known?.found ?? null };
    if (found || !known) changed();
  }
}
