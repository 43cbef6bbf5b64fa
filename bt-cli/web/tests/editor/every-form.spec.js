// The compiler's own tests see to it that the sample has every kind, option, setting and attribute.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Crate, REPOSITORY } from "../support/crate.js";
import { expect, test } from "../support/fixtures.js";

const SAMPLE = readFileSync(join(REPOSITORY, "bt-compiler/tests/samples/every_form.txt"), "utf8");

/** What the server reads in a file, and the kinds of node by keyword. */
const read = (page, file) =>
  page.evaluate(async (file) => {
    const { api } = await import("/editor/api.js");
    const { trees, palette } = await api.project();
    const found = await Promise.all(trees.filter((tree) => tree.file === file).map(({ id }) => api.tree(id)));
    const offers = Object.fromEntries(palette.flatMap((it) => [it, ...it.clauses]).map((it) => [it.kind, it]));
    return { drafts: found.map(({ draft }) => draft), offers };
  }, file);

const matching = ({ above }, pattern) => above.flatMap((line) => pattern.exec(line)?.[1] ?? []).join("\n");
const filled = (controls) => Object.entries(controls).filter(([, value]) => value);

/** What each control should hold, by its name. Whatever has no control here is missed by the comparison at the end. */
const nodeControls = ({ notes, ...node }) =>
  filled({
    Arguments: node.arguments.trim(),
    Arm: node.arm,
    Type: node.type,
    Label: node.label,
    Claims: node.claims.join(", "),
    Comment: matching(notes, /^\/\/ (.*)/),
    "Allowed warnings": matching(notes, /^#\[allow\((.*)\)\]/),
    Restart: notes.above.includes("#[save(restart)]"),
  });

const entryControls = (noun, entries) =>
  entries.flatMap(({ notes, name, type, value }, index) =>
    filled({
      name,
      type,
      value,
      description: matching(notes, /^\/\/\/ (.*)/),
      attributes: matching(notes, /^(#\[(?!save).*)/),
      "is left out of saves": notes.above.includes("#[save(skip)]"),
    }).map(([part, text]) => [`${noun} ${index + 1} ${part}`, text]),
  );

const treeControls = ({ notes, prefix, generics, bounds, parameters, settings, blackboard }) => [
  ["Visibility", prefix.replace(/ ?const/, "")],
  ...filled({
    Const: prefix.endsWith("const"),
    Generics: generics,
    Bounds: bounds,
    Description: matching(notes, /^\/\/\/ (.*)/),
    Attributes: matching(notes, /^(#\[(?!save).*)/),
    Saving: matching(notes, /^#\[save\((durable)/) || (notes.above.includes("#[save]") && "plain"),
    Version: matching(notes, /version = (\d+)/),
  }),
  ...entryControls("Parameter", parameters.items),
  ...entryControls("Field", blackboard?.fields.items ?? []),
  ...settings.flatMap(({ name, type, value }) => {
    const control = name[0].toUpperCase() + name.slice(1);
    return filled({ [control]: value, [`${control} type`]: type });
  }),
];

const controlOf = (editor, name) => editor.page.locator(`#form [aria-label="${name}"]`);

async function set(editor, name, value) {
  const control = controlOf(editor, name);
  if (value === true) await control.check();
  else await (name === "Saving" ? control.selectOption(value) : control.fill(value));
}

async function expectShown(editor, controls) {
  const shown = await editor.page
    .locator("#form :is(textarea, select, input)")
    .evaluateAll((all) => Object.fromEntries(all.map((it) => [it.ariaLabel, it.type === "checkbox" ? it.checked : it.value])));
  // A field of attributes also shows the `#[save]` that another control stands for.
  const typed = (name) => (/attributes$/i.test(name) ? shown[name].replace(/\n?#\[save.*/, "") : shown[name]?.trim?.() ?? shown[name]);
  expect(controls.map(([name]) => [name, typed(name)])).toEqual(controls);
}

/** Options are switched on, and only their values typed. */
async function setArguments(editor, text, { options }) {
  const parts = text.split(", ").map((part) => ({ part, option: options.find(({ name }) => part.split(" = ")[0] === name) }));
  await set(editor, "Arguments", parts.filter((it) => !it.option).map((it) => it.part).join(", "));
  for (const { part, option } of parts.filter((it) => it.option)) {
    await editor.button(option.example ? option.name : part).click();
    if (option.example) await editor.page.keyboard.insertText(part.split(" = ")[1]);
  }
}

/** Adds the children of the selected node, which is selected again afterwards. */
async function addChildren(editor, children, offers) {
  for (const node of children.items) {
    if (node.kind === "else") await editor.press("e");
    else if (node.kind === "on_end") await editor.press("Shift+E");
    else if (node.kind !== "on_halt") await editor.add(node.kind, undefined, "i");
    // An outro came with its `try`, and is the last child.
    if (node.kind.startsWith("on_")) await editor.press("ArrowRight", ...children.items.slice(1).map(() => "ArrowDown"));
    for (const [name, value] of nodeControls(node)) {
      await (name === "Arguments" ? setArguments(editor, value, offers[node.kind]) : set(editor, name, value));
    }
    await editor.press("Escape");
    await addChildren(editor, node.children, offers);
    await editor.press("ArrowLeft");
  }
}

/** Without what is only layout, or the order of attributes. */
const essence = (draft) =>
  JSON.parse(JSON.stringify(draft), (key, value) => {
    if (key === "above") return value.filter(Boolean).toSorted();
    if (key === "arguments") return value.replace(/\s+/g, " ").trim();
    return key === "inline" || key === "implicit" ? undefined : value;
  });

test("every form of the language is built from nothing, with the palette and the forms", async ({ editor, page }) => {
  test.slow();
  await editor.open(new Crate({ "built.rs": "", "sample.rs": SAMPLE }));
  const { drafts, offers } = await read(page, "sample.rs");
  for (const draft of drafts) {
    await editor.button("New tree").click();
    const dialog = page.getByRole("dialog", { name: "New tree" });
    await dialog.getByRole("textbox", { name: "Name" }).fill(draft.name);
    await dialog.getByRole("combobox", { name: "File" }).selectOption("built.rs");
    await editor.button("Create").click();
    const fields = draft.blackboard?.fields.items ?? [];
    for (const name of [...draft.parameters.items.map(() => "Add parameter"), ...fields.map(() => "Add field")]) await editor.button(name).click();
    for (const index of fields.keys()) await editor.button(`More of field ${index + 1}`).click();
    await page.getByText("Rust declaration").click();
    for (const [name, value] of treeControls(draft)) await set(editor, name, value);
    await editor.press("Escape");
    await addChildren(editor, draft.body, offers);
    await editor.save();
  }
  expect((await read(page, "built.rs")).drafts.map(essence)).toEqual(drafts.map(essence));
});

test("every form of the language is shown, and outlasts a save of another edit", async ({ editor, page }) => {
  test.slow();
  await editor.open(new Crate({ "sample.rs": SAMPLE }));
  const { drafts } = await read(page, "sample.rs");
  for (const draft of drafts) {
    await editor.show(draft.name);
    await editor.expectProblemsOn();
    await expectShown(editor, treeControls(draft));
    await set(editor, "Description", "Edited.");
    await editor.press("Escape");
    const walk = async ({ items }) => {
      for (const [index, node] of items.entries()) {
        await editor.press(index === 0 ? "ArrowRight" : "ArrowDown");
        await expectShown(editor, nodeControls(node));
        await walk(node.children);
      }
      if (items.length > 0) await editor.press("ArrowLeft");
    };
    await walk(draft.body);
    await editor.save();
  }
  const edited = (draft) => ({ ...draft, notes: { ...draft.notes, above: [...draft.notes.above.filter((it) => !it.startsWith("///")), "/// Edited."] } });
  expect((await read(page, "sample.rs")).drafts.map(essence)).toEqual(drafts.map(edited).map(essence));
});
