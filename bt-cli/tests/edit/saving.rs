//! Nothing is lost by a save.

mod deleting;
mod renaming;

use std::fs;

use serde_json::json;

use crate::editor::{Folder, TREES, accepted, assert_refused, column, new_tree, text};

#[test]
fn a_save_changes_only_what_was_edited() {
    let with_crlf = TREES.replace('\n', "\r\n");
    for before in [TREES, &with_crlf, &format!("\u{feff}{TREES}"), &format!("\u{feff}{with_crlf}")]
    {
        let folder = Folder::with(&[("a.rs", before)]);
        let editor = folder.edit(&[]);
        let tree = editor.edited("Walk", 1, "*steps += 30");
        let saved = editor.save(&tree);
        assert_eq!(folder.read("a.rs"), before.replace("+= 2", "+= 30"));
        assert_eq!(saved, editor.tree("Walk"));
        assert_eq!(saved["id"], tree["id"]);
        assert_ne!(saved["version"], tree["version"]);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn an_unchanged_tree_writes_nothing() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let file = same_file::Handle::from_path(folder.path("a.rs")).unwrap();
    let tree = editor.tree("Rest");
    assert_eq!(editor.save(&tree), tree);
    assert_eq!(same_file::Handle::from_path(folder.path("a.rs")).unwrap(), file);
    assert_eq!(folder.read("a.rs"), TREES);
    assert_eq!(editor.get("edit/status")["check"]["state"], "idle");
}

#[test]
fn a_change_elsewhere_in_the_file_is_kept() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let mine = editor.edited("Walk", 1, "*steps += 30");
    let theirs = TREES.replace(">9", ">7").replace("! {\n", "! {\n    tree First() {}\n\n");
    folder.write("a.rs", &theirs);
    editor.save(&mine);
    assert_eq!(folder.read("a.rs"), theirs.replace("+= 2", "+= 30"));
}

#[test]
fn a_conflict_writes_nothing_until_the_user_chooses() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let mut mine = editor.edited("Walk", 1, "*steps += 30");
    let theirs = TREES.replace("Left", "Right");
    folder.write("a.rs", &theirs);
    let answer = accepted(&editor.post("save", &mine));
    assert_eq!(answer, json!({"conflict": editor.tree("Walk")}));
    assert_eq!(folder.read("a.rs"), theirs);

    mine["version"] = answer["conflict"]["version"].clone();
    editor.save(&mine);
    assert_eq!(folder.read("a.rs"), TREES.replace("+= 2", "+= 30"));

    folder.write("a.rs", "");
    assert_eq!(accepted(&editor.post("save", &mine)), json!({"conflict": null}));
    fs::remove_file(folder.path("a.rs")).unwrap();
    assert_eq!(accepted(&editor.post("save", &mine)), json!({"conflict": null}));
    assert!(!folder.path("a.rs").exists());
}

#[test]
fn what_does_not_parse_is_never_overwritten() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let mut mine = editor.edited("Walk", 1, "*steps += 30");
    let broken = TREES.replace("action(*steps += 2)", "acton(*steps += 2)");
    folder.write("a.rs", &broken);
    let theirs = accepted(&editor.post("save", &mine))["conflict"].take();
    assert_eq!(theirs["draft"], json!(null));
    assert_eq!([&theirs["error"]["line"], &theirs["error"]["column"]], [8, 9]);
    mine["version"] = theirs["version"].clone();
    assert_refused(&editor.post("save", &mine), 409, "a.rs:8:9");
    editor.save(&editor.edited("Rest", 0, "true"));
    assert!(folder.read("a.rs").contains(text(&theirs["text"])));

    for end in [&b"fn open() {"[..], b"// \xFF"] {
        let unreadable = [TREES.as_bytes(), end].concat();
        folder.write("a.rs", &unreadable);
        assert_refused(&editor.post("save", &mine), 409, "a.rs:13:");
        assert_ne!(editor.post("save", &new_tree("a.rs", "New")).status, 200);
        assert_eq!(fs::read(folder.path("a.rs")).unwrap(), unreadable);
    }
}

#[test]
fn a_flaw_or_a_name_that_is_taken_is_refused() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    assert_eq!(editor.post("save", &editor.edited("Walk", 0, "a), action(b")).status, 422);
    assert_refused(&editor.post("save", &new_tree("a.rs", "Rest")), 422, "tree named `Rest`");
    let mut tree = editor.tree("Walk");
    tree["draft"]["name"] = "Rest".into();
    assert_refused(&editor.post("save", &tree), 422, "tree named `Rest`");
    assert_eq!(folder.read("a.rs"), TREES);

    tree["draft"]["name"] = "Hike".into();
    assert_eq!(editor.save(&tree), editor.tree("Hike"));
    assert_eq!(editor.fetch(&tree["id"]).status, 404);
}

#[test]
fn namesakes_are_told_apart() {
    let block = |ticks| format!("behavior_tree! {{ tree Nap() {{ wait_ticks({ticks}) }} }}\n");
    let [unix, windows, inner] = [1, 2, 3].map(block);
    let before = format!("#[cfg(unix)]\n{unix}#[cfg(windows)]\n{windows}mod inner {{ {inner} }}");
    let folder = Folder::with(&[("a.rs", &before), ("b.rs", &format!("mod inner {{ {inner} }}"))]);
    let editor = folder.edit(&[]);
    let mut second = accepted(&editor.fetch(&editor.get("edit/project")["trees"][1]["id"]));
    second["draft"]["body"]["items"][0]["arguments"] = "20".into();
    editor.save(&second);
    let counts: String = folder.read("a.rs").matches(char::is_numeric).collect();
    assert_eq!(counts, "1203");

    assert_eq!(editor.save(&new_tree("a.rs", "Doze"))["name"], "Doze");
    assert!(text(&editor.save(&new_tree("b.rs", "Nap"))["text"]).contains("wait_ticks(1)"));
    let names = column(&editor.get("edit/project")["trees"], "name");
    assert_eq!(names, json!(["Nap", "Nap", "Doze", "Nap", "Nap", "Nap"]));
}

#[test]
fn saves_at_the_same_time_all_survive() {
    let folder = Folder::with(&[("a.rs", "")]);
    let editor = &folder.edit(&[]);
    let names = ["A", "B", "C", "D", "E", "F", "G", "H"];
    std::thread::scope(|scope| {
        for name in names {
            scope.spawn(move || editor.save(&new_tree("a.rs", name)));
        }
    });
    let after = folder.read("a.rs");
    assert!(names.iter().all(|name| after.contains(&format!("tree {name}"))), "{after}");
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_and_obeyed() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with(&[("a.rs", TREES)]);
    let (editor, path) = (folder.edit(&[]), folder.path("a.rs"));
    let tree = editor.edited("Walk", 1, "()");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert_refused(&editor.post("save", &tree), 403, "cannot write a.rs: it is read-only");
    assert_eq!(folder.read("a.rs"), TREES);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o764)).unwrap();
    editor.save(&tree);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o764);
}
