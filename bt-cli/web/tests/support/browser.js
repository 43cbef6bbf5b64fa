// The system's Chromium. Playwright's own is never downloaded.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));
if (!executablePath) throw new Error("chromium is not on the PATH");

export const launchOptions = { executablePath };
/** How long to wait for a condition. A generous limit costs nothing, and spares a busy machine. */
export const patience = 30_000;
export const viewport = { width: 1440, height: 900 };
