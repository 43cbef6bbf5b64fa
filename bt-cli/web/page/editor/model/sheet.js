// One tree as it is being edited: its draft, its history, and the version on disk that it started from.

import { ROOT, areSame, withKeys } from "./draft.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("../api.js").DiskTree} DiskTree
 * @typedef {{draft: Draft, selected: number, generation: number}} Step
 *
 * @typedef {object} Report What the server found in a draft, by key.
 * @property {Draft} draft
 * @property {{key: number, message: string}[]} problems
 * @property {{key: number, name: string, message: string, mend: string}[]} warnings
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
  /** Goes up with each change that others make on disk, but not with this sheet's saves. */
  diskGeneration = 0;
  /** The `diskGeneration` that the draft was made from. If it is lower, a save would erase others' changes. */
  draftGeneration = 0;
  /** What the user has yet to be told. @type {"changed" | "recovered" | null} */
  news = null;
  /** @type {import("./server-copies.js").Copies} */
  copies = { keys: [], isBorrowed: false };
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
  /** What is on disk now, if unsaved edits keep the sheet from taking it. @type {{theirs: DiskTree | null} | null} */
  #waiting = null;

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

  get hasUnsavedEdits() {
    return this.draft !== null && this.isDirty;
  }

  /** Set while the draft lacks a change on disk: one came under unsaved edits, or undo or redo went back past one. */
  get conflict() {
    const isBehind = this.draftGeneration < this.diskGeneration || !this.saved;
    return this.#waiting ?? (this.id !== null && this.hasUnsavedEdits && isBehind ? { theirs: this.disk } : null);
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
    this.#show({ draft, selected, generation: this.draftGeneration });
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
    [this.disk, this.saved, this.#waiting] = [disk, draft, null];
    this.endStep();
    if (!disk) return;
    [this.id, this.file] = [disk.id, disk.file];
    if (draft) this.versions.set(disk.version, draft);
  }

  /** Makes it a new tree, which a save adds to its file. */
  detach() {
    this.id = null;
    this.rebase(null, null);
    this.draftGeneration = this.diskGeneration;
  }

  /** Takes the disk's version. Undo brings back the draft, and its conflict. @param {DiskTree | null} disk */
  takeTheirs(disk) {
    const theirs = disk?.draft ? withKeys(disk.draft) : null;
    const index = this.draft ? outlineOf(this.draft).order.findIndex(({ id }) => id === this.selected) : 0;
    this.edit(theirs, (theirs && outlineOf(theirs).order[index]?.id) ?? ROOT);
    this.rebase(disk, theirs);
    this.draftGeneration = ++this.diskGeneration;
    this.news = null;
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
    if (!disk) this.detach();
  }

  /** @param {DiskTree | null} disk What is there now. */
  follow(disk) {
    if (disk?.version === this.disk?.version) [this.disk, this.#waiting] = [disk, null];
    else if (disk?.draft && areSame(disk.draft, this.draft)) this.#agreeWith(disk);
    else if (this.isDirty) this.#waiting = { theirs: disk };
    else if (disk?.draft) this.#takeChange(disk);
    else this.#loseTree(disk);
  }

  /** @param {DiskTree} disk It holds the same as the draft. */
  #agreeWith(disk) {
    if (this.draftGeneration < this.diskGeneration) this.draftGeneration = ++this.diskGeneration;
    this.rebase(disk, this.draft);
  }

  /** Ends the history at the disk's new version, when no edits are unsaved. @param {DiskTree} disk */
  #takeChange(disk) {
    const last = this.past.at(-1);
    if (!this.draft && last?.generation === this.diskGeneration && areSame(last.draft, disk.draft)) {
      // The tree is back as it was, after a spell in which it could not be read.
      this.undo();
      return this.rebase(disk, this.draft);
    }
    const isFirstRead = this.id === null;
    // These hold edits that a conflict set aside, or that were undone. They may exist nowhere else.
    const { future } = this;
    const past = this.past.filter(({ generation }) => generation < this.diskGeneration);
    this.takeTheirs(disk);
    [this.past, this.future, this.news] = [past, future, isFirstRead ? null : "changed"];
  }

  /** The tree is gone or does not parse. Undo brings it back, as a conflict. @param {DiskTree | null} disk */
  #loseTree(disk) {
    this.past.push(...this.#steps);
    [this.draft, this.news] = [null, null];
    this.rebase(disk, null);
  }

  /** The present as a step, unless there is nothing to come back to. */
  get #steps() {
    return this.draft ? [{ draft: this.draft, selected: this.selected, generation: this.draftGeneration }] : [];
  }

  /** @param {Step[]} from @param {Step[]} to */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(...this.#steps);
    this.#show(step);
    this.endStep();
  }

  /** A draft that equals the disk's version lacks nothing, whatever it was made from. @param {Omit<Step, "draft"> & {draft: Draft | null}} step */
  #show({ draft, selected, generation }) {
    this.draft = draft;
    this.draftGeneration = this.isDirty ? generation : this.diskGeneration;
    this.select(selected);
  }
}
