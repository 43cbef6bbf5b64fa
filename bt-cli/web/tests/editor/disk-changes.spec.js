// No way through the history erases a change on disk without asking.

import { expect, test } from "../support/fixtures.js";
import { SHAPE, TREES, yard } from "../support/yard.js";

const MINE = SHAPE.replace("nap", "doze");
const BOTH = MINE.replace("bark", "growl");
const THEIRS = SHAPE.replace("bark", "growl");

async function changeOnDisk(editor) {
  editor.crate.replace('"bark"', '"growl"');
  await editor.expectShape(THEIRS);
}

async function expectSaveToAsk(editor) {
  const before = editor.crate.read();
  await editor.press("Control+s");
  await expect(editor.conflict).toBeVisible();
  expect(editor.crate.read()).toBe(before);
}

test.beforeEach(({ editor }) => editor.open(yard()));

test("undo stops at one's own edits", async ({ editor }) => {
  await changeOnDisk(editor);
  await editor.relabel("nap", "doze");
  await editor.press("Control+z", "Control+z");
  await editor.relabel("hear", "listen");
  await editor.save();
  expect(editor.crate.read()).toBe(TREES.replace('"bark"', '"growl"').replace('"hear"', '"listen"'));
});

test("a change is announced, also in a tree that was not shown then", async ({ editor, page }) => {
  const news = page.locator("#news");
  await editor.show("Dig");
  editor.crate.write("src/trees.rs", TREES.replace('"bark"', '"growl"').replace('"find"', '"unearth"'));
  await expect(news).toContainText("Dig has changed in src/trees.rs");
  await editor.button("Dismiss").click();
  await expect(news).toBeHidden();
  await editor.show("Dog");
  await expect(news).toContainText("Dog has changed in src/trees.rs");
});

test("saved edits cannot be undone past a change that came during a reload", async ({ editor, page }) => {
  await editor.relabel("nap", "doze");
  await editor.save();
  await page.goto("about:blank");
  editor.crate.replace('"bark"', '"growl"');
  await page.goto(editor.url);
  await editor.expectShape(THEIRS.replace("nap", "doze"));
  await expect(editor.button("Undo")).toBeDisabled();
});

test("a redo from before the change keeps the change", async ({ editor }) => {
  await editor.relabel("nap", "doze");
  await editor.press("Control+z");
  await changeOnDisk(editor);
  await editor.press("Control+y");
  await editor.expectShape(BOTH);
});

for (const choice of ["Keep theirs", "Keep both", "Revert"]) {
  test(`undoing "${choice}" brings the conflict back, even after a reload`, async ({ editor, page }) => {
    await editor.relabel("nap", "doze");
    editor.crate.replace('"nap"', '"growl"');
    await expect(editor.saving).toHaveText("Conflict");
    if (choice !== "Revert") await editor.button("Compare").click();
    await editor.button(choice).click();
    await expect(editor.saving).toHaveText("Saved");
    await editor.show("Dog");
    await editor.press("Control+z");
    await page.reload();
    await editor.expectShape(MINE);
    await expectSaveToAsk(editor);
    await editor.button("Keep mine").click();
    await expect(editor.saving).toHaveText("Saved");
    expect(editor.crate.read()).not.toContain("growl");
  });
}

test("the dialog says when theirs changes again", async ({ editor }) => {
  await editor.relabel("nap", "doze");
  editor.crate.replace('"nap"', '"growl"');
  await editor.button("Compare").click();
  editor.crate.replace('"hear"', '"listen"');
  await expect(editor.conflict).toContainText("Theirs has changed again");
});

test("undo does not put back a removed tree without asking", async ({ editor }) => {
  editor.expectedRefusals = [404];
  editor.crate.replace("tree Dog", "tree Wolf");
  await expect(editor.saving).toHaveText("Read-only");
  await editor.press("Control+z");
  await expectSaveToAsk(editor);
});

test("history outlasts a spell of not parsing, unless the tree comes back changed", async ({ editor }) => {
  editor.expectedRefusals = [404];
  await editor.relabel("nap", "doze");
  await editor.save();
  const breakAndMend = async (text) => {
    editor.crate.replace("selector {", "fallback {");
    await expect(editor.saving).toHaveText("Read-only");
    editor.crate.write("src/trees.rs", text);
    await expect(editor.saving).toHaveText("Saved");
  };
  await breakAndMend(editor.crate.read());
  await editor.press("Control+z");
  await editor.expectShape(SHAPE);
  await editor.save();
  await breakAndMend(TREES.replace('"bark"', '"growl"'));
  await expect(editor.button("Undo")).toBeDisabled();
});
