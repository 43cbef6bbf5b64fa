import { LiveSentry, expect, programs, test } from "./support/fixtures.js";
import { startViewer } from "./support/program.js";

test("a viewer waits for its program, and joins it again after a restart", async ({ bt, page, sentry }) => {
  const address = await sentry.address();
  await sentry.stop();
  await bt.startViewer(address);
  await page.goto(bt.url);
  await bt.expectMode("waiting");
  for (const alarms of [1, 2]) {
    const run = new LiveSentry(address);
    try {
      await bt.expectMode("following");
      await expect(bt.field("alarms").locator("td")).toHaveText("0");
      await expect(bt.notice.getByText("This is a new run")).toHaveCount(alarms - 1);
      await expect(bt.panel("Log").locator("li")).toHaveCount(0);
      run.setAlarm(true);
      await expect(bt.panel("Log")).toContainText("alarm at");
    } finally {
      await run.stop();
    }
    await bt.expectMode("ended");
    await expect(bt.notice).toContainText("Waiting for it to come back");
  }
});

test("a viewer that stalls until it is dropped comes back to the same history", async ({ bt, sentry }) => {
  await bt.open(await sentry.address());
  const first = await bt.timeline.getAttribute("aria-valuemin");
  await bt.select("shout");
  await bt.button("Breakpoint").click();
  await bt.button("Pause program").click();
  await bt.expectMode("paused");
  bt.viewer.child.kill("SIGSTOP");
  try {
    await sentry.expectToPass((await bt.tick()) + 5);
  } finally {
    bt.viewer.child.kill("SIGCONT");
  }
  await expect(bt.notice).toContainText("The connection was lost and is back");
  await expect(bt.timeline).toHaveAttribute("data-gaps", "1");
  await expect(bt.timeline).toHaveAttribute("aria-valuemin", first);
  sentry.setAlarm(true);
  await expect(bt.node("shout")).toHaveAttribute("data-paused");
});

test("a viewer that was replaced takes the program back when asked", async ({ bt, sentry }) => {
  await bt.open(await sentry.address());
  const other = startViewer(programs()["cargo-bt"], await sentry.address());
  try {
    await expect(bt.notice).toContainText("Another viewer has taken over");
    await bt.button("Connect").click();
    await bt.expectMode("following");
  } finally {
    await other.stop();
  }
});

test("a page shows the new recording when its viewer is restarted on another", async ({ bt, page, record }) => {
  await bt.open(record("castle"));
  await bt.seek(5);
  await bt.select("aim");
  bt.expectsFailedRequests = true;
  const { port } = new URL(bt.url);
  await bt.viewer.stop();
  await bt.startViewer(record("panic"), port);
  await page.keyboard.press("ArrowRight");
  await expect(bt.notice).toContainText("This is another recording: panic.btr");
  await bt.expectStates({ juggle: "running" });
  await expect(bt.nodes).toHaveCount(3);
  await expect(bt.panel("Log")).not.toContainText("alarm at");
});
