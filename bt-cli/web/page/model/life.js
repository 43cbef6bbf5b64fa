// Whether an agent lives.

/** @typedef {"alive" | "unborn" | "gone" | "unheard" | "ended"} Life */

/** @type {Record<Life, string>} */
export const LIFE_NAMES = { alive: "alive", unborn: "not yet", gone: "gone", unheard: "not heard from", ended: "ended" };

/** At the time that the debugger shows. @param {import("../api.js").Agent} agent @param {import("./debugger.js").Debugger} debug @returns {Life} */
export function lifeOf({ span, gone, unheard }, { time, isNow, attached }) {
  if (gone !== null && (isNow || time > gone)) return "gone";
  if (isNow && !attached) return "ended";
  if (unheard && (isNow || time > span[1])) return "unheard";
  return !isNow && time < span[0] ? "unborn" : "alive";
}
