// The agent, time and selection that the debugger shows, and the commands to its program. It knows nothing of the document.

import { Outdated, Unreachable, api, apiOf } from "../api.js";
import { oneAtATime, sleep } from "../schedule.js";
import { Log } from "./log.js";
import { Moment } from "./moment.js";
import { Tree } from "./tree.js";

const LIVE_POLL_MS = 100;
const REPLAY_POLL_MS = 1000;

/**
 * @typedef {object} Target
 * @property {number} tick
 * @property {number} [time] On the shared timeline. If given, it decides the tick.
 * @property {boolean} [back] Leave a gap by its earlier side.
 * @property {number} [cursor] How many events to apply; all if absent.
 * @property {number} [select] A node to select on arrival.
 *
 * @typedef {{agent?: number, tick?: number, node?: number, field?: number}} Bookmark
 */

/** Sends "change" after any change, and "reveal" when the selected node should be brought into view. */
export class Debugger extends EventTarget {
  /** @type {import("../api.js").Session | null} */
  session = null;
  api = apiOf(0);
  /** @type {import("../api.js").Agent | null} */
  agent = null;
  /** @type {Moment | null} */
  moment = null;
  /** Whose it is. After a switch, the last agent's stands until the next has arrived. @type {number | null} */
  momentAgent = null;
  /** On the timeline that all agents share. */
  time = 0;
  /** A node. @type {number | null} */
  selected = null;
  /** @type {number | null} */
  selectedField = null;
  following = true;
  /** Why the last request failed. @type {Error | null} */
  failure = null;
  /** What the user should know of a change that they did not ask for. */
  news = "";

  /** Runs ahead of `moment`, so that quick steps add up. @type {Target} */
  #target = { tick: 0 };
  /** @type {Map<number, Tree>} */
  #trees = new Map();
  #seenPause = "";
  #wantedAgent;
  #bookmark;

  /** @param {Bookmark} [bookmark] Where to start. */
  constructor(bookmark = {}) {
    super();
    /** @type {Log} */
    this.log = new Log(this);
    this.#bookmark = bookmark;
    this.#wantedAgent = bookmark.agent;
  }

  get targetTick() {
    return this.#target.tick;
  }

  /** Whether a program is there to take commands. */
  get attached() {
    return Boolean(this.session?.live && this.session.connected) && !(this.failure instanceof Unreachable);
  }

  /** Whether the shown agent can tick again. */
  get canSteer() {
    return this.attached && this.agent?.gone === null;
  }

  /** Whether it shows a program as it is, not as it was. */
  get isNow() {
    return Boolean(this.session?.live) && this.following;
  }

  get mode() {
    if (!this.session?.live) return "replay";
    if (!this.attached) return this.session.waiting && !this.agent ? "waiting" : "ended";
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
    addEventListener("pagehide", () => this.attached && api.leave().catch(() => {}), { signal: until });
    while (!until?.aborted) {
      await this.#loadSession();
      await sleep(this.attached || this.session?.waiting ? LIVE_POLL_MS : REPLAY_POLL_MS);
    }
  }

