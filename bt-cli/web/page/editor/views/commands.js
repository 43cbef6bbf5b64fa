// Every command, once: its buttons, its keys and the list of keys are all made from this.

import { byId } from "../../dom.js";
import { ROOT } from "../model/draft.js";
import { editingOf } from "../model/editing.js";
import { restoreTree } from "../model/tree-changes.js";

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string} [about] For the list of keys, if the name does not say enough.
 * @property {string[]} [keys] `Mod` is Ctrl or ⌘.
 * @property {string} [icon]
 * @property {boolean} [whileTyping] Its key works in a field too.
 * @property {boolean} [hides] Its button is hidden, not disabled, while it cannot be done.
 * @property {() => (() => unknown) | null | undefined | false} deed What it would do now, if anything.
 */

/**
 * @param {object} parts
 * @param {import("../model/workspace.js").Workspace} parts.workspace
 * @param {import("../model/live.js").Live} parts.live
 * @param {import("./stage.js").Stage} parts.stage
 * @param {import("./palette.js").Palette} parts.palette
 * @param {import("./inspector.js").Inspector} parts.inspector
 * @param {import("./new-tree-dialog.js").NewTreeDialog} parts.newTree
 * @param {import("./rename-dialog.js").RenameDialog} parts.rename
 * @param {import("./delete-dialog.js").DeleteDialog} parts.deletion
 * @returns {Record<string, Command[]>} Under their headings.
 */
