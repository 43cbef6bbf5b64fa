import { BUILD } from "../support/editor.js";
import { expect, test } from "../support/fixtures.js";
import { TREES, yard } from "../support/yard.js";

test("structural problems show on their nodes as the tree is edited", async ({ editor }) => {
  await editor.open(yard());
  await editor.select("nap");
  await editor.add("race");
  await editor.expectProblemsOn("race");
  await expect(editor.panel("Inspector")).toContainText("at least one child");
  for (const text of ["1", "2"]) {
    await editor.select("race");
    await editor.add("wait_ticks", text);
    await editor.field("Claims").fill("legs");
  }
  await expect(editor.listed.first()).toContainText("legs");
  await editor.field("Claims").fill("voice");
  await editor.expectProblemsOn();

  await editor.show("Dig");
  await editor.add("Dog");
  await expect(editor.listed).toContainText([/Dig -> Dog -> Dig|Dog -> Dig -> Dog/]);
  await editor.expectProblemsOn("subtree Dog(bones, noise)");
  await editor.press("Home");
  await editor.listed.getByRole("button").click();
  await expect(editor.node("subtree Dog(bones, noise)")).toHaveAttribute("aria-selected", "true");
});

test("text that would break the file is marked, and is not saved", async ({ editor, page }) => {
  editor.expectedRefusals = [422];
  await editor.open(yard());
  await editor.select("nap");
  await editor.field("Arguments").fill("(9");
  await editor.expectProblemsOn("nap");
  await editor.button("Save").click();
  await expect(page.getByRole("alert")).toContainText("Dog was not saved");
  await expect(editor.field("Arguments")).toHaveValue("(9");
  expect(editor.crate.read()).toBe(TREES);
});

test("an answer about an earlier draft is never shown", async ({ editor, page }) => {
  await editor.open(yard());
  await editor.expectProblemsOn();
  const held = [];
  await page.route("**/api/edit/check", (route) => held.push(route));
  await editor.select("nap");
  await editor.field("Arguments").fill("");
  await expect.poll(() => held.length).toBe(1);
  await editor.field("Arguments").fill("4");
  await held[0].continue();
  // The next question is asked only once the first has had its answer.
  await expect.poll(() => held.length).toBe(2);
  expect(await editor.listed.count()).toBe(0);
  await held[1].continue();
  await editor.expectProblemsOn();
});

test("an error from cargo check shows on its node, wherever that is moved", async ({ editor, page }) => {
  test.slow();
  await editor.open(yard("pub mod trees;\nfn main() {}\n"));
  await editor.select("hear");
  await editor.field("Arguments").fill("*nose");
  await editor.save();
  await editor.drag(editor.node("hear"), "after", "nap");
  await expect(page.locator("#check")).toHaveText("cargo check failed", BUILD);
  await editor.expectProblemsOn("hear");

  await editor.show("Dig");
  await editor.expectProblemsOn();
  await editor.listed.getByRole("button", { name: /cannot find value nose/ }).click();
  await expect(editor.node("hear")).toHaveAttribute("aria-selected", "true");
  await editor.field("Arguments").fill("*noise");
  await editor.save();
  await expect(page.locator("#check")).toHaveText("cargo check passed", BUILD);
  await editor.expectProblemsOn();
});

test("a tree that does not parse is shown with its error, and cannot be changed", async ({ editor }) => {
  const crate = yard();
  crate.replace('wait_ticks(9) "nap"', "<b>snooze</b>(9)");
  await editor.open(crate);
  const shown = editor.panel("Unreadable tree");
  await expect(shown).toContainText("src/trees.rs:14:13");
  await expect(shown.locator("[data-marked]")).toHaveText(/<b>snooze<\/b>\(9\)/);
  await expect(editor.tree("Dog")).toHaveAccessibleName("Dog, does not parse");
  for (const name of ["Save", "Add", "Delete"]) await expect(editor.button(name)).toBeDisabled();

  const broken = crate.read();
  await editor.show("Dig");
  await editor.select("find");
  await editor.field("Label").fill("unearth");
  await editor.save();
  expect(crate.read()).toBe(broken.replace('"find"', '"unearth"'));

  await editor.show("Dog");
  crate.replace("<b>snooze</b>", "wait_ticks");
  await editor.expectShape("selector[alert[hear, bark], dig, wait_ticks(9)]");
});

test("cargo check follows a text editor and a new server, and names what it leaves out", async ({ editor, page }) => {
  test.slow();
  editor.expectsFailedRequests = true;
  // The page asks the new server with the old token, until it is given the new one.
  editor.expectedRefusals = [403];
  const [crate, check] = [yard("pub mod trees;\nfn main() {}\n"), page.locator("#check")];
  await editor.open(crate);
  await expect(check).toHaveText("cargo check passed", BUILD);
  crate.replace("*noise", "*nose");
  await expect(check).toHaveText("cargo check failed", BUILD);
  await editor.expectProblemsOn("hear");

  await editor.server.stop();
  await expect(check).toBeEmpty();
  crate.replace("*nose", "*noise");
  crate.replace("pub tree Careful", '#[cfg(target_os = "none")] pub tree Careful');
  await editor.open(crate, "--port", new URL(editor.url).port);
  await expect(check).toHaveText("cargo check left some trees out", BUILD);
  await expect(await editor.pane("Problems")).toContainText("Careful in src/trees.rs was not compiled");
  await editor.expectProblemsOn();
});
