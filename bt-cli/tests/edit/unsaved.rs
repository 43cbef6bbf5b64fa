//! The copies of unsaved edits that the server keeps for the page.

use serde_json::{Value, json};

use crate::editor::{Editor, Folder, TREES, accepted, assert_refused, column, text};

fn key(number: u8) -> String {
    format!("{number:032x}")
}

fn copy(editor: &Editor, number: u8, file: &str) -> Value {
    let source = format!("{}/{file}", text(&editor.get("edit/project")["folder"]));
    json!({"key": key(number), "source": source, "edits": format!("edits {number}")})
}

fn listed(editor: &Editor, part: &str) -> Value {
    column(&editor.get("edit/unsaved")["copies"], part)
}

#[test]
fn a_copy_is_offered_only_where_its_file_is_edited() {
    let files = ["game/a.rs", "game/.hidden/b.rs", "game2/a.rs"];
    let folder = Folder::with(&files.map(|name| (name, TREES)));
    let game = folder.edit(&["game"]);
    for (number, file) in [(1, "a.rs"), (2, ".hidden/b.rs"), (3, "removed.rs")] {
        accepted(&game.post("keep", &json!({"add": copy(&game, number, file), "remove": []})));
    }
    assert_eq!(listed(&game, "edits"), json!(["edits 1", "edits 3"]));
    for (path, files) in [
        (".", json!(["game/a.rs", "game/removed.rs"])),
        ("game/a.rs", json!(["a.rs"])),
        ("game/.hidden", json!(["b.rs"])),
        ("game2", json!([])),
    ] {
        assert_eq!(listed(&folder.edit(&[path]), "file"), files, "{path}");
    }
}

#[test]
fn a_copy_is_never_overwritten_and_stays_unless_its_successor_is_written() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let keep =
        |add: Value, remove: Value| editor.post("keep", &json!({"add": add, "remove": remove}));
    accepted(&keep(copy(&editor, 1, "a.rs"), json!([])));
    let left = accepted(&keep(copy(&editor, 2, "a.rs"), json!([key(1), key(9)])));
    assert_eq!(left, json!({"keys": [key(2)]}));

    let mut other = copy(&editor, 3, "a.rs");
    other["key"] = key(2).into();
    assert_refused(&keep(other.clone(), json!([key(2)])), 500, "cannot write in");
    other["key"] = "../outside".into();
    assert_refused(&keep(other, json!([])), 400, "32 hexadecimal digits");
    assert_refused(&keep(json!(null), json!(["../outside"])), 400, "32 hexadecimal digits");
    assert_eq!(listed(&editor, "edits"), json!(["edits 2"]));
}
