import { expect, test } from "../support/fixtures.js";
import { SHAPE, TREES, yard } from "../support/yard.js";

test.beforeEach(({ editor }) => editor.open(yard()));

test("a dragged node takes its comments along, and nothing else in the file changes", async ({ editor }) => {
  await editor.drag(editor.node("bark"), "before", "nap");
  await editor.expectShape("selector[alert[hear], dig, bark, nap]");
  await editor.save();
  const bark = (margin) => `${margin}// Loudly.\n${margin}wait_ticks(2) "bark", // Twice.\n`;
  const nap = '            wait_ticks(9) "nap"';
  const moved = TREES.replace(`,\n${bark(" ".repeat(16))}`, "\n").replace(nap, bark(" ".repeat(12)) + nap);
  expect(editor.crate.read()).toBe(moved);
});

test("drags into a parent and from the palette, but never into itself", async ({ editor, page }) => {
  await editor.drag(editor.node("nap"), "inside", "alert");
  await editor.drag(editor.node("hear"), "after", "bark");
  await editor.drag(editor.choice("wait_ticks"), "before", "alert");
  await expect(editor.field("Arguments")).toBeFocused();
  const shape = "selector[wait_ticks(1), alert[bark, hear, nap], dig]";
  await editor.expectShape(shape);

  await editor.drag(editor.node("alert"), "after", "hear");
  await editor.carry(editor.node("dig"), "inside", "alert");
  await expect(page.locator("#ghost")).toHaveAttribute("data-landing", "inside alert");
  await editor.press("Escape");
  await page.mouse.up();
  await editor.expectShape(shape);
});

test("every edit has a button", async ({ editor }) => {
  await editor.select("nap");
  for (const [name, shape] of [
    ["Move up", "selector[alert[hear, bark], nap, dig]"],
    ["Move in", "selector[alert[hear, bark, nap], dig]"],
    ["Move out", "selector[alert[hear, bark], nap, dig]"],
    ["Move down", SHAPE],
    ["Duplicate", "selector[alert[hear, bark], dig, nap, nap]"],
    ["Cut", SHAPE],
    ["Paste", "selector[alert[hear, bark], dig, nap, nap]"],
    ["Delete", SHAPE],
  ]) {
    await editor.button(name).click();
    await editor.expectShape(shape);
  }
  await expect(editor.saving).toHaveText("Saved");
  await editor.page.getByRole("toolbar").getByRole("button", { name: "Wrap", exact: true }).click();
  await expect(editor.choice("condition")).toBeHidden();
  await editor.choice("invert").click();
  await editor.choice("wait_ticks").click();
  await editor.expectShape("selector[alert[hear, bark], dig, invert[nap, wait_ticks(1)]]");
  await editor.select("invert");
  await editor.button("Unwrap").click();
  await editor.expectShape("selector[alert[hear, bark], dig, nap, wait_ticks(1)]");
});

