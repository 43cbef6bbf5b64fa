//! `cargo check`, after a save or a change on disk.

use serde_json::{Value, json};

use crate::editor::{Editor, Folder, TREES, column, list, new_tree, text};

#[track_caller]
fn only_error(check: &Value) -> &Value {
    assert_eq!((text(&check["state"]), list(&check["errors"]).len()), ("failed", 1), "{check}");
    &check["errors"][0]
}

/// A tree that calls a function of this name.
fn calling(attribute: &str, tree: &str, function: &str) -> String {
    format!(
        "bt_runtime::behavior_tree! {{ {attribute} pub tree {tree}() {{ action({function}()) }} }}\n"
    )
}

/// The names that could not be found, in order.
fn missing(check: &Value) -> Vec<&str> {
    let name = |error| text(error).split('`').nth(1).unwrap();
    let mut names: Vec<_> = list(&check["errors"]).iter().map(|it| name(&it["message"])).collect();
    names.sort();
    names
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
    assert_eq!(check["state"], "partial");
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

#[test]
fn a_result_never_outlasts_its_sources() {
    let (whole, broken) = ("pub mod ai; fn go() {}", "pub mod ai;");
    let tree = calling("", "Go", "crate::go");
    let folder = Folder::package("changing", &[("src/lib.rs", broken), ("src/ai.rs", &tree)]);
    let (editor, manifest) = (folder.edit(&["src/ai.rs"]), folder.read("Cargo.toml"));
    assert_eq!(only_error(&editor.checked())["node"], 0);
    for (file, new, state) in [
        ("src/lib.rs", whole, "passed"),
        ("src/ai.rs", &tree.replace('}', ""), "failed"),
        ("src/ai.rs", &tree, "passed"),
        ("Cargo.toml", "[package", "unavailable"),
        ("Cargo.toml", &manifest, "passed"),
    ] {
        folder.write(file, new);
        assert_eq!(editor.checked()["state"], state, "{file}: {new}");
    }
    assert_eq!(editor.get("edit/status")["check"]["state"], "passed");
}

#[test]
fn a_tree_under_cfg_is_checked_or_said_not_to_be() {
    let lib = [
        "#[cfg(feature = \"a\")] pub mod gated;\n".into(),
        calling("#[cfg(all(feature = \"b\", any(unix, windows)))]", "Both", "both"),
        format!("#[cfg(test)] mod tests {{ {} }}", calling("", "Trial", "trial")),
        calling("#[cfg(target_os = \"none\")]", "Bare", "bare"),
        calling("#[cfg(not(feature = \"usual\"))]", "Lean", "lean"),
        calling("#[cfg(all(feature = \"c\", not(feature = \"d\")))]", "Never", "never"),
    ];
    let files = [("src/lib.rs", &*lib.concat()), ("src/gated.rs", &calling("", "Gated", "gated"))];
    let folder = Folder::package("gated", &files);
    let features =
        "[features]\ndefault = ['usual']\nusual = []\na = []\nb = []\nc = ['d']\nd = []\n";
    folder.write("Cargo.toml", folder.read("Cargo.toml") + features);
    let check = folder.edit(&[]).checked();
    assert_eq!(missing(&check), ["both", "gated", "trial"]);
    let notes = [
        r#"Bare in src/lib.rs was not compiled: `cfg(target_os = "none")` is off"#,
        r#"Lean in src/lib.rs was not compiled: `cfg(not(feature = "usual"))` is off"#,
        r#"Never in src/lib.rs was not compiled: `cfg(all(feature = "c", not(feature = "d")))` is off"#,
    ];
    assert_eq!(check["note"], notes.join("\n"));

    let check = folder.edit(&["--no-default-features", "--features", "a b"]).checked();
    assert_eq!(missing(&check), ["both", "gated", "lean"]);
    let check = folder.edit(&["-F", "unknown"]).checked();
    assert!(text(&check["note"]).contains("unknown"), "{check}");
}

#[test]
#[ignore = "needs the target thumbv6m-none-eabi"]
fn a_gated_tree_is_checked_on_bare_metal() {
    let lib = "#![no_std]\n#[cfg(feature = \"ai\")] pub mod ai;\n#[cfg(test)] mod tests;\n";
    let ai = calling("#[cfg(target_os = \"none\")]", "Go", "go");
    let tests = calling("", "Trial", "core::hint::spin_loop");
    let files = [("src/lib.rs", lib), ("src/ai.rs", &ai), ("src/tests.rs", &tests)];
    let folder = Folder::package("bare", &files);
    let manifest = folder.read("Cargo.toml").replace("\"std\"", "");
    folder.write("Cargo.toml", manifest + "[features]\nai = []\n");
    folder.write(".cargo/config.toml", "build.target = 'thumbv6m-none-eabi'");
    let editor = folder.edit(&[]);
    assert_eq!(missing(&editor.checked()), ["go"]);
    folder.write("src/ai.rs", ai + "fn go() {}");
    let check = editor.checked();
    assert_eq!(check["state"], "partial", "{check}");
    let note = "Trial in src/tests.rs was not compiled: it needs `cargo check --profile=test`";
    assert!(text(&check["note"]).starts_with(note), "{check}");
}

/// Trees are only looked for, so a stand-in for the macro spares building the real one afresh.
#[test]
fn paths_mean_what_they_do_to_cargo() {
    let lib = r#"macro_rules! behavior_tree { (tree $name:ident() { action($it:expr) }) => { fn run() { $it } } }
        #[path = "../../shared/far.rs"] mod far;
        #[path = "../ai/near.rs"] mod near;"#;
    let tree = |name| format!("behavior_tree! {{ tree A() {{ action({name}()) }} }}");
    let folder = Folder::with(&[
        ("game/Cargo.toml", "[workspace]\n[package]\nname = 'game'\nedition = '2024'"),
        ("game/src/lib.rs", lib),
        ("game/ai/near.rs", &tree("near")),
        ("shared/far.rs", &tree("far")),
    ]);
    let editor = Editor::start(folder.command(&[]).env("CARGO_TARGET_DIR", "out"));
    let check = editor.checked();
    assert_eq!((missing(&check), &check["note"]), (vec!["far", "near"], &Value::Null));
    assert!(list(&check["errors"]).iter().all(|error| error["node"] == 0), "{check}");
    assert!(folder.path("out/debug").exists() && !folder.path("game/out").exists());
}

#[test]
fn a_feature_goes_to_the_members_that_have_it() {
    let manifest = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let lib = "macro_rules! behavior_tree { ($($it:tt)*) => {} }
        behavior_tree! { tree A() { wait_ticks(1) } }
        #[cfg(feature = \"loud\")] compile_error!(\"loud\");";
    let folder = Folder::with(&[
        ("Cargo.toml", "[workspace]\nmembers = ['one', 'two']\nresolver = '3'"),
        ("one/Cargo.toml", &(manifest("one") + "[features]\nloud = []")),
        ("two/Cargo.toml", &manifest("two")),
        ("one/src/lib.rs", lib),
        ("two/src/lib.rs", lib),
    ]);
    for options in [["--all", "-Floud"], ["--all", "-Fone/loud"], ["--all", "--all-features"]] {
        let check = folder.edit(&options).checked();
        assert_eq!(
            json!([only_error(&check)["file"], check["note"]]),
            json!(["one/src/lib.rs", null])
        );
    }
    let editor = folder.edit(&["-p", "two", "-Floud"]);
    assert_eq!(editor.get("edit/project")["name"], "two");
    assert_eq!(editor.checked()["state"], "passed");
}
