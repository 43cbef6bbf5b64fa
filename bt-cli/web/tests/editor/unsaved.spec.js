// Unsaved edits outlast their tab, their server, and other tabs and projects.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Crate } from "../support/crate.js";
import { Editor } from "../support/editor.js";
import { expect, test as base } from "../support/fixtures.js";
import { SHAPE, TREES, yard } from "../support/yard.js";

const MINE = SHAPE.replace("nap", "doze");
const STORE = ".data/cargo-bt/unsaved";

const test = base.extend({
  /** Opens another tab on the server that `editor` has now. */
  newTab: async ({ editor, context }, use) => {
    const tabs = [];
    await use(async () => {
      const tab = Object.assign(new Editor(await context.newPage()), { url: editor.url, crate: editor.crate });
      tabs.push(tab);
      await tab.page.goto(tab.url);
      await expect(tab.body).toHaveAttribute("data-ready");
      return tab;
    });
    for (const tab of tabs) await tab.page.close();
    expect(tabs.flatMap((tab) => tab.problems)).toEqual([]);
  },
});

function stored(crate) {
  try {
    return readdirSync(join(crate.folder, STORE)).filter((name) => name.endsWith(".json")).map((name) => crate.read(`${STORE}/${name}`));
  } catch {
    // There is no folder yet, or a file was replaced while it was being read.
    return null;
  }
}

/** One copy on the server for each label. */
async function expectStored(crate, ...labels) {
  const labelIn = (copy) => labels.findLast((label) => copy.includes(label)) ?? "another";
  await expect.poll(() => stored(crate)?.map(labelIn).sort()).toEqual(labels.toSorted());
}

async function restart(editor, ...options) {
  editor.expectsFailedRequests = true;
  editor.expectedRefusals = [403];
  await editor.server.stop();
  await editor.open(editor.crate, ...options);
}

for (const reloads of [true, false]) {
  test(`another project on the same port leaves them alone, ${reloads ? "after" : "without"} a reload`, async ({ editor, page }) => {
    // The projects' folders, files and trees have the same names.
    const crate = new Crate({ "a/game/trees.rs": TREES, "b/game/trees.rs": TREES.replace('"hear"', '"sniff"') });
    await editor.open(crate, "a/game");
    const port = ["--port", new URL(editor.url).port];
    await editor.relabel("nap", "doze");
    if (reloads) await page.reload();

    await restart(editor, "b/game", ...port);
    if (reloads) await page.reload();
    await editor.expectShape(SHAPE.replace("hear", "sniff"));
    await editor.relabel("nap", "snore");

    await restart(editor, "a/game", ...port);
    if (reloads) await page.reload();
    await editor.expectShape(MINE);
    await editor.save();
    expect(crate.read("a/game/trees.rs")).toBe(TREES.replace('"nap"', '"doze"'));
    await expectStored(crate, "snore");
  });
}

test("a new tab on a new port has them, under any PATH that holds their file", async ({ editor, page, newTab }) => {
  await editor.open(yard());
  await editor.relabel("nap", "doze");
  await editor.press("n");
  await page.keyboard.type("Cat\n");
  await editor.add("wait_ticks", "4711");
  await expectStored(editor.crate, "doze", "4711");
  await page.goto("about:blank");
  await restart(editor, "src/trees.rs");
  await page.close();

  const tab = await newTab();
  await tab.show("Dog");
  await tab.expectShape(MINE);
  await expect(tab.page.locator("#news")).toContainText("unsaved edits from another tab or an earlier run");
  await tab.button("Save all").click();
  await expectStored(editor.crate);
  expect(editor.crate.read()).toMatch(/"doze"[^]*tree Cat[^]*4711/);
});

test("those from an earlier run do not erase what changed on disk since", async ({ editor, page, newTab }) => {
  await editor.open(yard());
  await editor.relabel("nap", "doze");
  await expectStored(editor.crate, "doze");
  await page.close();
  editor.crate.replace('"bark"', '"growl"');

  const tab = await newTab();
  await tab.expectShape(MINE.replace("bark", "growl"));
  await expect(tab.news).toContainText("merged that with your edits");
  await tab.button("Revert").click();
  await expectStored(editor.crate);
});

