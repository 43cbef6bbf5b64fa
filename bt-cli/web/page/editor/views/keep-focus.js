// Keeps a change on disk from taking the focus out of a field, after which typing would run commands.

import { byId } from "../../dom.js";

const FIELDS = "input, textarea, select";

/** @param {import("../model/workspace.js").Workspace} workspace @param {() => void} render @returns {() => void} */
export function keepingFocus(workspace, render) {
  const panel = byId("side");
  // It has the focus after the field itself has gone. Escape, Tab or a click leaves it.
  panel.addEventListener("keydown", (event) => {
    if (event.target === panel && event.key !== "Escape" && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  const stateNow = () => ({ sheet: workspace.sheet, version: workspace.sheet?.disk?.version, selected: workspace.sheet?.selected });
  let shown = stateNow();
  return () => {
    const [field, before] = [document.activeElement, shown];
    shown = stateNow();
    const isAtRisk = panel.contains(field) && shown.sheet === before.sheet && shown.version !== before.version;
    render();
    if (!isAtRisk || !field?.matches(FIELDS) || (field === document.activeElement && workspace.sheet?.draft)) return;
    const heir = workspace.sheet?.draft && shown.selected === before.selected ? heirOf(field) : undefined;
    heir?.closest("details")?.setAttribute("open", "");
    heir?.focus();
    if (heir !== document.activeElement) return panel.focus();
    if (!(heir instanceof HTMLTextAreaElement && field instanceof HTMLTextAreaElement) || heir.value.trim() !== field.value.trim()) return;
    heir.value = field.value;
    heir.setSelectionRange(field.selectionStart, field.selectionEnd);
  };
}

/** The same field in a form that has been built again. A row of a table may have another number. @param {Element} old */
function heirOf(old) {
  const sortOf = (/** @type {Element} */ field) => field.ariaLabel?.replace(/\d+/, "");
  const rowOf = (/** @type {Element} */ field) => field.closest(".entry")?.querySelector("textarea")?.value.trim();
  const fields = /** @type {HTMLElement[]} */ ([...byId("form").querySelectorAll(FIELDS)]);
  return fields.find((field) => sortOf(field) === sortOf(old) && rowOf(field) === rowOf(old));
}
