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
    await bt.expectStates({ walk: "running", aim: "ready" });
    await bt.button("Follow").click();
    await bt.expectMode("following");
    await bt.expectStates({ aim: "running" });
  });

  test("leaves the tick field alone while it has focus", async ({ bt, page }) => {
    const input = page.getByRole("spinbutton", { name: "Tick" });
    await input.focus();
    await input.press("Enter");
    const typed = await input.inputValue();
    // By script, which leaves the focus where it is.
    await bt.button("Follow").dispatchEvent("click");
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
