// The controls that move through time.

import { byId, counted, setAttributes, setText } from "../dom.js";
import { lifeOf } from "../model/life.js";

/** @type {Partial<Record<import("../model/life.js").Life, string>>} */
const REMARKS = { unborn: "Not there yet: its first tick", gone: "Gone: its last tick" };

export class Transport {
  #tick = /** @type {HTMLInputElement} */ (byId("tick"));
  #debug;
  #player;
  #history;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player @param {import("../model/history.js").History} history */
  constructor(debug, player, history) {
    this.#history = history;
    this.#debug = debug;
    this.#player = player;
    byId("first").onclick = () => this.goTo(-Infinity);
    byId("last").onclick = () => this.goTo(Infinity);
    byId("previous-tick").onclick = () => this.stepTicks(-1);
    byId("next-tick").onclick = () => this.stepTicks(1);
    byId("previous-node").onclick = () => this.stepNode(-1);
    byId("next-node").onclick = () => this.stepNode(1);
    byId("play").onclick = () => player.toggle();

    const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    speed.onchange = () => (player.ticksPerSecond = Number(speed.value));
    player.ticksPerSecond = Number(speed.value);

    const goToTyped = () => {
      this.goTo(Number.isNaN(this.#tick.valueAsNumber) ? debug.targetTick : this.#tick.valueAsNumber);
      this.#tick.value = String(debug.targetTick);
    };
    this.#tick.onblur = () => this.render();
    this.#tick.onchange = goToTyped;
    this.#tick.onkeydown = (event) => {
      // A letter is no part of a tick, so it goes on to be a shortcut.
      if (event.ctrlKey || event.metaKey || !/^(Enter|Escape|[^\d])$/.test(event.key)) return;
      if (event.key === "Escape") this.#tick.value = String(debug.targetTick);
      if (event.key === "Enter") goToTyped();
      if (event.key.length > 1) event.preventDefault();
      this.#tick.blur();
    };
  }

  /** @param {number} tick */
  goTo(tick) {
    this.#player.stop();
    this.#debug.seek({ tick });
  }

  /** @param {number} ticks */
  stepTicks(ticks) {
    this.#player.stop();
    this.#debug.stepTicks(ticks);
  }

  /** @param {1 | -1} direction */
  stepNode(direction) {
    this.#player.stop();
    this.#debug.stepNode(direction);
  }

  /** @param {import("../api.js").Happening} what @param {1 | -1} direction */
  jump(what, direction) {
    this.#player.stop();
    this.#history.jump(what, direction);
  }

  render() {
    const { agent, moment } = this.#debug;
    const { playing } = this.#player;
    setAttributes(byId("play"), { "aria-label": playing ? "Stop" : "Play" });
    setAttributes(byId("play-icon"), { href: playing ? "#icon-pause" : "#icon-play" });
    if (!agent || !moment) return;
    const { tick, outcome, missed, events } = moment.frame;
    if (document.activeElement !== this.#tick) this.#tick.value = String(tick);
    setText(byId("last-tick"), `of ${agent.last.toLocaleString("en")}`);
    setText(byId("position"), moment.cursor === null ? "" : `event ${moment.cursor} of ${events.length}`);
    setText(byId("outcome"), outcome);
    setAttributes(byId("outcome"), { "data-tone": outcome });
    setText(byId("gap"), missed > 0 ? `${counted(missed, "tick")} lost before this one` : "");
    setAttributes(byId("gap"), { hidden: missed === 0 });
    const absence = REMARKS[lifeOf(agent, this.#debug)];
    setText(byId("remark"), this.#history.miss || (absence ?? ""));
    setAttributes(document.body, { "data-absent": absence !== undefined });
  }
}