test("two tabs that edit one tree both keep their edits", async ({ editor, page, newTab }) => {
  await editor.open(yard());
  await editor.relabel("nap", "doze");
  await expectStored(editor.crate, "doze");
  const second = await newTab();
  await second.relabel("doze", "snore");
  await expectStored(editor.crate, "doze", "snore");
  await page.close();
  await second.page.close();

  const third = await newTab();
  await expect(third.panel("Trees").getByRole("button", { name: /^Dog.*unsaved/ })).toHaveCount(2);
  await third.button("Save all").click();
  await expect(third.conflict).toBeVisible();
  await third.button("Keep both").click();
  await expectStored(editor.crate);
  expect(editor.crate.read().match(/doze|snore/g).sort()).toEqual(["doze", "snore"]);
  await expect(third.panel("Trees").getByRole("listitem")).toHaveText(["src/trees.rs", "Dog", "Dig", "Careful", "Dog2"]);
});

test("a tab that only shows another's edits does not bring back their old state", async ({ editor, newTab }) => {
  await editor.open(yard());
  await editor.relabel("nap", "doze");
  await expectStored(editor.crate, "doze");
  const onlooker = await newTab();
  await editor.relabel("doze", "snore");
  await expectStored(editor.crate, "snore");
  await onlooker.page.reload();
  await onlooker.expectShape(SHAPE.replace("nap", "snore"));
  await editor.save();
  await onlooker.show("Dig");
  await onlooker.relabel("find", "unearth");
  await expectStored(editor.crate, "unearth");
});

test("those that version 0.1.0 left in the tab are picked up, once", async ({ editor, page }) => {
  await editor.open(yard());
  await page.evaluate(async () => {
    const { api } = await import("./editor/api.js");
    const { withKeys } = await import("./editor/model/draft.js");
    const project = await api.project();
    const disk = await api.tree(project.trees[0].id);
    const saved = withKeys(disk.draft);
    const relabelled = (old, label) => JSON.parse(JSON.stringify(saved).replace(`"${old}"`, `"${label}"`));
    // Its history could reach back past a change on disk.
    const past = [{ draft: relabelled("bark", "yap"), selected: 0 }];
    const record = { id: disk.id, file: disk.file, disk, saved, draft: relabelled("nap", "doze"), selected: 0, past, future: [] };
    const state = JSON.stringify({ records: [record], current: 0, lastKey: 99 });
    addEventListener("pagehide", () => {
      sessionStorage.clear();
      sessionStorage.setItem(`bt edit ${project.name}`, state);
    });
  });
  await page.reload();
  await editor.expectShape(MINE);
  await editor.press("Control+z");
  await expect(editor.saving).toHaveText("Conflict");
  await editor.press("Control+y");
  await expectStored(editor.crate, "doze");
  await editor.button("Revert").click();
  await expectStored(editor.crate);
  await page.reload();
  await editor.expectShape(SHAPE);
  await expect(editor.button("Save all")).toBeHidden();
});

test("the page says so while the server cannot keep them", async ({ editor, page }) => {
  editor.expectedRefusals = [500];
  const crate = yard();
  crate.write(STORE, "a file in the folder's place");
  await editor.open(crate);
  await editor.relabel("nap", "doze");
  await expect(page.getByRole("alert")).toContainText(/only in this tab.*cargo-bt.unsaved/);
  rmSync(join(crate.folder, STORE));
  await expectStored(crate, "doze");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a damaged copy is named and left where it is", async ({ editor, page }) => {
  const [crate, name] = [yard(), `${"0".repeat(32)}.json`];
  crate.write(`${STORE}/${name}`, "{");
  await editor.open(crate);
  await expect(page.getByRole("alert")).toContainText(name);
  await editor.relabel("nap", "doze");
  await editor.save();
  expect(crate.read(`${STORE}/${name}`)).toBe("{");
});
