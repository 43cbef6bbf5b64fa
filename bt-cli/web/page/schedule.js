// Ways to do less work when asked often.

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs `work` one call at a time. Calls made meanwhile become one more run, which sees the newest state.
 * @param {() => Promise<void>} work
 * @param {(error: unknown) => void} onError
 */
export function oneAtATime(work, onError) {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await work().catch(onError);
    }
    busy = false;
  };
}

/**
 * Runs `draw` before the next paint, once however often it is asked for.
 * @param {() => void} draw
 */
export function oncePerPaint(draw) {
  let pending = false;
  return () => {
    if (pending) return;
    pending = true;
    requestAnimationFrame(() => {
      pending = false;
      draw();
    });
  };
}
