import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";

test.beforeEach(({ bt, record }) => bt.open(record("castle")));

test("shows the running path, and each stack", async ({ bt }) => {
  await bt.seek(3);
  await bt.expectStates({ watch: "running", choose: "running", patrol: "running", walk: "running", aim: "ready" });
  const stack = bt.panel("Stacks").locator("[data-stack]").filter({ hasText: "walk" });
  await expect(stack.locator("[data-goto]")).toContainText(["duty", "choose", "patrol", "round", "walk"]);
  await expect(bt.panel("Stacks").locator("[data-stack]").filter({ hasText: "count" })).not.toContainText("walk");
  expect(await bt.node("walk").getAttribute("data-stack")).not.toBe(await bt.node("count").getAttribute("data-stack"));
  await stack.locator("[data-goto]").last().click();
  await expect(bt.node("walk")).toHaveAttribute("aria-selected", "true");
});

test("tells states apart by shape", async ({ bt, page }) => {
  await bt.seek(5);
  const states = { aim: "running", shout: "success", fire: "failure", walk: "halted" };
  await bt.expectStates(states);
  const outlines = new Set();
  for (const [label, state] of Object.entries(states)) {
    await expect(bt.node(label).locator("use.mark")).toHaveAttribute("href", `#mark-${state}`);
    const shapes = page.locator(`#mark-${state}, #mark-${state} *`);
    outlines.add(await shapes.evaluateAll((all) => all.map((it) => it.tagName + it.getAttribute("d")).join()));
  }
  expect(outlines.size).toBe(4);
});

test("names the node that caused a halt", async ({ bt }) => {
  await bt.seek(8);
  await bt.select("aim");
  await expect(bt.detail("state")).toContainText(/halted/i);
  await expect(bt.node("alarm")).toHaveAttribute("data-cause");
  await bt.seek(12);
  await bt.detail("cause").getByRole("button").click();
  await expect(bt.node("alarm")).toHaveAttribute("aria-selected", "true");
});

test("gives a node's source and place", async ({ bt }) => {
  const lines = readFileSync(new URL("../../examples/scenes/trees.rs", import.meta.url), "utf8").split("\n");
  const line = lines.findIndex((it) => it.includes('"alarm" {'));
  await bt.button("Fit").click();
  await bt.node("alarm").click();
  await expect(bt.detail("source")).toContainText("guard(world.alarm)");
  await expect(bt.detail("place")).toContainText(`trees.rs:${line + 1}:${lines[line].indexOf("guard") + 1}`);
});

test("pans and zooms", async ({ bt, page }) => {
  const box = () => bt.node("choose").boundingBox();
  const width = async () => (await box()).width;
  await bt.button("Fit").click();
  // Hovering waits until the node has stopped moving.
  await bt.node("choose").hover();
  const fitted = await box();
  const canvas = await bt.canvas.boundingBox();
  await page.mouse.move(canvas.x + 8, canvas.y + canvas.height / 2);
  await page.mouse.down();
  await page.mouse.move(canvas.x + 68, canvas.y + canvas.height / 2 + 40, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await box()).x).toBeCloseTo(fitted.x + 60, -1);
  await expect.poll(async () => (await box()).y).toBeCloseTo(fitted.y + 40, -1);
  await page.mouse.wheel(0, -200);
  await expect.poll(width).toBeGreaterThan(fitted.width * 1.05);
  await bt.button("Fit").click();
  await expect.poll(width).toBeCloseTo(fitted.width, 0);
  await bt.button("Zoom out").click();
  await expect.poll(width).toBeLessThan(fitted.width * 0.95);
});

test("folds and unfolds", async ({ bt }) => {
  await bt.button("Fit").click();
  await bt.node("alarm").locator(".fold").click();
  await expect(bt.node("alarm")).toHaveAttribute("aria-expanded", "false");
  await expect(bt.node("aim")).toHaveCount(0);
  await bt.button("Fold subtrees").click();
  await expect(bt.node("walk")).toHaveCount(0);
  await bt.button("Unfold all").click();
  await expect(bt.nodes).toHaveCount(16);
});

test("searches, also inside what is folded", async ({ bt, page }) => {
  await bt.button("Fold subtrees").click();
  await bt.search.fill("wait_ticks");
  await expect(page.locator("#matches")).toHaveText("3 matches");
  await expect(bt.node("aim")).toHaveAttribute("data-match");
  for (const [key, label] of [["Enter", "aim"], ["Enter", "look"], ["Shift+Enter", "aim"]]) {
    await bt.search.press(key);
    await expect(bt.node(label)).toHaveAttribute("aria-selected", "true");
  }
  await bt.search.fill("(nothing[");
  await expect(page.locator("#matches")).toHaveText("No match");
});

test("moves through the tree by keyboard", async ({ bt, page }) => {
  await bt.select("shout");
  for (const [key, label] of [["j", "tally"], ["h", "respond"], ["l", "shout"]]) {
    await page.keyboard.press(key);
    await expect(bt.node(label)).toHaveAttribute("aria-selected", "true");
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("[data-node][aria-selected=true]")).toHaveCount(0);
});

test("follows the light or dark scheme", async ({ bt, page }) => {
  const brightness = () =>
    bt.body.evaluate((body) => Number(getComputedStyle(body).color.match(/[\d.]+/)[0]));
  await page.emulateMedia({ colorScheme: "light" });
  await expect.poll(brightness).toBeLessThan(128);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(brightness).toBeGreaterThan(128);
});
