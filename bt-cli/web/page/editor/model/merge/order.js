// Merges three orders of a list's items.

/**
 * Has all the items of `mine` and `theirs`. Where both put some in one place, mine come first.
 * @template T @param {T[]} base @param {T[]} mine @param {T[]} theirs
 * @param {() => import("./values.js").Side} ask For when both have reordered them.
 */
export function mergeOrder(base, mine, theirs, ask) {
  const sets = [base, mine, theirs].map((items) => new Set(items));
  const [before, own, other] = [base, mine, theirs].map((items) => String(items.filter((item) => sets.every((set) => set.has(item)))));
  const leader = other === before || other === own ? "mine" : own === before ? "theirs" : ask();
  const [leading, following, led, followed] = leader === "mine" ? [mine, theirs, sets[1], sets[2]] : [theirs, mine, sets[2], sets[1]];

  /** What only the other side has, under the shared item that it follows there. @type {Map<T | null, T[]>} */
  const extras = new Map();
  /** @type {T[]} */
  let run = [];
  extras.set(null, run);
  for (const item of following) {
    if (led.has(item)) extras.set(item, (run = []));
    else run.push(item);
  }
  /** @type {T[][]} */
  const runs = [];
  let waiting = extras.get(null) ?? [];
  for (const item of leading) {
    if (followed.has(item) || leader === "theirs") runs.push(waiting.splice(0));
    runs.push([item]);
    waiting = extras.get(item) ?? waiting;
  }
  return [...runs, waiting].flat();
}
