import { defineConfig } from "@playwright/test";
import { browserName, launchOptions, patience, viewport } from "./tests/support/browser.js";

// To hide the caret, Playwright adds a style, which Firefox reports as a breach of the page's policy.
const screenshot = browserName === "firefox" ? "off" : "only-on-failure";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/build.js",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: patience },
  use: { browserName, launchOptions, viewport, actionTimeout: patience, screenshot },
});
