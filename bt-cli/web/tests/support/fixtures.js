// What every test is given: real recordings, a real viewer, and a watch on the page's behaviour.

import { execFileSync } from "node:child_process";
import { test as base, expect } from "@playwright/test";
import { Editor } from "./editor.js";
import { PAGE_URL, Program, startViewer } from "./program.js";
import { WatchedPage } from "./watched-page.js";

export { expect };

export const programs = () => JSON.parse(process.env.BT_PROGRAMS);

/** The debugger page, in the words of its user. */
class Debugger extends WatchedPage {
  constructor(page) {
    super(page);
    this.timeline = page.getByRole("slider", { name: "Timeline" });
    this.search = page.getByRole("searchbox", { name: "Search nodes" });
    this.agents = page.getByRole("listbox", { name: "Agents" }).getByRole("option");
    this.agent = this.button("Agent");
    this.notice = page.locator("#notice");
  }

  async startViewer(source, port) {
    this.viewer = startViewer(programs()["cargo-bt"], source, port);
    this.url = await this.viewer.printed(PAGE_URL);
  }

  async open(source) {
    await this.startViewer(source);
    await this.page.goto(this.url);
    await expect(this.body).toHaveAttribute("data-ready");
  }

  node(label) {
    return this.page.getByRole("treeitem", { name: new RegExp(`^${label}, `) });
  }

  detail(name) {
    return this.panel("Node").locator(`[data-detail=${name}]`);
  }

  field(name) {
    return this.panel("Blackboard").locator(`tr[data-field="${name}"]`);
  }

  /** Through the search, which brings the node into view wherever it is. */
  async select(label) {
    await this.search.fill(label);
    await this.search.press("Enter");
    await expect(this.node(label)).toHaveAttribute("aria-selected", "true");
    await this.search.blur();
  }

  async pick(name) {
    await this.agent.click();
    await this.page.keyboard.type(name);
    await this.page.keyboard.press("Enter");
    await expect(this.agent.locator(".agent-name")).toHaveText(name);
  }

  async tick() {
    return Number(await this.body.getAttribute("data-tick"));
  }

  async seek(tick) {
    const input = this.page.getByRole("spinbutton", { name: "Tick" });
    await input.fill(String(tick));
    await input.press("Enter");
    await this.expectTick(tick);
  }

  async expectTick(tick) {
    await expect(this.body).toHaveAttribute("data-tick", String(tick));
  }

  async expectMode(mode) {
    await expect(this.body).toHaveAttribute("data-mode", mode);
  }
}

/** The sentry of `examples/scenes`, running and serving. */
export class LiveSentry extends Program {
  constructor(address = "127.0.0.1:0") {
    super(programs().scenes, ["serve", address]);
  }

  address() {
    return this.printed(/^127\.0\.0\.1:\d+$/);
  }

  /** The last tick that has returned. A tick that pauses has not. */
  lastTick() {
    return this.lines.length - 2;
  }

  setAlarm(isOn) {
    this.child.stdin.write(isOn ? "alarm\n" : "calm\n");
  }

  /** Drops the sentry, and goes on with another. */
  relieve() {
    this.child.stdin.write("relieve\n");
  }

  async expectToPass(tick) {
    await expect.poll(() => this.lastTick()).toBeGreaterThan(tick);
  }
}

export const test = base.extend({
  bt: async ({ page }, use) => {
    const bt = new Debugger(page);
    await use(bt);
    await page.close();
    await bt.viewer?.stop();
    expect(bt.problems).toEqual([]);
  },

  editor: async ({ page }, use) => {
    const editor = new Editor(page, programs()["cargo-bt"]);
    await use(editor);
    await editor.close();
    expect(editor.problems).toEqual([]);
  },

  // Playwright reads a fixture's needs from its pattern, so one with none has an empty pattern.
  /* eslint-disable no-empty-pattern */
  record: async ({}, use, testInfo) => {
    await use((scene, ticks = 40) => {
      const file = testInfo.outputPath(`${scene}.btr`);
      execFileSync(programs().scenes, [scene, file, String(ticks)]);
      return file;
    });
  },

  sentry: async ({}, use) => {
    const sentry = new LiveSentry();
    await use(sentry);
    await sentry.stop();
  },
});
