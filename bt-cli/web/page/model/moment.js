// The state of every node at one point within a tick.

/** @typedef {"ready" | "unknown" | "running" | "paused" | "waiting" | "success" | "failure" | "halted"} State */

/** @type {Record<string, State>} */
const STATE_OF_LETTER = { R: "running", P: "paused", W: "waiting", S: "success", F: "failure", H: "halted" };
/** @type {Record<string, State | undefined>} */
export const STATE_AFTER = {
  start: "running",
  success: "success",
  failure: "failure",
  halt: "halted",
  pause: "paused",
  resume: "running",
  wait: "waiting",
};

/** Whether a node in this state has started and not ended. @param {State | undefined} state */
export const isLive = (state) => state === "running" || state === "paused" || state === "waiting";

/** Whether the recording has anything that happened to a node in this state. @param {State} state */
export const isRecorded = (state) => state !== "ready" && state !== "unknown";

export class Moment {
  /** Nodes that changed in this tick. @type {Set<number>} */
  fresh = new Set();
  /** Each from its base to its top. @type {number[][]} */
  stacks = [];
  /** The stack of each live node. @type {Map<number, number>} */
  stackOf = new Map();
  /** For each node that is halted, or is being halted, the one that ordered that. @type {Record<string, number | null>} */
  #causes;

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
    this.states = Array.from(frame.before, (letter) => STATE_OF_LETTER[letter] ?? (frame.hasBlindSpot ? "unknown" : "ready"));
    this.#causes = { ...frame.causes };
    for (const event of frame.events.slice(0, cursor ?? undefined)) this.#apply(event);
    this.#letCausesWait();
    this.#findStacks();
  }

  /**
   * The node that halted `id`, or is halting it: null for a halt of the whole tree, undefined if there is no halt.
   * @param {number} id @returns {number | null | undefined}
   */
  causeOf(id) {
    return this.#causes[id];
  }

  /** The live outros that a halt of `id`, or one that it ordered, waits for. @param {number} id */
  outrosAwaitedBy(id) {
    const isAwaited = (/** @type {number} */ outro) => {
      const path = this.tree.ancestors(outro);
      return path.includes(id) && path.slice(0, Math.max(path.indexOf(id), 1)).every((it) => this.#isBeingHalted(it));
    };
    return this.tree.order.filter((node) => node.outro && isLive(this.states[node.id]) && isAwaited(node.id));
  }

  /** @param {number} id */
  #isBeingHalted(id) {
    return isLive(this.states[id]) && id in this.#causes;
  }

  /** @param {import("../api.js").TickEvent} event */
  #apply({ kind, node, cause }) {
    const state = STATE_AFTER[kind];
    if (!state) return;
    if (kind === "halt" || kind === "wait") this.#causes[node] = cause ?? null;
    else if (kind !== "pause" && kind !== "resume") delete this.#causes[node];
    this.states[node] = kind === "resume" && node in this.#causes ? "waiting" : state;
    this.fresh.add(node);
  }

  /** The node that ordered a halt waits too, though no event says so. */
  #letCausesWait() {
    for (const [id, cause] of Object.entries(this.#causes)) {
      if (cause === null || this.states[Number(id)] !== "waiting") continue;
      if (this.states[cause] === "running") this.states[cause] = "waiting";
    }
  }

  #findStacks() {
    /** The child that goes on with each node's stack. @type {Map<number, number | undefined>} */
    const heirs = new Map();
    for (const node of this.tree.order) {
      const { id, parent } = node;
      if (!isLive(this.states[id])) continue;
      heirs.set(id, this.#heirOf(node));
      const heir = parent === null ? undefined : heirs.get(parent);
      // Within a tick, a priority tries one child while another still runs; the stack takes the first.
      const shares = heir === id || (heir !== undefined && [heir, id].every((it) => this.states[it] === "running"));
      const index = (shares && parent !== null ? this.stackOf.get(parent) : undefined) ?? this.stacks.push([]) - 1;
      const stack = this.stacks[index];
      this.stackOf.set(id, index);
      if (stack.length === 0 || stack.at(-1) === parent) stack.push(id);
    }
  }

  /** A paused child has a stack of its own, and so has a winner beside its loser. @param {import("./tree.js").TreeNode} node */
  #heirOf({ id, forks, children }) {
    if (forks) return undefined;
    const isPaused = (/** @type {number} */ it) => this.states[it] === "paused";
    const candidates = children.filter((child) => isLive(this.states[child]) && isPaused(child) === isPaused(id));
    return candidates.find((child) => this.#isBeingHalted(child)) ?? candidates.at(0);
  }
}
