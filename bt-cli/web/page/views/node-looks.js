// How the debugger draws each node.

import { isLive } from "../model/moment.js";

/** @typedef {import("../model/moment.js").Moment} Moment */

/** The number of `--stack-N` colours in the theme. */
export const STACK_COLOURS = 4;
/** @type {Record<string, string | undefined>} */
const TONES = { paused: "muted", waiting: "halted", success: "success", failure: "failure", halted: "halted" };
const HEAT_TONES = { starts: "halted", failures: "failure", running: "accent" };

/** That of its stack, if it is running. Every other state has a colour of its own. @param {Moment} moment @param {number} id */
export const colourOf = ({ states, stackOf }, id) => (states[id] === "running" ? (stackOf.get(id) ?? 0) % STACK_COLOURS : null);

/**
 * @param {Moment} moment
 * @param {import("../model/debugger.js").Debugger} debug
 * @param {import("../model/history.js").History} history
 * @param {import("../canvas/tree-canvas.js").TreeCanvas} canvas
 * @param {Set<number>} found By the search.
 * @returns {Parameters<import("../canvas/tree-canvas.js").TreeCanvas["draw"]>}
 */
export function looksOf(moment, debug, history, canvas, found) {
  const { selected, breakpoints, session, agent } = debug;
  const cause = selected === null ? null : moment.causeOf(selected);
  const atPause = session?.paused?.agent === agent?.id && moment.frame.tick === agent?.last;
  const pausedAt = atPause ? session?.paused?.node : null;
  // A fold stands in for the matches that it hides.
  const matches = new Set([...found].filter((id) => moment.tree.nodes[id]));
  const matchedBoxes = new Set([...matches].map((id) => canvas.boxOf(id)));
  const { measure, heatScale: scale } = history;
  /** @type {(id: number) => import("../canvas/node-figure.js").Look} */
  const lookOf = (id) => {
    const note = scale?.textOf(id);
    const state = moment.states[id] ?? "ready";
    const stack = moment.stackOf.get(id);
    const fresh = moment.fresh.has(id);
    const colour = colourOf(moment, id);
    return {
      mark: `mark-${state}`,
      note,
      raised: !scale && (isLive(state) || fresh),
      edge: { "data-tone": !scale && state, "data-colour": !scale && colour, "data-lit": !scale && fresh },
      node: {
        "aria-label": `${moment.tree.nodes[id].title}, ${state}${note ? `, ${measure}: ${note}` : ""}`,
        "data-heat": scale && (scale.hasNeverRun(id) ? "never" : scale.levelOf(id)),
        "aria-selected": String(id === selected),
        "data-state": state,
        "data-fresh": fresh,
        "data-stack": stack,
        "data-colour": colour,
        "data-current": id === moment.current?.node,
        "data-match": matches.has(id),
        "data-hides-match": canvas.folded.has(id) && matchedBoxes.has(canvas.boxOf(id)),
        "data-breakpoint": breakpoints.has(id),
        "data-cause": id === cause,
        "data-paused": id === pausedAt,
      },
    };
  };
  const tintOf = (/** @type {number} */ id) => (matches.has(id) ? "var(--match)" : scale ? heatTint(scale, id) : stateTint(moment, id));
  return [lookOf, { tintOf, marked: [selected, cause, pausedAt, moment.current?.node, ...breakpoints] }];
}

/** @param {string} tone @param {number} percent */
const mix = (tone, percent) => `color-mix(in srgb, var(--${tone}) ${percent}%, var(--line))`;

/** @param {Moment} moment @param {number} id */
function stateTint(moment, id) {
  const state = moment.states[id];
  if (state === "running") return `var(--stack-${colourOf(moment, id)})`;
  const tone = TONES[state];
  if (tone && isLive(state)) return `var(--${tone})`;
  return tone && moment.fresh.has(id) ? mix(tone, 45) : "var(--line)";
}

/** @param {import("../model/heat.js").HeatScale} scale @param {number} id */
function heatTint(scale, id) {
  return scale.hasNeverRun(id) ? "var(--text)" : mix(HEAT_TONES[scale.measure], 20 * scale.levelOf(id));
}
