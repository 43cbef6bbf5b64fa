// Measures the page on large recordings: `node tests/speed.js`. It is not a test, and judges nothing.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, viewport } from "./support/browser.js";
import { CLI_TARGETS, build } from "./support/build.js";
import { PAGE_URL, startViewer } from "./support/program.js";

const SCENES = [
  { title: "1,011 nodes, 10,000 ticks", scene: "army", size: 10_000 },
  { title: "16 nodes, 1,000,000 ticks", scene: "castle", size: 1_000_000 },
  { title: "10,000 agents, 40 frames", scene: "crowd", size: 10_000 },
];
const JUMPS = 40;
const FRAMES = 120;

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  return `${at(0.5)} / ${at(0.95)}`;
}

/** From a press on the timeline until the frame that shows its tick has been drawn. */
async function scrub(page) {
  const { x, y, width, height } = await page.getByRole("slider", { name: "Timeline" }).boundingBox();
  const times = [];
  for (let jump = 1; jump <= JUMPS; jump++) {
    await page.evaluate(() => {
      const shown = document.body.dataset.tick;
      window.jumpTime = new Promise((resolve) => {
        const wait = async ({ timeStamp }) => {
          do await new Promise(requestAnimationFrame);
          while (document.body.dataset.tick === shown);
          // A timer runs after the frame's layout and paint.
          setTimeout(() => resolve(performance.now() - timeStamp));
        };
        addEventListener("pointerdown", wait, { once: true, capture: true });
      });
    });
    // Steps of the golden ratio land far from each other, and never twice in a place.
    await page.mouse.click(x + width * (0.02 + 0.96 * ((jump * 0.618034) % 1)), y + height / 2);
    times.push(await page.evaluate(() => window.jumpTime));
  }
  return times;
}

function frameTimes(page) {
  return page.evaluate(async (count) => {
    const stamps = [];
    while (stamps.length <= count) stamps.push(await new Promise(requestAnimationFrame));
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  }, FRAMES);
}

async function play(page, press) {
  await press("First tick");
  await press("Play");
  await page.evaluate(() => {
    window.shown = 0;
    window.counter?.disconnect();
    window.counter = new MutationObserver(() => window.shown++);
    window.counter.observe(document.body, { attributeFilter: ["data-tick"] });
  });
  const times = await frameTimes(page);
  const shown = await page.evaluate(() => window.shown);
  await press("Stop");
  // Frames would be quick too if the page fell behind and drew nothing new.
  return `${summary(times)}, ${Math.round((1000 * shown) / times.reduce((sum, time) => sum + time))} ticks/s`;
}

/** From typing an agent's name in the list until its tick is drawn. */
async function switchAgents(page) {
  const times = [];
  for (let turn = 1; turn <= JUMPS; turn++) {
    await page.keyboard.press("a");
    await page.getByRole("option", { name: /^sentry/ }).first().waitFor();
    times.push(
      await page.evaluate(async (name) => {
        const [input, start] = [document.activeElement, performance.now()];
        const shown = document.body.dataset.tick;
        input.value = name;
        input.dispatchEvent(new Event("input"));
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        do await new Promise(requestAnimationFrame);
        while (document.body.dataset.tick === shown);
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - start;
      }, `sentry ${241 * turn}`),
    );
  }
  return times;
}

async function pan(page) {
  const { x, y, width, height } = await page.locator("#canvas").boundingBox();
  const moveTo = (angle) => page.mouse.move(x + width / 2 + 200 * Math.cos(angle), y + height / 2 + 200 * Math.sin(angle));
  await moveTo(0);
  await page.mouse.down();
  let isDone = false;
  const times = frameTimes(page).finally(() => (isDone = true));
  for (let angle = 0; !isDone; angle += 0.1) await moveTo(angle);
  await page.mouse.up();
  return times;
}

async function measure(page, binary, file, isCrowd) {
  const started = performance.now();
  const viewer = startViewer(binary, file);
  try {
    await page.goto(await viewer.printed(PAGE_URL));
    await page.locator("body[data-ready]").waitFor();
    const open = Math.round(performance.now() - started);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const size = { MB: (statSync(file).size / 1e6).toFixed(1), open };
    if (isCrowd) {
      // All are there by then, and each has had another number of ticks than the one before.
      await page.getByRole("spinbutton", { name: "Tick" }).fill("20");
      await page.keyboard.press("Enter");
      await page.locator("body[data-tick='20']").waitFor();
      return { ...size, switching: summary(await switchAgents(page)) };
    }
    const tracking = await play(page, press);
    await press("Unfold all");
    await press("Fit");
    return {
      ...size,
      tracking,
      scrub: summary(await scrub(page)),
      playing: await play(page, press),
      panning: summary(await pan(page)),
    };
  } finally {
    await page.close();
    await viewer.stop();
  }
}

const programs = build("--release", ...CLI_TARGETS);
const browser = await chromium.launch(launchOptions);
const folder = mkdtempSync(join(tmpdir(), "bt-speed-"));
try {
  const rows = {};
  for (const { title, scene, size } of SCENES) {
    const file = join(folder, `${scene}.btr`);
    execFileSync(programs.scenes, [scene, file, String(size)]);
    rows[title] = await measure(await browser.newPage({ viewport }), programs["cargo-bt"], file, scene === "crowd");
  }
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0]}`);
  console.log("Milliseconds; pairs are the median and the 95th percentile.");
  console.table(rows);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
