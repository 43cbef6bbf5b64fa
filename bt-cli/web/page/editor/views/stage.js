// Puts the draft on the canvas, with its problems and its live state.

import { TreeCanvas } from "../../canvas/tree-canvas.js";
import { KeyedList, byId, counted, html, setAttributes, setText, svg } from "../../dom.js";
import { isLive, isRecorded } from "../../model/moment.js";
import { colourOf } from "../../views/node-looks.js";
import { readSave } from "../model/attributes.js";
import { readComments } from "../model/comments.js";
import { ROOT } from "../model/draft.js";
import { editingOf } from "../model/editing.js";
import { problemsOf } from "../model/problems.js";
import { blanksOf } from "../model/scope.js";
import { lookOfKind } from "./icons.js";
import { listing, withCode } from "./listing.js";

/**
 * @typedef {import("../model/sheet.js").Sheet} Sheet
 * @typedef {import("../model/editing.js").Editing} Editing
 * @typedef {import("../model/live.js").Sighting} Sighting
 * @typedef {{errors: number, warnings: number}} Counts
 */

/** Without the indent, an only child would pass for a sibling. */
const STYLE = { titleRoom: 190, indent: 16 };
/** @type {Counts} */
const NONE = { errors: 0, warnings: 0 };
/** Titles are 9 px high at this scale. */
const READABLE_SCALE = 0.75;
const ZOOM_STEP = 1.25;

export class Stage {
  #badges = new KeyedList(svg("g"));
  #unparsed = new KeyedList(byId("unparsed"));
  /** Whether the camera keeps the whole tree in view. It does until the user moves it. */
  #fitting = true;
  /** @type {{sheet: Sheet, outline: object, selected: number, size: string} | null} */
  #shown = null;
  #workspace;
  #live;

