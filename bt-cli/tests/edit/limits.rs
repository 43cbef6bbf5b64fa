//! The largest and the deepest trees.

use serde_json::json;

use crate::editor::{Folder, assert_refused};

#[test]
fn the_size_of_a_body_is_judged_after_the_token_and_before_it_is_read() {
    let folder = Folder::with(&[]);
    let editor = folder.edit(&[]);
    let head = |token: &str| {
        editor.exchange(&format!(
            "POST /api/edit/save HTTP/1.1\r\nHost: localhost\r\nX-Bt-Token: {token}\r\n\
             Content-Length: 33554433\r\n\r\n"
        ))
    };
    assert_refused(&head("wrong"), 403, "token");
    assert_refused(&head(&editor.token), 413, "33554432 bytes at most");
}

#[test]
fn a_tree_of_20_000_nodes_is_saved() {
    let leaves = "            wait_ticks(1),\n".repeat(19_999);
    let before = format!(
        "behavior_tree! {{\n    tree Wide() {{\n        sequence {{\n{leaves}        }}\n    }}\n}}\n"
    );
    let folder = Folder::with(&[("a.rs", &before)]);
    let editor = folder.edit(&[]);
    let mut tree = editor.tree("Wide");
    tree["draft"]["name"] = "Broad".into();
    editor.save(&tree);
    assert!(folder.read("a.rs") == before.replace("Wide", "Broad"));
}

/// As text, because a `Value` this deep would overflow the test's own stack.
fn nested(name: &str, level: (&str, &str), levels: usize) -> String {
    let leaf = r#"{"kind":"wait_ticks","arguments":"1","notes":{"above":[]}}"#;
    let (open, close) = (level.0.replace("LEAF", leaf).repeat(levels), level.1.repeat(levels));
    format!(
        r#"{{"file":"a.rs","draft":{{"name":"{name}","body":{{"items":[{open}{leaf}{close}]}}}}}}"#
    )
}

#[test]
fn nodes_nest_256_deep_and_no_deeper() {
    let plain = (r#"{"kind":"sequence","children":{"items":["#, "]}}");
    let branch = r#"{"kind":"if","arguments":"true","children":{"items":[LEAF,
        {"kind":"else","children":{"items":["#;
    for level in [plain, (branch, "]}}]}}")] {
        let folder = Folder::with(&[("a.rs", "")]);
        let editor = folder.edit(&[]);
        let post = |endpoint, body: String| editor.request("POST", endpoint, &body);
        let check = post("edit/check", nested("Deep", level, 255)).json();
        assert_eq!((&check["saveable"], &check["problems"]), (&json!(true), &json!([])));
        assert_eq!(post("edit/save", nested("Deep", level, 255)).status, 200);
        let listed = &editor.get("edit/project")["trees"][0];
        assert_eq!(listed["broken"], false);
        assert_eq!(editor.fetch(&listed["id"]).status, 200);

        let saved = folder.read("a.rs");
        let refusal = post("edit/save", nested("Deeper", level, 256)).json();
        assert!(refusal["error"].as_str().unwrap().contains("at most 256 deep"), "{refusal}");
        assert_refused(&post("edit/save", nested("Deeper", level, 50_000)), 400, "at most 256");
        assert_eq!(folder.read("a.rs"), saved);
    }
}

#[test]
fn brackets_in_a_text_are_not_nesting() {
    let deep = format!("type Task = {}u8{};", "(".repeat(100_000), ")".repeat(100_000));
    let folder = Folder::with(&[("a.rs", ""), ("b.rs", &deep)]);
    let editor = folder.edit(&[]);
    let label = format!("\"{}", "[".repeat(5000));
    let body = json!({"items": [{"kind": "wait_ticks", "arguments": "1", "label": label}]});
    editor.save(&json!({"file": "a.rs", "draft": {"name": "Labelled", "body": body}}));
    assert_eq!(editor.tree("Labelled")["draft"]["body"]["items"][0]["label"], label);
}
