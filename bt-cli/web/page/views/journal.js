// The lists under the tree: this tick's events, and the log up to it.

import { KeyedList, byId, counted, html, mark, numberAt, setAttributes, setMark, setText } from "../dom.js";
import { RowsInView } from "./rows-in-view.js";
import { describeEvent, describeLine, markOf } from "./wording.js";

/** @typedef {import("../model/moment.js").Moment} Moment */
/** @typedef {import("../model/tree.js").Tree} Tree */
/** @typedef {import("../api.js").TickEvent} TickEvent */

/** A tick can hold thousands of events, so the list shows the page that the cursor is in. */
const EVENTS_PER_PAGE = 100;

export class Journal {
  #events = new KeyedList(byId("events"));
  #log = new KeyedList(byId("log"));
  #sort = /** @type {HTMLSelectElement} */ (byId("log-sort"));
  #text = /** @type {HTMLInputElement} */ (byId("log-text"));
  /** @type {Moment | null | undefined} */
  #shownMoment;
  /** @type {import("../api.js").LogLine[] | undefined} */
  #shownLog;
  #eventsInView = new RowsInView(byId("events"), 22, 0.2);
  #wasMoving = false;
  #debug;
  #player;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player @param {import("./transport.js").Transport} transport */
  constructor(debug, player, transport) {
    this.#debug = debug;
    this.#player = player;
    byId("previous-error").onclick = () => transport.jump("error", -1);
    byId("next-error").onclick = () => transport.jump("error", 1);
    this.#sort.onchange = this.#text.oninput = () => this.#filter();
    this.#text.onkeydown = (event) => {
      if (event.key !== "Escape" && event.key !== "Enter") return;
      event.preventDefault();
      if (event.key === "Escape") this.#text.value = "";
      this.#text.blur();
      this.#filter();
    };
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
    const { moment } = this.#debug;
    const { lines: log, problemCount } = this.#debug.log;
    this.#filter();
    setText(byId("log-count"), problemCount > 0 ? counted(problemCount, "problem") : "");
    const hasStopped = this.#wasMoving && !this.#player.isMoving;
    this.#wasMoving = this.#player.isMoving;
    if (moment === this.#shownMoment && log === this.#shownLog && !hasStopped) return;
    if (moment?.tree !== this.#shownMoment?.tree) for (const list of [this.#log, this.#events]) list.show([]);
    if (moment && (moment !== this.#shownMoment || hasStopped)) this.#showEvents(moment);
    if (moment) this.#showLog(moment, log);
    this.#shownMoment = moment;
    this.#shownLog = log;
  }

  #filter() {
    const [sort, text] = [this.#sort.value, this.#text.value.trim()];
    const node = sort === "selected" ? (this.#debug.selected ?? undefined) : undefined;
    this.#debug.log.filterBy({ only: sort === "selected" ? undefined : sort || undefined, text: text || undefined, node });
    setAttributes(byId("log"), { "data-empty": sort || text ? "No line matches so far." : "Nothing logged so far." });
  }

  /** @param {Moment} moment */
  #showEvents({ tree, frame: { events }, cursor }) {
    const start = Math.floor(((cursor ?? 1) - 1) / EVENTS_PER_PAGE) * EVENTS_PER_PAGE;
    const page = events.slice(start, start + EVENTS_PER_PAGE);
    const range = page.length < events.length ? `${start + 1}–${start + page.length} of ` : "";
    setText(byId("event-count"), range + counted(events.length, "event"));
    // Most events differ from tick to tick, and refilling a row costs less than building one.
    this.#events.show(this.#eventsInView.of(page, this.#player).map((_, index) => ({ key: String(index), build: blankEventRow })));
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
