// The crate, its open trees and all traffic about them. It knows nothing of the document.

import { sleep } from "../../schedule.js";
import { api } from "../api.js";
import { Catalog } from "./catalog.js";
import { Checks, withoutRepeats } from "./checks.js";
import { learnKinds } from "./kinds.js";
import { fileNow, hasFile, idNow } from "./moves.js";
import { pickUp } from "./server-copies.js";
import { Sheet } from "./sheet.js";
import { restore } from "./storage.js";

/** @typedef {import("./draft.js").Draft} Draft */

const POLL_MS = 200;
/** A save that finds a change on disk merges it, and tries again. */
const SAVE_ATTEMPTS = 3;

/**
 * Sends "change" after any change, "conflict" when a save needs the user's choice, and "leave" before it
 * drops its sheets because the server now has another project.
 */
export class Workspace extends EventTarget {
  /** @type {import("../api.js").Project | null} */
  project = null;
  /** @type {Catalog | null} */
  catalog = null;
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
  /** The last rename, until the user has been told. @type {{old: string, name: string, uses: import("../api.js").Use[]} | null} */
  renamed = null;

  /** Reads and writes of the disk take turns, so that an old read never lands after a newer save. */
  #turns = Promise.resolve();
  /** The revision that has been read. @type {string | null} */
  #revision = null;
  /** @type {import("../api.js").Status | null} */
  #status = null;
  #checks = new Checks(this);
  #visits = 0;

  get status() {
    return this.#status && withoutRepeats(this.#status, this.sheet);
  }

  get unsaved() {
    return this.sheets.filter((sheet) => sheet.hasUnsavedEdits);
  }

  async watch() {
    for (;;) {
      const before = JSON.stringify([this.#status, this.outage?.message]);
      this.outage = await this.#poll().then(() => null, asError);
      // Whatever was missed meanwhile is read and checked again.
      if (this.outage) this.#revision = null;
      if (JSON.stringify([this.#status, this.outage?.message]) !== before) this.changed();
      await sleep(POLL_MS);
    }
  }

  changed() {
    this.#checks.update();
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
        sheet.catchUp();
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

  /** Does work that writes a sheet's tree, and gives the reason if it fails. @param {Sheet} sheet @param {() => Promise<unknown>} work */
  async rewrite(sheet, work) {
    await this.#attempt(async () => {
      await this.#requireOwn(sheet);
      await work();
      this.changed();
      await this.#readDisk();
    });
    return this.refusal;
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
    this.#status = status;
  }

  async #readDisk() {
    const [project, before] = [await api.project(), this.project];
    learnKinds(project.palette);
    if (project.path !== this.project?.path) this.#enter(project, await api.unsaved());
    const sheets = this.sheets.filter(({ id }) => id !== null);
    const disks = await Promise.all(sheets.map((sheet) => idNow(sheet, project)).map((id) => (id === null ? null : api.tree(id))));
    // All in one step, so that no key lands in a form that shows another draft.
    [this.project, this.catalog] = [project, new Catalog(project)];
    for (const [index, sheet] of sheets.entries()) this.#follow(sheet, disks[index]);
    for (const sheet of this.sheets) {
      const heir = sheet.id === null && before?.path === project.path && !hasFile(project, sheet.file) && fileNow(sheet.file, before, project);
      if (heir) [sheet.file, sheet.news] = [heir, "moved"];
      sheet.isHomeless = !hasFile(project, sheet.file);
    }
    this.#checks.forget();
    if (sheets.length > 0) this.changed();
    if (!this.sheet && project.trees.length > 0) this.sheet = await this.#load(project.trees[0].id);
  }

  /** @param {Sheet} sheet @param {import("../api.js").DiskTree | null} disk */
  #follow(sheet, disk) {
    const { file } = sheet;
    if (disk) [sheet.id, sheet.file] = [disk.id, disk.file];
    sheet.follow(disk);
    if (sheet.file !== file && sheet.news !== "merged" && sheet.news !== "changed") sheet.news = "moved";
  }

  /** @param {import("../api.js").Project} project @param {Awaited<ReturnType<typeof api.unsaved>>} unsaved */
  #enter(project, { copies, problems }) {
    if (this.project) this.dispatchEvent(new Event("leave"));
    const tab = restore(project);
    const { sheets, current, damaged } = pickUp(copies, tab.sheets, tab.current);
    [this.project, this.sheets, this.sheet, this.trail, this.renamed] = [project, sheets, current, [], null];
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
    this.#noteNamesakes(sheet);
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
    sheet.news = null;
    for (let attempt = 0; attempt < SAVE_ATTEMPTS && sheet.draft && sheet.isDirty && !sheet.conflict; attempt++) {
      const { draft, disk, file } = sheet;
      const answer = await api.save(disk ? { id: disk.id, version: disk.version } : { file }, draft).catch((error) => {
        throw new Error(`${draft.name} was not saved: ${error.message}`);
      });
      if ("saved" in answer) this.#noteSaved(sheet, answer.saved, draft);
      await this.#readDisk();
      if ("saved" in answer) return;
    }
    if (sheet.isDirty && !sheet.conflict) throw new Error(`${sheet.name} was not saved: another program keeps changing it.`);
  }

  /** @param {Sheet} sheet @param {import("../api.js").DiskTree} disk @param {Draft} draft */
  #noteSaved(sheet, disk, draft) {
    // A tree that had this name and is gone lives on, if at all, as a new one.
    const namesakes = sheet.id === disk.id ? [] : this.sheets.filter(({ id }) => id === disk.id);
    for (const namesake of namesakes) namesake.detach();
    sheet.rebase(disk, draft);
    this.#noteNamesakes(sheet);
  }

  /** @param {Sheet} sheet */
  #noteNamesakes(sheet) {
    sheet.namesakes = (this.project?.trees ?? []).filter(({ id, name }) => name === sheet.name && id !== sheet.id).map(({ id }) => id);
  }
}

const ignore = () => {};

/** @param {unknown} error */
const asError = (error) => (error instanceof Error ? error : new Error(String(error)));
