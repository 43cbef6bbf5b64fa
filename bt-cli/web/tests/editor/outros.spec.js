import { expect, test } from "../support/fixtures.js";
import { SHAPE, yard } from "../support/yard.js";

test.beforeEach(({ editor }) => editor.open(yard()));

const saved = (editor) => editor.crate.read().replace(/\s+/g, " ");

test("a try comes with its outro, however it is added", async ({ editor }) => {
  await editor.select("nap");
  await editor.add("try", undefined, "w");
  await editor.select("alert");
  await editor.add("try", undefined, "r");
  await editor.select("dig");
  await editor.add("try");
  await editor.add("wait_ticks");
  await editor.expectShape("selector[alert[hear, bark, on_halt], dig, try[wait_ticks(1), on_halt], try[nap, on_halt]]");
});

test("an outro stays with its try, and switches with its children", async ({ editor }) => {
  await editor.select("nap");
  await editor.add("try", undefined, "w");
  await editor.expectProblemsOn("on_halt");
  await editor.drag(editor.node("bark"), "inside", "on_halt");
  await editor.select("on_halt");
  for (const name of ["Delete", "Cut", "Duplicate", "Move up", "Move out", "Unwrap"]) await expect(editor.button(name)).toBeDisabled();
  await editor.press("Delete");
  await editor.drag(editor.node("on_halt"), "before", "dig");
  await editor.expectShape("selector[alert[hear], dig, try[nap, on_halt[bark]]]");
  await editor.button("Switch to on_end").click();
  await editor.expectProblemsOn();
  await editor.save();
  expect(saved(editor)).toContain('try { wait_ticks(9) "nap" } on_end { // Loudly. wait_ticks(2) "bark" // Twice. }');

  await editor.select("try");
  await editor.press("Shift+E");
  await editor.expectShape("selector[alert[hear], dig, try[nap, on_halt[bark]]]");
  await editor.press("u");
  await editor.expectShape("selector[alert[hear], dig, nap, bark]");
});

test("a priority offers resume", async ({ editor }) => {
  await editor.select("selector");
  await editor.add("priority", undefined, "r");
  await editor.button("resume").click();
  await editor.expectShape(SHAPE.replace("selector", "priority(resume)"));
  await editor.save();
  expect(saved(editor)).toContain("priority(resume) {");
});

test("the error setting is edited with or without its type", async ({ editor }) => {
  await editor.field("Error type").fill("Fault");
  await editor.field("Error").fill("super");
  await editor.save();
  expect(saved(editor)).toContain("{ error: Fault = super; selector");
  await editor.field("Error type").fill("");
  await editor.field("Error").fill("bb.fault");
  await editor.save();
  expect(saved(editor)).toContain("{ error = bb.fault; selector");
});