export function commandsOf({ workspace, live, stage, palette, inspector, newTree, rename, deletion }) {
  const here = () => editingOf(workspace);
  /** @param {import("../model/editing.js").Way} way */
  const choose = (way) => () => here()?.allows(way) && (() => palette.begin(way));
  /** @typedef {import("../model/sheet.js").Sheet} Sheet */
  /** @type {(can: (sheet: Sheet) => unknown, act: (sheet: Sheet) => unknown) => Command["deed"]} */
  const onSheet = (can, act) => () => {
    const { sheet } = workspace;
    if (!sheet || !can(sheet)) return null;
    return () => {
      act(sheet);
      workspace.changed();
    };
  };
  const undo = onSheet((it) => it.past.length || it.deletion, (it) => (it.deletion ? restoreTree(workspace, it) : it.undo()));
  const isSettled = (/** @type {Sheet} */ sheet) => sheet.draft && !sheet.conflict;
  const back = () => {
    const { trail } = workspace;
    return trail.length > 0 && (() => workspace.show(trail[trail.length - 1], trail.slice(0, -1)));
  };
  /** @type {(isPaused: boolean, act: "togglePause" | "stepProgram") => Command["deed"]} */
  const steer = (isPaused, act) => () =>
    live.isAttached && Boolean(live.debug?.session?.paused) === isPaused && (() => live.debug?.[act]());

  return {
    Build: [
      { name: "Add", about: "Add a node", keys: ["a", "/"], icon: "plus", deed: () => here() && (() => palette.begin(null)) },
      { name: "Add after", keys: ["Shift+a"], deed: choose("after") },
      { name: "Add before", keys: ["Shift+b"], deed: choose("before") },
      { name: "Add inside", keys: ["i"], deed: choose("inside") },
      { name: "Add else", about: "Add an else to an if", keys: ["e"], deed: () => here()?.giveClause("else") },
      { name: "Switch the outro", about: "Switch between on_halt and on_end", keys: ["Shift+e"], deed: () => here()?.switchOutro() },
      { name: "Wrap", about: "Wrap in a new node", keys: ["w"], icon: "wrap", deed: choose("around") },
      { name: "Unwrap", about: "Replace by its children", keys: ["u"], icon: "unwrap", deed: () => here()?.unwrap() },
      { name: "Replace", about: "Change its kind", keys: ["r"], deed: choose("instead") },
      { name: "Duplicate", keys: ["d"], icon: "duplicate", deed: () => here()?.duplicate() },
      { name: "Delete", keys: ["Delete", "Backspace"], icon: "delete", deed: () => here()?.remove() },
      { name: "Edit", about: "Edit its fields", keys: ["Enter"], deed: () => here() && (() => inspector.focus()) },
      { name: "Edit its label", keys: ["l", "F2"], deed: () => here() && (() => inspector.focus("Label")) },
    ],
    Rearrange: [
      { name: "Move up", keys: ["Shift+ArrowUp"], icon: "up", deed: () => here()?.reorder(-1) },
      { name: "Move down", keys: ["Shift+ArrowDown"], icon: "down", deed: () => here()?.reorder(1) },
      { name: "Move out", about: "Move out of its parent", keys: ["Shift+ArrowLeft"], icon: "out", deed: () => here()?.moveOut() },
      { name: "Move in", about: "Move into a sibling", keys: ["Shift+ArrowRight"], icon: "in", deed: () => here()?.moveIn() },
      { name: "Cut", keys: ["Mod+x"], icon: "cut", deed: () => here()?.cut() },
      { name: "Copy", keys: ["Mod+c"], icon: "copy", deed: () => here()?.copy() },
      { name: "Paste", keys: ["Mod+v"], icon: "paste", deed: () => here()?.paste() },
      { name: "Paste after", keys: ["Mod+Shift+v"], deed: () => here()?.paste("after") },
      { name: "Undo", keys: ["Mod+z"], icon: "undo", whileTyping: true, deed: undo },
      {
        name: "Redo",
        keys: ["Mod+Shift+z", "Mod+y"],
        icon: "redo",
        whileTyping: true,
        deed: onSheet((it) => it.future.length && !it.deletion, (it) => it.redo()),
      },
    ],
    "Look around": [
      { name: "Select the parent", keys: ["ArrowLeft"], deed: () => here()?.walk("parent") },
      { name: "Select the first child", keys: ["ArrowRight"], deed: () => here()?.walk("child") },
      { name: "Select the one above", keys: ["ArrowUp"], deed: () => here()?.walk("previous") },
      { name: "Select the one below", keys: ["ArrowDown"], deed: () => here()?.walk("next") },
      { name: "Select the tree", keys: ["Home"], deed: onSheet((it) => it.draft, (it) => it.select(ROOT)) },
      { name: "Fold or unfold", keys: [" "], deed: () => here()?.toggleFold() },
      { name: "Open the subtree", keys: ["o"], deed: () => here()?.follow() },
      { name: "Go back", keys: ["b"], deed: back },
      { name: "Zoom in", keys: ["+", "="], icon: "plus", deed: () => () => stage.zoom(1) },
      { name: "Zoom out", keys: ["-"], icon: "minus", deed: () => () => stage.zoom(-1) },
      { name: "Fit", keys: ["f"], icon: "fit", deed: () => () => stage.fit() },
    ],
    "Save and run": [
      { name: "New tree", keys: ["n"], icon: "plus", deed: () => workspace.project && (() => newTree.open()) },
      { name: "Rename tree", about: "Rename the tree, with its callers", keys: ["Shift+F2"], icon: "rename", deed: onSheet(isSettled, (it) => rename.open(it)) },
      { name: "Delete tree", about: "Delete the tree", keys: ["Shift+Delete"], icon: "delete", deed: onSheet(isSettled, (it) => deletion.open(it)) },
      { name: "Save", keys: ["Mod+s"], whileTyping: true, deed: onSheet((it) => it.hasUnsavedEdits, (it) => rename.save(it)) },
      {
        name: "Save all",
        keys: ["Mod+Shift+s"],
        whileTyping: true,
        hides: true,
        deed: () => workspace.unsaved.some((sheet) => sheet !== workspace.sheet) && (() => rename.save(...workspace.unsaved)),
      },
      { name: "Revert", about: "Discard the unsaved edits", icon: "revert", deed: onSheet((it) => it.isDirty, (it) => it.revert()) },
      { name: "Pause", keys: ["p"], icon: "pause", hides: true, deed: steer(false, "togglePause") },
      { name: "Resume", keys: ["p"], icon: "play", hides: true, deed: steer(true, "togglePause") },
      { name: "Step", about: "Run one more tick", keys: ["s"], icon: "next-node", hides: true, deed: steer(true, "stepProgram") },
      {
        name: "Restart",
        about: "Restart the program",
        keys: ["Shift+r"],
        icon: "restart",
        hides: true,
        deed: () => Boolean(workspace.project?.command) && (() => workspace.restart()),
      },
      { name: "Keys", about: "List the keys", keys: ["?"], icon: "keys", deed: () => () => byId("help").togglePopover() },
    ],
  };
}
