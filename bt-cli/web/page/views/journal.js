// The lists under the tree: this tick's events, and the log up to it.

import { KeyedList, byId, counted, html, mark, numberAt, setAttributes, setMark, setText } from "../dom.js";
import { describeEvent, describeLine, markOf } from "./wording.js";

/** @typedef {import("../model/moment.js").Moment} Moment */
/** @typedef {import("../model/tree.js").Tree} Tree */
/** @typedef {import("../api.js").TickEvent} TickEvent */

/** A tick can hold thousands of events, so the list shows the page that the cursor is in. */
const EVENTS_PER_PAGE = 100;

export class Journal {
  #events = new KeyedList(byId("events"));
  #log = new KeyedList(byId("log"));
  /** @type {Moment | undefined} */
  #shownMoment;
  /** @type {import("../api.js").LogLine[] | undefined} */
  #shownLog;
  #debug;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player */
  constructor(debug, player) {
    this.#debug = debug;
    byId("events").onclick = (event) => {
      const cursor = numberAt(event, "data-cursor");
      if (cursor === null) return;
      player.stop();
      debug.stepTo(cursor);
    };
    byId("log").onclick = (event) => {
      const [tick, select] = [numberAt(event, "data-tick"), numberAt(event, "data-from")];
      if (select === null || tick === null) return;
      player.stop();
      debug.seek({ tick, select });
    };
  }

  render() {
    const { moment, log } = this.#debug;
    if (!moment || (moment === this.#shownMoment && log === this.#shownLog)) return;
    if (moment.tree !== this.#shownMoment?.tree) this.#log.show([]);
    if (moment !== this.#shownMoment) this.#showEvents(moment);
    this.#showLog(moment, log);
    this.#shownMoment = moment;
    this.#shownLog = log;
  }

  /** @param {Moment} moment */
  #showEvents({ tree, frame: { events }, cursor }) {
    const start = Math.floor(((cursor ?? 1) - 1) / EVENTS_PER_PAGE) * EVENTS_PER_PAGE;
    const page = events.slice(start, start + EVENTS_PER_PAGE);
    const range = page.length < events.length ? `${start + 1}–${start + page.length} of ` : "";
    setText(byId("event-count"), range + counted(events.length, "event"));
    // Most events differ from tick to tick, and refilling a row costs less than building one.
    this.#events.show(page.map((_, index) => ({ key: String(index), build: blankEventRow })));
    for (const [index, row] of [...this.#events.container.children].entries()) {
      const position = start + index + 1;
      const ahead = cursor === null ? -1 : position - cursor;
      fillEventRow(row, tree, page[index]);
      setAttributes(row, { "data-cursor": position, "aria-current": ahead === 0 && "step", "data-ahead": ahead > 0 });
      if (ahead === 0) row.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Moment} moment @param {import("../api.js").LogLine[]} log */
  #showLog({ tree, frame }, log) {
    // The log arrives after the frame, and may still be that of a later tick.
    const lines = log.filter((line) => line.tick <= frame.tick);
    let withinTick = 0;
    const changed = this.#log.show(
      lines.map((line, index) => {
        withinTick = line.tick === lines[index - 1]?.tick ? withinTick + 1 : 0;
        return { key: `${withinTick} ${JSON.stringify(line)}`, build: () => logRow(tree, line) };
      }),
    );
    const { container } = this.#log;
    for (const [index, row] of [...container.children].entries()) {
      row.toggleAttribute("data-now", lines[index].tick === frame.tick);
    }
    const problems = lines.filter((line) => line.kind === "error" || line.kind === "conflict").length;
    setText(byId("log-count"), problems > 0 ? counted(problems, "problem") : "");
    if (changed) container.scrollTop = container.scrollHeight;
  }
}

function blankEventRow() {
  return html("li", {}, html("button", {}, mark("ready"), html("span", { class: "name" }), html("span", { class: "note" })));
}

/** @param {Element} row @param {Tree} tree @param {TickEvent} event */
function fillEventRow(row, tree, event) {
  const [badge, name, note] = row.children[0].children;
  setAttributes(row, { "data-event": event.kind });
  setMark(badge, markOf(event));
  setText(name, tree.nodes[event.node].title);
  setText(note, describeEvent(tree, event));
}

/** @param {Tree} tree @param {import("../api.js").LogLine} line */
function logRow(tree, line) {
  const node = tree.nodes[line.node];
  const button = html(
    "button",
    {},
    html("span", { class: "tick" }, String(line.tick)),
    mark(markOf(line)),
    html("span", { class: "text" }, describeLine(tree, line)),
    html("span", { class: "note" }, `${node.tree}:${node.line}`),
  );
  return html("li", { "data-kind": line.kind, "data-tick": line.tick, "data-from": line.node }, button);
}
