// An answer from the server that keeps itself up to date.

import { oneAtATime, sleep } from "../schedule.js";

/** Asking for a long history holds the server up, so it rests this many times as long as it worked. */
const REST_PER_WORK = 10;
const LEAST_REST_MS = 400;
/** An answer may be late only because the connection stalled. */
const MOST_REST_MS = 5000;

/** @template T */
export class Answer {
  /** @type {T | null} */
  value = null;
  /** @type {{key: string, version: string, ask: () => Promise<T>} | null} */
  #question = null;
  #wake = () => {};
  #load;

  /** @param {{changed: () => void, fail: (error: unknown) => void}} owner */
  constructor(owner) {
    this.#load = oneAtATime(async () => {
      const [question, start] = [this.#question, performance.now()];
      if (!question) return;
      const value = await question.ask();
      if (question.key !== this.#question?.key) return;
      this.value = value;
      owner.changed();
      const rest = sleep(Math.min(Math.max(LEAST_REST_MS, REST_PER_WORK * (performance.now() - start)), MOST_REST_MS));
      await Promise.race([rest, new Promise((resolve) => (this.#wake = () => resolve(null)))]);
    }, owner.fail);
  }

  /**
   * @param {unknown[] | null} about When it changes, the value is dropped and asked for at once. Null asks nothing.
   * @param {unknown} version When it changes, the value stands until there is time to ask again.
   * @param {() => Promise<T>} ask
   */
  want(about, version, ask) {
    const before = this.#question;
    this.#question = about && { key: JSON.stringify(about), version: JSON.stringify(version), ask };
    if (this.#question?.key !== before?.key) {
      this.value = null;
      this.#wake();
    } else if (this.#question?.version === before?.version) {
      return;
    }
    this.#load();
  }
}
