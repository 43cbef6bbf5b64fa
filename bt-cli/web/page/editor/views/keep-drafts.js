// Keeps unsaved drafts in the tab and on the server, and warns before the page is closed on them.

import { Unreachable } from "../../api.js";
import { oneAtATime } from "../../schedule.js";
import { findMissingCopies, sendCopies } from "../model/server-copies.js";
import { store } from "../model/storage.js";

/** @typedef {import("../model/workspace.js").Workspace} Workspace */

const REST_MS = 1000;

/** @param {Workspace} workspace */
export function keepDrafts(workspace) {
  keepInTab(workspace);
  keepOnServer(workspace);
  addEventListener("beforeunload", (event) => {
    if (workspace.unsaved.length > 0) event.preventDefault();
  });
}

/** @param {Workspace} workspace */
function keepInTab(workspace) {
  const keep = () => {
    const { project, sheets, sheet } = workspace;
    if (!project || store(project, sheets, sheet) || workspace.refusal) return;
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
  workspace.addEventListener("leave", keep);
  addEventListener("pagehide", keep);
  addEventListener("beforeunload", keep);
}

/** @param {Workspace} workspace */
function keepOnServer(workspace) {
  /** Projects that the page has left, until their last edits are sent. @type {Pick<Workspace, "project" | "sheets">[]} */
  let left = [];
  let isCheckDue = false;
  /** @param {string} problem */
  const report = (problem) => {
    if (problem === workspace.storageProblem) return;
    workspace.storageProblem = problem;
    workspace.changed();
  };
  const send = oneAtATime(
    async () => {
      if (workspace.outage) return;
      if (isCheckDue) {
        isCheckDue = false;
        await findMissingCopies(workspace.sheets);
      }
      for (const open of [...left, workspace]) {
        if (open.project) await sendCopies(open.project, open.sheets);
        left = left.filter((other) => other !== open);
      }
      report("");
    },
    (error) => {
      if (error instanceof Error && !(error instanceof Unreachable)) report(`Your unsaved edits are only in this tab: ${error.message}`);
    },
  );
  workspace.addEventListener("leave", () => left.push({ project: workspace.project, sheets: workspace.sheets }));
  // After a failure only the timer tries again, since reporting it is a change too.
  workspace.addEventListener("change", () => workspace.storageProblem || send());
  setInterval(() => {
    isCheckDue = true;
    send();
  }, REST_MS);
}
