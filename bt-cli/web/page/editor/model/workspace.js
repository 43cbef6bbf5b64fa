// The crate, its open trees and all traffic about them. It knows nothing of the document.

import { Unreachable } from "../../api.js";
import { oneAtATime, sleep } from "../../schedule.js";
import { api } from "../api.js";
import { Catalog } from "./catalog.js";
import { learnKinds } from "./kinds.js";
import { outlineOf } from "./outline.js";
import { pickUp } from "./server-copies.js";
import { Sheet } from "./sheet.js";
import { restore } from "./storage.js";

/** @typedef {import("./draft.js").Draft} Draft */

const POLL_MS = 200;

/**
 * Sends "change" after any change, "conflict" when a save needs the user's choice, and "leave" before it
 * drops its sheets because the server now has another project.
 */
export class Workspace extends EventTarget {
  /** @type {import("../api.js").Project | null} */
  project = null;
  /** @type {Catalog | null} */
  catalog = null;
  /** @type {import("../api.js").Status | null} */
  status = null;
  /** @type {Sheet[]} */
  sheets = [];
  /** @type {Sheet | null} */
  sheet = null;
  /** The trees from which subtrees were followed to this one. @type {Sheet[]} */
  trail = [];
  /** Why the last thing that the user asked for failed. */
  refusal = "";
  /** Why unsaved edits cannot be stored. */
  storageProblem = "";
  /** Why the server cannot be polled. @type {Error | null} */
  outage = null;

  /** Reads and writes of the disk take turns, so that an old read never lands after a newer save. */
  #turns = Promise.resolve();
  /** The revision that has been read. @type {string | null} */
  #revision = null;
  /** Drafts checked since then. @type {WeakSet<Draft>} */
  #checked = new WeakSet();
  #visits = 0;

  async watch() {
    for (;;) {
      const before = JSON.stringify([this.status, this.outage?.message]);
      this.outage = await this.#poll().then(() => null, asError);
      // Whatever was missed meanwhile is read and checked again.
      if (this.outage) this.#revision = null;
      if (JSON.stringify([this.status, this.outage?.message]) !== before) this.changed();
      await sleep(POLL_MS);
    }
  }

  changed() {
    const draft = this.sheet?.draft;
    if (draft && !this.outage && (!this.#checked.has(draft) || this.sheet?.report?.draft !== draft)) this.#check();
    this.dispatchEvent(new Event("change"));
  }

  /** The server may be another one now, so all is read again before anything is saved. */
  reconnect() {
    this.#revision = null;
  }

  /** A tree has several sheets if several tabs left edits of it. @param {string} id */
  sheetOf(id) {
    const sheets = this.sheets.filter((sheet) => sheet.id === id);
    return sheets.find((sheet) => sheet.isDirty) ?? sheets.at(0);
  }

  /** @param {Sheet} sheet @param {Sheet[]} trail */
  show(sheet, trail = []) {
    this.#visits++;
    [this.sheet, this.trail, this.refusal] = [sheet, trail, ""];
    this.changed();
  }

  /** @param {string} id @param {Sheet[]} trail */
  async open(id, trail = []) {
    const visit = ++this.#visits;
    if (!this.sheetOf(id)) await this.#attempt(() => this.#load(id));
    const sheet = this.sheetOf(id);
    if (sheet && visit === this.#visits) this.show(sheet, trail);
  }

  /** @param {string} file @param {Draft} draft */
  create(file, draft) {
    this.show(this.#addSheet(file, draft));
  }

  /** Stops at the first that is refused, or needs the user's choice. @param {Sheet[]} sheets */
  save(...sheets) {
    return this.#attempt(async () => {
      for (const sheet of sheets) {
        await this.#requireOwn(sheet);
        if (sheet.isDirty && !sheet.conflict) await this.#write(sheet);
        if (!sheet.conflict) continue;
        this.show(sheet, sheet === this.sheet ? this.trail : []);
        this.dispatchEvent(new Event("conflict"));
        return;
      }
    });
  }

  /** Saves a sheet's draft as a new tree, and gives the sheet the disk's version. @param {Sheet} sheet @param {string} name */
  keepBoth(sheet, name) {
    return this.#attempt(async () => {
      await this.#requireOwn(sheet);
      if (!sheet.draft || !sheet.conflict) return;
      const { theirs } = sheet.conflict;
      const draft = { ...sheet.draft, name };
      const answer = await api.save({ file: sheet.file }, draft);
      if (!("saved" in answer)) throw new Error(`${sheet.file} changed while it was being saved. Try again.`);
      const copy = this.#addSheet(sheet.file, draft);
      this.#noteSaved(copy, answer.saved, draft);
      sheet.takeTheirs(theirs);
      this.show(copy);
      await this.#readDisk();
    });
  }

