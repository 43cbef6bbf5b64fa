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
 * @property {{name: string, words: string[], example: string, meaning: string}[]} options
 * @property {string} argumentHelp
 * @property {boolean} startsBlank
 * @property {Offer[]} clauses
 * @property {boolean} needsClause
 * @property {string | null} owner
 *
 * @typedef {object} ListedTree
 * @property {string} id
 * @property {string} name
 * @property {string} file
 * @property {string} version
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
 * @property {string[]} outdated The trees that have changed since it was started, in more than their nodes.
 * @property {string[]} outdated
 *
 * @typedef {object} Status
 * @property {string} revision
 * @property {{state: "idle" | "running" | "passed" | "partial" | "failed" | "unavailable", note: string | null, errors: BuildError[]}} check
 * @property {ProgramStatus} program
 *
 * @typedef {{id: string, version: string} | {file: string}} Destination
 *
 * @typedef {({id: string} | {file: string}) & {draft: Draft}} Placed Unsaved edits, of a tree or for a file.
 *
 * @typedef {{target: {id: string} | {draft: number}, unsaved: Placed[]}} Subject A tree on disk, or a new one in `unsaved`.
 *
 * @typedef {object} Use A place that has a tree's name.
 * @property {string} file
 * @property {number | null} line Null if it is only in unsaved edits.
 * @property {string} text Its line.
 * @property {string | null} tree The tree that it is in.
 * @property {boolean} isOwn That is the named tree itself.
 * @property {string | null} doubt Why it may mean something else.
 *
 * @typedef {{was: string, version: string, tree: DiskTree}} Rewritten A tree that a rename has changed, after its former id and version.
 * @typedef {object} Cut All that the server needs to put a deleted tree back.
 *
 * @typedef {{key: string, file: string, edits: string}} Copy Of one tree's unsaved edits.
 * @typedef {{add?: {key: string, source: string, edits: string}, remove: string[]}} CopyUpdate
 */

/** @param {Placed} placed */
const plain = (placed) => ({ ...placed, draft: withoutKeys(placed.draft) });

export const api = {
  /** @type {() => Promise<Project>} */
  project: () => request("edit/project"),
  /** @type {(id: string) => Promise<DiskTree>} */
  tree: (id) => request(`edit/tree?id=${encodeURIComponent(id)}`),
  /** @type {(placed: Placed, others: Placed[]) => Promise<Checked>} */
  check: (placed, others) => request("edit/check", { ...plain(placed), others: others.map(plain) }),
  /** @type {(draft: Draft) => Promise<{text: string | null}>} */
  print: (draft) => request("edit/print", withoutKeys(draft)),
  /** @type {(subject: Subject, name?: string) => Promise<{uses: Use[], objection: string | null}>} */
  uses: ({ target, unsaved }, name) => request("edit/uses", { target, name, unsaved: unsaved.map(plain) }),
  /** `drafts` has each of `unsaved` that changes. @type {(subject: Subject, name: string) => Promise<{uses: Use[], trees: Rewritten[], drafts: (Draft | null)[]}>} */
  rename: ({ target, unsaved }, name) => request("edit/rename", { target, name, unsaved: unsaved.map(plain) }),
  /** @type {(tree: DiskTree) => Promise<Cut>} */
  delete: ({ id, version }) => request("edit/delete", { id, version }),
  /** @type {(cut: Cut) => Promise<DiskTree>} */
  restore: (cut) => request("edit/restore", cut),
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
