//! `cargo check` after a save.

use serde_json::{Value, json};

use crate::editor::{Folder, TREES, column, list, new_tree, text};

#[track_caller]
fn only_error(check: &Value) -> &Value {
    assert_eq!((text(&check["state"]), list(&check["errors"]).len()), ("failed", 1), "{check}");
    &check["errors"][0]
}

#[test]
fn an_error_is_on_its_node_whatever_the_line_ends() {
    // With this many lines before it, an offset that left out the CRs would miss the node.
    let long = format!("{}{TREES}", "// Präambel\n".repeat(40));
    let folder = Folder::package("line-ends", &[("src/lib.rs", "pub mod ai;")]);
    let editor = folder.edit(&[]);
    for before in [&long, &format!("\u{feff}{}", long.replace('\n', "\r\n"))] {
        folder.write("src/ai.rs", before);
        for (arguments, message) in [
            ("*stops += 1", "cannot find value `stops`"),
            ("assert_eq!(*steps, \"one\")", "`&str`"),
            ("\"no outcome\"", "`&str`"),
        ] {
            let saved = editor.save(&editor.edited("Walk", 1, arguments));
            let check = editor.checked();
            let error = only_error(&check);
            assert_eq!([&error["tree"], &error["version"]], [&saved["id"], &saved["version"]]);
            assert_eq!([&error["node"], &error["line"]], [1, 48], "{error}");
            assert_eq!(error["file"], "src/ai.rs");
            assert!(text(&error["message"]).contains(message), "{error}");
            assert!(text(&error["rendered"]).contains(arguments), "{error}");
        }
    }
    editor.save(&editor.edited("Walk", 1, "true"));
    assert_eq!(editor.checked(), json!({"state": "passed", "note": null, "errors": []}));

    folder.write("src/lib.rs", "pub mod ai;\npub const ONE: u8 = ();");
    editor.save(&editor.edited("Walk", 1, "false"));
    let check = editor.checked();
    let place = ["tree", "node", "file", "line"].map(|key| &only_error(&check)[key]);
    assert_eq!(json!(place), json!([null, null, "src/lib.rs", 2]));
}

#[test]
fn only_the_target_that_holds_the_file_is_checked() {
    let main = "pub mod ai;
        #[cfg(test)] pub mod tests;
        macro_rules! twice { ($it:expr) => { $it.no_such_method() } }
        pub(crate) use twice;
        fn main() {}";
    let files = [
        ("src/lib.rs", ""),
        ("examples/other.rs", "this is not Rust"),
        ("examples/my game/main.rs", main),
        ("examples/my game/ai.rs", TREES),
        ("examples/my game/tests.rs", ""),
        ("examples/my game/forgotten.rs", ""),
    ];
    let folder = Folder::package("targets", &files);
    let example = "[[example]]\nname = 'game'\npath = 'examples/my game/main.rs'\n\
        required-features = ['extra']\n[features]\nextra = []\n";
    folder.write("Cargo.toml", folder.read("Cargo.toml") + example);
    let editor = folder.edit(&["examples/my game"]);

    editor.save(&editor.edited("Walk", 1, "crate::twice!(steps)"));
    let check = editor.checked();
    assert_eq!(
        json!([only_error(&check)["file"], only_error(&check)["node"]]),
        json!(["ai.rs", 1])
    );
    editor.save(&editor.edited("Walk", 1, "true"));
    assert_eq!(editor.checked()["state"], "passed");

    editor.save(&new_tree("forgotten.rs", "Lost"));
    let check = editor.checked();
    assert_eq!(check["state"], "unavailable");
    assert!(text(&check["note"]).contains("forgotten.rs was not compiled"), "{check}");

    let mut trial = new_tree("tests.rs", "Trial");
    trial["draft"]["body"]["items"][0]["arguments"] = "unknown".into();
    editor.save(&trial);
    assert_eq!(column(&editor.checked()["errors"], "file"), json!(["tests.rs"]));
}

#[test]
fn a_check_that_cannot_run_says_why() {
    let folder = Folder::with(&[("src/lib.rs", TREES)]);
    let editor = folder.edit(&[]);
    let lost = "[workspace]\n[package]\nname = 'lost'\n[dependencies]\ngone = { path = '../gone' }";
    for (manifest, note) in [("[package", "Cargo.toml"), (lost, "`gone`")] {
        folder.write("Cargo.toml", manifest);
        editor.save(&editor.edited("Walk", 1, &manifest.len().to_string()));
        let check = editor.checked();
        assert_ne!(check["state"], "passed");
        assert!(text(&check["note"]).contains(note), "{check}");
    }
}
