// The top bar: the source, the live controls and notices.

import { byId, setAttributes, setText } from "../dom.js";

const MODE_NAMES = { replay: "Replay", following: "Live", paused: "Paused", browsing: "History", ended: "Ended", waiting: "Waiting" };

/** @type {Record<string, string | undefined>} */
const EMPTY_STAGE = { attached: "Waiting for the first tick…", waiting: "Waiting for a program to serve at this address…" };

export class Header {
  /** The server's notice that the user has read. @type {string | null | undefined} */
  #dismissed;
  #debug;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player */
  constructor(debug, player) {
    this.#debug = debug;
    byId("join").onclick = () => debug.join();
    byId("dismiss").onclick = () => this.#dismiss();
    byId("follow").onclick = () => {
      player.stop();
      debug.follow(!debug.following);
    };
    byId("pause").onclick = () => debug.togglePause();
    byId("step").onclick = () => debug.stepProgram();
  }

  render() {
    const { session, agent, moment, mode, attached, canSteer, following } = this.#debug;
    this.#showNotice();
    if (!session) return;

    setAttributes(document.body, { "data-mode": mode, "data-ready": moment !== null, "data-tick": moment?.frame.tick });
    const title = `${session.source} · bt`;
    if (document.title !== title) document.title = title;
    setText(byId("source"), session.source);
    setText(byId("mode"), MODE_NAMES[mode]);
    setText(byId("empty"), EMPTY_STAGE[attached ? "attached" : mode] ?? "This recording holds no whole tick.");
    setAttributes(byId("step"), { disabled: !canSteer });
    setAttributes(byId("empty"), { hidden: agent !== null });

    setAttributes(byId("live"), { hidden: !attached });
    setAttributes(byId("follow"), { "aria-pressed": String(following) });
    const verb = session.paused ? "Resume" : "Pause";
    setAttributes(byId("pause"), { "aria-label": `${verb} program` });
    setAttributes(byId("pause-icon"), { href: session.paused ? "#icon-play" : "#icon-pause" });
    setText(byId("pause-text"), verb);
  }

  #showNotice() {
    const { session, mode, failure, news } = this.#debug;
    if (session?.notice !== this.#dismissed) this.#dismissed = null;
    const hasEnded = mode === "ended" && !failure;
    const parts = [news, (hasEnded || !this.#dismissed) && session?.notice, hasEnded && session?.waiting && "Waiting for it to come back…"];
    const notice = failure?.message ?? parts.filter(Boolean).join(" ");
    setText(byId("notice-text"), notice);
    setAttributes(byId("notice"), { hidden: !notice });
    setAttributes(byId("join"), { hidden: !hasEnded || session?.waiting });
    setAttributes(byId("dismiss"), { hidden: mode === "ended" || failure !== null });
  }

  #dismiss() {
    this.#dismissed = this.#debug.session?.notice;
    this.#debug.announce("");
  }
}
