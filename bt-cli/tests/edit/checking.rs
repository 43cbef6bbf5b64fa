//! The structural check of a draft.

use serde_json::{Value, json};

use crate::editor::{Folder, TREES, column, new_tree, text};

#[test]
fn a_problem_is_on_its_node_and_other_trees_problems_are_left_out() {
    let before = TREES.replace("condition(*steps>9)", "selector {}");
    let folder = Folder::with(&[("a.rs", &before)]);
    let editor = folder.edit(&[]);
    let mut tree = editor.tree("Walk");
    let sound = json!({
        "problems": [], "warnings": [], "links": [], "text": tree["text"], "saveable": true,
    });
    assert_eq!(editor.check(&tree), sound);

    tree["draft"]["body"]["items"][1] = json!({"kind": "parallel"});
    let verdict = editor.check(&tree);
    assert_eq!(column(&verdict["problems"], "node"), json!([1]));
    assert_eq!(verdict["saveable"], true);
    assert_eq!(folder.read("a.rs"), before);
    assert_eq!(editor.save(&tree)["text"], verdict["text"]);
}

#[test]
fn a_flaw_makes_a_draft_unsaveable() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    for (change, node) in
        [(editor.edited("Walk", 1, "f("), json!(1)), (new_tree("a.rs", "Rest"), json!(null))]
    {
        let verdict = editor.check(&change);
        assert_eq!(column(&verdict["problems"], "node"), json!([node]));
        assert_eq!((&verdict["saveable"], &verdict["text"]), (&json!(false), &json!(null)));
    }
}

#[test]
fn a_subtree_is_linked_across_files_and_shows_a_cycle() {
    let day = "use crate::walk::Walk;\nbehavior_tree! { pub tree Day(steps: &mut u32) { subtree Walk(steps) } }";
    let folder = Folder::with(&[("src/day.rs", day), ("src/walk.rs", TREES)]);
    let editor = folder.edit(&[]);
    let mut walk = editor.tree("Walk");
    assert_eq!(
        editor.check(&editor.tree("Day"))["links"],
        json!([{"node": 0, "tree": walk["id"]}])
    );

    let call = json!({"kind": "subtree", "arguments": "crate::day::Day(steps)"});
    walk["draft"]["body"]["items"][1] = call.clone();
    let verdict = editor.check(&walk);
    assert_eq!(column(&verdict["problems"], "node"), json!([1]));
    assert!(text(&verdict["problems"][0]["message"]).contains("Day"), "{verdict}");

    let mut new = new_tree("src/walk.rs", "Week");
    new["draft"]["body"]["items"][0] = call;
    assert_eq!(editor.check(&new)["links"], json!([{"node": 0, "tree": editor.tree("Day")["id"]}]));
}

#[test]
fn a_cycle_is_found_through_unsaved_trees_and_beside_other_mistakes() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let calling = |mut tree: Value, callee: &str| {
        let call = json!({"kind": "subtree", "arguments": format!("{callee}(steps)")});
        tree["draft"]["body"]["items"] = json!([call, {"kind": "selector"}]);
        tree
    };
    let mut walk = calling(editor.tree("Walk"), "New");
    let mut flawed = new_tree("a.rs", "Flawed");
    flawed["draft"]["generics"] = "(".into();
    walk["others"] = json!([
        flawed,
        calling(new_tree("a.rs", "New"), "Rest"),
        calling(editor.tree("Rest"), "Walk")
    ]);
    let verdict = editor.check(&walk);
    assert_eq!(column(&verdict["problems"], "node"), json!([0, 1]));
    assert!(text(&verdict["problems"][0]["message"]).contains("Walk -> New -> Rest -> Walk;"));
    assert_eq!(verdict["links"], json!([]));
}

#[test]
fn a_fault_is_found_through_re_exports_and_other_names() {
    let tree = |uses: &str, name: &str, body: &str| {
        format!("{uses}\nbehavior_tree! {{ pub tree {name}() {{ {body} }} }}")
    };
    let folder = Folder::with(&[
        ("src/lib.rs", "mod a; mod c; mod data; mod door; mod decoy; #[path = \"far.rs\"] mod b;"),
        ("src/a.rs", &tree("use crate::door::*;", "A", "wait_ticks(1), subtree C()")),
        ("src/door.rs", "pub(crate) use crate::b::B as Alias;"),
        ("src/far.rs", &tree("use crate::c::C as Next;", "B", "subtree Next()")),
        ("src/c.rs", &tree("", "C", "subtree crate::a::A()")),
        ("src/decoy.rs", &tree("", "B", "wait_ticks(1)")),
        ("src/data.rs", "pub struct Plain; mod tests {}"),
    ]);
    let editor = folder.edit(&[]);
    for (call, fault) in
        [("Alias()", "A -> B -> C -> A"), ("crate::data::Plain()", "name of a tree")]
    {
        let verdict = editor.check(&editor.edited("A", 1, call));
        assert_eq!(column(&verdict["problems"], "node"), json!([1]), "{call}");
        assert!(text(&verdict["problems"][0]["message"]).contains(fault), "{verdict}");
    }
}
