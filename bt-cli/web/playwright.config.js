import { defineConfig } from "@playwright/test";
import { launchOptions, viewport } from "./tests/support/browser.js";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/build.js",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Tests wait on conditions, so generous limits cost nothing and spare a busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport, actionTimeout: 20_000, screenshot: "only-on-failure" },
});
