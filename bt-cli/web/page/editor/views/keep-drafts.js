// Keeps unsaved drafts across a reload, and warns before the page is closed on them.

import { store } from "../model/storage.js";

const REST_MS = 1000;

/** @param {import("../model/workspace.js").Workspace} workspace */
export function keepDrafts(workspace) {
  const keep = () => {
    const { project, sheets, sheet } = workspace;
    if (!project || store(project.name, sheets, sheet) || workspace.refusal) return;
    workspace.refusal = "The browser has no room for these edits. Save them before you reload the page.";
    workspace.changed();
  };
  // Also as it goes, since a page that crashes gets no last word.
  let timer = 0;
  workspace.addEventListener("change", () => {
    timer ||= setTimeout(() => {
      timer = 0;
      keep();
    }, REST_MS);
  });
  addEventListener("pagehide", keep);
  addEventListener("beforeunload", (event) => {
    keep();
    if (workspace.sheets.some((sheet) => sheet.draft && sheet.isDirty)) event.preventDefault();
  });
}
