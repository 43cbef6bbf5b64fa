// The top bar: the source, the agent, the live controls and notices.

import { KeyedList, byId, html, setAttributes, setText } from "../dom.js";

const MODE_NAMES = { replay: "Replay", following: "Live", paused: "Paused", browsing: "History", ended: "Ended" };

export class Header {
  #picker = /** @type {HTMLSelectElement} */ (byId("agent"));
  #options = new KeyedList(this.#picker);
  /** @type {import("../api.js").Session | undefined} */
  #listed;
  #debug;

  /** @param {import("../model/debugger.js").Debugger} debug @param {import("../model/player.js").Player} player */
  constructor(debug, player) {
    this.#debug = debug;
    this.#picker.onchange = () => debug.pickAgent(Number(this.#picker.value));
    byId("follow").onclick = () => {
      player.stop();
      debug.follow(!debug.following);
    };
    byId("pause").onclick = () => debug.togglePause();
    byId("step").onclick = () => debug.stepProgram();
  }

  render() {
    const { session, agent, moment, mode, attached, following, failure } = this.#debug;
    const ended = mode === "ended" ? "Disconnected from the program." : "";
    const notice = failure?.message ?? [ended, session?.notice].filter(Boolean).join(" ");
    setText(byId("notice"), notice);
    setAttributes(byId("notice"), { hidden: !notice });
    if (!session) return;

    setAttributes(document.body, { "data-mode": mode, "data-ready": moment !== null, "data-tick": moment?.frame.tick });
    const title = `${session.source} · bt`;
    if (document.title !== title) document.title = title;
    setText(byId("source"), session.source);
    setText(byId("mode"), MODE_NAMES[mode]);
    setText(byId("empty"), attached ? "Waiting for the first tick…" : "This recording holds no whole tick.");
    setAttributes(byId("empty"), { hidden: agent !== null });

    setAttributes(byId("live"), { hidden: !attached });
    setAttributes(byId("follow"), { "aria-pressed": String(following) });
    const verb = session.paused ? "Resume" : "Pause";
    setAttributes(byId("pause"), { "aria-label": `${verb} program` });
    setAttributes(byId("pause-icon"), { href: session.paused ? "#icon-play" : "#icon-pause" });
    setText(byId("pause-text"), verb);

    if (session !== this.#listed) this.#listAgents(session);
    if (agent && this.#picker.value !== String(agent.id)) this.#picker.value = String(agent.id);
  }

  /** @param {import("../api.js").Session} session */
  #listAgents(session) {
    this.#listed = session;
    this.#options.show(
      session.agents.map(({ id, name }) => ({
        key: `${id} ${name}`,
        build: () => html("option", { value: id }, name || `agent ${id}`),
      })),
    );
  }
}
