//! The trees, the files and the tasks that the page is told of.

use serde_json::{Value, json};

use crate::editor::{Folder, TREES, column, list, text};

#[test]
fn trees_are_listed_from_what_is_on_disk_now() {
    let others = "behavior_tree! {
        tree Frame() { slot body, slot body, slot spare(n: n) { wait_ticks(1) }, sequence {} }
        tree Broken() { action(a) action(b) }
    }";
    let files =
        [("a.rs", ""), ("ai/b c&é.rs", TREES), ("c.rs", others), ("d.rs", "\n behavior_tree! {")];
    let folder = Folder::with(&files);
    folder.write("e.rs", b"behavior_tree \xFF");
    let editor = folder.edit(&[]);
    let project = editor.get("edit/project");
    assert_eq!(project["command"], json!(null));
    assert!(list(&project["palette"]).iter().any(|offer| offer["kind"] == "selector"));
    assert_eq!(project["files"], json!(["ai/b c&é.rs", "c.rs", "a.rs"]));
    assert_eq!(column(&project["unreadable"], "file"), json!(["e.rs", "d.rs"]));
    assert_eq!(column(&project["unreadable"], "line"), json!([1, 2]));

    let trees = &project["trees"];
    assert_eq!(column(trees, "name"), json!(["Walk", "Rest", "Frame", "Broken"]));
    assert_eq!(column(trees, "line"), json!([4, 11, 2, 3]));
    assert_eq!(column(trees, "doc"), json!(["Walks about.", "", "", ""]));
    assert_eq!(column(trees, "slots"), json!([[], [], ["body", "spare"], []]));
    assert_eq!(column(trees, "defaults"), json!([[], [], ["spare"], []]));
    assert_eq!(column(trees, "broken"), json!([false, false, false, true]));
    let has_problems: Vec<_> = list(trees).iter().map(|tree| tree["problems"] != 0).collect();
    assert_eq!(has_problems, [false, false, true, true]);
    assert_eq!(column(&trees[0]["parameters"], "type"), json!(["&mut u32"]));
    assert!(text(&editor.tree("Walk")["text"]).starts_with("/// Walks about."));

    let revision = || editor.get("edit/status")["revision"].take();
    let first = revision();
    assert_eq!(revision(), first);
    folder.write("ai/b c&é.rs", TREES.replace("Walk(", "Hike("));
    assert_ne!(revision(), first);
    assert_eq!(editor.get("edit/project")["trees"][0]["name"], "Hike");
    assert_eq!(editor.fetch(&trees[0]["id"]).status, 404);
    assert_eq!(editor.fetch(&trees[1]["id"]).status, 200);
}

#[test]
fn tasks_come_with_a_starter() {
    let tasks = "
        /// Goes to a goal, e.g. a
        /// door. It may fail.
        struct MoveTo { goal: Cell, path: Path }
        impl MoveTo { fn new(mut goal: Cell) -> Self { todo!() } }
        impl<'a> Task<(&mut Agent, &'a World)> for MoveTo {
            fn tick(&mut self, (me, _world): (&mut Agent, &'a World)) -> Status { todo!() }
        }
        mod inner {
            struct Eat<F> { food: F, bites: u8 }
            /// Eats
            ///
            /// Slowly.
            impl<F> bt_runtime::Task<(&mut HungryAgent, &World)> for Eat<F> {
                fn tick(&mut self, both: (&mut HungryAgent, &World)) -> Status { todo!() }
            }
        }
        struct Idle;
        impl<C> Task<C> for Idle {}
        struct Aim(Cell, u8);
        impl Task<()> for Aim {}
        impl Task<&mut Agent> for kinds::Greet {}
        impl<T: Act> Task<&mut Agent> for T {}
        impl OtherTask<u8> for Idle {}
        // impl Task<()> for Comment {}
    ";
    let elsewhere = "/// Says hello.\nenum Greet { Wave { hand: Hand }, Bow }\nstruct Idle(u8);";
    let folder = Folder::with(&[("kinds.rs", elsewhere), ("tasks.rs", tasks)]);
    let found = folder.edit(&[]).get("edit/project")["tasks"].take();
    let expected = [
        (
            "MoveTo",
            "Goes to a goal, e.g. a door.",
            "MoveTo::new(goal), me, world",
            &["&mut Agent", "&'a World"][..],
        ),
        (
            "Eat",
            "Eats",
            "Eat { food, bites }, hungry_agent, world",
            &["&mut HungryAgent", "&World"],
        ),
        ("Idle", "", "Idle", &[]),
        ("Aim", "", "Aim(cell, value)", &[]),
        ("Greet", "Says hello.", "Greet::Wave { hand }, agent", &["&mut Agent"]),
    ];
    let expected = expected.map(|(name, doc, arguments, lent)| {
        json!({"name": name, "file": "tasks.rs", "doc": doc, "arguments": arguments, "lent": lent})
    });
    assert_eq!(found, json!(expected));
}

#[test]
fn a_tree_says_which_compiled_node_each_of_its_nodes_becomes() {
    /// Depth first.
    fn flatten(node: &Value) -> Vec<Value> {
        let below = list(&node["children"]).iter().flat_map(flatten);
        [json!([node["arm"], node["source"], node["written"]])].into_iter().chain(below).collect()
    }
    let source = "// é\r\nbehavior_tree! { tree Shapes(n: &u32) {
        if *n==0 { action(a), action(b) } else if *n == 1 { action(c) } else { slot d, slot e },
        match *n { 0 => { action(f) }, _ => { action(g), action(h) } },
    } }";
    let folder = Folder::with(&[("a.rs", source)]);
    let expected = json!([
        ["", "sequence", []],
        ["", "if *n == 0", [0]],
        ["", "sequence", []],
        ["", "action(a)", [1]],
        ["", "action(b)", [2]],
        ["", "if *n == 1", [3, 4]],
        ["", "action(c)", [5]],
        ["", "sequence", [6]],
        ["", "slot d", [7]],
        ["", "slot e", [8]],
        ["", "match *n", [9]],
        ["0", "action(f)", [10, 11]],
        ["_", "sequence", [12]],
        ["", "action(g)", [13]],
        ["", "action(h)", [14]],
    ]);
    assert_eq!(json!(flatten(&folder.edit(&[]).tree("Shapes")["compiled"])), expected);
}
