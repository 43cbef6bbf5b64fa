import { expect, test } from "../support/fixtures.js";
import { SHAPE, TREES, yard } from "../support/yard.js";

const MINE = SHAPE.replace("nap", "doze");
const THEIRS = SHAPE.replace("nap", "growl");

test.beforeEach(async ({ editor }) => {
  await editor.open(yard());
  await editor.select("nap");
  await editor.field("Label").fill("doze");
});

test("drafts and their history survive a change of tree and a reload, and leaving warns", async ({ editor, page }) => {
  await editor.press("Escape", "n");
  await page.keyboard.type("Cat\n");
  await editor.add("wait_ticks");
  await page.reload();
  expect(editor.warnings).toBe(1);
  await editor.expectShape("wait_ticks(1)");
  await editor.add("wait_ticks", "2");
  await editor.expectShape("wait_ticks(1), wait_ticks(2)");
  await editor.show("Dog");
  await editor.expectShape(MINE);
  await editor.press("Control+z");
  await editor.expectShape(SHAPE);
  await editor.press("Control+y");
  expect(editor.crate.read()).toBe(TREES);

  await editor.button("Save all").click();
  await expect(editor.tree("Cat")).toHaveAccessibleName("Cat");
  expect(editor.crate.read()).toMatch(/"doze"[^]*pub tree Cat\(\)/);
  await page.reload();
  expect(editor.warnings).toBe(1);
});

test("a clean tree follows the disk, and a change elsewhere is no conflict", async ({ editor }) => {
  await editor.show("Dig");
  editor.crate.replace('"find"', '"unearth"');
  await editor.expectShape("scratch, unearth");
  await expect(editor.saving).toHaveText("Saved");
  await editor.show("Dog");
  await editor.save();
  expect(editor.crate.read()).toBe(TREES.replace('"find"', '"unearth"').replace('"nap"', '"doze"'));
});

test("a draft outlasts a file that cannot be read for a while", async ({ editor }) => {
  editor.expectedRefusals = [404, 409];
  editor.crate.replace("selector {", "selector {{");
  await expect(editor.saving).toHaveText("Conflict");
  await expect(editor.listed.last()).toContainText("src/trees.rs");
  editor.crate.replace("selector {{", "selector {");
  await editor.save();
  expect(editor.crate.read()).toBe(TREES.replace('"nap"', '"doze"'));
});

test("a draft outlasts its server", async ({ editor, page }) => {
  editor.expectsFailedRequests = true;
  editor.expectedRefusals = [403];
  await editor.server.stop();
  await expect(page.getByRole("alert")).toContainText("no longer running");
  await editor.open(editor.crate, "--port", new URL(editor.url).port);
  await expect(page.getByRole("alert")).toBeHidden();
  await editor.save();
  expect(editor.crate.read()).toContain('"doze"');
});

test("mine can bring back a tree that was removed", async ({ editor }) => {
  editor.expectedRefusals = [404];
  editor.crate.replace("tree Dog", "tree Wolf");
  await editor.button("Compare").click();
  await expect(editor.conflict).toContainText("Dog is no longer in src/trees.rs");
  await editor.button("Keep mine").click();
  await expect(editor.saving).toHaveText("Saved");
  expect(editor.crate.read()).toMatch(/tree Wolf[^]*"nap"[^]*tree Dog[^]*"doze"/);
});

test("a version that does not parse cannot be overwritten", async ({ editor }) => {
  editor.crate.replace("selector {", "fallback {");
  await editor.button("Compare").click();
  await expect(editor.panel("Mine")).toContainText("doze");
  await expect(editor.button("Keep mine")).toBeDisabled();
  await editor.button("Keep theirs").click();
  await expect(editor.panel("Unreadable tree")).toBeVisible();
  await editor.button("Undo").click();
  await editor.expectShape(MINE);
});

test.describe("in a conflict", () => {
  const theirs = TREES.replace('"nap"', '"growl"');

  test.beforeEach(async ({ editor, page }) => {
    // The page hears of the change only from the save.
    await page.route("**/api/edit/save", (route) => (editor.crate.write("src/trees.rs", theirs), route.continue()), { times: 1 });
    await editor.press("Control+s");
    await expect(editor.panel("Mine").locator("[data-marked]")).toHaveText([/"doze"/]);
    await expect(editor.panel("Theirs").locator("[data-marked]")).toHaveText([/"growl"/]);
    expect(editor.crate.read()).toBe(theirs);
  });

  test("mine is saved, and undo reaches theirs", async ({ editor }) => {
    await editor.button("Keep mine").click();
    await expect(editor.saving).toHaveText("Saved");
    expect(editor.crate.read()).toBe(TREES.replace('"nap"', '"doze"'));
    await editor.button("Undo").click();
    await editor.expectShape(THEIRS);
    await editor.save();
    expect(editor.crate.read()).toBe(theirs);
  });

  test("theirs is taken, and undo reaches mine, even after a reload", async ({ editor, page }) => {
    await editor.button("Keep theirs").click();
    await editor.expectShape(THEIRS);
    await expect(editor.saving).toHaveText("Saved");
    await page.reload();
    await editor.button("Undo").click();
    await editor.expectShape(MINE);
    expect(editor.crate.read()).toBe(theirs);
  });

  test("both are kept, mine under another name", async ({ editor }) => {
    editor.expectedRefusals = [422];
    await editor.field("Name for mine").fill("Dig");
    await editor.button("Keep both").click();
    await expect(editor.conflict).toContainText("already has a tree named `Dig`");
    await editor.field("Name for mine").fill("Puppy");
    await editor.button("Keep both").click();
    await expect(editor.title).toHaveText("Puppy");
    await editor.expectShape(MINE);
    expect(editor.crate.read()).toMatch(/tree Dog[^]*"growl"[^]*tree Puppy[^]*"doze"/);
    await editor.show("Dog");
    await editor.expectShape(THEIRS);
  });
});
