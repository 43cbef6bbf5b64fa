import { defineConfig } from "@playwright/test";
import { launchOptions, patience, viewport } from "./tests/support/browser.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/build.js",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: patience },
  use: { launchOptions, viewport, actionTimeout: patience, screenshot: "only-on-failure" },
});
