// The editor's part of the server's JSON API.

import { request } from "../api.js";
import { withoutKeys } from "./model/draft.js";

/** @typedef {import("./model/draft.js").Draft} Draft */

/**
 * @typedef {object} Offer A kind of node, as `bt_compiler::draft::Offer` describes it.
 * @property {string} kind
 * @property {"test" | "leaf" | "composite" | "decorator" | "subtree"} family
 * @property {string} group
 * @property {string} symbol
 * @property {string} meaning
 * @property {string} usage
 * @property {"none" | "optional" | "one" | "many" | "arms"} children
 * @property {string} arguments
 * @property {boolean} takesArguments
 * @property {boolean} bareArguments
 * @property {string | null} argumentSort
 * @property {string} type
 * @property {boolean} takesType
 * @property {string} arm
 * @property {string} armMeaning
 * @property {string[]} options
 * @property {Offer[]} clauses
 * @property {boolean} needsClause
 * @property {string | null} owner
 *
 * @typedef {object} ListedTree
 * @property {string} id
 * @property {string} name
 * @property {string} file
 * @property {string} doc
 * @property {import("./model/draft.js").Entry[]} parameters
 * @property {string[]} slots
 * @property {string[]} defaults The slots that a caller need not fill.
 * @property {boolean} broken
 * @property {number} problems
 * @property {number} warnings
 *
 * @typedef {{message: string, line: number, column: number}} Mistake
 *
 * @typedef {object} Project
 * @property {string} name
 * @property {string} path In full, so that it tells one project from another.
 * @property {string} folder What the files' names are relative to.
 * @property {string | null} command
 * @property {Offer[]} palette
 * @property {string[]} files
 * @property {{name: string, file: string, doc: string, arguments: string}[]} tasks
 * @property {ListedTree[]} trees
 * @property {(Mistake & {file: string})[]} unreadable
 *
 * @typedef {{source: string, label: string, arm: string, written: number[], children: Compiled[]}} Compiled
 * A node as the macro sees it. `written` has the depth-first indices of the draft's nodes that become it.
 *
 * @typedef {object} DiskTree Its draft's nodes have no keys yet.
 * @property {string} id
 * @property {string} name
 * @property {string} file
 * @property {number} line
 * @property {string} version
 * @property {string} text
 * @property {Draft | null} draft
 * @property {Compiled | null} [compiled] Edits that an earlier release stored lack it.
 * @property {Mistake | null} error
 *
 * @typedef {object} Checked A node is named by its place in a depth-first walk.
 * @property {{node: number | null, message: string}[]} problems
 * @property {{node: number | null, name: string, message: string, mend: string}[]} warnings
 * @property {{node: number, tree: string}[]} links
 * @property {string | null} text
 * @property {boolean} saveable
 *
 * @typedef {object} BuildError
 * @property {string | null} tree
 * @property {string | null} version
 * @property {number | null} node
 * @property {string} file
 * @property {number} line
 * @property {string} message
 * @property {string} rendered
 *
 * @typedef {object} ProgramStatus
 * @property {"none" | "starting" | "attached" | "exited"} state
 * @property {number} run
 * @property {string | null} exit
 * @property {string} output
 * @property {number | null} savedToRunningMs
 *
 * @typedef {object} Status
 * @property {string} revision
 * @property {{state: "idle" | "running" | "passed" | "failed" | "unavailable", note: string | null, errors: BuildError[]}} check
 * @property {ProgramStatus} program
 *
 * @typedef {{id: string, version: string} | {file: string}} Destination
 *
 * @typedef {{key: string, file: string, edits: string}} Copy Of one tree's unsaved edits.
 * @typedef {{add?: {key: string, source: string, edits: string}, remove: string[]}} CopyUpdate
 */

export const api = {
  /** @type {() => Promise<Project>} */
  project: () => request("edit/project"),
  /** @type {(id: string) => Promise<DiskTree>} */
  tree: (id) => request(`edit/tree?id=${encodeURIComponent(id)}`),
  /** @type {(where: {id: string} | {file: string}, draft: Draft) => Promise<Checked>} */
  check: (where, draft) => request("edit/check", { ...where, draft: withoutKeys(draft) }),
  /** @type {(where: Destination, draft: Draft) => Promise<{saved: DiskTree} | {conflict: DiskTree | null}>} */
  save: (where, draft) => request("edit/save", { ...where, draft: withoutKeys(draft) }),
  /** @type {() => Promise<{copies: Copy[], problems: string[]}>} */
  unsaved: () => request("edit/unsaved"),
  /** Gives the keys of all the copies that are left. @type {(update: CopyUpdate) => Promise<{keys: string[]}>} */
  keep: (update) => request("edit/keep", update),
  /** @type {() => Promise<Status>} */
  status: () => request("edit/status"),
  /** @type {() => Promise<unknown>} */
  restart: () => request("edit/restart", {}),
};
