// What reaches past one tree: renaming, deleting, and cycles.

import { Crate } from "../support/crate.js";
import { BUILD } from "../support/editor.js";
import { expect, test } from "../support/fixtures.js";
import { SHAPE, TREES, yard } from "../support/yard.js";

const MAIN = "mod trees;\nuse trees::Dig;\n\n// Dig once.\nfn main() {\n    Dig::new(1).tick(&mut 0);\n}\n";
const renamed = (text) => text.replace(/\bDig\b(?! once)/g, "Burrow");
const crate = () => new Crate({ "src/trees.rs": TREES, "src/main.rs": MAIN });

test("a rename reaches callers, unsaved edits and Rust, and says what it leaves", async ({ editor, page }) => {
  editor.expectedRefusals = [422];
  await editor.open(crate());
  await editor.select("dig");
  await editor.field("Arguments").fill("Dig(bones, depth: 7)");
  await editor.press("Escape", "n");
  await page.keyboard.type("Cat\n");
  await editor.add("subtree", "Dig(&mut 0, depth: 1)");
  await editor.show("Dig");
  await editor.relabel("find", "unearth");

  await editor.button("Rename tree").click();
  const dialog = page.getByRole("dialog", { name: "Rename tree" });
  await expect(editor.panel("Will be renamed")).toContainText(/src\/main.rs:2.*in Dog.*Cat, unsaved/);
  await expect(editor.panel("Will be left as it is")).toContainText("src/main.rs:4// Dig once.it is in a comment");
  await page.keyboard.type("Careful\n");
  await expect(dialog.getByRole("alert")).toHaveText("src/trees.rs already has `Careful`");
  await editor.field("New name").fill("Burrow");
  await editor.press("Enter");
  await expect(editor.title).toHaveText("Burrow");
  await expect(editor.news).toContainText("The old name is left at src/main.rs:4.");
  expect([editor.crate.read(), editor.crate.read("src/main.rs")]).toEqual([renamed(TREES), renamed(MAIN)]);

  await expect(editor.button("Undo")).toBeDisabled();
  await editor.button("Save all").click();
  await expect(editor.panel("Trees").getByRole("button", { name: /unsaved/ })).toHaveCount(0);
  expect(editor.crate.read()).toMatch(/Burrow\(bones, depth: 7\)[^]*tree Burrow[^]*"unearth"[^]*tree Cat[^]*Burrow\(&mut 0/);
});

test("saving a new name in the Name field offers to rename the callers", async ({ editor, page }) => {
  await editor.open(crate());
  await editor.show("Dig");
  await editor.field("Name").fill("Burrow");
  await editor.press("Control+s");
  await editor.button("Rename").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(editor.saving).toHaveText("Saved");
  expect([editor.crate.read(), editor.crate.read("src/main.rs")]).toEqual([renamed(TREES), renamed(MAIN)]);

  await editor.field("Name").fill("Delve");
  await editor.press("Control+s");
  await editor.button("Rename only the tree").click();
  await expect(editor.saving).toHaveText("Saved");
  expect(editor.crate.read()).toBe(renamed(TREES).replace("pub tree Burrow", "pub tree Delve"));
});

test("deleting asks, names the callers, and can be undone with the unsaved edits, even after a reload", async ({ editor, page }) => {
  await editor.open(crate());
  await editor.show("Dig");
  await editor.relabel("find", "unearth");
  await editor.button("Delete tree").click();
  await expect(editor.panel("These use it, and will not compile")).toContainText(/src\/main.rs:6.*src\/trees.rs:13, in Dog/);
  await editor.button("Cancel").click();
  expect(editor.crate.read()).toBe(TREES);

  await editor.press("Shift+Delete");
  await editor.button("Delete the tree").click();
  await expect(editor.news).toContainText("Dig has been deleted from src/trees.rs.");
  expect(editor.crate.read()).toBe(TREES.replace(/ {4}\/\/\/ Digs[^]*?\n\n/, ""));
  await editor.show("Dog");
  editor.crate.replace('"bark"', '"growl"');
  await page.reload();
  await editor.expectShape(SHAPE.replace("bark", "growl"));
  await editor.show("Dig");
  await editor.button("Restore").click();
  await editor.expectShape("scratch, unearth");
  await expect(editor.saving).toHaveText("Unsaved");
  expect(editor.crate.read()).toBe(TREES.replace('"bark"', '"growl"'));
});

test("a cycle across two unsaved trees is shown once, before and after a save", async ({ editor, page }) => {
  const cycles = editor.listed.filter({ hasText: "form a cycle" });
  await editor.open(yard("mod trees;\nfn main() {}\n"));
  await editor.show("Careful");
  await editor.add("subtree", "Dig(bones, depth: 1)");
  await editor.show("Dig");
  await editor.add("subtree", "Careful(bones)");
  await expect(cycles).toHaveCount(1);
  await expect(editor.tree("Careful")).toHaveAccessibleName(/unsaved, 1 problem/);
  await editor.button("Save all").click();
  await expect(page.locator("#check")).toContainText("failed", BUILD);
  for (const name of ["Dig", "Careful"]) {
    await editor.show(name);
    await expect(editor.body).toHaveAttribute("data-checked");
    await expect(cycles).toHaveCount(1);
  }
});
