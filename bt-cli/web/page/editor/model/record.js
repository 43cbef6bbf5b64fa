// A sheet as plain data, for the tab or the server to keep.

import { reserveKeys } from "./draft.js";
import { Sheet } from "./sheet.js";

/** @typedef {ReturnType<typeof recordOf>} SheetRecord */

/** Without its history. @param {Sheet} sheet @param {import("./sheet.js").Step[]} steps Those that are kept with it. */
export function recordOf({ id, file, disk, saved, draft, selected, diskGeneration, draftGeneration, namesakes, changes: all }, steps = []) {
  const oldest = Math.min(draftGeneration, ...steps.map(({ generation }) => generation));
  const changes = all.filter(({ generation }) => generation >= oldest);
  return { id, file, disk, saved, draft, selected, diskGeneration, draftGeneration, namesakes, changes, lastKey: reserveKeys() };
}

/** @param {SheetRecord & Partial<Sheet>} record */
export function sheetFrom({ lastKey, ...parts }) {
  reserveKeys(lastKey);
  const sheet = Object.assign(new Sheet(parts.file), parts);
  sheet.rebase(sheet.disk, sheet.saved);
  return sheet;
}
