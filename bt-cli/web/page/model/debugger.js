// What the debugger shows, and every way to change it. It knows nothing of the document.

import { Unreachable, api } from "../api.js";
import { oneAtATime, sleep } from "../schedule.js";
import { Moment } from "./moment.js";
import { Tree } from "./tree.js";

const LIVE_POLL_MS = 100;
const REPLAY_POLL_MS = 1000;
const ACTIVITY_REST_MS = 400;
const ACTIVITY_BUCKETS = 600;

/**
 * @typedef {object} Target
 * @property {number} tick
 * @property {boolean} [back] Leave a gap by its earlier side.
 * @property {number} [cursor] How many events to apply; all if absent.
 * @property {number} [select] A node to select on arrival.
 */

/** Sends "change" after any change, and "reveal" when the selected node should be brought into view. */
export class Debugger extends EventTarget {
  /** @type {import("../api.js").Session | null} */
  session = null;
  /** @type {import("../api.js").Agent | null} */
  agent = null;
  /** @type {Moment | null} */
  moment = null;
  /** @type {import("../api.js").LogLine[]} */
  log = [];
  /** @type {import("../api.js").Activity | null} */
  activity = null;
  /** @type {number | null} */
  selected = null;
  following = true;
  /** Why the last request failed. @type {Error | null} */
  failure = null;

  /** Runs ahead of `moment`, so that quick steps add up. @type {Target} */
  #target = { tick: 0 };
  /** @type {Map<number, Tree>} */
  #trees = new Map();
  #seenPause = "";

  get targetTick() {
    return this.#target.tick;
  }

  /** Whether a program is there to take commands. */
  get attached() {
    return Boolean(this.session?.live && this.session.connected) && !(this.failure instanceof Unreachable);
  }

  get mode() {
    if (!this.session?.live) return "replay";
    if (!this.attached) return "ended";
    if (this.session.paused) return "paused";
    return this.following ? "following" : "browsing";
  }

  /** The shown agent's. */
  get breakpoints() {
    const all = this.session?.breakpoints ?? [];
    return new Set(all.filter(({ agent }) => agent === this.agent?.id).map(({ node }) => node));
  }

  /** Polls, which also tells the server that a viewer is here. @param {AbortSignal} [until] */
  async watch(until) {
    while (!until?.aborted) {
      await this.#loadSession();
      await sleep(this.attached ? LIVE_POLL_MS : REPLAY_POLL_MS);
    }
  }

  /** @param {number} id */
  pickAgent(id) {
    const agent = this.session?.agents.find((candidate) => candidate.id === id);
    if (!agent) return;
    if (agent.tree !== this.agent?.tree) this.selected = null;
    this.agent = agent;
    this.log = [];
    this.activity = null;
    this.#aim({ tick: this.following ? agent.last : this.#target.tick });
    this.#loadActivity();
  }

  /** @param {Target} target */
  seek(target) {
    this.following = false;
    this.#aim(target);
  }

