// Keyboard shortcuts.

import { byId } from "../dom.js";

const JUMPS = /** @type {const} */ ([["r", "start"], ["x", "failure"], ["i", "halt"], ["c", "change"], ["e", "error"]]);

/**
 * @param {object} parts
 * @param {import("../model/debugger.js").Debugger} parts.debug
 * @param {import("../model/player.js").Player} parts.player
 * @param {import("./transport.js").Transport} parts.transport
 * @param {import("./tree-view.js").TreeView} parts.treeView
 * @param {import("./search.js").Search} parts.search
 * @param {import("./agent-picker.js").AgentPicker} parts.agents
 * @param {import("./heat-controls.js").HeatControls} parts.heat
 */
export function bindKeys({ debug, player, transport, treeView, search, agents, heat }) {
  /** @type {Record<string, ((event: KeyboardEvent) => void) | undefined>} */
  const anywhere = {
    " ": () => player.toggle(),
    ArrowLeft: (event) => transport.stepTicks(event.shiftKey ? -10 : -1),
    ArrowRight: (event) => transport.stepTicks(event.shiftKey ? 10 : 1),
    ",": () => transport.stepNode(-1),
    ".": () => transport.stepNode(1),
    Home: () => transport.goTo(-Infinity),
    End: () => transport.goTo(Infinity),
    "/": () => search.focus(),
    f: () => treeView.fit(),
    t: () => treeView.toggleTracking(),
    "+": () => treeView.zoom(1),
    "=": () => treeView.zoom(1),
    "-": () => treeView.zoom(-1),
    h: () => treeView.walk("parent"),
    j: () => treeView.walk("next"),
    k: () => treeView.walk("previous"),
    l: () => treeView.walk("child"),
    Enter: () => debug.selected !== null && treeView.toggleFold(debug.selected),
    Escape: () => debug.select(null),
    b: () => debug.toggleBreakpoint(),
    p: () => debug.togglePause(),
    s: () => debug.stepProgram(),
    a: () => agents.open(),
    m: () => heat.nextMeasure(),
    M: () => heat.toggleAgents(),
    "?": () => byId("help").togglePopover(),
  };
  for (const [key, what] of JUMPS) {
    anywhere[key] = anywhere[key.toUpperCase()] = (event) => transport.jump(what, event.shiftKey ? -1 : 1);
  }
  /** @type {typeof anywhere} */
  const inTree = { ArrowLeft: anywhere.h, ArrowDown: anywhere.j, ArrowUp: anywhere.k, ArrowRight: anywhere.l };

  // After a click the keys still move through time; only an element reached by Tab takes them for itself.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") tabbed = true;
    if (event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches("input:focus") || (tabbed && target.matches("select"))) return;
    if (target.matches("button") && (key === "Enter" || (key === " " && tabbed))) return;
    if (key === "Escape" && document.querySelector(":popover-open")) return;
    const action = (tabbed && target.id === "canvas" && inTree[key]) || anywhere[key];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}
