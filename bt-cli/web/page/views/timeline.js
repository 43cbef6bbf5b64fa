// The strip that sums up the whole recording, and scrubs through it.

import { byId, setAttributes } from "../dom.js";

/** @typedef {import("../api.js").Activity} Activity */

const RULER_HEIGHT = 15;
const MARKS_HEIGHT = 11;
/** Closer marks would merge into a band, and lose their shape. */
const MARK_SPACING = 7;
const LABEL_SPACING = 90;
const MIN_GAP_WIDTH = 4;

export class Timeline {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** @type {Activity | null} */
  #painted = null;
  #debug;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player */
  constructor(debug, player) {
    this.#debug = debug;
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      player.stop();
      canvas.setPointerCapture(event.pointerId);
      this.#scrub(event);
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#scrub(event);
    };
    new ResizeObserver(() => this.#paint()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paint());
  }

  render() {
    const { agent, moment, activity } = this.#debug;
    if (!agent || !moment) return;
    const { tick } = moment.frame;
    setAttributes(this.#canvas, {
      "aria-valuemin": agent.first,
      "aria-valuemax": agent.last,
      "aria-valuenow": tick,
      "data-gaps": activity?.gaps.length,
    });
    const { first, last } = activity ?? agent;
    const share = Math.min(Math.max((tick - first + 0.5) / (last - first + 1), 0), 1);
    byId("playhead").style.transform = `translateX(${share * 100}%)`;
    if (activity !== this.#painted) this.#paint();
  }

  /** @param {PointerEvent} event */
  #scrub(event) {
    const span = this.#debug.activity ?? this.#debug.agent;
    if (!span) return;
    const { left, width } = this.#canvas.getBoundingClientRect();
    const share = (event.clientX - left) / width;
    this.#debug.seek({ tick: span.first + Math.floor(share * (span.last - span.first + 1)) });
  }

  #paint() {
    const activity = (this.#painted = this.#debug.activity);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#canvas.width = width * devicePixelRatio;
    this.#canvas.height = height * devicePixelRatio;
    if (!activity || width === 0) return;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(this.#canvas);
    /** @type {Sheet} */
    const sheet = {
      context: this.#context,
      width,
      floor: height - RULER_HEIGHT,
      theme: (name) => style.getPropertyValue(`--${name}`),
      xOf: (tick) => ((tick - activity.first) / (activity.last - activity.first + 1)) * width,
    };
    paintCounts(sheet, activity);
    paintGaps(sheet, activity);
    paintRuler(sheet, activity);
  }
}

/**
 * @typedef {object} Sheet
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} floor Where the bars stand.
 * @property {(name: string) => string} theme
 * @property {(tick: number) => number} xOf
 */

/** @param {Sheet} sheet @param {Activity} activity */
function paintCounts({ context, width, floor, theme }, { changes, halts, logs, errors }) {
  const step = width / changes.length;
  // Bars that end between the screen's pixels would show seams.
  const snap = (/** @type {number} */ x) => Math.round(x * devicePixelRatio) / devicePixelRatio;
  const most = Math.max(1, ...changes);
  for (const [index, count] of changes.entries()) {
    const left = snap(index * step);
    const right = snap((index + 1) * step);
    const height = (count / most) * (floor - MARKS_HEIGHT - 2);
    context.fillStyle = theme("activity");
    context.fillRect(left, floor - height, Math.max(1, right - left - (step > 4 ? 1 : 0)), height);
  }
  /** @type {(counts: number[], colour: string, shape: (x: number) => void) => void} */
  const paintMarks = (counts, colour, shape) => {
    context.fillStyle = theme(colour);
    context.beginPath();
    let previous = -Infinity;
    for (const [index, count] of counts.entries()) {
      const x = Math.round((index + 0.5) * step);
      if (count === 0 || x - previous < MARK_SPACING) continue;
      shape(x);
      previous = x;
    }
    context.fill();
  };
  paintMarks(halts, "halted", (x) => context.rect(x - 2, floor - 4, 4, 4));
  paintMarks(logs, "muted", (x) => context.roundRect(x - 2, 5, 4, 4, 2));
  paintMarks(errors, "failure", (x) => {
    context.moveTo(x, 2);
    context.lineTo(x + 4, 10);
    context.lineTo(x - 4, 10);
    context.closePath();
  });
}

/** @param {Sheet} sheet @param {Activity} activity */
function paintGaps({ context, width, floor, theme, xOf }, { gaps }) {
  if (gaps.length === 0) return;
  context.save();
  context.beginPath();
  for (const [first, last] of gaps) context.rect(xOf(first), 0, Math.max(xOf(last + 1) - xOf(first), MIN_GAP_WIDTH), floor);
  context.clip();
  context.clearRect(0, 0, width, floor);
  context.beginPath();
  for (let x = -floor; x < width; x += 6) {
    context.moveTo(x, floor);
    context.lineTo(x + floor, 0);
  }
  context.strokeStyle = theme("failure");
  context.stroke();
  context.restore();
}

/** @param {Sheet} sheet @param {Activity} activity */
function paintRuler({ context, width, floor, theme, xOf }, { first, last }) {
  const rough = Math.max(1, ((last - first + 1) * LABEL_SPACING) / width);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const firstLabel = Math.ceil(first / step) * step;
  context.font = `10px ${theme("sans")}`;
  context.fillStyle = theme("muted");
  for (let index = 0; index <= (last - firstLabel) / step; index++) {
    const tick = firstLabel + index * step;
    const [x, label] = [Math.floor(xOf(tick + 0.5)), tick.toLocaleString("en")];
    context.fillRect(x, floor, 1, 4);
    if (x + 4 + context.measureText(label).width < width) context.fillText(label, x + 4, floor + 11);
  }
}
