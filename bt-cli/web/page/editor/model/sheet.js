// One tree as it is being edited: its draft, its history, and the version on disk that it started from.

import { ROOT, areSame, withKeys } from "./draft.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("../api.js").DiskTree} DiskTree
 * @typedef {{draft: Draft, selected: number}} Step
 *
 * @typedef {object} Report What the server found in a draft, by key.
 * @property {Draft} draft
 * @property {{key: number, message: string}[]} problems
 * @property {Map<number, string>} links
 * @property {string | null} text
 * @property {boolean} saveable
 */

const MAX_STEPS = 1000;

export class Sheet {
  /** Null until it is first saved. @type {string | null} */
  id = null;
  /** Null while it is not on disk. @type {DiskTree | null} */
  disk = null;
  /** What `disk` holds, with this sheet's keys. @type {Draft | null} */
  saved = null;
  /** Null if there is nothing to edit: it does not parse, or is gone. @type {Draft | null} */
  draft = null;
  /** The disk has changed under unsaved edits. @type {{theirs: DiskTree | null} | null} */
  conflict = null;
  /** @type {Report | null} */
  report = null;
  selected = ROOT;
  /** @type {Set<number>} */
  folded = new Set();
  /** @type {Step[]} */
  past = [];
  /** @type {Step[]} */
  future = [];
  /** The draft of each version that it has had on disk, so that errors find their nodes. @type {Map<string, Draft>} */
  versions = new Map();
  /** What the last edit was about, while more of it belongs to the same step. */
  #topic = "";

  /** @param {string} file */
  constructor(file) {
    this.file = file;
  }

  get name() {
    return (this.draft ?? this.disk ?? this.past.at(-1)?.draft)?.name ?? "";
  }

  get isDirty() {
    return !areSame(this.draft, this.saved);
  }

  /** @param {number} key */
  select(key) {
    if (!this.draft) return;
    const outline = outlineOf(this.draft);
    this.selected = outline.nodes[key] ? key : ROOT;
    for (const ancestor of outline.ancestors(this.selected)) this.folded.delete(ancestor);
  }

  /** @param {Draft | null} draft @param {number} [selected] @param {string} [topic] Edits with one topic undo together. */
  edit(draft, selected = this.selected, topic = "") {
    if (!areSame(draft, this.draft) && (!topic || topic !== this.#topic)) {
      this.past = [...this.past, ...this.#steps].slice(-MAX_STEPS);
      this.future = [];
      this.#topic = topic;
    }
    this.draft = draft;
    this.select(selected);
  }

  /** The next edit is a step of its own, whatever its topic. */
  endStep() {
    this.#topic = "";
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {DiskTree | null} disk @param {Draft | null} draft What it holds. */
  rebase(disk, draft) {
    [this.disk, this.saved, this.conflict] = [disk, draft, null];
    this.endStep();
    if (!disk) return;
    [this.id, this.file] = [disk.id, disk.file];
    if (draft) this.versions.set(disk.version, draft);
  }

  /** Takes the disk's version, as a step that can be undone. @param {DiskTree | null} disk */
  takeTheirs(disk) {
    const theirs = disk?.draft ? withKeys(disk.draft) : null;
    const index = this.draft ? outlineOf(this.draft).order.findIndex(({ id }) => id === this.selected) : 0;
    this.edit(theirs, (theirs && outlineOf(theirs).order[index]?.id) ?? ROOT);
    this.rebase(disk, theirs);
  }

  revert() {
    if (this.conflict) this.takeTheirs(this.conflict.theirs);
    else this.edit(this.saved);
  }

  /** Stands on the disk's version, which one undo brings back. @param {DiskTree | null} disk */
  keepMine(disk) {
    const { draft, selected } = this;
    this.takeTheirs(disk);
    this.edit(draft, selected);
  }

  /** @param {DiskTree | null} disk What is there now. */
  follow(disk) {
    if (disk?.version === this.disk?.version) [this.disk, this.conflict] = [disk, null];
    else if (disk?.draft && areSame(disk.draft, this.draft)) this.rebase(disk, this.draft);
    else if (this.isDirty) this.conflict = { theirs: disk };
    else this.takeTheirs(disk);
  }

  /** The present as a step, unless there is nothing to come back to. */
  get #steps() {
    return this.draft ? [{ draft: this.draft, selected: this.selected }] : [];
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(...this.#steps);
    this.draft = step.draft;
    this.select(step.selected);
    this.endStep();
  }
}
