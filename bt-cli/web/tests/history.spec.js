import { execFileSync } from "node:child_process";
import { expect, programs, test } from "./support/fixtures.js";

async function expectJumps(bt, jumps) {
  for (const [key, tick] of jumps) {
    await bt.page.keyboard.press(key);
    await bt.expectTick(tick);
  }
}

/** The moments, of `count`, at whose middle the lane is painted at this share of its height. */
function painted(bt, count, height) {
  return bt.page.locator("#lane").evaluate(
    (canvas, [count, height]) => {
      const { data } = canvas.getContext("2d").getImageData(0, Math.floor(height * canvas.height), canvas.width, 1);
      return [...Array(count).keys()].filter((moment) => data[4 * Math.floor(((moment + 0.5) / count) * canvas.width) + 3] > 0);
    },
    [count, height],
  );
}

test("a node's runs are marked, counted and visited", async ({ bt, page, record }) => {
  await bt.open(record("castle"));
  await bt.select("aim");
  await expect(bt.detail("latest")).toHaveText("Nothing recorded so far");
  await expect(bt.panel("Node").locator(".tally:visible")).toHaveText(["Starts 2", "Failures 0", "Halts 2"]);
  await expect.poll(() => painted(bt, 46, 0.5)).toEqual([5, 6, 7, 8, 25, 26, 27, 28]);
  expect(await painted(bt, 46, 0.9)).toEqual([8, 28]);

  await expectJumps(bt, [["r", 5], ["r", 25], ["Shift+I", 8], ["i", 28], ["Shift+R", 25]]);
  await expect(bt.detail("latest")).toHaveText("Started in this tick");
  await page.keyboard.press("x");
  await expect(page.locator("#remark")).toHaveText("No later failure");
  await bt.seek(35);
  await expect(bt.detail("latest")).toHaveText("Halted in tick 28");
  await bt.seek(7);
  await bt.detail("latest").getByText("Started in tick 5").click();
  await bt.expectTick(5);
  await bt.select("fire");
  await bt.button("Next failure").click();
  await bt.expectTick(25);
});

test("so are a field's changes, and errors", async ({ bt, record }) => {
  await bt.open(record("castle"));
  await bt.field("alarms").click();
  await expect.poll(() => painted(bt, 46, 0.5)).toEqual([5, 25]);
  await expect(bt.panel("Node").locator(".tally:visible")).toHaveText(["Changes 2"]);
  await expectJumps(bt, [["c", 5], ["c", 25], ["Shift+C", 5], ["End", 39]]);
  await expect(bt.detail("latest")).toHaveText("Changed in tick 25");
  await expectJumps(bt, [["Shift+E", 25], ["Shift+E", 5], ["e", 25]]);
  await expect(bt.node("fire")).toHaveAttribute("aria-selected", "true");
});

test("an error stays in the log, which can be filtered", async ({ bt, page, record }) => {
  await bt.open(record("chatter", 500));
  await bt.seek(400);
  const lines = bt.panel("Log").locator("li .text");
  await expect(lines).toHaveCount(201);
  await expect(lines.first()).toContainText("jammed");
  await expect(page.locator("#log-count")).toHaveText("1 problem");
  await page.getByLabel("Filter the log").fill("LINE 4");
  await expect(lines).toHaveCount(12);
  await page.keyboard.press("Escape");
  await page.getByLabel("Lines to show").selectOption("problems");
  await expect(lines).toHaveText(['"jammed"']);
  await bt.select("talk");
  await page.getByLabel("Lines to show").selectOption("selected");
  await expect(lines).toHaveCount(200);
});

test("heat shows a dead branch and a thrashing one, of one agent or of all", async ({ bt, page, record }) => {
  await bt.open(record("crowd", 4));
  await page.keyboard.press("m");
  await expect(bt.node("aim")).toHaveAttribute("data-heat", "never");
  await expect(bt.node("pace")).toHaveAttribute("data-heat", "5");
  await expect(bt.node("pace").locator(".note")).toHaveText("40");
  await page.getByLabel("Count", { exact: true }).selectOption("all");
  await expect(bt.node("aim").locator(".note")).toHaveText("9");
  await expect(page.locator("#heat-over")).toHaveText("over 134 ticks of 4 agents");
  await page.getByLabel("Colour by").selectOption("failures");
  await expect(bt.node("fire").locator(".note")).toHaveText("9");
  await expect(bt.node("aim")).toHaveAttribute("data-heat", "0");
  // The list that was just used does not take the key.
  await page.getByLabel("Colour by").focus();
  await page.keyboard.press("m");
  await expect(bt.node("aim").locator(".note")).toHaveText("6");
  await page.keyboard.press("m");
  await expect(page.locator(".node[data-heat]")).toHaveCount(0);
});

test("switching agents keeps the moment, and the keys go on working", async ({ bt, page, record }) => {
  await bt.open(record("crowd", 10));
  await bt.seek(20);
  await bt.select("walk");
  await bt.pick("sentry 7");
  await bt.expectTick(13);
  await expect(bt.field("paces").locator("td")).toHaveText("10");
  await expect(bt.node("walk")).toHaveAttribute("aria-selected", "true");
  await expectJumps(bt, [["ArrowRight", 14], ["End", 22]]);
  await bt.pick("couple");
  await bt.expectTick(29);
  await bt.seek(35);
  await bt.pick("sentry 7");
  await expect(bt.agent).toHaveAttribute("data-life", "gone");
  await bt.pick("sentry 0");
  await bt.expectTick(35);
  await bt.seek(2);
  await bt.pick("sentry 4");
  await expect(bt.agent).toHaveAttribute("data-life", "unborn");
  await expect(page.locator("#remark")).toContainText("Not there yet");
});

test("ten thousand agents are searched, and a reload keeps the agent, the tick and the selection", async ({ bt, page, record }) => {
  await bt.open(record("crowd", 10_000));
  await page.keyboard.press("a");
  await expect(page.locator("#agent-list p")).toHaveText("The first 100 of 10,001 agents");
  await page.keyboard.type("quarrel");
  await expect(bt.agents).toHaveText([/couple.*Quarrel.*alive/]);
  await page.keyboard.press("Escape");
  await bt.pick("sentry 9998");
  await bt.seek(17);
  await bt.select("walk");
  await expect(page).toHaveURL(/#agent=\d+&tick=17&node=\d+$/);
  await page.reload();
  await bt.expectTick(17);
  await expect(bt.agent).toContainText("sentry 9998");
  await expect(bt.node("walk")).toHaveAttribute("aria-selected", "true");
});

test("labels and causes can be read in a small window", async ({ bt, page }, testInfo) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const file = testInfo.outputPath("hunt.btr");
  execFileSync(programs().specimen, ["--record", file]);
  await bt.open(file);
  await page.keyboard.press("End");
  await bt.canvas.locator("[data-state=halted]").first().dispatchEvent("click");
  await expect(bt.detail("cause")).toBeVisible();
  const size = await bt.nodes.first().locator("text.title").evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
  expect(size).toBeGreaterThanOrEqual(11);
  const isCut = (element) => element.scrollWidth > element.clientWidth;
  for (const part of await bt.panel("Node").locator(".fact > span, .fact .link").all()) expect(await part.evaluate(isCut)).toBe(false);
});
