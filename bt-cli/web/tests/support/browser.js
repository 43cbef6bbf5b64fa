// The system's Chromium, or with `BT_BROWSER=firefox` its Firefox. Playwright's own are never downloaded.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const BROWSERS = {
  chromium: { programs: ["chromium"] },
  // This channel speaks WebDriver BiDi, and so needs no patched Firefox.
  firefox: { programs: ["firefox-esr", "firefox"], channel: "moz-firefox" },
};

export const browserName = process.env.BT_BROWSER ?? "chromium";
if (!Object.hasOwn(BROWSERS, browserName)) throw new Error(`BT_BROWSER is ${browserName}, and must be chromium or firefox`);

const { programs, channel } = BROWSERS[browserName];
const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => programs.map((program) => join(folder, program)))
  .find((path) => existsSync(path));
if (!executablePath) throw new Error(`${browserName} is not on the PATH`);

export const launchOptions = { executablePath, channel };
/** How long to wait for a condition. A generous limit costs nothing, and spares a busy machine. */
export const patience = 30_000;
export const viewport = { width: 1440, height: 900 };
