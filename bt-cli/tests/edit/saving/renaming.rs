//! Renaming a tree with its callers.

use serde_json::{Value, json};

use crate::editor::{Editor, Folder, accepted, assert_refused, list, new_tree, text};

/// `@` stands for the name that is to change. Each `Dig` must stay.
const FILES: [(&str, &str); 5] = [
    (
        "src/lib.rs",
        "pub mod other;\npub mod trees;\npub mod user;\npub use trees::{@, @Blackboard};\n",
    ),
    (
        "src/trees.rs",
        "\u{feff}bt_runtime::behavior_tree! {\r
    pub tree @(n: &mut u32) { blackboard { holes: u32 } action(*n += bb.holes) \"Dig\" }\r
    pub tree Day(n: &mut u32) { subtree @(n), subtree crate::other::Dig() }\r
}\r
impl @ { pub fn fresh() -> @ { <@>::new() } }\r
",
    ),
    (
        "src/other.rs",
        "bt_runtime::behavior_tree! { pub tree Dig() { wait_ticks(1) } }\npub fn f() -> Dig { Dig::new() }\n",
    ),
    (
        "src/user.rs",
        "use crate::{trees::{self, @ as Spade}, other::Dig as Other};
use crate::trees::*;
/// Holds a [`Dig`].
pub enum Job { Dig(@), Spade(Spade), Other(Other) }
pub struct Digger { pub tree: Option<trees::@> }
impl Job {
    pub fn holes(board: &@Blackboard) -> u32 { board.holes }
    pub fn all() -> Vec<Job> { vec![Job::Dig(@::new()), Self::Dig(super::@::default())] }
}

",
    ),
    ("src/main.rs", "use renamed::@;\nfn main() { assert!(@::new().blackboard.holes == 0); }\n"),
];

fn request(editor: &Editor, tree: &str, name: &str, unsaved: &[Value]) -> Value {
    let project = editor.get("edit/project");
    let found = list(&project["trees"]).iter().rfind(|it| it["name"] == tree).unwrap();
    json!({"target": {"id": found["id"]}, "name": name, "unsaved": unsaved})
}

fn doubts(answer: &Value) -> Vec<String> {
    let doubts = list(&answer["uses"]).iter().filter(|it| !it["doubt"].is_null());
    doubts.map(|it| format!("{}:{}", text(&it["file"]), it["line"])).collect()
}

#[test]
fn all_that_means_the_tree_is_renamed_and_the_package_still_compiles() {
    let folder = Folder::package("renamed", &[]);
    let named = |name| FILES.map(|(file, text)| (file, text.replace('@', name)));
    named("Dig").iter().for_each(|(file, text)| folder.write(file, text));
    let editor = folder.edit(&[]);
    let answer = accepted(&editor.post("rename", &request(&editor, "Dig", "Burrow", &[])));
    for (file, text) in named("Burrow") {
        assert_eq!(folder.read(file), text);
    }
    assert_eq!(doubts(&answer), ["src/trees.rs:2", "src/user.rs:3"]);
    let check = editor.checked();
    assert_eq!(check["state"], "passed", "{check}");
}

#[test]
fn what_may_mean_something_else_is_listed_and_left() {
    let tree = "behavior_tree! { pub tree Dig() { wait_ticks(1) } }\n";
    for rust in [
        "fn same<Dig>(it: Dig) {}",
        "enum Job { Dig } use Job::*; fn job() -> Job { Dig }",
        "const Dig: u8 = 1; fn one() -> u8 { Dig }",
        "agents!(Dig);",
        "macro_rules! make { () => { Dig::new() } }",
        "fn make() { elsewhere::Dig::new(); }",
        "fn make() { use elsewhere::*; Dig::new(); }",
        "const NAME: &str = stringify!(Dig);",
    ] {
        let folder =
            Folder::with(&[("lib.rs", &format!("{tree}{rust}")), ("broken.rs", "Dig::new(")]);
        let editor = folder.edit(&[]);
        let answer = accepted(&editor.post("rename", &request(&editor, "Dig", "Burrow", &[])));
        assert_eq!(folder.read("lib.rs"), format!("{}{rust}", tree.replace("Dig", "Burrow")));
        assert_eq!(doubts(&answer), ["broken.rs:1", "lib.rs:2"], "{rust}");
    }
}

#[test]
fn a_name_that_is_taken_or_invalid_is_refused() {
    let files = [
        ("src/lib.rs", "mod trees; mod user; mod more { pub struct Rival; }"),
        (
            "src/trees.rs",
            "type Alias = Vec<u8>; struct OwnBlackboard;\n\
             behavior_tree! { pub tree Dig() { blackboard { n: u8 } wait_ticks(1) } tree Day() { wait_ticks(1) } }",
        ),
        (
            "src/user.rs",
            "use crate::{more::*, trees::*};\nstruct Local;\nfn f(_: Dig, _: Rival) {}",
        ),
    ];
    let folder = Folder::with(&files);
    let editor = folder.edit(&[]);
    let unsaved = [new_tree("src/trees.rs", "Unsaved")];
    for (name, cause) in [
        ("Day", "src/trees.rs already has `Day`"),
        ("Alias", "already has `Alias`"),
        ("Own", "`OwnBlackboard`"),
        ("Unsaved", "already has `Unsaved`"),
        ("Vec", "something else at src/trees.rs:1"),
        ("Local", "something else at src/user.rs:3"),
        ("Rival", "something else at src/user.rs:3"),
        ("Dig", "already"),
        ("two words", "no name"),
        ("A // b", "no name"),
        ("match", "keyword"),
        ("", "no name"),
    ] {
        let request = request(&editor, "Dig", name, &unsaved);
        assert_refused(&editor.post("rename", &request), 422, cause);
        assert!(text(&accepted(&editor.post("uses", &request))["objection"]).contains(cause));
    }
    assert!(files.iter().all(|(file, text)| folder.read(file) == *text));
}

#[test]
fn no_file_changes_unless_all_can() {
    let files = [
        ("a.rs", "behavior_tree! { pub tree Dig() { wait_ticks(1) } }"),
        ("lib.rs", "mod a; pub use a::Dig;"),
    ];
    let folder = Folder::with(&files);
    let mut permissions = folder.path("lib.rs").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("lib.rs"), permissions).unwrap();
    let editor = folder.edit(&[]);
    assert_refused(&editor.post("rename", &request(&editor, "Dig", "Burrow", &[])), 403, "lib.rs");
    assert!(files.iter().all(|(file, text)| folder.read(file) == *text));
}
