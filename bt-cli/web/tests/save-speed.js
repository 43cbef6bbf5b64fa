// Measures the time from a save in the editor until the specimen runs it: `node tests/save-speed.js`.
// It is not a test, and judges nothing.

import { cpus, loadavg } from "node:os";
import { chromium, expect } from "@playwright/test";
import { launchOptions, viewport } from "./support/browser.js";
import { CLI_TARGETS, build } from "./support/build.js";
import { Crate } from "./support/crate.js";
import { BUILD, Editor } from "./support/editor.js";

const SAVES = 9;

/** Each save adds a node, so that each builds new code. */
async function measure(editor, title) {
  await editor.select("hunt");
  await editor.add("wait_ticks", title);
  await editor.expectProblemsOn();
  const started = performance.now();
  await editor.press("Control+s");
  const isLive = (label) => document.querySelector(`[data-state][aria-label^="${label},"]`);
  await editor.page.waitForFunction(isLive, `wait_ticks(${title})`, BUILD);
  const shown = performance.now() - started;
  // The copy lacks the features that the specimen's tests need, so their trees are left out.
  await expect(editor.page.locator("#check")).toHaveText(/passed|left some trees out/, BUILD);
  const running = Number(await editor.page.locator("#timing").getAttribute("data-milliseconds"));
  await editor.press("Delete");
  return { running, shown };
}

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return { least: sorted[0], median: sorted[sorted.length >> 1], most: sorted.at(-1) };
}

const programs = build(...CLI_TARGETS);
const crate = Crate.specimen();
crate.cargo("build");
crate.cargo("check");
const browser = await chromium.launch(launchOptions);
const editor = new Editor(await browser.newPage({ viewport }), programs["cargo-bt"]);
try {
  await editor.open(crate, "--run", "cargo run --quiet -- --serve");
  await editor.show("Specimen");
  await expect(editor.program).toContainText("Running", BUILD);
  const saves = [];
  while (saves.length < SAVES) saves.push(await measure(editor, String(saves.length + 1)));
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0]}`);
  console.log(`Milliseconds, over ${SAVES} saves.`);
  console.table({
    "save to first tick": summary(saves.map(({ running }) => running)),
    "key to live state on the canvas": summary(saves.map(({ shown }) => shown)),
  });
} finally {
  await editor.close();
  await browser.close();
}