  /**
   * @param {import("../model/workspace.js").Workspace} workspace @param {import("../model/live.js").Live} live
   * @param {import("./inspector.js").Inspector} inspector
   */
  constructor(workspace, live, inspector) {
    this.#workspace = workspace;
    this.#live = live;
    const listener = {
      picked: (/** @type {number} */ key) => editingOf(workspace)?.select(key),
      foldToggled: (/** @type {number} */ key) => editingOf(workspace, key)?.toggleFold()?.(),
      opened: (/** @type {number} */ key) => (editingOf(workspace, key)?.follow() ?? (() => inspector.focus()))(),
      steered: () => (this.#fitting = false),
      resized: () => this.render(),
    };
    this.canvas = new TreeCanvas(byId("canvas"), listener, STYLE);
    this.canvas.overlay.append(this.#badges.container);
  }

  /** @param {1 | -1} direction */
  zoom(direction) {
    this.#fitting = false;
    this.canvas.camera.zoom(ZOOM_STEP ** direction);
  }

  fit() {
    const { camera, bounds } = this.canvas;
    this.#fitting = camera.scaleToFit(bounds) >= READABLE_SCALE;
    camera.centre(bounds);
  }

  render() {
    const editing = editingOf(this.#workspace);
    const { sighting } = this.#live;
    this.#showStandIn();
    setText(byId("hint"), editing ? hintOf(editing, sighting) : "");
    setAttributes(byId("hint"), { "data-warns": sighting === "different" });
    setAttributes(byId("canvas"), { "data-blank": !editing, "aria-activedescendant": editing && `node-${editing.key}` });
    if (!editing) return;
    this.canvas.arrange(editing.outline, new Set(editing.sheet.folded), editing.key);
    this.#aimCamera(editing);

    /** A fold stands in for the problems that it hides. @type {Map<object, Counts>} */
    const problems = new Map();
    for (const { key, warning } of problemsOf(this.#workspace)) {
      if (key === null) continue;
      const counts = { ...(problems.get(this.canvas.boxOf(key)) ?? NONE) };
      counts[warning ? "warnings" : "errors"] += 1;
      problems.set(this.canvas.boxOf(key), counts);
    }
    const seen = typeof sighting === "string" ? null : sighting;
    this.canvas.draw((key) => lookOf(editing, key, problems.get(this.canvas.boxOf(key)) ?? NONE, seen));
    this.#showBadges(editing, problems);
  }

  /** What takes the place of a tree that cannot be drawn. */
  #showStandIn() {
    const { sheet } = this.#workspace;
    const broken = sheet && !sheet.draft && sheet.disk?.error ? sheet.disk : null;
    setAttributes(byId("unparsed"), { hidden: !broken });
    this.#unparsed.show(broken ? [{ key: `${broken.id} ${broken.version} ${broken.line}`, build: () => unparsed(broken) }] : []);
    setText(byId("empty"), absenceOf(this.#workspace));
    setAttributes(byId("empty"), { hidden: broken !== null || Boolean(sheet?.draft) });
  }

  /** @param {Editing} editing */
  #aimCamera({ sheet, outline, key: selected }) {
    const { camera, bounds } = this.canvas;
    const before = this.#shown;
    const size = `${camera.width} ${camera.height}`;
    this.#shown = { sheet, outline, selected, size };
    const isNewSheet = !before || sheet !== before.sheet;
    if (isNewSheet) this.#fitting = true;
    if (this.#fitting && camera.scaleToFit(bounds) >= READABLE_SCALE) return camera.centre(bounds);
    if (!isNewSheet && outline === before.outline && selected === before.selected && size === before.size) return;
    const box = this.canvas.boxOf(selected);
    if (this.#fitting && (isNewSheet || camera.scale !== READABLE_SCALE)) camera.centre(box, READABLE_SCALE);
    if (this.#fitting) camera.confine(bounds);
    camera.include(box);
  }

  /** @param {Editing} editing @param {Map<object, Counts>} problems */
  #showBadges({ draft, outline }, problems) {
    const badges = [];
    for (const [key, box] of this.canvas.placed) {
      const [{ errors, warnings }, { notes }] = [problems.get(box) ?? NONE, outline.nodes[key].node];
      const count = errors || warnings;
      if (count) badges.push(badge(errors ? "problem-badge" : "problem-badge warning", box.x, box.y, count > 1 ? String(count) : "!"));
      else if (blanksOf(draft, key).length > 0) badges.push(badge("problem-badge warning", box.x, box.y, "…"));
      let right = box.x + box.width - 9;
      if (notes.beside || readComments(notes.above, "//")) {
        badges.push(badge("note-badge", right - 7, box.y, "//"));
        right -= 17;
      }
      if (readSave(notes.above) !== null) badges.push(badge("note-badge", right - 20, box.y, "restart", 40));
    }
    this.#badges.show(badges);
  }
}

/** @param {import("../model/workspace.js").Workspace} workspace */
function absenceOf({ sheet, project, outage }) {
  if (!project) return outage ? "" : "Reading the trees…";
  const unreadable = project.unreadable.find(({ file }) => !sheet || file === sheet.file);
  if (unreadable) return `${unreadable.file} cannot be read. Mend it in a text editor, at line ${unreadable.line}.`;
  if (!sheet) return "There is no tree here yet. Press N to make one.";
  return `${sheet.name} is not in ${sheet.file}. Undo brings back what you had.`;
}

/** @param {string} name @param {number} x @param {number} y @param {string} text */
function badge(name, x, y, text, width = 14) {
  const parts = () => [svg("rect", { x: -width / 2, y: -6, width, height: 12, rx: 6 }), svg("text", { y: 3 }, text)];
  return { key: `${name} ${x} ${y} ${text}`, build: () => svg("g", { class: name, transform: `translate(${x} ${y})` }, ...parts()) };
}

/** @param {import("../api.js").DiskTree} tree */
function unparsed({ name, file, line, text, error }) {
  return html(
    "div",
    {},
    html("h2", {}, `${name} does not parse`),
    html("p", { class: "problem" }, `${file}:${error?.line}:${error?.column}: `, ...withCode(error?.message ?? "")),
    html("p", {}, "It is never overwritten. Mend it in a text editor, and it appears here."),
    listing(text, line, new Set([(error?.line ?? 0) - line])),
  );
}

/**
 * @param {Editing} editing @param {number} key @param {Counts} counts @param {Sighting | null} seen
 * @returns {import("../../canvas/node-figure.js").Look}
 */
function lookOf({ draft, outline, key: selected }, key, { errors, warnings }, seen) {
  const { kind, title, node } = outline.nodes[key];
  const hasBlanks = blanksOf(draft, key).length > 0;
  const remarks = [
    errors > 0 && counted(errors, "problem"),
    warnings > 0 && counted(warnings, "warning"),
    hasBlanks && "unfinished",
    readSave(node.notes.above) !== null && "restarts",
  ];
  const { symbol, family } = lookOfKind(kind);
  const row = seen?.rows.get(key) ?? -1;
  const [state, stack] = [seen?.moment.states[row], seen?.moment.stackOf.get(row)];
  const fresh = seen?.moment.fresh.has(row) ?? false;
  const colour = seen && colourOf(seen.moment, row);
  return {
    mark: state && isRecorded(state) ? `mark-${state}` : symbol,
    raised: isLive(state) || fresh,
    edge: { "data-tone": state, "data-colour": colour, "data-lit": fresh },
    node: {
      "aria-label": [title, state, ...remarks].filter(Boolean).join(", "),
      "aria-selected": String(key === selected),
      "data-family": family,
      "data-problems": errors || null,
      "data-warnings": warnings || null,
      "data-blanks": hasBlanks,
      "data-state": state,
      "data-fresh": fresh,
      "data-stack": stack,
      "data-colour": colour,
    },
  };
}

/** @param {Editing} editing @param {import("../model/live.js").Live["sighting"]} sighting */
function hintOf({ outline, sheet }, sighting) {
  if (outline.nodes[ROOT].children.length === 0) return "This tree is empty. Pick a node on the left, or press A.";
  if (sighting === "different") return "The program runs another version of this tree, so no live state is shown.";
  if (sighting === "absent") return "The agent being watched does not run this tree.";
  if (sighting) return sheet.isDirty ? "Live state of the saved version. Save to run your edits." : "Live: each node shows the last thing that happened to it.";
  return "Drag a node onto another to move it. Press A to add one, and ? for all the keys.";
}
