// Which lines of two texts differ.

/** Past this many pairs of lines, all between the common start and the common end is marked. */
const MAX_PAIRS = 4_000_000;

/** The indexes of the lines that only `a` has, and that only `b` has. @param {string[]} a @param {string[]} b */
export function differingLines(a, b) {
  const same = (/** @type {number} */ i, /** @type {number} */ j) => a[i].trim() === b[j].trim();
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && start < endB && same(start, start)) start++;
  while (start < endA && start < endB && same(endA - 1, endB - 1)) [endA, endB] = [endA - 1, endB - 1];
  const [rows, columns] = [endA - start, endB - start];
  const marks = [rows, columns].map((length) => new Set(Array.from({ length }, (_, index) => start + index)));
  if (rows * columns > MAX_PAIRS) return marks;

  // The length of the longest common subsequence of what follows each pair.
  const common = Array.from({ length: rows + 1 }, () => new Uint32Array(columns + 1));
  for (let i = rows - 1; i >= 0; i--) {
    for (let j = columns - 1; j >= 0; j--) {
      common[i][j] = same(start + i, start + j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < rows && j < columns; ) {
    if (same(start + i, start + j)) {
      marks[0].delete(start + i++);
      marks[1].delete(start + j++);
    } else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
  return marks;
}
