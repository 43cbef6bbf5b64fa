// Plays a recording at a steady rate, skipping ticks where frames cannot keep up.

/** A hidden tab gets no paints; coming back must not leap ahead. */
const LONGEST_STEP_MS = 250;

export class Player {
  playing = false;
  ticksPerSecond = 30;
  #debug;
  #onToggle;
  #request = 0;

  /** @param {import("./debugger.js").Debugger} debug @param {() => void} onToggle */
  constructor(debug, onToggle) {
    this.#debug = debug;
    this.#onToggle = onToggle;
  }

  /** Whether ticks follow each other by themselves. */
  get isMoving() {
    return this.playing || this.#debug.mode === "following";
  }

  toggle() {
    if (this.playing) this.stop();
    else this.#play();
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.playing = false;
    this.#onToggle();
  }

  #play() {
    const debug = this.#debug;
    if (!debug.agent) return;
    if (debug.targetTick >= debug.agent.last && !debug.attached) debug.seek({ tick: debug.agent.first });
    let previous = performance.now();
    let owed = 0;
    const advance = () => {
      const now = performance.now();
      owed += (Math.min(now - previous, LONGEST_STEP_MS) * this.ticksPerSecond) / 1000;
      previous = now;
      if (owed >= 1) debug.stepTicks(Math.floor(owed));
      owed %= 1;
      if (debug.agent && debug.targetTick < debug.agent.last) {
        this.#request = requestAnimationFrame(advance);
        return;
      }
      this.stop();
      if (debug.attached) debug.follow(true);
    };
    this.playing = true;
    this.#request = requestAnimationFrame(advance);
    this.#onToggle();
  }
}
