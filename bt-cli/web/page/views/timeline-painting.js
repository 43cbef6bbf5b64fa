// The marks of the timeline and of the selection's lane.

/** @typedef {import("../api.js").Activity} Activity */

const RULER_HEIGHT = 15;
const MARKS_HEIGHT = 11;
/** Closer marks would merge into a band, and lose their shape. */
const MARK_SPACING = 7;
const LABEL_SPACING = 90;
const MIN_GAP_WIDTH = 4;

/**
 * @typedef {object} Sheet
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} floor Where the bars stand.
 * @property {(name: string) => string} theme
 * @property {(tick: number) => number} xOf
 */

/** Clears a canvas, and gives a sheet over a span of time. @param {HTMLCanvasElement} canvas @param {{first: number, last: number} | null} span @returns {Sheet | null} */
function sheetOn(canvas, span) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!span || !context || width === 0) return null;
  context.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  return {
    context,
    width,
    floor: height,
    theme: (name) => style.getPropertyValue(`--${name}`),
    xOf: (time) => ((time - span.first) / (span.last - span.first + 1)) * width,
  };
}

/** @param {HTMLCanvasElement} canvas @param {Activity | null} activity @param {import("../api.js").Agent | null} agent */
export function paintTimeline(canvas, activity, agent) {
  const sheet = sheetOn(canvas, activity);
  if (!sheet || !activity || !agent) return;
  sheet.floor -= RULER_HEIGHT;
  const { context, floor, theme, xOf } = sheet;
  context.fillStyle = theme("sunken");
  context.fillRect(xOf(agent.span[0]), 0, xOf((agent.gone ?? activity.last) + 1) - xOf(agent.span[0]), floor);
  paintCounts(sheet, activity);
  paintGaps(sheet, activity);
  paintRuler(sheet, activity);
}

/** @param {HTMLCanvasElement} canvas @param {import("../api.js").Lane | null} lane */
export function paintLane(canvas, lane) {
  const sheet = sheetOn(canvas, lane);
  if (!sheet || !lane) return;
  const { context, width, floor, theme } = sheet;
  const step = width / lane.live.length;
  // Each sort has a height of its own as well as a colour, so that none hides another.
  /** @type {(counts: number[], colour: string, top: number, bottom: number, size?: number) => void} */
  const paint = (counts, colour, top, bottom, size) => {
    context.fillStyle = theme(colour);
    for (const [index, count] of counts.entries()) {
      const [left, right] = [Math.round(index * step), Math.round((index + 1) * step)];
      const x = size ? Math.round((left + right - size) / 2) : left;
      if (count > 0) context.fillRect(x, top * floor, size ?? Math.max(1, right - left), (bottom - top) * floor);
    }
  };
  paint(lane.live, "activity", 0.25, 0.75);
  paint(lane.starts, "accent", 0.25, 0.75, 2);
  paint(lane.changes, "accent", 0.125, 0.875, 2);
  paint(lane.failures, "failure", 0, 0.375, 4);
  paint(lane.halts, "halted", 0.625, 1, 4);
}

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
  context.font = `11px ${theme("sans")}`;
  context.fillStyle = theme("muted");
  for (let index = 0; index <= (last - firstLabel) / step; index++) {
    const tick = firstLabel + index * step;
    const [x, label] = [Math.floor(xOf(tick + 0.5)), tick.toLocaleString("en")];
    context.fillRect(x, floor, 1, 4);
    if (x + 4 + context.measureText(label).width < width) context.fillText(label, x + 4, floor + 11);
  }
}
