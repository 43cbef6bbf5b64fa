// The server's JSON API.

/**
 * @typedef {{id: number, name: string, tree: number, first: number, last: number}} Agent
 * @typedef {object} Session
 * @property {string} source
 * @property {boolean} live
 * @property {boolean} connected
 * @property {string | null} notice
 * @property {{agent: number, node: number | null} | null} paused
 * @property {{agent: number, node: number}[]} breakpoints
 * @property {Agent[]} agents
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
 * @typedef {{do: "pause" | "resume" | "step" | "break" | "clear", agent?: number, node?: number}} Command
 */

/** The server did not answer, as opposed to answering with an error. */
export class Unreachable extends Error {}

/** @type {Record<string, string>} */
const headers = {};

/** Sends the editor's token with every later request. @param {string} token */
export function useToken(token) {
  headers["X-Bt-Token"] = token;
}

/** @param {string} path @param {object} [body] Makes it a POST. */
export async function request(path, body) {
  const options = body
    ? { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(body) }
    : { headers };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Unreachable("Disconnected: the server is no longer running.");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered ${response.status}.`);
}

export const api = {
  /** @type {() => Promise<Session>} */
  session: () => request("session"),
  /** @type {(id: number) => Promise<TreeTable>} */
  tree: (id) => request(`tree?id=${id}`),
  /** @type {(agent: number, tick: number, back: boolean) => Promise<Frame>} */
  frame: (agent, tick, back) => request(`frame?agent=${agent}&tick=${tick}${back ? "&dir=back" : ""}`),
  /** @type {(agent: number, until: number) => Promise<{lines: LogLine[]}>} */
  log: (agent, until) => request(`log?agent=${agent}&until=${until}&limit=200`),
  /** @type {(agent: number, buckets: number) => Promise<Activity>} */
  timeline: (agent, buckets) => request(`timeline?agent=${agent}&buckets=${buckets}`),
  /** @type {(command: Command) => Promise<unknown>} */
  command: (command) => request("command", command),
};
