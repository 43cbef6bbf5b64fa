// Gives the commands their buttons, their keys, and the list of keys.

import { byId, html, icon, setAttributes } from "../../dom.js";

/** @typedef {import("./commands.js").Command} Command */

/** @type {Record<string, string | undefined>} */
const KEY_NAMES = {
  Mod: /Mac/.test(navigator.userAgent) ? "⌘" : "Ctrl",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  " ": "Space",
};

/** @param {string} chord */
const partsOf = (chord) => chord.split(/\+(?=.)/).map((key) => KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key));

/** @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, metaKey, shiftKey }) {
  // Shift is part of how a sign is typed.
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  return `${ctrlKey || metaKey ? "Mod+" : ""}${shiftKey && !isSign ? "Shift+" : ""}${key.length === 1 ? key.toLowerCase() : key}`;
}

export class Controls {
  /** @type {[HTMLElement, Command][]} */
  #buttons = [];
  #commands;

  /** @param {Record<string, Command[]>} groups */
  constructor(groups) {
    this.#commands = Object.values(groups).flat();
    for (const command of this.#commands) {
      const button = document.querySelector(`[data-command="${command.name}"]`);
      if (button instanceof HTMLElement) this.#equip(button, command);
    }
    byId("keys").append(...Object.entries(groups).map(([heading, commands]) => keyList(heading, commands)));
    addEventListener("keydown", (event) => this.#press(event));
  }

  render() {
    for (const [button, { deed, hides }] of this.#buttons) setAttributes(button, { [hides ? "hidden" : "disabled"]: !deed() });
  }

  /** @param {HTMLElement} button @param {Command} command */
  #equip(button, command) {
    const { name, about = name, keys } = command;
    if (command.icon) button.append(icon(`icon-${command.icon}`));
    if (!button.classList.contains("icon")) button.append(html("span", {}, name));
    setAttributes(button, { "aria-label": name, title: keys ? `${about} (${partsOf(keys[0]).join("+")})` : about });
    button.onclick = (event) => {
      // After a click the keys are the canvas's again; someone who came by Tab stays.
      if (event.detail > 0) byId("canvas").focus();
      (command.deed() || null)?.();
    };
    this.#buttons.push([button, command]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.altKey || event.isComposing || event.defaultPrevented || !key || !(target instanceof Element)) return;
    if (target.closest("dialog[open]") || (target.matches("button, summary") && (key === "Enter" || key === " "))) return;
    const chord = chordOf(event);
    if (chord === "Escape") return byId("canvas").focus();
    if (chord === "Mod+c" && getSelection()?.toString()) return;
    const isTyping = target.matches("input, textarea, select, [role=tabpanel]");
    const bound = this.#commands.filter(({ keys, whileTyping }) => keys?.includes(chord) && (whileTyping || !isTyping));
    if (bound.length === 0) return;
    event.preventDefault();
    (bound.map(({ deed }) => deed()).find(Boolean) || null)?.();
  }
}

/** @param {string} heading @param {Command[]} commands */
function keyList(heading, commands) {
  const rows = commands.flatMap(({ name, about = name, keys }) =>
    keys ? [html("dt", {}, ...partsOf(keys[0]).map((key) => html("kbd", {}, key))), html("dd", {}, about)] : [],
  );
  return html("section", {}, html("h3", {}, heading), html("dl", {}, ...rows));
}
