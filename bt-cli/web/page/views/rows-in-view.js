// While ticks fly by, a long list keeps only the rows that can be seen. Filling the rest would take most of each frame.

export class RowsInView {
  /** Kept here, since to read them while drawing would force a layout. */
  #scrolled = 0;
  #windowHeight = innerHeight;
  #rowHeight;
  #share;

  /** @param {Element} scroller @param {number} rowHeight At least. @param {number} share Of the window's height that the list fills at most. */
  constructor(scroller, rowHeight, share) {
    this.#rowHeight = rowHeight;
    this.#share = share;
    scroller.addEventListener("scroll", () => (this.#scrolled = scroller.scrollTop), { passive: true });
    addEventListener("resize", () => (this.#windowHeight = innerHeight));
  }

  /** @template T @param {T[]} rows @param {import("../model/player.js").Player} player */
  of(rows, player) {
    return player.isMoving ? rows.slice(0, Math.ceil((this.#scrolled + this.#share * this.#windowHeight) / this.#rowHeight) + 1) : rows;
  }
}
