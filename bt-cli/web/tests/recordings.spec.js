import { execFileSync } from "node:child_process";
import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { expect, programs, test } from "./support/fixtures.js";

test("the specimen's recording opens", async ({ bt, page }, testInfo) => {
  const file = testInfo.outputPath("hunt.btr");
  execFileSync(programs().specimen, ["--record", file]);
  await bt.open(file);
  await expect(page).toHaveTitle(/hunt\.btr/);
  await expect(page.locator("#notice")).toBeHidden();
  await bt.button("Last tick").click();
  await expect(bt.panel("Log")).toContainText("leaps");
  await expect(bt.field("last_known")).toBeVisible();
});

test("hostile names, labels, sources, values and logs stay text", async ({ bt, page, record }) => {
  const label = "<img src=x onerror=alert(1)>";
  const markup = `${label}</script>&amp;`;
  await bt.open(record("hostile"));
  await bt.seek(0);
  await bt.search.fill(label);
  await bt.search.press("Enter");
  await expect(bt.detail("title")).toContainText(label);
  await expect(bt.detail("source")).toContainText('"<img src=x>"');
  await expect(page.locator("[data-node][aria-selected=true] text.title")).toContainText("<img src=x");
  await expect(bt.panel("Stacks")).toContainText(label);
  await expect(bt.panel("This tick")).toContainText(label);
  await expect(bt.agent).toContainText(markup);
  await bt.agent.click();
  await expect(bt.agents).toContainText(markup);
  await expect(bt.field("value").locator("td")).toHaveText(markup);
  await expect(bt.panel("Log").locator(".text")).toContainText([markup, markup]);
  await expect(page.locator("[src=x], [onerror]")).toHaveCount(0);
});

test("a gap shows as a gap, with the true state after it", async ({ bt, page, record }) => {
  await bt.open(record("gap"));
  await expect(bt.timeline).toHaveAttribute("data-gaps", "1");
  await bt.seek(2);
  await expect(page.locator("#gap")).toBeHidden();
  await bt.button("Next tick").click();
  await bt.expectTick(7);
  await expect(page.locator("#gap")).toContainText("4 ticks lost");
  await bt.expectStates({ aim: "running" });
  await expect(bt.node("walk")).not.toHaveAttribute("data-state", "running");
  await expect(bt.field("alarms").locator("td")).toHaveText("1");
  await bt.button("Previous tick").click();
  await bt.expectTick(2);
});

test("a panic shows at its node, with the true state after it", async ({ bt, page, record }) => {
  await bt.open(record("panic"));
  await bt.button("Last tick").click();
  await bt.panel("Log").getByText("<panicked>").click();
  await bt.expectTick(5);
  await expect(page.locator("#outcome")).toHaveText("panicked");
  await expect(bt.detail("title")).toContainText("juggle");
  await bt.expectStates({ juggle: "failure", smile: "running" });
  await bt.button("Next tick").click();
  await bt.expectStates({ juggle: "running", smile: "running" });
});

test("a recording cut short opens up to its last whole tick", async ({ bt, page, record }) => {
  const file = record("gap");
  truncateSync(file, statSync(file).size - 2);
  await bt.open(file);
  await expect(page.locator("#notice")).toContainText(/cut short/i);
  await expect(bt.timeline).toHaveAttribute("aria-valuemax", "38");
});

test("a damaged recording is named as such", async ({ bt, page, record }) => {
  const file = record("gap");
  const bytes = readFileSync(file);
  bytes[bytes.length - 1] ^= 0xff;
  writeFileSync(file, bytes);
  await bt.open(file);
  await expect(page.locator("#notice")).toContainText(/damaged/i);
});

test("a search reaches the far end of a thousand nodes", async ({ bt, page, record }) => {
  await bt.open(record("army"));
  await bt.button("Unfold all").click();
  await bt.search.fill("wait_ticks");
  await expect(page.locator("#matches")).toHaveText("720 matches");
  await bt.select("rearguard");
  await expect(bt.node("rearguard")).toBeInViewport();
  await bt.expectStates({ rearguard: "running" });
});

test("a thousand nodes seen from afar show their states, and can be picked", async ({ bt, page, record }) => {
  await bt.open(record("army"));
  await bt.button("Unfold all").click();
  await bt.select("rearguard");
  await bt.button("Fit").click();
  await expect(bt.nodes).toHaveCount(1);
  const box = await bt.node("rearguard").locator(".box").boundingBox();
  const picture = () => page.locator(".far-view").last().evaluate((canvas) => canvas.toDataURL());
  await page.keyboard.press("Escape");
  await expect(bt.nodes).toHaveCount(0);
  const atStart = await picture();
  await bt.seek(1);
  expect(await picture()).not.toBe(atStart);
  await bt.seek(0);
  expect(await picture()).toBe(atStart);
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect(bt.detail("source")).toHaveText(/^(subtree Company\(\)|parallel)$/);
});

test("the lists are whole again once playing stops", async ({ bt, record }) => {
  await bt.open(record("army", 2000));
  const stacks = bt.panel("Stacks").locator("li");
  await expect(stacks).toHaveCount(101);
  await bt.button("Play").click();
  await expect.poll(() => stacks.count()).toBeLessThan(30);
  await bt.button("Stop").click();
  await expect(stacks).toHaveCount(101);
});

test("a tick deep in a long recording has its true state", async ({ bt, record }) => {
  await bt.open(record("castle", 100_000));
  await bt.seek(87_646);
  await bt.expectStates({ aim: "running", walk: "halted" });
  await expect(bt.field("alarms").locator("td")).toHaveText("4383");
  await expect(bt.panel("Log").locator("li[data-kind=log]").last()).toContainText("alarm at 87645");
});

test("playing can be stopped", async ({ bt, record }) => {
  await bt.open(record("castle", 100_000));
  await bt.seek(0);
  await bt.button("Play").click();
  await expect.poll(() => bt.tick()).toBeGreaterThan(2);
  await bt.button("Stop").click();
  await expect(bt.button("Play")).toBeVisible();
});
