// Keeps the open trees and their history across a reload. Each tab has its own, for each project.

import { recordOf, sheetFrom } from "./record.js";

/**
 * @typedef {import("../api.js").Project} Project
 * @typedef {import("./sheet.js").Sheet} Sheet
 */

const STEPS_KEPT = 30;

/** @param {Project} project */
const nameFor = (project) => `bt edit at ${project.path}`;

/**
 * @param {Project} project @param {Sheet[]} sheets @param {Sheet | null} current
 * @returns {boolean} Whether the drafts fitted. Their history is given up first.
 */
export function store(project, sheets, current) {
  const kept = sheets.filter((sheet) => sheet === current || sheet.isDirty || sheet.past.length + sheet.future.length > 0);
  return [STEPS_KEPT, 1, 0].some((steps) => {
    const last = (/** @type {import("./sheet.js").Step[]} */ history) => history.slice(Math.max(history.length - steps, 0));
    const records = kept.map((sheet) => {
      const [{ news, copies, deletion }, past, future] = [sheet, last(sheet.past), last(sheet.future)];
      return { ...recordOf(sheet, [...past, ...future]), news, copies, deletion, past, future };
    });
    try {
      sessionStorage.setItem(nameFor(project), JSON.stringify({ records, current: current && kept.indexOf(current) }));
      return true;
    } catch {
      return false;
    }
  });
}

/** @param {Project} project @returns {{sheets: Sheet[], current: Sheet | null}} */
export function restore(project) {
  try {
    const stored = sessionStorage.getItem(nameFor(project));
    const { records, current } = stored === null ? storedByFirstRelease(project) : JSON.parse(stored);
    /** @type {Sheet[]} */
    const sheets = records.map(sheetFrom);
    return { sheets, current: sheets[current] ?? null };
  } catch {
    return { sheets: [], current: null };
  }
}

/**
 * Version 0.1.0 stored edits under the last part of PATH, which several projects may share. So they are
 * left where they are, and are taken only by a project that has one of their files.
 * @param {Project} project
 */
function storedByFirstRelease(project) {
  /** @type {{records: Sheet[], current: number, lastKey: number}} */
  const { records, current, lastKey } = JSON.parse(sessionStorage.getItem(`bt edit ${project.name}`) ?? '{"records": []}');
  const files = [...project.files, ...project.unreadable.map(({ file }) => file)];
  if (!records.some(({ file }) => files.includes(file))) return { records: [] };
  // It did not note which steps came before a change on disk, so any of them may have.
  const asOlder = (/** @type {object[]} */ steps) => steps.map((step) => ({ ...step, generation: -1 }));
  return { records: records.map((it) => ({ ...it, lastKey, past: asOlder(it.past), future: asOlder(it.future) })), current };
}
