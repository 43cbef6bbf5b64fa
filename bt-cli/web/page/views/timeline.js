// The strip that sums up the whole recording, and scrubs through it. Its time is shared by all agents.

import { byId, setAttributes } from "../dom.js";
import { paintLane, paintTimeline } from "./timeline-painting.js";

export class Timeline {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  #lane = /** @type {HTMLCanvasElement} */ (byId("lane"));
  /** @type {{activity?: object | null, lane?: object | null}} */
  #painted = {};
  #debug;
  #history;

  /**
   * @param {import("../model/debugger.js").Debugger} debug
   * @param {import("../model/player.js").Player} player
   * @param {import("../model/history.js").History} history
   */
  constructor(debug, player, history) {
    this.#debug = debug;
    this.#history = history;
    for (const canvas of [this.#canvas, this.#lane]) {
      canvas.onpointerdown = (event) => {
        player.stop();
        canvas.setPointerCapture(event.pointerId);
        this.#scrub(event);
      };
      canvas.onpointermove = (event) => {
        if (canvas.hasPointerCapture(event.pointerId)) this.#scrub(event);
      };
    }
    const repaint = () => {
      this.#painted = {};
      this.render();
    };
    new ResizeObserver(repaint).observe(this.#canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  }

  render() {
    const { session, agent, time } = this.#debug;
    const [activity, lane] = [this.#history.activity.value, this.#history.lane.value];
    if (activity !== this.#painted.activity) paintTimeline(this.#canvas, activity, agent);
    if (lane !== this.#painted.lane) paintLane(this.#lane, lane);
    this.#painted = { activity, lane };
    if (!session?.span) return;
    setAttributes(this.#canvas, {
      "aria-valuemin": session.span[0],
      "aria-valuemax": session.span[1],
      "aria-valuenow": time,
      "data-gaps": activity?.gaps.length,
    });
    const [first, last] = this.#span;
    const share = Math.min(Math.max((time - first + 0.5) / (last - first + 1), 0), 1);
    byId("playhead").style.transform = `translateX(${share * 100}%)`;
  }

  /** As it is painted, which lags behind a running program. */
  get #span() {
    const activity = this.#history.activity.value;
    return activity ? [activity.first, activity.last] : (this.#debug.session?.span ?? [0, 0]);
  }

  /** @param {PointerEvent} event */
  #scrub(event) {
    const [[first, last], { left, width }] = [this.#span, this.#canvas.getBoundingClientRect()];
    this.#debug.seekTime(first + Math.floor(((event.clientX - left) / width) * (last - first + 1)));
  }
}
