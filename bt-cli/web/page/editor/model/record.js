// A sheet as plain data, for the tab or the server to keep.

import { reserveKeys } from "./draft.js";
import { Sheet } from "./sheet.js";

/** @typedef {ReturnType<typeof recordOf>} SheetRecord */

/** Without its history. @param {Sheet} sheet */
export function recordOf({ id, file, disk, saved, draft, selected, diskGeneration, draftGeneration }) {
  return { id, file, disk, saved, draft, selected, diskGeneration, draftGeneration, lastKey: reserveKeys() };
}

/** @param {SheetRecord & Partial<Sheet>} record */
export function sheetFrom({ lastKey, ...parts }) {
  reserveKeys(lastKey);
  const sheet = Object.assign(new Sheet(parts.file), parts);
  sheet.rebase(sheet.disk, sheet.saved);
  return sheet;
}
