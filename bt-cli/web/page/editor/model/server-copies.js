// Has the server keep a copy of each tree's unsaved edits, for other tabs and later runs.
// A copy is never changed. An edit adds one under a new key and removes the one that it was made from, so two
// tabs that go on from one copy end up with one each.

import { api } from "../api.js";
import { areSame } from "./draft.js";
import { recordOf, sheetFrom } from "./record.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 *
 * @typedef {object} Copies
 * @property {string[]} keys Of the copies that the sheet's next one replaces.
 * @property {boolean} isBorrowed The edits came from a copy, and this tab has added nothing to them.
 */

/** The state of each sheet that the server has. @type {WeakMap<Sheet, unknown[]>} */
const copied = new WeakMap();

/** @param {Sheet} sheet */
const stateOf = (sheet) => [sheet.draft, sheet.id, sheet.file, sheet.disk?.version, sheet.draftGeneration < sheet.diskGeneration];

const newKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Joins the server's copies to the sheets that this tab kept.
 * @param {import("../api.js").Copy[]} copies @param {Sheet[]} kept @param {Sheet | null} current
 */
export function pickUp(copies, kept, current) {
  const sheets = [...kept];
  const damaged = [];
  /** @param {Sheet} sheet */
  const isOutdated = (sheet) => sheet.copies.isBorrowed && !copies.some(({ key }) => sheet.copies.keys.includes(key));
  for (const copy of copies.filter(({ key }) => !kept.some((sheet) => sheet.copies.keys.includes(key)))) {
    const found = sheetOfCopy(copy);
    if (!found) {
      damaged.push(`The unsaved edits of ${copy.file} in ${copy.key}.json cannot be read.`);
      continue;
    }
    const ofSameTree = sheets.filter(({ id, file, name }) => id === found.id && file === found.file && (id !== null || name === found.name));
    const equal = ofSameTree.find((sheet) => sheet.isDirty && areSame(sheet.draft, found.draft));
    const spare = ofSameTree.find((sheet) => isOutdated(sheet) || (!sheet.isDirty && sheet.past.length + sheet.future.length === 0));
    if (equal) equal.copies.keys.push(copy.key);
    else if (spare) sheets[sheets.indexOf(spare)] = found;
    else sheets.push(found);
    if (!current || !sheets.includes(current)) current = equal ?? found;
  }
  for (const sheet of sheets) if (sheet.copies.isBorrowed) copied.set(sheet, stateOf(sheet));
  return { sheets, current, damaged };
}

/** @param {import("../api.js").Copy} copy @returns {Sheet | null} Null if it is damaged. */
function sheetOfCopy({ key, file, edits }) {
  try {
    const record = JSON.parse(edits);
    // Under another PATH the file has another name, with which its trees' ids begin.
    const id = record.id && file + record.id.slice(record.file.length);
    const disk = record.disk && { ...record.disk, id, file };
    const sheet = sheetFrom({ ...record, id, file, disk, news: "recovered", copies: { keys: [key], isBorrowed: true } });
    sheet.select(sheet.selected);
    return sheet;
  } catch {
    return null;
  }
}

/**
 * Brings the server's copies up to date. One sheet that is refused does not hold up the others.
 * @param {import("../api.js").Project} project @param {Sheet[]} sheets
 */
export async function sendCopies(project, sheets) {
  const outcomes = await Promise.allSettled(sheets.map((sheet) => sendCopy(project, sheet)));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

/** Notes which of this tab's copies another tab has replaced, so that they are sent again. @param {Sheet[]} sheets */
export async function findMissingCopies(sheets) {
  const own = sheets.filter((sheet) => copied.has(sheet) && !sheet.copies.isBorrowed);
  if (own.length === 0) return;
  const { keys } = await api.keep({ remove: [] });
  for (const sheet of own) if (!keys.includes(sheet.copies.keys[0])) copied.delete(sheet);
}

/** @param {import("../api.js").Project} project @param {Sheet} sheet */
async function sendCopy(project, sheet) {
  const remove = sheet.copies.keys;
  if (!sheet.hasUnsavedEdits) {
    copied.delete(sheet);
    if (remove.length > 0) await api.keep({ remove });
    sheet.copies = { keys: [], isBorrowed: false };
    return;
  }
  const state = stateOf(sheet);
  if (copied.get(sheet)?.every((part, index) => part === state[index])) return;
  const add = { key: newKey(), source: `${project.folder}/${sheet.file}`, edits: JSON.stringify(recordOf(sheet)) };
  // Until the answer comes, the server may have the old copy or the new.
  copied.delete(sheet);
  sheet.copies = { keys: [add.key, ...remove], isBorrowed: false };
  await api.keep({ add, remove });
  sheet.copies.keys = [add.key];
  copied.set(sheet, state);
}
