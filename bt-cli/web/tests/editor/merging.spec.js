// A text editor works on the same trees as the page.

import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures.js";
import { SHAPE, TREES, yard } from "../support/yard.js";

const MINE = SHAPE.replace("nap", "doze");

test.beforeEach(async ({ editor }) => {
  await editor.open(yard());
  await editor.relabel("nap", "doze");
});

test("changes to different nodes are merged, and no undo takes theirs back, even after a reload", async ({ editor, page }) => {
  await editor.relabel("hear", "listen");
  editor.crate.replace('"bark"', '"growl"');
  await editor.expectShape("selector[alert[listen, growl], dig, doze]");
  await expect(editor.news).toContainText("Dog has changed in src/trees.rs, and the editor has merged that with your edits.");
  const theirs = editor.crate.read().replace("noise: &bool", "noise: &bool, age: u8").replace('"dig",', '"dig",\n            wait_ticks(1) "sniff",');
  editor.crate.write("src/trees.rs", theirs);
  await editor.expectShape("selector[alert[listen, growl], dig, sniff, doze]");
  await page.reload();
  await editor.button("Undo").click();
  await editor.save();
  expect(editor.crate.read()).toBe(theirs.replace('"nap"', '"doze"'));
  await editor.press("Control+z");
  await editor.save();
  expect(editor.crate.read()).toBe(theirs);
});

test("white space is no conflict, even in the node that was edited, and a save merges what it finds", async ({ editor, page }) => {
  await editor.field("Arguments").fill("10");
  const theirs = TREES.replace("wait_ticks(9) ", "\n\nwait_ticks( 9 )\n").replace('"bark"', '"growl"').replaceAll("\n", "\r\n");
  await page.route("**/api/edit/save", (route) => (editor.crate.write("src/trees.rs", theirs), route.continue()), { times: 1 });
  await editor.save();
  expect(editor.crate.read()).toMatch(/"growl"[^]*wait_ticks\(10\) "doze",\r\n/);
  await expect(editor.news).toContainText("merged");
});

test("each clash has its own choice, and all other changes are kept", async ({ editor }) => {
  await editor.relabel("dig", "delve");
  await editor.select("alert");
  await editor.press("Delete");
  const theirs = TREES.replace('"nap"', '"snore"').replace("wait_ticks(2)", "wait_ticks(3)").replace("depth: 2", "depth: 5");
  editor.crate.write("src/trees.rs", theirs);
  await editor.button("Compare").click();
  const clashes = editor.conflict.getByRole("radiogroup");
  await expect(clashes).toHaveText(["alertMineDeletedTheirsChanged bark", "nap: labelMinedozeTheirssnore"]);
  await clashes.first().getByRole("radio", { name: "Theirs" }).check();
  await expect(editor.button("Keep chosen")).toBeDisabled();
  await clashes.last().getByRole("radio", { name: "Mine" }).check();
  await editor.button("Keep chosen").click();
  await expect(editor.saving).toHaveText("Saved");
  expect(editor.crate.read()).toBe(theirs.replace('"snore"', '"doze"').replace('"dig"', '"delve"'));
  await editor.button("Undo").click();
  await editor.expectShape("selector[alert[hear, bark], delve, snore]");
});

test("typing stays in its field while the disk changes", async ({ editor, page }) => {
  await editor.save();
  await editor.field("Label").focus();
  await editor.press("Home");
  // The first change finds no unsaved edits. The second has the form built again, for its new name in scope.
  editor.crate.replace('"bark"', '"growl"');
  await expect(editor.node("growl")).toBeVisible();
  await page.keyboard.type("du");
  editor.crate.replace("noise: &bool", "noise: &bool, age: u8");
  await expect(editor.button("age")).toBeVisible();
  await page.keyboard.type("d ");
  await editor.expectShape("selector[alert[hear, growl], dig, dud doze]");

  await editor.save();
  editor.crate.replace('wait_ticks(9) "dud doze",', "");
  await editor.expectShape("selector[alert[hear, growl], dig]");
  await page.keyboard.type("na");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(editor.query).not.toBeFocused();
  await editor.press("Escape", "a");
  await expect(editor.query).toBeFocused();
});

test("unsaved edits follow their file to another name, also while the page is closed", async ({ editor, page }) => {
  editor.expectedRefusals = [404];
  const move = (from, to) => renameSync(join(editor.crate.folder, from), join(editor.crate.folder, to));
  await editor.press("n");
  await page.keyboard.type("Cat\n");
  await editor.add("wait_ticks");
  move("src/trees.rs", "src/pets.rs");
  await expect(editor.news).toContainText("Cat has moved to src/pets.rs.");
  await editor.save();
  await editor.show("Dog");
  await page.goto("about:blank");
  editor.crate.replace('"bark"', '"growl"', "src/pets.rs");
  move("src/pets.rs", "src/yard.rs");
  await page.goto(editor.url);
  await editor.expectShape(MINE.replace("bark", "growl"));
  await editor.save();
  expect(editor.crate.read("src/yard.rs")).toMatch(/"growl"[^]*"doze"[^]*tree Cat/);
});

test("edits whose file is gone can be read, and saved to another, but do not move to a namesake", async ({ editor, page }) => {
  editor.expectedRefusals = [404];
  editor.crate.write("src/twin.rs", TREES);
  editor.crate.write("src/home.rs", "");
  await expect(editor.tree("Dog")).toHaveCount(2);
  await editor.save();
  await editor.relabel("doze", "snore");
  rmSync(join(editor.crate.folder, "src/trees.rs"));
  await editor.button("Compare").click();
  await expect(editor.conflict).toContainText("src/trees.rs is gone");
  await expect(editor.panel("Mine")).toContainText("snore");
  await page.getByRole("combobox", { name: "File for mine" }).selectOption("src/home.rs");
  await editor.button("Keep mine").click();
  await expect(editor.saving).toHaveText("Saved");
  expect(editor.crate.read("src/home.rs")).toContain('"snore"');
  expect(editor.crate.read("src/twin.rs")).toBe(TREES);
});
