// One tree as it is being edited: its draft, its history, and the version on disk that it started from.

import { ROOT, areSame } from "./draft.js";
import { carry } from "./merge/changes.js";
import { withKeysOf } from "./merge/match.js";
import { outlineOf } from "./outline.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("../api.js").DiskTree} DiskTree
 * @typedef {{draft: Draft, selected: number, generation: number}} Step
 * @typedef {import("./merge/merge.js").Choices} Choices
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
  /** The changes that the draft or a step of its history lacks. @type {import("./merge/changes.js").Change[]} */
  changes = [];
  /** What the user has yet to be told. @type {"changed" | "merged" | "moved" | "recovered" | null} */
  news = null;
  /** The ids of the other trees that had its name when it was read. It has not moved to one of those. @type {string[]} */
  namesakes = [];
  /** Its file is gone. */
  isHomeless = false;
  /** The way back, if it was deleted here. @type {{cut: import("../api.js").Cut, saved: Draft | null} | null} */
  deletion = null;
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
  /** What is on disk now, if unsaved edits keep the sheet from taking it. @type {{theirs: DiskTree | null, draft: Draft | null} | null} */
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

  /** Set while the draft lacks a change on disk that cannot be merged without asking. @returns {{theirs: DiskTree | null} | null} */
  get conflict() {
    const isBehind = this.id === null ? this.isHomeless : this.draftGeneration < this.diskGeneration || !this.saved;
    return this.#waiting ?? (this.hasUnsavedEdits && isBehind ? { theirs: this.disk } : null);
  }

  /** The draft with the changes that it lacks. Null if one is unknown, or the tree is gone or does not parse. @param {Choices} choices */
  merged(choices = () => "mine") {
    const { draft, saved, draftGeneration, diskGeneration } = this;
    const changes = this.changes.filter(({ generation }) => generation >= draftGeneration);
    if (!draft || !saved || changes.length !== diskGeneration - draftGeneration || this.#waiting?.draft === null) return null;
    if (this.#waiting?.draft) changes.push({ generation: diskGeneration, before: saved, after: this.#waiting.draft });
    return carry(draft, changes, choices);
  }

  /** Ends a conflict in which nothing clashes. */
  catchUp() {
    const merged = this.conflict && this.merged();
    if (merged?.clashes.length !== 0) return;
    const isNews = this.#waiting && !areSame(this.#waiting.draft, this.saved);
    this.#standOn(merged.last);
    this.#show({ draft: merged.draft, selected: this.selected, generation: this.diskGeneration });
    if (isNews) this.news = this.isDirty ? "merged" : "changed";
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
    this.#record(draft, selected, topic);
    // Not while a field is being typed in: the next key would overwrite what the merge put there.
    if (!topic) this.catchUp();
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
    [this.id, this.file, this.isHomeless] = [disk.id, disk.file, false];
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
    const theirs = this.#keyed(disk);
    this.#record(theirs, this.selected);
    this.#advance(disk, this.saved, theirs);
    this.news = null;
  }

  revert() {
    if (this.conflict) this.takeTheirs(this.conflict.theirs);
    else this.edit(this.saved);
  }

  /** Ends a conflict. One undo gives their side of each clash, and another the conflict. @param {Choices} choices */
  settle(choices) {
    const [chosen, theirs] = [this.merged(choices), this.merged(() => "theirs")];
    const { selected } = this;
    if (!chosen || !theirs) return;
    this.#record(theirs.draft, selected);
    this.#standOn(chosen.last);
    this.#record(chosen.draft, selected);
    this.news = null;
  }

  /** Stands on the disk's version, which one undo brings back. @param {DiskTree | null} disk */
  keepMine(disk) {
    const { draft, selected } = this;
    this.takeTheirs(disk);
    this.#record(draft, selected);
    if (!disk) this.detach();
  }

  /** @param {DiskTree | null} disk What is there now. */
  follow(disk) {
    if (disk?.version === this.disk?.version) [this.disk, this.#waiting] = [disk, null];
    else if (disk?.draft && areSame(disk.draft, this.draft)) this.#agreeWith(disk);
    else if (this.isDirty) this.#mergeWith(disk);
    else if (disk?.draft) this.#takeChange(disk);
    else this.#loseTree(disk);
  }

  /**
   * Takes a rename, which the server has made both on disk and in the unsaved edits. Undo does not take it back.
   * @param {DiskTree | null} disk @param {Draft | null} renamed The unsaved edits, if there are any.
   */
  followRename(disk, renamed) {
    const saved = this.#keyed(disk);
    this.#dropOwnPast();
    this.#show({ draft: renamed ? withKeysOf(renamed, this.draft) : saved, selected: this.selected, generation: this.draftGeneration });
    this.#advance(disk, this.saved, saved);
  }

  /** @param {import("../api.js").Cut} cut */
  noteDeleted(cut) {
    this.deletion = { cut, saved: this.saved };
    this.#loseTree(null);
    this.id = null;
  }

  /** The unsaved edits that it had come back too. @param {DiskTree} disk */
  noteRestored(disk) {
    this.rebase(disk, this.deletion?.saved ?? null);
    this.deletion = null;
    this.undo();
  }

  /** @param {Draft | null} draft @param {number} selected */
  #record(draft, selected, topic = "") {
    if (!areSame(draft, this.draft) && (!topic || topic !== this.#topic)) {
      this.past = [...this.past, ...this.#steps].slice(-MAX_STEPS);
      this.future = [];
      this.#topic = topic;
    }
    this.#show({ draft, selected, generation: this.draftGeneration });
  }

  /** Its nodes keep their keys, and so their selection, folds and focus. @param {DiskTree | null} disk */
  #keyed(disk) {
    return disk?.draft ? withKeysOf(disk.draft, this.saved ?? this.draft ?? this.past.at(-1)?.draft ?? null) : null;
  }

  /** Starts a generation, which the draft belongs to. @param {DiskTree | null} disk @param {Draft | null} before @param {Draft | null} after */
  #advance(disk, before, after) {
    const oldest = Math.min(...[...this.past, ...this.future].map(({ generation }) => generation));
    const change = before && after ? [{ generation: this.diskGeneration, before, after }] : [];
    this.changes = [...this.changes, ...change].filter(({ generation }) => generation >= oldest);
    this.rebase(disk, after);
    this.draftGeneration = ++this.diskGeneration;
  }

  /** For a draft that lacks no change any more. @param {import("./merge/changes.js").Change | undefined} last */
  #standOn(last) {
    if (this.#waiting && last) this.#advance(this.#waiting.theirs, last.before, last.after);
    this.draftGeneration = this.diskGeneration;
  }

  /** @param {DiskTree | null} disk */
  #mergeWith(disk) {
    const known = this.#waiting?.theirs?.version === disk?.version ? this.#waiting?.draft : null;
    this.#waiting = { theirs: disk, draft: known ?? this.#keyed(disk) };
    if (!known) this.catchUp();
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
    if (areSame(disk.draft, this.saved)) return this.rebase(disk, this.saved);
    const theirs = this.#keyed(disk);
    this.news = this.id === null ? null : "changed";
    this.#dropOwnPast();
    this.#show({ draft: theirs, selected: this.selected, generation: this.draftGeneration });
    this.#advance(disk, this.saved, theirs);
  }

  /** Older steps stay. They may hold edits that a conflict set aside, which exist nowhere else. */
  #dropOwnPast() {
    this.past = this.past.filter(({ generation }) => generation < this.diskGeneration);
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
    this.catchUp();
  }

  /** A draft that equals the disk's version lacks nothing, whatever it was made from. @param {Omit<Step, "draft"> & {draft: Draft | null}} step */
  #show({ draft, selected, generation }) {
    this.draft = draft;
    this.draftGeneration = this.isDirty ? generation : this.diskGeneration;
    this.select(selected);
  }
}