  restart() {
    return this.#attempt(api.restart);
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#turns.then(work);
    this.#turns = done.then(ignore, ignore);
    return done;
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    this.refusal = await this.#inTurn(work).then(() => "", (error) => asError(error).message);
    this.changed();
  }

  async #poll() {
    const status = await api.status();
    if (status.revision !== this.#revision) {
      await this.#inTurn(() => this.#readDisk());
      this.#revision = status.revision;
      this.changed();
    }
    this.status = status;
  }

  async #readDisk() {
    const project = await api.project();
    learnKinds(project.palette);
    if (project.path !== this.project?.path) this.#enter(project, await api.unsaved());
    [this.project, this.catalog] = [project, new Catalog(project)];
    for (const sheet of this.sheets) {
      if (sheet.id === null) continue;
      sheet.follow(project.trees.some(({ id }) => id === sheet.id) ? await api.tree(sheet.id) : null);
    }
    // A change to one tree can make or mend a problem in another.
    this.#checked = new WeakSet();
    if (!this.sheet && project.trees.length > 0) this.sheet = await this.#load(project.trees[0].id);
  }

  /** @param {import("../api.js").Project} project @param {Awaited<ReturnType<typeof api.unsaved>>} unsaved */
  #enter(project, { copies, problems }) {
    if (this.project) this.dispatchEvent(new Event("leave"));
    const tab = restore(project);
    const { sheets, current, damaged } = pickUp(copies, tab.sheets, tab.current);
    [this.project, this.sheets, this.sheet, this.trail] = [project, sheets, current, []];
    this.refusal = [...problems, ...damaged].join(" ");
  }

  /** @param {Sheet} sheet */
  async #requireOwn(sheet) {
    if (this.#revision === null) await this.#readDisk();
    if (!this.sheets.includes(sheet)) throw new Error(`${sheet.name} was not saved: the server now has another project.`);
  }

  /** @param {string} id */
  async #load(id) {
    const disk = await api.tree(id);
    const sheet = this.sheetOf(id) ?? this.#addSheet(disk.file, null);
    sheet.follow(disk);
    return sheet;
  }

  /** @param {string} file @param {Draft | null} draft */
  #addSheet(file, draft) {
    const sheet = Object.assign(new Sheet(file), { draft });
    this.sheets.push(sheet);
    return sheet;
  }

  /** @param {Sheet} sheet */
  async #write(sheet) {
    const { draft, disk, file } = sheet;
    if (!draft) return;
    const answer = await api.save(disk ? { id: disk.id, version: disk.version } : { file }, draft).catch((error) => {
      throw new Error(`${draft.name} was not saved: ${error.message}`);
    });
    if ("saved" in answer) this.#noteSaved(sheet, answer.saved, draft);
    else sheet.follow(answer.conflict);
    await this.#readDisk();
  }

  /** @param {Sheet} sheet @param {import("../api.js").DiskTree} disk @param {Draft} draft */
  #noteSaved(sheet, disk, draft) {
    // A tree that had this name and is gone lives on, if at all, as a new one.
    const namesakes = sheet.id === disk.id ? [] : this.sheets.filter(({ id }) => id === disk.id);
    for (const namesake of namesakes) namesake.detach();
    sheet.rebase(disk, draft);
    sheet.news = null;
  }

  #check = oneAtATime(
    async () => {
      const [{ sheet }, checked] = [this, this.#checked];
      const draft = sheet?.draft;
      if (!sheet || !draft || (checked.has(draft) && sheet.report?.draft === draft)) return;
      const disk = sheet.conflict ? sheet.conflict.theirs : sheet.disk;
      /** @type {import("../api.js").Checked | null} */
      const found = await api.check(disk ? { id: disk.id } : { file: sheet.file }, draft).catch((error) => {
        if (error instanceof Unreachable) return null;
        return { problems: [{ node: null, message: error.message }], warnings: [], links: [], text: null, saveable: false };
      });
      if (!found || sheet.draft !== draft) return;
      const outline = outlineOf(draft);
      const problems = found.problems.map(({ node, message }) => ({ key: outline.keyAt(node), message }));
      const warnings = found.warnings.map(({ node, ...warning }) => ({ ...warning, key: outline.keyAt(node) }));
      const links = new Map(found.links.map(({ node, tree }) => [outline.keyAt(node), tree]));
      sheet.report = { ...found, draft, problems, warnings, links };
      checked.add(draft);
      this.changed();
    },
    (error) => reportError(error),
  );
}

const ignore = () => {};

/** @param {unknown} error */
const asError = (error) => (error instanceof Error ? error : new Error(String(error)));
