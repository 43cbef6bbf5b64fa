import { Crate } from "../support/crate.js";
import { expect, test } from "../support/fixtures.js";

const file = (trees, rest = "") => new Crate({ "src/trees.rs": `bt_runtime::behavior_tree! {\n${trees}\n}\n${rest}` });
const saved = (editor) => editor.crate.read().replace(/\s+/g, " ");
const selection = (field) => field.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));

test("an arm comes back with its node, also after a reload, a wrap or a change of kind", async ({ editor, page }) => {
  await editor.open(
    file(`tree Pick(n: &u32) {
      random = *n;
      random "draw" { 1 => action(()) "rare", 3 => action(()) "often" },
      match *n "fit" { 1 => action(()) "one", 0 => { action(()) "zero", action(()) "nil" } },
      subtree Two(n) "call" { first => action(()) "early", second(m) => action(()) "late" },
    }
    tree Two(n: &u32) { slot first, slot second }`),
  );
  const isUnchanged = () => expect(editor.saving).toHaveText("Saved");
  for (const title of ["often", "sequence", "late"]) {
    await editor.select(title);
    await editor.press("Shift+ArrowLeft");
    await expect(editor.node(title).locator(".arm")).toHaveCount(0);
    if (title === "often") await page.reload();
    await expect(editor.saving).toHaveText("Unsaved");
    await editor.select(title);
    await editor.press("Shift+ArrowRight");
    await isUnchanged();
  }
  await editor.select("sequence");
  await editor.add("invert", undefined, "w");
  await editor.press("u");
  await isUnchanged();
  await editor.select("draw");
  await editor.add("selector", undefined, "r");
  await editor.add("random", undefined, "r");
  await isUnchanged();

  await editor.drag(editor.node("often"), "before", "one");
  await expect(editor.field("Arm")).toHaveValue("_");
  await editor.drag(editor.node("often"), "after", "rare");
  await isUnchanged();
});

