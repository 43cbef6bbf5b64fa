// Joins the debugger's state to its views.

import { byId } from "./dom.js";
import { Debugger } from "./model/debugger.js";
import { History } from "./model/history.js";
import { Player } from "./model/player.js";
import { oncePerPaint } from "./schedule.js";
import { defineSymbols } from "./symbols.js";
import { keepBookmark, readBookmark } from "./views/address-bar.js";
import { AgentPicker } from "./views/agent-picker.js";
import { Header } from "./views/header.js";
import { HeatControls } from "./views/heat-controls.js";
import { Inspector } from "./views/inspector.js";
import { Journal } from "./views/journal.js";
import { bindKeys } from "./views/keys.js";
import { Search } from "./views/search.js";
import { SubjectPanel } from "./views/subject-panel.js";
import { Timeline } from "./views/timeline.js";
import { Transport } from "./views/transport.js";
import { TreeView } from "./views/tree-view.js";

defineSymbols();

const redraw = oncePerPaint(() => {
  for (const view of views) view.render();
});

const debug = new Debugger(readBookmark());
const history = new History(debug);
const player = new Player(debug, redraw);
const treeView = new TreeView(debug, history, redraw);
const search = new Search(debug, treeView, redraw);
const transport = new Transport(debug, player, history);
const agents = new AgentPicker(byId("agent"), () => debug, redraw);
const heat = new HeatControls(debug, history);
/** The search comes before the tree, which draws its matches. @type {{render: () => void}[]} */
const views = [
  new Header(debug, player),
  agents,
  search,
  heat,
  treeView,
  transport,
  new Timeline(debug, player, history),
  new SubjectPanel(debug, history, transport),
  new Inspector(debug, player),
  new Journal(debug, player, transport),
];

bindKeys({ debug, player, transport, treeView, search, agents, heat });
keepBookmark(debug);
debug.addEventListener("change", redraw);
debug.watch();
