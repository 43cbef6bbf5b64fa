// Joins the debugger's state to its views.

import { Debugger } from "./model/debugger.js";
import { Player } from "./model/player.js";
import { oncePerPaint } from "./schedule.js";
import { defineSymbols } from "./symbols.js";
import { Header } from "./views/header.js";
import { Inspector } from "./views/inspector.js";
import { Journal } from "./views/journal.js";
import { bindKeys } from "./views/keys.js";
import { Search } from "./views/search.js";
import { Timeline } from "./views/timeline.js";
import { Transport } from "./views/transport.js";
import { TreeView } from "./views/tree-view.js";

defineSymbols();

const redraw = oncePerPaint(() => {
  for (const view of views) view.render();
});

const debug = new Debugger();
const player = new Player(debug, redraw);
const treeView = new TreeView(debug, redraw);
const search = new Search(debug, treeView, redraw);
const transport = new Transport(debug, player);
/** The search comes before the tree, which draws its matches. @type {{render: () => void}[]} */
const views = [
  new Header(debug, player),
  search,
  treeView,
  transport,
  new Timeline(debug, player),
  new Inspector(debug),
  new Journal(debug, player),
];

bindKeys({ debug, player, transport, treeView, search });
debug.addEventListener("change", redraw);
debug.watch();