test("names that the palette makes up are blanks, until they are typed over or declared", async ({ editor, page }) => {
  const tasks = `struct Go; impl Go { fn new(gait: Gait, route: Route) -> Self { Go } }
    impl Task<(&mut Body, &World)> for Go { fn tick(&mut self, (me, world): (&mut Body, &World)) -> Status { todo!() } }
    struct Eat { food: u8, bites: u8 } impl Task<()> for Eat {}`;
  await editor.open(file("tree Cat(body: &mut Body, bites: u8) { action(()) }\ntree Nap(bed: &Bed) { action(()) }", tasks));
  const [field, blanks] = [editor.field("Arguments"), page.getByRole("group", { name: "Blanks to fill" }).getByRole("button")];
  await editor.choice("Go").click();
  await expect(field).toHaveValue("Go::new(gait, route), body, world");
  await expect(blanks).toHaveText(["gait", "route", "world"]);
  await expect(page.locator("[data-blanks]")).toHaveAccessibleName(/^task\(Go::new.*, unfinished$/);
  await page.keyboard.type("Gait::Run");
  await editor.press("Tab");
  await page.keyboard.type("body.route");
  await expect(field).toHaveValue("Go::new(Gait::Run, body.route), body, world");
  await expect(blanks).toHaveText(["world"]);
  await editor.press("Escape", "Home");
  await editor.button("Add parameter").click();
  await page.keyboard.type("world");
  await editor.press("Escape");
  await expect(page.locator("[data-blanks]")).toHaveCount(0);

  for (const [name, text, blank] of [["Eat", "Eat { food: food, bites: bites }", "food"], ["Nap", "Nap(bed)", "bed"], ["fired", "bb.event", "bb.event"]]) {
    await editor.add(name);
    await expect(field).toHaveValue(text);
    await expect(blanks).toHaveText([blank]);
    await blanks.click();
    expect(await selection(field)).toBe(blank);
    await editor.press("Escape");
  }
});

test("a problem names the field that mends it, and leads there", async ({ editor, page }) => {
  await editor.open(file('tree Cat(me: &Me) { action(()) "rest" }\ntree Nap() { clock = super; wait(1s) }'));
  const notices = editor.panel("Inspector").getByRole("listitem");
  const follow = async (words, name) => {
    await expect(notices).toHaveText([words]);
    await expect(editor.listed).toHaveText([words]);
    await editor.button(`Go to ${name}`).click();
    const control = page.locator(`#form [aria-label="${name}"]`);
    await expect(control).toBeFocused();
    await expect(control).toHaveAttribute("aria-invalid", "true");
    return control;
  };
  await editor.add("Nap");
  await follow(/Nap uses its caller's time, but this tree has no clock: fill in its Clock/, "Clock");
  await editor.field("Random").fill("me.id");
  await editor.press("Escape");
  await editor.add("wait", "1s..2s");
  await (await follow(/wait needs the time: fill in the tree's Clock with a Duration/, "Clock")).fill("me.now(");
  await (await follow(/in Clock: unbalanced bracket: this \( is never closed/, "Clock")).fill("me.now()");
  await editor.field("Random").fill("");
  await (await follow(/a range needs a seed: fill in the tree's Random/, "Random")).fill("me.id");
  await editor.field("Error").fill("super");
  await (await follow(/fill in Error type/, "Error type")).fill("Fault");
  await editor.press("Escape");

  await editor.add("guard", "(me.is_safe");
  await expect(page.locator("#form .help").first()).toHaveText("A test, such as me.is_hungry().");
  await (await follow(/in Arguments: unbalanced bracket: this \( is never closed/, "Arguments")).fill("");
  await follow(/guard needs Arguments such as/, "Arguments");
  await editor.press("Escape");
  await editor.add("task", "make()", "r");
  await (await follow(/cannot read its type from the expression: fill in Type/, "Type")).fill("Walk");
  await page.getByRole("checkbox", { name: "Restart" }).check();
  await expect(editor.node("task::<Walk>(make())")).toHaveAccessibleName(/restarts$/);
  await (await follow(/choose a form of Saving for it/, "Saving")).selectOption("durable");
  await expect(editor.node("Cat")).toContainText("durable tree");
  await editor.field("Version").fill("two");
  await follow(/Version is a plain number/, "Version");
});

test("options are switched on and off, and go only to a kind that has them", async ({ editor }) => {
  await editor.open(
    file(`tree Cat(me: &Me, hard: bool) {
      clock = me.now;
      cooldown(me.pick::<A, B>(", shared"), shared = me.of::<A, B>(1, 2) /* , */) "rest" { action(()) },
      guard(hard) "safe" { action(()) },
      parallel(success = 1, on_conflict = wait) "both" { action(()) },
    }`),
  );
  const field = editor.field("Arguments");
  const expectAfter = async (name, text) => {
    await editor.button(name).click();
    await expect(field).toHaveValue(text);
  };
  await editor.select("rest");
  await expect(editor.button("shared")).toHaveAttribute("aria-pressed", "true");
  await expectAfter("after = success", 'me.pick::<A, B>(", shared"), shared = me.of::<A, B>(1, 2), after = success /* , */');
  await expectAfter("shared", 'me.pick::<A, B>(", shared"), after = success /* , */');
  await editor.press("Escape");
  await editor.add("timeout", undefined, "r");
  await expect(field).toHaveValue('me.pick::<A, B>(", shared")');

  await editor.select("safe");
  await editor.page.getByRole("group", { name: "Option hard" }).getByRole("button").click();
  await expect(field).toHaveValue("hard, hard");
  await editor.press("Escape");
  await editor.add("if", undefined, "r");
  await expect(field).toHaveValue("hard");

  await editor.select("both");
  await expectAfter("on_conflict = fail", "success = 1, on_conflict = fail");
  await editor.press("Escape");
  await editor.add("race", undefined, "r");
  await expect(field).toHaveValue("on_conflict = fail");
  await editor.expectProblemsOn();
  await editor.query.fill("no_repeat");
  await expect(editor.page.getByRole("listbox").getByRole("option")).toHaveText([/^random/]);
});

test("a save in a cfg_attr stays there", async ({ editor, page }) => {
  await editor.open(file('#[cfg_attr(all(unix, test), derive(Clone, Debug), save)]\ntree Cat() { action(()) }'));
  const saving = page.getByRole("combobox", { name: "Saving" });
  await expect(saving).toHaveValue("plain");
  await saving.selectOption("durable");
  await editor.field("Version").fill("3");
  await editor.save();
  expect(saved(editor)).toContain("{ #[cfg_attr(all(unix, test), derive(Clone, Debug), save(durable, version = 3))] tree");
  await saving.selectOption("");
  await editor.save();
  expect(saved(editor)).toContain("{ #[cfg_attr(all(unix, test), derive(Clone, Debug))] tree");
});

test("the names in scope include what arms bind, and typing an arm keeps the caret", async ({ editor, page }) => {
  await editor.open(file('tree Cat(me: &Me) { clock = me.now; match me.order { Go { to: u8, by: Some(ref path: Route), at: 0 } => action(()) "go" } }'));
  const names = page.getByRole("group", { name: "Names in scope" }).getByRole("button");
  await editor.select("go");
  await expect(names).toHaveText(["me", "now", "to", "path"]);
  await editor.field("Arm").fill("");
  await page.keyboard.type("Stay(time: u32)");
  await expect(editor.field("Arm")).toHaveValue("Stay(time: u32)");
  await expect(names).toHaveText(["me", "now", "time"]);
});

test("a block comment is edited as its words", async ({ editor }) => {
  await editor.open(
    file(`/** Sleeps.
     * Mostly. */
    tree Cat() {
      /*
       * One.
       *
       * Two.
       */
      action(()) "starred",
      /* Three:
         - four
           * five */
      action(()) "plain", /* Six
        seven. */ // Eight.
    }`),
  );
  const append = async (name, shown) => {
    await expect(editor.field(name)).toHaveValue(shown);
    await editor.field(name).fill(`${shown}!`);
  };
  await append("Description", "Sleeps.\nMostly.");
  await editor.select("starred");
  await append("Comment", "One.\n\nTwo.");
  await editor.select("plain");
  await append("Comment", "Three:\n- four\n  * five");
  await append("Comment at the end of its line", "Six seven. Eight.");
  await editor.save();
  expect(saved(editor)).toContain(
    '{ /// Sleeps. /// Mostly.! tree Cat() { // One. // // Two.! action(()) "starred", ' +
      '// Three: // - four // * five! action(()) "plain", // Six seven. Eight.! }',
  );
});

test("unwrapping keeps comments in their order, and gives each child the attributes", async ({ editor }) => {
  await editor.open(
    file(`#[save] tree Cat() {
      // 1
      #[save(restart)]
      sequence {
        // 2
        action(a),
        let b: u8 = 0,
        action(b),
        // 3
      }, // 4
      // 5
      if true {
        action(c)
        // 6
      }
      // 7
      else {
        action(d)
        // 8
      }
      // 9
    }`),
  );
  for (const title of ["sequence", "if true"]) {
    await editor.select(title);
    await editor.press("u");
  }
  await editor.save();
  expect(saved(editor)).toContain(
    "{ // 1 // 2 #[save(restart)] action(a), let b: u8 = 0, #[save(restart)] action(b), // 3 // 4 // 5 action(c), // 6 // 7 action(d), // 8 // 9 }",
  );
});

test("a double click in the palette adds one node", async ({ editor }) => {
  await editor.open(file("tree Cat() { action(()) }"));
  await editor.choice("condition").dblclick();
  await expect(editor.field("Arguments")).toBeFocused();
  // The list is whole again after the first click, so the second lands on another row.
  await editor.query.fill("retry");
  await editor.choice("retry").dblclick();
  await editor.expectShape("action(()), condition(true), retry(3)");
});

test("nothing is cut off in a narrow window", async ({ editor, page }) => {
  const fields = "blackboard { last_known_position: Option<(Cell, Duration)> = Some((Cell::ORIGIN, Duration::ZERO)), n: u8 }";
  await editor.open(file(`tree Cat(surroundings: &mut impl Senses<Output = Sighting>) { clock = surroundings.elapsed_since_the_level_began(); ${fields} action(()) }`));
  for (const width of [1280, 1241, 960]) {
    await page.setViewportSize({ width, height: 800 });
    const cutOff = await page.locator("body, header, .tools, #hint, #inspector, #form textarea").evaluateAll((all) =>
      all.filter((it) => it.scrollWidth > it.clientWidth || (it.matches("textarea, #hint") && it.scrollHeight > it.clientHeight + 1)).map((it) => it.ariaLabel ?? it.id),
    );
    expect(cutOff).toEqual([]);
    const [first, last] = await Promise.all(["Add", "Paste"].map((name) => editor.button(name).boundingBox()));
    expect(last.y).toBe(first.y);
  }
});
