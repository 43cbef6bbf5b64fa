import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Crate, REPOSITORY } from "../support/crate.js";
import { BUILD } from "../support/editor.js";
import { expect, test } from "../support/fixtures.js";

const ROBOT = `use bt_runtime::{Status, Task};

pub struct Robot {
    pub charge: u32,
    pub diary: Vec<String>,
}

/// Fills the battery, a little on each tick.
pub struct Recharge;

impl Task<&mut Robot> for Recharge {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.charge += 1;
        robot.diary.push("charge".into());
        if robot.charge < 2 { Status::Running } else { Status::Success }
    }
}
`;

const ERRANDS = `mod trees;

fn main() {
    let (mut tree, mut robot) = (trees::Errand::new(), trees::Robot { charge: 0, diary: Vec::new() });
    for _ in 0..5 {
        let status = tree.tick(&mut robot);
        robot.diary.push(format!("{status:?}"));
    }
    print!("{}", robot.diary.join(" "));
}
`;

const SHAPES = `use bt_runtime::record::{Recorder, Track};

bt_runtime::behavior_tree! {
    tree Shapes(n: &u32) {
        clock = std::time::Duration::from_secs(1);
        blackboard { seen: u32 }
        action(bb.seen = *n) "see",
        parallel {
            if *n == 0 { wait_ticks(1) "zero" } else if *n == 1 { action(()) "one", subtree Idle() "two" } else { action(()) "many" },
            match *n { 0 => action(()) "none", _ => { subtree Idle() "some" } },
            subtree Both(n) "both" { second => subtree Idle() "later", first => { action(()) "early", action(()) "next" } },
            try "attempt" { action(()) "first", action(()) "second" } on_end { subtree Idle() "tidy" },
        },
    }

    tree Both(n: &u32) {
        subtree Again(n) { body => slot first },
        slot aside { action(()) "kept" },
        slot outer { slot second { action(()) "replaced" } },
    }

    tree Again(n: &u32) { guard(*n > 0 /* always */) { slot body } }

    tree Idle() { wait_until(false) "idle" }
}

fn main() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    println!("cargo bt view {}", recorder.address());
    let (mut tree, mut track) = (Shapes::new(), Track::new("shapes"));
    let (mut twin, mut twin_track) = (Shapes::new(), Track::new("twin"));
    loop {
        // Afresh, so that a viewer that joins late sees each node end.
        recorder.halt(&mut track, &mut tree, &1);
        recorder.tick(&mut track, &mut tree, &1);
        recorder.tick(&mut twin_track, &mut twin, &7);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}
`;

/** The editor usually attaches after the first tick, and then cannot know that a node has not run. */
const UNRUN = /^(ready|unknown)$/;

test.beforeEach(({ editor }) => {
  test.slow();
  // The page may ask after a program in the moment that it is stopped.
  editor.expectedRefusals = [404];
});

test("a tree built from nothing compiles, and behaves as it was drawn", async ({ editor, page }) => {
  await editor.open(new Crate({ "src/main.rs": ERRANDS, "src/trees.rs": ROBOT }, "errands"));
  await editor.button("New tree").click();
  await editor.field("Name").fill("Errand");
  await page.getByRole("combobox", { name: "File" }).selectOption("src/trees.rs");
  await editor.button("Create").click();
  await editor.expectProblemsOn("Errand");
  await editor.button("Add parameter").click();
  await page.keyboard.type("robot");
  await editor.field("Parameter 1 type").fill("&mut Robot");
  await editor.button("Add field").click();
  await page.keyboard.type("trips");
  await editor.field("Field 1 type").fill("u32");
  await editor.press("Enter");

  await editor.add("if", "robot.charge == 0");
  await expect(editor.choice("Recharge")).toContainText("Fills the battery");
  await editor.add("Recharge");
  await editor.press("e");
  await editor.add("action", "robot.charge -= 1");
  await editor.add("action", "bb.trips += 1");
  await editor.add("match", "bb.trips");
  await editor.add("action", 'robot.diary.push("post".into())');
  await editor.field("Arm").fill("1");
  await editor.press("Enter");
  await editor.add("action", 'robot.diary.push("shop".into())');
  await editor.expectProblemsOn();
  await editor.save();
  await expect(page.locator("#check")).toHaveText("cargo check passed", BUILD);
  expect(editor.crate.read().startsWith(ROBOT)).toBe(true);
  expect(editor.crate.cargo("run")).toBe("charge Running charge Success post Success shop Success charge Running");
});

