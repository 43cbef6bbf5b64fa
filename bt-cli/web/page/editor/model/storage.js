// Keeps the open trees across a reload. Each tab has its own, so two never overwrite each other's.

import { reserveKeys } from "./draft.js";
import { Sheet } from "./sheet.js";

const STEPS_KEPT = 30;

/** @param {string} project */
const nameFor = (project) => `bt edit ${project}`;

/**
 * @param {string} project @param {Sheet[]} sheets @param {Sheet | null} current
 * @returns {boolean} Whether the drafts fitted. Their history is given up first.
 */
export function store(project, sheets, current) {
  const kept = sheets.filter((sheet) => sheet === current || sheet.isDirty || sheet.past.length > 0);
  return [STEPS_KEPT, 1, 0].some((steps) => {
    const last = (/** @type {unknown[]} */ history) => history.slice(Math.max(history.length - steps, 0));
    const records = kept.map(({ id, file, disk, saved, draft, selected, past, future }) => {
      return { id, file, disk, saved, draft, selected, past: last(past), future: last(future) };
    });
    const state = { records, current: current && kept.indexOf(current), lastKey: reserveKeys() };
    try {
      sessionStorage.setItem(nameFor(project), JSON.stringify(state));
      return true;
    } catch {
      return false;
    }
  });
}

/** @param {string} project @returns {{sheets: Sheet[], current: Sheet | null}} */
export function restore(project) {
  try {
    const { records, current, lastKey } = JSON.parse(sessionStorage.getItem(nameFor(project)) ?? "");
    reserveKeys(lastKey);
    /** @type {Sheet[]} */
    const sheets = records.map((/** @type {Sheet} */ record) => Object.assign(new Sheet(record.file), record));
    for (const sheet of sheets) sheet.rebase(sheet.disk, sheet.saved);
    return { sheets, current: sheets[current] ?? null };
  } catch {
    return { sheets: [], current: null };
  }
}
