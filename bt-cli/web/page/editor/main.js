// Joins the editor's state to its views.

import { useToken } from "../api.js";
import { byId } from "../dom.js";
import { oncePerPaint } from "../schedule.js";
import { defineSymbols } from "../symbols.js";
import { AgentPicker } from "../views/agent-picker.js";
import { Live } from "./model/live.js";
import { Workspace } from "./model/workspace.js";
import { commandsOf } from "./views/commands.js";
import { ConflictDialog } from "./views/conflict-dialog.js";
import { Controls } from "./views/controls.js";
import { DeleteDialog } from "./views/delete-dialog.js";
import { Dock } from "./views/dock.js";
import { Drag } from "./views/drag.js";
import { Header } from "./views/header.js";
import { ICONS } from "./views/icons.js";
import { Inspector } from "./views/inspector.js";
import { keepDrafts } from "./views/keep-drafts.js";
import { keepingFocus } from "./views/keep-focus.js";
import { NewTreeDialog } from "./views/new-tree-dialog.js";
import { News } from "./views/news.js";
import { Palette } from "./views/palette.js";
import { RenameDialog } from "./views/rename-dialog.js";
import { Stage } from "./views/stage.js";
import { TreeList } from "./views/tree-list.js";

const readToken = () => useToken(location.hash.slice(1));
readToken();
defineSymbols(ICONS);

const workspace = new Workspace();
const render = keepingFocus(workspace, () => views.forEach((view) => view.render()));
const live = new Live(workspace, oncePerPaint(render));
const inspector = new Inspector(workspace, live);
const stage = new Stage(workspace, live, inspector);
const palette = new Palette(workspace, inspector, new Drag(workspace, stage.canvas));
const newTree = new NewTreeDialog(workspace);
const rename = new RenameDialog(workspace);
const deletion = new DeleteDialog(workspace);
/** @type {{render: () => void}[]} */
const views = [
  new Header(workspace, live),
  new AgentPicker(byId("agent"), () => (live.isAttached ? live.debug : null), oncePerPaint(render)),
  new Controls(commandsOf({ workspace, live, stage, palette, inspector, newTree, rename, deletion })),
  new TreeList(workspace),
  palette,
  stage,
  inspector,
  new Dock(workspace, live),
  new ConflictDialog(workspace),
  new News(workspace),
];

// At once, not at the next paint: the next key may be meant for a field that this change brings.
workspace.addEventListener("change", render);
addEventListener("hashchange", () => {
  readToken();
  workspace.reconnect();
});
keepDrafts(workspace);
render();
workspace.watch();
