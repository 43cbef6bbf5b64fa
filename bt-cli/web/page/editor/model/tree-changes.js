// Renames, deletes and restores whole trees. Unlike an edit, each of these writes to the disk at once.

import { api } from "../api.js";
import { placed } from "./checks.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {import("./workspace.js").Workspace} Workspace
 */

/**
 * The sheets whose edits the server is to look through, and the request that names the tree among them.
 * @param {Workspace} workspace @param {Sheet} sheet
 */
function subjectOf({ unsaved }, sheet) {
  const sheets = unsaved.filter((other) => other === sheet || !other.conflict);
  // Its callers know it by the name on disk, whatever its Name field says.
  const drafts = sheets.flatMap((other) => placed(other).map((it) => ({ ...it, draft: { ...it.draft, name: (other === sheet && sheet.disk?.name) || it.draft.name } })));
  const target = sheet.disk ? { id: sheet.disk.id } : { draft: sheets.indexOf(sheet) };
  return { sheets, subject: { target, unsaved: drafts } };
}

/** Where a tree is named, and whether `name` is free if one is given. @param {Workspace} workspace @param {Sheet} sheet @param {string} [name] */
export const usesOfTree = (workspace, sheet, name) => api.uses(subjectOf(workspace, sheet).subject, name);

/** @param {Workspace} workspace @param {Sheet} sheet @param {string} name */
export function renameTree(workspace, sheet, name) {
  return workspace.rewrite(sheet, async () => {
    const { sheets, subject } = subjectOf(workspace, sheet);
    const sent = sheets.map(({ draft }) => draft);
    const answer = await api.rename(subject, name);
    const old = sheet.disk?.name ?? sheet.name;
    for (const other of workspace.sheets) {
      const rewritten = answer.trees.find(({ was }) => was === other.id);
      const index = sheets.indexOf(other);
      const renamed = other.draft === sent[index] ? answer.drafts[index] : null;
      const isCurrent = !other.conflict && (!rewritten || rewritten.version === other.disk?.version);
      if (rewritten) other.id = rewritten.tree.id;
      // Any other sheet merges the rename when it reads the disk, as it would any change.
      if (isCurrent && (renamed || (rewritten && !other.isDirty))) other.followRename(rewritten?.tree ?? other.disk, renamed);
    }
    workspace.renamed = { old, name, uses: answer.uses };
  });
}

/** @param {Workspace} workspace @param {Sheet} sheet */
export function deleteTree(workspace, sheet) {
  return workspace.rewrite(sheet, async () => {
    if (sheet.disk) sheet.noteDeleted(await api.delete(sheet.disk));
    else sheet.revert();
  });
}

/** @param {Workspace} workspace @param {Sheet} sheet */
export function restoreTree(workspace, sheet) {
  return workspace.rewrite(sheet, async () => sheet.deletion && sheet.noteRestored(await api.restore(sheet.deletion.cut)));
}
