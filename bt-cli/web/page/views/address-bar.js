// Keeps the agent, the tick and the selection in the URL, so that they outlast a reload.

import { oneAtATime, sleep } from "../schedule.js";

/** Safari refuses a page that changes its URL more than three times a second. */
const REST_MS = 350;

/** @returns {import("../model/debugger.js").Bookmark} */
export function readBookmark() {
  const entries = [...new URLSearchParams(location.hash.slice(1))].filter(([, text]) => /^\d{1,15}$/.test(text));
  return Object.fromEntries(entries.map(([name, text]) => [name, Number(text)]));
}

/** @param {import("../model/debugger.js").Debugger} debug */
export function keepBookmark(debug) {
  const write = oneAtATime(async () => {
    const { moment, momentAgent, isNow, selected, selectedField } = debug;
    if (!moment) return;
    const parts = { agent: momentAgent, tick: isNow ? null : moment.frame.tick, node: selected, field: selectedField };
    const hash = `#${Object.entries(parts).filter(([, value]) => value !== null).map((part) => part.join("=")).join("&")}`;
    if (hash === location.hash) return;
    history.replaceState(null, "", hash);
    await sleep(REST_MS);
  }, debug.fail);
  debug.addEventListener("change", write);
  // A URL that is pasted over this one differs only in its hash, which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
}
