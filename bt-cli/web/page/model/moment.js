// The state of every node at one point within a tick.

/** @typedef {"ready" | "running" | "success" | "failure" | "halted"} State */

/** @type {Record<string, State>} */
const STATE_OF_LETTER = { R: "running", S: "success", F: "failure", H: "halted" };
/** @type {Record<string, State | undefined>} */
export const STATE_AFTER = { start: "running", success: "success", failure: "failure", halt: "halted" };

export class Moment {
  /** Nodes that changed in this tick. @type {Set<number>} */
  fresh = new Set();
  /** Each from its base to its top. @type {number[][]} */
  stacks = [];
  /** The stack of each running node. @type {Map<number, number>} */
  stackOf = new Map();

  /**
   * @param {import("./tree.js").Tree} tree
   * @param {import("../api.js").Frame} frame
   * @param {number | null} cursor How many events to apply, or null for the whole tick.
   */
  constructor(tree, frame, cursor) {
    this.tree = tree;
    this.frame = frame;
    this.cursor = cursor;
    /** The event stepped to. */
    this.current = cursor === null ? null : frame.events[cursor - 1];
    /** @type {State[]} */
    this.states = Array.from(frame.before, (letter) => STATE_OF_LETTER[letter] ?? "ready");
    this.causes = { ...frame.causes };
    for (const event of frame.events.slice(0, cursor ?? undefined)) this.#apply(event);
    this.#findStacks();
  }

  /**
   * The node that halted `id`: null if the whole tree was halted, undefined if `id` is not halted.
   * @param {number} id
   */
  causeOf(id) {
    return this.states[id] === "halted" ? this.causes[id] : undefined;
  }

  /** @param {import("../api.js").TickEvent} event */
  #apply(event) {
    const state = STATE_AFTER[event.kind];
    if (!state) return;
    this.states[event.node] = state;
    this.fresh.add(event.node);
    if (state === "halted") this.causes[event.node] = event.cause ?? null;
  }

  #findStacks() {
    for (const { id, parent } of this.tree.order) {
      if (this.states[id] !== "running") continue;
      const forked = parent === null || this.tree.nodes[parent].forks;
      const index = (forked ? undefined : this.stackOf.get(parent)) ?? this.stacks.push([]) - 1;
      const stack = this.stacks[index];
      this.stackOf.set(id, index);
      // Within a tick, a priority tries one child while another still runs; the stack takes the first.
      if (stack.length === 0 || stack.at(-1) === parent) stack.push(id);
    }
  }
}
