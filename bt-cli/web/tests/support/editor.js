// The editor's page, in the words of its user.

import { expect as hasty } from "@playwright/test";
import { patience } from "./browser.js";
import { PAGE_URL, startEditor } from "./program.js";
import { WatchedPage } from "./watched-page.js";

/** For a wait that includes a run of the compiler. */
export const BUILD = { timeout: 180_000 };

// The speed script uses this page too, without the tests' configuration.
const expect = hasty.configure({ timeout: patience });
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const HEIGHTS = { before: 0.1, inside: 0.5, after: 0.9 };

export class Editor extends WatchedPage {
  constructor(page, binary) {
    super(page);
    this.binary = binary;
    this.title = page.getByRole("heading", { level: 1 });
    this.saving = page.locator("#saving");
    this.news = page.locator("#news");
    this.hint = page.locator("#hint");
    this.program = page.getByRole("group", { name: "Program" });
    this.conflict = page.getByRole("dialog", { name: "Conflict" });
    this.listed = page.locator("#problems > li[data-origin]");
    this.query = page.getByRole("combobox", { name: "Search the palette" });
  }

  async open(crate, ...options) {
    this.crate = crate;
    this.server = startEditor(this.binary, crate, options);
    this.url = await this.server.printed(PAGE_URL);
    await this.page.goto(this.url);
    await expect(this.body).toHaveAttribute("data-ready");
  }

  async close() {
    await this.page.close();
    await this.server?.stop();
    this.crate?.remove();
  }

  /** By its label, or else its source. */
  node(title) {
    return this.page.getByRole("treeitem", { name: new RegExp(`^${literally(title)}(, |$)`) });
  }

  field(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  tree(name) {
    return this.panel("Trees").getByRole("button", { name: new RegExp(`^${name}(,|$)`) });
  }

  choice(name) {
    return this.page.getByRole("option", { name, exact: true });
  }

  async pane(name) {
    await this.page.getByRole("tab", { name }).click();
    return this.page.getByRole("tabpanel", { name });
  }

  async show(name) {
    await this.tree(name).click();
    await expect(this.title).toHaveText(name);
  }

  async select(title) {
    await this.node(title).locator(".mark").click({ force: true });
    await expect(this.node(title)).toHaveAttribute("aria-selected", "true");
  }

  async relabel(title, label) {
    await this.select(title);
    await this.field("Label").fill(label);
    await this.press("Escape");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** By keyboard: `key` opens the palette, and `text` is typed over the new node's arguments. */
  async add(name, text, key = "a") {
    await this.press(key);
    await this.page.keyboard.insertText(name);
    await this.press("Enter");
    if (text !== undefined) await this.page.keyboard.insertText(text);
    await this.press("Escape");
  }

  /** Presses on `source`, and moves to one side of a node. */
  async carry(source, side, title) {
    await source.scrollIntoViewIfNeeded();
    const from = await source.boundingBox();
    const to = await this.node(title).locator(".box").boundingBox();
    await this.page.mouse.move(from.x + 20, from.y + from.height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x + to.width / 2, to.y + to.height * HEIGHTS[side], { steps: 3 });
  }

  async drag(source, side, title) {
    await this.carry(source, side, title);
    await this.page.mouse.up();
  }

  async save() {
    await expect(this.saving).toHaveText("Unsaved");
    await this.press("Control+s");
    await expect(this.saving).toHaveText("Saved");
  }

  /** The canvas under its root, as `parent[child, child]`. */
  async shape() {
    const rows = await this.nodes.evaluateAll((nodes) =>
      nodes.map((node) => [Number(node.ariaLevel), node.ariaLabel.replace(/(, (\d+ (problem|warning)s?|[a-z]+))+$/, "")]),
    );
    const branch = () => {
      const [level, title] = rows.shift();
      const children = [];
      while (rows[0]?.[0] > level) children.push(branch());
      return level === 1 ? children.join(", ") : children.length > 0 ? `${title}[${children.join(", ")}]` : title;
    };
    return rows.length > 0 ? branch() : null;
  }

  async expectShape(shape) {
    await expect.poll(() => this.shape()).toBe(shape);
  }

  /** Once the server has seen the present draft: the titles of the nodes with problems. */
  async expectProblemsOn(...titles) {
    await expect(this.body).toHaveAttribute("data-checked");
    for (const title of titles) await expect(this.node(title)).toHaveAttribute("data-problems");
    await expect(this.page.locator("[data-problems]")).toHaveCount(titles.length);
  }
}
