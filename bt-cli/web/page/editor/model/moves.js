// Finds where trees have gone when their file is renamed, or they are moved to another.

/**
 * @typedef {import("../api.js").Project} Project
 * @typedef {import("./sheet.js").Sheet} Sheet
 */

/** @param {Project} project @param {string} file */
export const hasFile = ({ files, trees, unreadable }, file) => files.includes(file) || [...trees, ...unreadable].some((it) => it.file === file);

/** The id that a sheet's tree has now, if it is still there. @param {Sheet} sheet @param {Project} project */
export function idNow(sheet, { trees, unreadable }) {
  if (trees.some(({ id }) => id === sheet.id)) return sheet.id;
  if (unreadable.some(({ file }) => file === sheet.file)) return null;
  const named = trees.filter(({ id, name }) => name === (sheet.disk?.name ?? sheet.name) && !sheet.namesakes.includes(id));
  const unchanged = named.filter(({ version }) => version === sheet.disk?.version);
  return only(unchanged.length > 0 ? unchanged : named)?.id ?? null;
}

/** The one new file that has all the trees of a file that is gone. @param {string} file @param {Project} before @param {Project} now */
export function fileNow(file, before, now) {
  const namesIn = (/** @type {Project} */ { trees }, /** @type {string} */ it) => trees.filter((tree) => tree.file === it).map(({ name }) => name);
  const names = namesIn(before, file);
  const heirs = now.files.filter((it) => !hasFile(before, it) && names.every((name) => namesIn(now, it).includes(name)));
  return hasFile(before, file) ? only(heirs) : undefined;
}

/** @template T @param {T[]} items */
const only = (items) => (items.length === 1 ? items[0] : undefined);