  /** @param {number} ticks */
  stepTicks(ticks) {
    this.seek({ tick: this.#target.tick + ticks, back: ticks < 0 });
  }

  /** Moves by one event, into the neighbouring tick if need be. @param {1 | -1} direction */
  stepNode(direction) {
    if (!this.moment || !this.agent) return;
    const { tick, events } = this.moment.frame;
    if (tick !== this.#target.tick) return;
    const cursor = (this.moment.cursor ?? events.length) + direction;
    if (cursor >= 1 && cursor <= events.length) this.stepTo(cursor);
    else if (direction > 0 && tick < this.agent.last) this.seek({ tick: tick + 1, cursor: 1 });
    else if (direction < 0 && tick > this.agent.first) this.seek({ tick: tick - 1, back: true, cursor: Infinity });
  }

  /** Shows this tick after its first `cursor` events. @param {number} cursor */
  stepTo(cursor) {
    if (!this.moment) return;
    const { tree, frame } = this.moment;
    this.following = false;
    this.#target = { tick: frame.tick, cursor };
    this.#show(tree, frame, this.#target);
  }

  /** @param {boolean} following */
  follow(following) {
    this.following = following;
    if (following && this.agent) this.#aim({ tick: this.agent.last });
    this.#changed();
  }

  /** @param {number | null} id */
  select(id) {
    this.selected = id;
    this.#changed();
  }

  /** @param {number} id */
  reveal(id) {
    this.select(id);
    this.dispatchEvent(new Event("reveal"));
  }

  togglePause() {
    if (this.attached && this.session?.paused) this.follow(true);
    this.#command({ do: this.session?.paused ? "resume" : "pause" });
  }

  stepProgram() {
    if (this.agent) this.#command({ do: "step", agent: this.agent.id });
  }

  toggleBreakpoint() {
    if (!this.agent || this.selected === null) return;
    const node = this.selected;
    this.#command({ do: this.breakpoints.has(node) ? "clear" : "break", agent: this.agent.id, node });
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {unknown} error */
  #fail = (error) => {
    this.failure = error instanceof Error ? error : new Error(String(error));
    this.#changed();
  };

  /** @param {import("../api.js").Command} command */
  #command(command) {
    if (this.attached) api.command(command).then(this.#loadSession, this.#fail);
  }

  /** @param {Target} target */
  #aim(target) {
    if (!this.agent) return;
    const tick = Math.min(Math.max(Math.round(target.tick), this.agent.first), this.agent.last);
    this.#target = { ...target, tick };
    this.#loadFrame();
    this.#changed();
  }

  /** @param {Tree} tree @param {import("../api.js").Frame} frame @param {Target} target */
  #show(tree, frame, { cursor, select }) {
    this.moment = new Moment(tree, frame, Math.min(cursor ?? 0, frame.events.length) || null);
    const node = select ?? this.moment.current?.node;
    if (node !== undefined) this.reveal(node);
    else if (this.selected !== null && !tree.nodes[this.selected]) this.select(null);
    else this.#changed();
  }

  #loadSession = oneAtATime(async () => {
    const session = await api.session();
    const wasUnreachable = this.failure instanceof Unreachable;
    if (!wasUnreachable && JSON.stringify(session) === JSON.stringify(this.session)) return;
    if (wasUnreachable) this.failure = null;
    if (!this.session) this.following = session.live;
    this.session = session;
    this.#updateAgent(session.agents);
    this.#goToNewPause(session);
    this.#changed();
  }, this.#fail);

  /** @param {import("../api.js").Agent[]} agents */
  #updateAgent(agents) {
    const before = this.agent;
    const agent = agents.find(({ id }) => id === before?.id);
    if (!agent) {
      if (agents.length > 0) this.pickAgent(agents[0].id);
      return;
    }
    this.agent = agent;
    if (agent.last === before?.last) return;
    this.#loadActivity();
    if (this.following) this.#aim({ tick: agent.last });
  }

  /** @param {import("../api.js").Session} session */
  #goToNewPause({ paused, agents }) {
    const agent = agents.find(({ id }) => id === paused?.agent);
    const pause = paused && agent ? `${agent.id} ${agent.last} ${paused.node}` : "";
    if (pause === this.#seenPause) return;
    this.#seenPause = pause;
    if (!paused || !agent) return;
    this.following = true;
    // A plain pause lands on whichever agent ticks next, which is no reason to leave the one being watched.
    if (paused.node !== null && agent.id !== this.agent?.id) this.pickAgent(agent.id);
    this.#aim({ tick: Infinity, select: paused.node ?? undefined });
  }

  #loadFrame = oneAtATime(async () => {
    const { agent } = this;
    const target = this.#target;
    if (!agent) return;
    const tree = this.#trees.get(agent.tree) ?? new Tree(await api.tree(agent.tree));
    this.#trees.set(agent.tree, tree);
    const frame = await api.frame(agent.id, target.tick, target.back ?? false);
    if (agent.id !== this.agent?.id) return;
    if (target === this.#target) this.#target = { tick: frame.tick, cursor: target.cursor };
    // A frame that is already out of date still shows, so that a drag never freezes the picture.
    this.failure = null;
    this.#show(tree, frame, target);
    if (this.#target.tick !== frame.tick) this.#loadFrame();
    this.#loadLog();
  }, this.#fail);

  #loadLog = oneAtATime(async () => {
    const { agent, moment } = this;
    if (!agent || !moment) return;
    const { lines } = await api.log(agent.id, moment.frame.tick);
    if (agent.id !== this.agent?.id || moment.tree !== this.#trees.get(agent.tree)) return;
    this.log = lines;
    this.#changed();
  }, this.#fail);

  #loadActivity = oneAtATime(async () => {
    const { agent } = this;
    if (!agent) return;
    const activity = await api.timeline(agent.id, ACTIVITY_BUCKETS);
    if (agent.id !== this.agent?.id) return;
    this.activity = activity;
    this.#changed();
    if (this.attached) await sleep(ACTIVITY_REST_MS);
  }, this.#fail);
}
