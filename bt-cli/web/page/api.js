// The server's JSON API.

/**
 * @typedef {object} Agent
 * @property {number} id
 * @property {string} name
 * @property {number} tree
 * @property {string} treeName
 * @property {number} first
 * @property {number} last
 * @property {[number, number]} span The times of those ticks, on the timeline that all agents share.
 * @property {number | null} gone The time after which it was gone.
 * @property {boolean} unheard It has not ticked since the connection broke.
 *
 * @typedef {object} Session
 * @property {number} run Changes when the server has another recording.
 * @property {string} source
 * @property {boolean} live
 * @property {boolean} connected
 * @property {string | null} notice
 * @property {{agent: number, node: number | null} | null} paused
 * @property {{agent: number, node: number}[]} breakpoints
 * @property {boolean} waiting It has no program, and will join the next.
 * @property {[number, number] | null} span
 * @property {Agent | null} agent The one that was asked for, or another if it has no ticks.
 * @property {Agent | null} pausedAgent
 *
 * @typedef {object} NodeRow
 * @property {number} id
 * @property {number | null} parent
 * @property {string} kind
 * @property {boolean} [forks] Each of its children runs on a stack of its own.
 * @property {string} source
 * @property {string} label
 * @property {string} arm
 * @property {string[]} claims
 * @property {string} tree
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @typedef {{name: string, nodes: NodeRow[], fields: {owner: number | null, name: string}[]}} TreeTable
 *
 * @typedef {object} TickEvent
 * @property {"start" | "success" | "failure" | "halt" | "pause" | "resume" | "wait" | "log" | "error" | "conflict"} kind
 * @property {number} node
 * @property {number | null} [cause]
 * @property {number} [holder]
 * @property {string} [text]
 * @typedef {TickEvent & {tick: number}} LogLine
 *
 * @typedef {object} Frame
 * @property {number} tick
 * @property {number} moment Its time on the shared timeline.
 * @property {boolean} hasBlindSpot A node with no state may have run unseen.
 * @property {"success" | "failure" | "running" | "halted" | "panicked"} outcome
 * @property {number} missed Ticks lost just before this one.
 * @property {string} before A letter per node id: its state before the events.
 * @property {Record<string, number | null>} causes For each node that is halted or waits for an outro, the one that ordered that.
 * @property {TickEvent[]} events
 * @property {{text: string, changed: boolean}[]} values
 *
 * @typedef {object} Activity Counts in equal spans of the recording.
 * @property {number} first
 * @property {number} last
 * @property {number[]} changes
 * @property {number[]} halts
 * @property {number[]} logs
 * @property {number[]} errors
 * @property {[number, number][]} gaps
 *
 * @typedef {{node: number} | {field: number}} Subject
 * @typedef {"start" | "success" | "failure" | "halt" | "pause" | "resume" | "change" | "error"} Happening
 * @typedef {{tick: number, what: Happening, node: number | null}} Found
 * @typedef {{first: number, last: number} & Record<"live" | "starts" | "failures" | "halts" | "changes", number[]>} Lane
 * @typedef {{agents: number, ticks: number} & Record<"starts" | "failures" | "running", number[]>} Heat By node id.
 * @typedef {{only?: string, text?: string, node?: number}} LogFilter
 *
 * @typedef {{do: "pause" | "resume" | "step" | "break" | "clear", agent?: number, node?: number}} Command
 */

/** The server did not answer, as opposed to answering with an error. */
export class Unreachable extends Error {}

/** The server no longer has the recording, or the agent, that was asked about. */
export class Outdated extends Error {}

/** @type {Record<string, string>} */
const headers = {};

/** Sends the editor's token with every later request. @param {string} token */
export function useToken(token) {
  headers["X-Bt-Token"] = token;
}

/** @param {string} path @param {object} [body] Makes it a POST. @param {RequestInit} [more] */
export async function request(path, body, more) {
  const options = body
    ? { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(body) }
    : { headers };
  const response = await fetch(`api/${path}`, { ...options, ...more }).catch(() => {
    throw new Unreachable("Disconnected: the server is no longer running.");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered ${response.status}.`);
}

/** @param {string} route @param {Record<string, string | number | null | undefined>} parameters */
function pathOf(route, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== null);
  return `${route}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

export const api = {
  /** @type {(agent: number | undefined) => Promise<Session>} */
  status: (agent) => request(pathOf("status", { agent })),
  join: () => request("join", {}),
  leave: () => request("leave", {}, { keepalive: true }),
};

/** The questions about one recording. Once the server has another, they fail as `Outdated`. @param {number} run */
export function apiOf(run) {
  /** @param {string} route @param {Parameters<typeof pathOf>[1]} parameters @param {object} [body] */
  async function ask(route, parameters, body) {
    const answer = await request(pathOf(route, { run, ...parameters }), body);
    if (answer === null) throw new Outdated();
    return answer;
  }
  return {
    /** @type {(text: string, moment: number | null, limit: number) => Promise<{count: number, agents: Agent[]}>} */
    agents: (text, moment, limit) => ask("agents", { text, moment, limit }),
    /** @type {(id: number) => Promise<TreeTable>} */
    tree: (id) => ask("tree", { id }),
    /** @type {(agent: number, at: {tick: number, dir?: "back"} | {moment: number}) => Promise<Frame>} */
    frame: (agent, at) => ask("placed-frame", { agent, ...at }),
    /** @type {(agent: number, until: number, filter: LogFilter) => Promise<{lines: LogLine[], problems: number}>} */
    log: (agent, until, filter) => ask("log", { agent, until, limit: 200, keep: "problems", ...filter }),
    /** @type {(agent: number, buckets: number) => Promise<Activity>} */
    activity: (agent, buckets) => ask("activity", { agent, buckets }),
    /** @type {(agent: number, subject: Subject, buckets: number) => Promise<Lane>} */
    lane: (agent, subject, buckets) => ask("lane", { agent, ...subject, buckets }),
    /**
     * With no subject, it finds errors.
     * @type {(agent: number, subject: Subject | null, way: {from: number, to?: number, dir?: "back", what?: Happening}) => Promise<{found: Found | null}>}
     */
    find: (agent, subject, way) => ask("find", { agent, ...subject, ...way }),
    /** @type {(agent: number, of: "one" | "all") => Promise<Heat>} */
    heat: (agent, of) => ask("heat", { agent, of }),
    /** @type {(command: Command) => Promise<unknown>} */
    command: (command) => ask("command", {}, command),
  };
}