  /** @param {number} id */
  pickAgent(id) {
    [this.#wantedAgent, this.news] = [id, ""];
    this.#loadSession();
  }

  /** @param {Target} target */
  seek(target) {
    this.following = false;
    this.#aim(target);
  }

  /** @param {number} time On the shared timeline. */
  seekTime(time) {
    const [first, last] = this.session?.span ?? [0, 0];
    this.seek({ tick: this.#target.tick, time: Math.min(Math.max(time, first), last) });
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
    if (following) this.#aim({ tick: Infinity });
    this.changed();
  }

  /** @param {number | null} id */
  select(id) {
    [this.selected, this.selectedField] = [id, null];
    this.changed();
  }

  /** @param {number | null} index */
  selectField(index) {
    [this.selected, this.selectedField] = [null, index];
    this.changed();
  }

  /** @param {number} id */
  reveal(id) {
    this.select(id);
    this.dispatchEvent(new Event("reveal"));
  }

  /** @param {string} news */
  announce(news) {
    this.news = news;
    this.changed();
  }

  /** Takes the program back from another viewer. */
  join() {
    api.join().then(this.#loadSession, this.fail);
  }

  togglePause() {
    if (this.attached && this.session?.paused) this.follow(true);
    this.#command({ do: this.session?.paused ? "resume" : "pause" });
  }

  stepProgram() {
    if (this.canSteer) this.#command({ do: "step", agent: this.agent?.id });
    else if (this.attached && this.agent) this.announce("This agent is gone, so it cannot step. Pick another.");
  }

  toggleBreakpoint() {
    if (!this.canSteer || this.selected === null) return;
    const node = this.selected;
    this.#command({ do: this.breakpoints.has(node) ? "clear" : "break", agent: this.agent?.id, node });
  }

  changed = () => void this.dispatchEvent(new Event("change"));

  /** @param {unknown} error */
  fail = (error) => {
    if (error instanceof Outdated) return void this.#loadSession();
    this.failure = error instanceof Error ? error : new Error(String(error));
    this.changed();
  };

  /** @param {import("../api.js").Command} command */
  #command(command) {
    if (this.attached) this.api.command(command).then(this.#loadSession, this.fail);
  }

  /** @param {Target} target */
  #aim(target) {
    if (!this.agent) return;
    const tick = Math.min(Math.max(Math.round(target.tick), this.agent.first), this.agent.last);
    this.#target = { ...target, tick };
    this.#loadFrame();
  }

  /** @param {Tree} tree @param {import("../api.js").Frame} frame @param {Target} target */
  #show(tree, frame, { time, cursor, select }) {
    if (tree !== this.moment?.tree) this.#selectAnew(tree);
    this.moment = new Moment(tree, frame, Math.min(cursor ?? 0, frame.events.length) || null);
    this.momentAgent = this.agent?.id ?? null;
    this.time = time ?? (this.following ? this.session?.span?.[1] : null) ?? frame.moment;
    const node = select ?? this.moment.current?.node;
    if (node !== undefined && tree.nodes[node]) this.reveal(node);
    else this.changed();
  }

  /** @param {Tree} tree */
  #selectAnew(tree) {
    const { field } = this.#bookmark;
    [this.selected, this.selectedField] = [null, field !== undefined && tree.fields[field] ? field : null];
    this.#bookmark = {};
  }

  #loadSession = oneAtATime(async () => {
    const wanted = this.#wantedAgent;
    const session = await api.status(wanted);
    if (wanted !== this.#wantedAgent) return;
    const wasUnreachable = this.failure instanceof Unreachable;
    if (!wasUnreachable && JSON.stringify(session) === JSON.stringify(this.session)) return;
    if (wasUnreachable) this.failure = null;
    if (session.run !== this.session?.run) this.#startRun(session);
    this.session = session;
    if (this.isNow) this.time = session.span?.[1] ?? 0;
    this.#updateAgent(session.agent);
    this.#goToNewPause(session);
    this.changed();
  }, this.fail);

  /** @param {import("../api.js").Session} session */
  #startRun({ run, live, source }) {
    if (this.agent) this.news = `This is ${live ? "a new run" : "another recording"}: ${source}. The last one's history is gone.`;
    this.api = apiOf(run);
    this.#trees = new Map();
    this.agent = this.moment = this.momentAgent = this.selected = this.selectedField = this.failure = null;
    this.#seenPause = "";
    this.log.clear();
    this.following = live && this.#bookmark.tick === undefined;
  }

  /** @param {import("../api.js").Agent | null} agent */
  #updateAgent(agent) {
    const before = this.agent;
    if (!agent) return;
    if (before && agent.id !== this.#wantedAgent) {
      this.news = `The agent's ticks were dropped to keep the history within its limit. This is ${agent.name}.`;
    }
    [this.agent, this.#wantedAgent] = [agent, agent.id];
    if (agent.id === before?.id) {
      if (this.following && agent.last !== before.last) this.#aim({ tick: Infinity });
      return;
    }
    this.log.clear();
    const { tick = 0, node: select } = this.#bookmark;
    if (this.following) this.#aim({ tick: Infinity, select });
    else this.#aim(before ? { tick: 0, time: this.#target.time ?? this.time } : { tick, select });
  }

  /** @param {import("../api.js").Session} session */
  #goToNewPause({ paused, pausedAgent: agent }) {
    const pause = paused && agent ? `${agent.id} ${agent.last} ${paused.node}` : "";
    const isNew = pause !== this.#seenPause;
    this.#seenPause = pause;
    // A page that is reloaded in the history of a paused program stays there.
    if (!isNew || !paused || !agent || this.#bookmark.tick !== undefined) return;
    this.following = true;
    // A plain pause lands on whichever agent ticks next, which is no reason to leave the one being watched.
    if (paused.node !== null) {
      this.#wantedAgent = agent.id;
      this.#updateAgent(agent);
    }
    this.#aim({ tick: Infinity, select: paused.node ?? undefined });
  }

  #loadFrame = oneAtATime(async () => {
    const [{ agent, api }, target, trees] = [this, this.#target, this.#trees];
    if (!agent) return;
    const tree = trees.get(agent.tree) ?? new Tree(await api.tree(agent.tree));
    trees.set(agent.tree, tree);
    const { tick, time, back } = target;
    const frame = await api.frame(agent.id, time === undefined ? { tick, dir: back ? "back" : undefined } : { moment: time });
    if (agent.id !== this.agent?.id || api !== this.api) return;
    if (target === this.#target) this.#target = { tick: frame.tick, time, cursor: target.cursor };
    // A frame that is already out of date still shows, so that a drag never freezes the picture.
    this.failure = null;
    this.#show(tree, frame, target);
    if (this.#target.tick !== frame.tick) this.#loadFrame();
    this.log.load();
  }, this.fail);
}
