import { expect } from "@playwright/test";
import { browserName } from "./browser.js";
import { allowForFirefox } from "./firefox.js";

/** What the two pages share, and a watch for anything that neither may do. */
export class WatchedPage {
  /** Set by a test that takes the server away, since the browser logs each failed request. */
  expectsFailedRequests = false;
  /** The statuses with which the server may refuse. */
  expectedRefusals = [];
  /** How often the page has warned before it was left. */
  warnings = 0;
  problems = [];

  constructor(page) {
    if (browserName === "firefox") allowForFirefox(page);
    this.page = page;
    this.body = page.locator("body");
    this.canvas = page.locator("#canvas");
    this.nodes = page.locator("[data-node]");
    page.on("pageerror", (error) => this.problems.push(`exception: ${error.stack}`));
    page.on("dialog", (dialog) => {
      if (dialog.type() === "beforeunload") this.warnings++;
      else this.problems.push(`dialog: ${dialog.message()}`);
      return dialog.accept();
    });
    page.on("console", (message) => {
      const excuses = [...this.expectedRefusals.map((it) => `status of ${it}`), ...(this.expectsFailedRequests ? ["net::ERR_"] : [])];
      const isExcused = excuses.some((excuse) => message.text().includes(excuse));
      if (message.type() === "error" && !isExcused) this.problems.push(`console: ${message.text()}`);
    });
    page.on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol !== "data:" && origin !== new URL(this.url).origin) this.problems.push(`request: ${request.url()}`);
    });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  panel(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async expectStates(states) {
    for (const [label, state] of Object.entries(states)) {
      await expect(this.node(label)).toHaveAttribute("data-state", state);
    }
  }
}