test("the specimen, restructured and saved, runs its new behaviour", async ({ editor, page }) => {
  const crate = Crate.specimen();
  // In slow motion, so that no hunt ends before a slow machine has looked at it.
  crate.replace("recorded(&mut recorder), TICK)", "recorded(&mut recorder), TICK * 10)", "src/main.rs");
  await editor.open(crate, "--run", "cargo run --quiet -- --serve");
  const output = await editor.pane("Output");
  await expect(output).toContainText("patrols towards", BUILD);
  await editor.show("Specimen");
  await editor.expectStates({ priority: "running" });
  const before = editor.crate.read();

  // Nothing can interrupt a nap that comes before all else.
  await editor.select("backtrack");
  await editor.add("guard", "true", "w");
  await editor.press("ArrowRight", "Delete");
  await editor.add("log", '"dozes off"');
  await editor.add("wait_until", "false");
  await editor.drag(editor.node("guard(true)"), "before", "evade");
  await editor.expectProblemsOn();
  await editor.save();

  await expect(output).toContainText("dozes off", BUILD);
  await expect(output).not.toContainText("patrols towards");
  await editor.expectStates({ "guard(true)": "running", "wait_until(false)": "running", patrol: UNRUN });
  await expect(page.locator("#timing")).toHaveText(/Saved to running in \d+\.\d s/);
  const rest = before.slice(before.indexOf("    /// Goes to the suggested point"));
  expect(editor.crate.read().endsWith(rest)).toBe(true);

  const run = Number(await editor.program.getAttribute("data-run"));
  await editor.button("Restart").click();
  await expect(editor.program).toHaveAttribute("data-run", String(run + 1), BUILD);
  await editor.expectStates({ "wait_until(false)": "running" });
});

test("live state finds its nodes through clauses, arms, slots and subtrees", async ({ editor, page }) => {
  await editor.open(new Crate({ "src/main.rs": SHAPES }, "shapes"), "--run", "cargo run --quiet");
  await expect(editor.program).toContainText("Running", BUILD);
  for (const name of ["twin", "shapes"]) {
    await editor.button("Agent").click();
    await page.keyboard.type(name);
    await expect(page.getByRole("listbox", { name: "Agents" })).toContainText(name);
    await page.keyboard.press("Enter");
    await expect(editor.button("Agent").locator(".agent-name")).toHaveText(name);
  }
  await editor.expectStates({ zero: UNRUN, one: "success", two: "running", many: UNRUN, none: UNRUN, some: "running" });
  await editor.expectStates({ see: "success", early: "success", next: "success", later: "running" });
  await editor.expectStates({ attempt: "running", second: "success", on_end: "running", tidy: "running" });
  await expect(editor.node("else").first()).toHaveAttribute("data-state", "running");
  await expect(editor.node("else").last()).toHaveAttribute("data-state", UNRUN);
  await expect(page.locator("[data-field=seen] td")).toHaveText("1");
  await editor.show("Both");
  await editor.expectStates({ "slot first": "success", kept: "success", "slot second": "running", replaced: UNRUN });
  await editor.show("Again");
  await editor.expectStates({ "slot body": "success" });

  // The program's nodes do not show which clock it was built with.
  await editor.show("Shapes");
  editor.crate.replace("from_secs(1)", "from_secs(2)", "src/main.rs");
  await expect(editor.hint).toContainText("another version");
  await expect(editor.node("see")).not.toHaveAttribute("data-state");
  await editor.button("Restart").click();
  await expect(editor.hint).toContainText("Live", BUILD);
});

test("an attached program can be paused, and is told apart from a newer version", async ({ editor, sentry }) => {
  const source = readFileSync(join(REPOSITORY, "bt-cli/examples/scenes/trees.rs"), "utf8");
  await editor.open(new Crate({ "trees.rs": source }), "--attach", await sentry.address());
  await editor.show("Sentry");
  sentry.setAlarm(true);
  await editor.expectStates({ alarm: "running" });
  await editor.button("Pause").click();
  await expect(editor.program).toContainText("Paused");
  await editor.button("Resume").click();
  await expect(editor.button("Restart")).toBeHidden();

  await editor.select("alarm");
  await editor.field("Label").fill("panic");
  await editor.expectStates({ panic: "running" });
  await editor.save();
  await expect(editor.hint).toContainText("another version");
  await expect(editor.node("panic")).not.toHaveAttribute("data-state");
});
