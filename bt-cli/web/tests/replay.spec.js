import { expect, test } from "./support/fixtures.js";

test.beforeEach(({ bt, record }) => bt.open(record("castle")));

test("steps by tick, with buttons and keys", async ({ bt, page }) => {
  await bt.expectMode("replay");
  for (const [name, tick] of [["Last tick", 39], ["Previous tick", 38], ["First tick", 0], ["Next tick", 1]]) {
    await bt.button(name).click();
    await bt.expectTick(tick);
  }
  for (const [key, tick] of [["Shift+ArrowRight", 11], ["ArrowLeft", 10], ["End", 39], ["Home", 0]]) {
    await page.keyboard.press(key);
    await bt.expectTick(tick);
  }
  await bt.expectStates({ look: "running", walk: "ready", aim: "ready" });
});

test("steps by node, through the states within a tick", async ({ bt, page }) => {
  await bt.seek(5);
  await bt.panel("This tick").locator("li[data-event=start]").filter({ hasText: "fire" }).click();
  await expect(bt.node("fire")).toHaveAttribute("data-current");
  await bt.expectStates({ tally: "success", fire: "running", aim: "ready" });
  await bt.button("Previous node").click();
  await bt.expectStates({ fire: "ready" });
  for (const kind of ["start", "error", "failure"]) {
    await bt.button("Next node").click();
    await expect(bt.panel("This tick").locator("li[aria-current]")).toHaveAttribute("data-event", kind);
  }
  await bt.expectStates({ fire: "failure", aim: "ready" });
  await expect(page.locator("#position")).toHaveText(/event \d+ of \d+/);
  await bt.expectTick(5);
});

test("plays to the end, and stops there", async ({ bt }) => {
  await bt.seek(30);
  await bt.button("Play").click();
  await bt.expectTick(39);
  await expect(bt.button("Play")).toBeVisible();
});

test("scrubs along the timeline", async ({ bt, page }) => {
  const { x, y, width, height } = await bt.timeline.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await expect(bt.body).toHaveAttribute("data-tick", /^2[23]$/);
  await page.mouse.move(x + width - 1, y + height / 2, { steps: 10 });
  await page.mouse.up();
  await bt.expectTick(39);
  await expect(bt.timeline).toHaveAttribute("aria-valuenow", "45");
});

test("marks the blackboard values that changed", async ({ bt }) => {
  await bt.seek(5);
  await expect(bt.field("alarms")).toHaveAttribute("data-changed");
  await expect(bt.field("alarms").locator("td")).toHaveText("1");
  await expect(bt.field("paces")).not.toHaveAttribute("data-changed");
  await bt.seek(4);
  await expect(bt.field("paces")).toHaveAttribute("data-changed");
  await expect(bt.field("paces").locator("td")).toHaveText("2");
  await expect(bt.field("alarms").locator("td")).toHaveText("0");
});

test("lists logs and errors, each of which leads to its tick and node", async ({ bt }) => {
  await bt.seek(30);
  const lines = (kind) => bt.panel("Log").locator(`li[data-kind=${kind}]`);
  await expect(lines("log").locator(".text")).toHaveText(["alarm at 5", "alarm at 25"]);
  await expect(lines("error").locator(".text")).toContainText(["jammed", "jammed"]);
  await lines("error").first().click();
  await bt.expectTick(5);
  await expect(bt.node("fire")).toHaveAttribute("aria-selected", "true");
  await expect(lines("log")).toHaveCount(1);
});

test("picks another agent, with its own tree, conflicts and halt", async ({ bt }) => {
  await bt.agent.click();
  await expect(bt.agents).toContainText(["sentry", "couple"]);
  await bt.agents.last().click();
  await expect(bt.nodes).toHaveCount(3);
  await bt.seek(1);
  await bt.expectStates({ speak: "running", reply: "ready" });
  await expect(bt.panel("Log").locator("li[data-kind=conflict]").first()).toContainText("voice");
  await bt.seek(6);
  await bt.select("reply");
  await expect(bt.detail("claims")).toContainText("voice");
  await expect(bt.detail("cause")).toContainText("the whole tree was halted");
});
