import { expect, test } from "./support/fixtures.js";

/** Waits until the page shows the tick inside which the program is held, and gives that tick. */
async function pausedTick(bt, sentry) {
  await bt.expectMode("paused");
  await expect.poll(async () => (await bt.tick()) - sentry.lastTick()).toBe(1);
  return bt.tick();
}

/** Stops following first, so that the tick field holds still while it is filled in. */
async function lookBack(bt, tick) {
  await bt.button("First tick").click();
  await bt.expectTick(await bt.timeline.getAttribute("aria-valuemin"));
  await bt.seek(tick);
}

async function breakAt(bt, label) {
  await bt.select(label);
  await bt.button("Breakpoint").click();
  await expect(bt.node(label)).toHaveAttribute("data-breakpoint");
}

/** The page marks a breakpoint once it is sent. A pause travels behind it, so proves that it arrived. */
async function flushCommands(bt, sentry) {
  await bt.button("Pause program").click();
  const tick = await pausedTick(bt, sentry);
  await bt.button("Resume program").click();
  await sentry.expectToPass(tick);
  await expect(bt.button("Pause program")).toBeVisible();
}

test("a viewer that joins late sees the true state", async ({ bt, sentry }) => {
  sentry.setAlarm(true);
  await sentry.printed(/true$/);
  await bt.open(await sentry.address());
  await bt.expectMode("following");
  await bt.expectStates({ watch: "running", alarm: "running", aim: "running" });
  await bt.expectStates({ shout: "unknown", look: "unknown" });
  await expect(bt.field("alarms").locator("td")).toHaveText("1");
  await expect(bt.timeline).toHaveAttribute("aria-valuemin", /^[1-9]/);
});

test.describe("while connected", () => {
  test.beforeEach(async ({ bt, sentry }) => bt.open(await sentry.address()));

  test("follows the program, looks back, and follows again", async ({ bt, sentry }) => {
    await bt.expectStates({ walk: "running" });
    const earlier = await bt.tick();
    sentry.setAlarm(true);
    await bt.expectStates({ walk: "halted", aim: "running" });
    await expect(bt.panel("Log")).toContainText("alarm at");
    await lookBack(bt, earlier);
    await bt.expectMode("browsing");
    await bt.expectStates({ walk: "running", aim: "unknown" });
    await bt.button("Follow").click();
    await bt.expectMode("following");
    await bt.expectStates({ aim: "running" });
  });

  test("leaves the tick field alone while it has focus", async ({ bt, page }) => {
    const input = page.getByRole("spinbutton", { name: "Tick" });
    await input.focus();
    const typed = await input.inputValue();
    await expect.poll(() => bt.tick()).toBeGreaterThan(Number(typed) + 2);
    await expect(input).toHaveValue(typed);
    await input.blur();
    await expect(input).not.toHaveValue(typed);
  });

  test("pauses, steps one tick at a time, and resumes", async ({ bt, sentry }) => {
    await bt.button("Pause program").click();
    const tick = await pausedTick(bt, sentry);
    for (const steps of [1, 2]) {
      await bt.button("Step program").click();
      await bt.expectTick(tick + steps);
      expect(await pausedTick(bt, sentry)).toBe(tick + steps);
    }
    await bt.button("Resume program").click();
    await bt.expectMode("following");
    await sentry.expectToPass(tick + 5);
  });

  test("takes every one of ten quick steps, by a key after a tick was typed", async ({ bt, page, sentry }) => {
    await bt.button("Pause program").click();
    const tick = await pausedTick(bt, sentry);
    await page.getByRole("spinbutton", { name: "Tick" }).fill(String(tick));
    await page.keyboard.type("s".repeat(10));
    await bt.expectTick(tick + 10);
    expect(await pausedTick(bt, sentry)).toBe(tick + 10);
  });

  test("keeps a pause and its breakpoint through a frozen tab and a reload", async ({ bt, page, sentry }) => {
    await breakAt(bt, "shout");
    await bt.button("Pause program").click();
    const tick = await pausedTick(bt, sentry);
    await expect(page).toHaveURL(/node=/);
    bt.expectsFailedRequests = true;
    await page.reload();
    await expect(bt.node("shout")).toHaveAttribute("aria-selected", "true");
    // A page's requests count against its leaving only after a second, and silence once counted after three.
    await page.waitForTimeout(1500);
    await page.evaluate(() => {
      for (const end = Date.now() + 4000; Date.now() < end; );
    });
    await bt.button("Step program").click();
    await bt.expectTick(tick + 1);
    await expect(bt.node("shout")).toHaveAttribute("data-breakpoint");
  });

  test("marks an agent that is gone, and refuses to step it", async ({ bt, page, sentry }) => {
    await expect(bt.agent).toHaveAttribute("data-life", "alive");
    sentry.relieve();
    await expect(bt.agent).toHaveAttribute("data-life", "gone");
    await expect(bt.button("Step program")).toBeDisabled();
    await expect(bt.canvas).toHaveCSS("opacity", "0.5");
    await page.keyboard.press("s");
    await expect(bt.notice).toContainText("This agent is gone");
    await bt.button("Dismiss").click();
    await expect(bt.notice).toBeHidden();
    await bt.agent.click();
    await expect(bt.agents).toHaveText([/relief.*Sentry.*alive/, /sentry.*Sentry.*gone/]);
    await page.keyboard.press("Enter");
    await expect(bt.button("Step program")).toBeEnabled();
  });

  test("stops at a breakpoint, until it is cleared", async ({ bt, sentry }) => {
    await breakAt(bt, "shout");
    await flushCommands(bt, sentry);
    sentry.setAlarm(true);
    const tick = await pausedTick(bt, sentry);
    await expect(bt.node("shout")).toHaveAttribute("data-paused");
    await expect(bt.panel("Log")).toContainText(`alarm at ${tick}`);
    await bt.button("Breakpoint").click();
    await expect(bt.node("shout")).not.toHaveAttribute("data-breakpoint");
    await bt.button("Resume program").click();
    sentry.setAlarm(false);
    sentry.setAlarm(true);
    await expect(bt.field("alarms").locator("td")).toHaveText("2");
    await sentry.expectToPass(tick + 5);
  });

  for (const [leaver, leave] of [
    ["page", (bt) => bt.page.close()],
    ["viewer's process", (bt) => bt.viewer.stop()],
  ]) {
    test(`a pause and its breakpoint are released when the ${leaver} goes`, async ({ bt, sentry }) => {
      // This node starts in every tick, so a breakpoint that stayed would stop the next.
      await bt.button("Fit").click();
      await bt.node("pace").click();
      await bt.button("Breakpoint").click();
      const tick = await pausedTick(bt, sentry);
      bt.expectsFailedRequests = true;
      await leave(bt);
      await sentry.expectToPass(tick + 5);
    });
  }

  test("says that the program has ended, and keeps its history", async ({ bt, page, sentry }) => {
    await bt.expectStates({ walk: "running" });
    const earlier = await bt.tick();
    await sentry.stop();
    await bt.expectMode("ended");
    await expect(page.locator("#notice")).toBeVisible();
    await lookBack(bt, earlier);
    await bt.expectStates({ walk: "running" });
  });

  test("says that the server has gone", async ({ bt, page }) => {
    bt.expectsFailedRequests = true;
    await bt.viewer.stop();
    await expect(page.locator("#notice")).toContainText("Disconnected");
  });
});
