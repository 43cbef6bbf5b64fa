import { expect, test } from "./support/fixtures.js";

test.beforeEach(({ bt, record }) => bt.open(record("courier")));

const stacks = (bt) => bt.panel("Stacks").getByRole("listitem");
const markOf = (bt, label) => bt.node(label).locator(".mark");

test("paused branches have their own mark and their own stacks", async ({ bt }) => {
  await bt.seek(3);
  await bt.expectStates({ duty: "running", talk: "running", dodge: "paused", deliver: "paused", pedal: "paused" });
  await expect(markOf(bt, "pedal")).toHaveAttribute("href", "#mark-paused");
  await expect(stacks(bt)).toHaveText(["daydutyphonetalk", "pauseddogdodge", "pauseddeliverroadride", "pausedcyclepedal", "pausedwhistle"]);
  await bt.select("pedal");
  await expect(bt.detail("state")).toHaveText("paused");
  await bt.seek(5);
  await bt.expectStates({ dodge: "halted", deliver: "running", pedal: "running" });
});

test("a halt that waits names its cause and its outro, through a pause too", async ({ bt }) => {
  const waiting = { deliver: "running", road: "waiting", ride: "waiting", cycle: "waiting", pedal: "halted", brake: "running" };
  await bt.seek(8);
  await bt.expectStates(waiting);
  await expect(markOf(bt, "cycle")).toHaveAttribute("href", "#mark-waiting");
  await expect(bt.node("brake").locator(".arm")).toHaveText("on_halt:");
  await expect(bt.node("pedal").locator(".arm")).toHaveCount(0);
  await bt.select("cycle");
  await expect(bt.detail("cause")).toHaveText("road");
  await bt.select("road");
  await expect(bt.detail("state")).toHaveText("waiting");
  await bt.detail("awaited").getByRole("button", { name: "brake" }).click();
  await expect(bt.detail("outro")).toHaveText("on_halt");
  await bt.seek(9);
  await bt.expectStates({ road: "paused", cycle: "paused", brake: "paused" });
  await bt.seek(10);
  await bt.expectStates(waiting);
});

test("a winner stands beside its loser until the outro ends", async ({ bt }) => {
  await bt.seek(14);
  await bt.expectStates({ day: "waiting", storm: "running", shelter: "ready", duty: "waiting", brake: "running" });
  await expect(stacks(bt)).toHaveText(["daydutydeliverroadride", "storm", "cyclebrake"]);
  await bt.seek(17);
  await bt.expectStates({ day: "running", shelter: "running", duty: "halted", cycle: "halted", brake: "success" });
});

test("the log and the legend tell of both", async ({ bt, page }) => {
  await bt.seek(8);
  await expect(bt.panel("Log").locator(".text")).toHaveText([
    "deliver paused",
    "dog paused",
    "dog resumed",
    "deliver resumed",
    "ride waits for an outro, to be halted by road",
  ]);
  await expect(page.locator("#log-count")).toBeEmpty();
  const legend = page.getByRole("list", { name: "Legend" });
  for (const text of ["Paused", "Waiting", "In this tick"]) await expect(legend.getByText(text)).toBeInViewport({ ratio: 1 });
});
