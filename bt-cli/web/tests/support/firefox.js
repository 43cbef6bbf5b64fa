// What Playwright cannot do over WebDriver BiDi, even on a blank page.
//
// It is also pinned to 1.64: from 1.65, every test sends a command that Firefox 153 does not know.

import { test } from "@playwright/test";

const locators = new WeakSet();
const skipping = (what) => () => test.skip(true, `Playwright cannot ${what} in Firefox`);

export function allowForFirefox(page) {
  page.emulateMedia = skipping("choose a colour scheme");
  page.mouse.dblclick = skipping("double-click");

  const locator = Object.getPrototypeOf(page.locator("body"));
  if (locators.has(locator)) return;
  locators.add(locator);
  locator.dblclick = skipping("double-click");
  const { fill } = locator;
  locator.fill = async function (text, options) {
    // It would add to a number, and not replace it.
    if ((await this.getAttribute("type")) === "number") await fill.call(this, "", options);
    await fill.call(this, text, options);
  };
}