test("every edit has a key, and is undone and redone", async ({ editor, page }) => {
  await editor.press("?");
  await expect(page.locator("#help")).toContainText("Move into a sibling");
  await editor.press("Escape", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown");
  const steps = [
    [() => editor.press("Shift+ArrowUp"), "selector[alert[hear, bark], nap, dig]"],
    [() => editor.press("Shift+ArrowRight"), "selector[alert[hear, bark, nap], dig]"],
    [() => editor.add("retry", undefined, "w"), "selector[alert[hear, bark, retry(3)[nap]], dig]"],
    [() => editor.add("repeat", undefined, "r"), "selector[alert[hear, bark, repeat(3)[nap]], dig]"],
    [() => editor.press("Shift+ArrowLeft"), "selector[alert[hear, bark], repeat(3)[nap], dig]"],
    [() => editor.press("u"), "selector[alert[hear, bark], nap, dig]"],
    [() => editor.press("d"), "selector[alert[hear, bark], nap, nap, dig]"],
    [() => editor.press("l", "z", "z", "z", "Enter"), "selector[alert[hear, bark], nap, zzz, dig]"],
    [() => editor.press("Control+x"), "selector[alert[hear, bark], nap, dig]"],
    [() => editor.press("ArrowUp", "ArrowUp", "Control+v"), "selector[alert[hear, bark, zzz], nap, dig]"],
    [() => editor.add("log", undefined, "Shift+B"), 'selector[alert[hear, bark, log("here"), zzz], nap, dig]'],
    [() => editor.press("ArrowLeft", "Delete"), "selector[nap, dig]"],
  ];
  for (const [act, shape] of steps) {
    await act();
    await editor.expectShape(shape);
  }
  const shapes = [SHAPE, ...steps.map(([, shape]) => shape)];
  for (const shape of shapes.toReversed().slice(1)) {
    await editor.press("Control+z");
    await editor.expectShape(shape);
  }
  await expect(editor.saving).toHaveText("Saved");
  await expect(editor.button("Undo")).toBeDisabled();
  for (const shape of shapes.slice(1)) {
    await editor.press("Control+Shift+z");
    await editor.expectShape(shape);
  }
});

test("the inspector edits a node, and the tree's own parts", async ({ editor }) => {
  await editor.field("Name").fill("Hound");
  await editor.field("Description").fill("Minds the yard.\n\nMostly.");
  await editor.field("Clock").fill("super");
  await editor.field("Random").fill("*bones");
  await editor.button("Remove parameter 2").click();
  await editor.button("Add field").click();
  for (const [part, text] of Object.entries({ name: "barks", type: "u8", value: "3" })) await editor.field(`Field 1 ${part}`).fill(text);
  await editor.select("bark");
  await expect(editor.field("Comment")).toHaveValue("Loudly.");
  await editor.field("Comment").fill("Softly.\nIt is late.");
  await editor.field("Comment at the end of its line").fill("Thrice.");
  await editor.field("Claims").fill("voice, tail");
  await editor.field("Arguments").fill("");
  await editor.button("bb.barks").click();
  await editor.field("Label").fill("woof");
  await editor.save();
  expect(editor.crate.read().replace(/\s+/g, " ")).toContain(
    "/// Minds the yard. /// /// Mostly. pub tree Hound(bones: &mut u32) { clock = super; random = *bones; " +
      'blackboard { barks: u8 = 3, } selector { sequence "alert" { condition(*noise) "hear", ' +
      '// Softly. // It is late. #[claims(voice, tail)] wait_ticks(bb.barks) "woof", // Thrice. },',
  );
  await expect(editor.tree("Dog")).toBeHidden();
  await editor.field("Label").fill("yap");
  await editor.save();
  expect(editor.crate.read()).toContain('"yap"');
});

test("the palette finds nodes by meaning, and fills in a subtree's arguments and slots", async ({ editor, page }) => {
  await editor.select("nap");
  const choices = page.getByRole("listbox").getByRole("option");
  await page.getByRole("combobox", { name: "Group" }).selectOption("Your trees");
  await expect(choices).toHaveText([/^Dog/, /^Dig/, /^Careful/]);
  await editor.query.fill("attempts");
  await expect(choices).toHaveText([/^retry.*attempts/]);
  await editor.query.fill("digs up");
  await editor.press("Enter");
  await expect(editor.field("Arguments")).toHaveValue("Dig(bones, depth: Default::default())");
  await editor.press("Escape");
  await editor.add("Careful");
  await editor.press("ArrowRight");
  await expect(editor.field("Arm")).toHaveValue("work(bones)");
  await editor.expectProblemsOn();
  await editor.press("Delete");
  await editor.expectProblemsOn("subtree Careful(bones)");
  await expect(editor.button("Fill slot rest")).toBeVisible();
  await editor.button("Fill slot work").click();
  await editor.expectProblemsOn();
});

test("follows a subtree into its definition, and comes back", async ({ editor }) => {
  await editor.expectProblemsOn();
  await editor.node("dig").dblclick();
  await expect(editor.title).toHaveText("Dig");
  await editor.expectShape("scratch, find");
  await editor.press("b");
  await expect(editor.node("dig")).toHaveAttribute("aria-selected", "true");
  await editor.press("o");
  await editor.page.getByRole("group", { name: "Followed from" }).getByRole("button", { name: "Dog" }).click();
  await editor.expectShape(SHAPE);
});

test("markup is only ever text", async ({ editor, page }) => {
  const markup = '<img src=x onerror=alert(1)>"\\';
  await editor.field("Description").fill(markup);
  await editor.select("nap");
  await editor.field("Label").fill(markup);
  await editor.field("Comment").fill(markup);
  await editor.save();
  expect(editor.crate.read()).toContain(`wait_ticks(9) ${JSON.stringify(markup)}`);
  await page.evaluate(() => addEventListener("pagehide", () => sessionStorage.clear()));
  await page.reload();
  await editor.select(markup);
  await expect(editor.field("Label")).toHaveValue(markup);
  await editor.field("Arguments").fill("");
  await expect(editor.listed).toContainText([markup]);
  await expect(await editor.pane("Source")).toContainText(`// ${markup}`);
  await expect(page.locator("img")).toHaveCount(1);
});

test("arms come and go with a node's parent, an else stays last, and Revert can be undone", async ({ editor }) => {
  const source = await editor.pane("Source");
  await editor.select("alert");
  await editor.add("random", undefined, "r");
  await editor.drag(editor.node("nap"), "inside", "alert");
  await editor.field("Arm").fill("5");
  await editor.drag(editor.node("hear"), "after", "dig");
  await expect(source).toContainText(/1 => wait_ticks\(2\) "bark".*5 => wait_ticks\(9\) "nap".*"dig",\s*condition/);

  await editor.add("if", "*noise", "w");
  await editor.button("Add else").click();
  await editor.drag(editor.node("nap"), "inside", "else");
  await editor.drag(editor.node("dig"), "inside", "if *noise");
  await editor.expectShape("selector[alert[bark], if *noise[hear, dig, else[nap]]]");
  await expect(editor.button("Move down")).toBeDisabled();
  await editor.select("if *noise");
  await editor.press("u");
  await editor.button("Revert").click();
  await editor.expectShape(SHAPE);
  await editor.press("Control+z");
  await editor.expectShape("selector[alert[bark], hear, dig, nap]");
});
