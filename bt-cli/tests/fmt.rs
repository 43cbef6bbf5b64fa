//! `cargo bt fmt`, run as a user runs it.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::folder;
use tempfile::TempDir;

const UNTIDY: &str = "fn  main( ) { }\nbehavior_tree! {\ntree A( ) {wait_ticks( 1 );}\n}\n";
const TIDY: &str = "fn  main( ) { }\nbehavior_tree! {\n    tree A() { wait_ticks(1) }\n}\n";

/// The exit code, the output and the errors.
fn fmt(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    let output = command.args(["bt", "fmt"]).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn check_shows_the_difference_until_the_file_is_formatted() {
    let folder = folder(&[("a.rs", UNTIDY), ("b.rs", TIDY), ("notes.md", UNTIDY)]);
    let (code, output, errors) = fmt(folder.path(), &["--check"]);
    assert_eq!((code, errors.as_str()), (1, "error: 1 file needs `cargo bt fmt`\n"));
    assert!(output.contains("a.rs") && output.contains("\n+    tree A() {"), "{output}");
    assert_eq!(read(&folder, "a.rs"), UNTIDY);

    let quiet = (0, String::new(), String::new());
    assert_eq!(fmt(folder.path(), &[]), quiet);
    assert_eq!([read(&folder, "a.rs"), read(&folder, "notes.md")], [TIDY, UNTIDY]);
    assert_eq!(fmt(folder.path(), &["--check"]), quiet);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_broken_file_is_named_and_the_others_are_formatted() {
    let (misspelt, unclosed) =
        (UNTIDY.replace("wait_ticks", "wait_tick"), UNTIDY.replace(";}", ""));
    let folder = folder(&[("a.rs", &*misspelt), ("b.rs", &unclosed), ("c.rs", UNTIDY)]);
    let (code, _, errors) = fmt(folder.path(), &["a.rs", "b.rs", "c.rs"]);
    assert_eq!(code, 1);
    assert!(errors.contains("a.rs:3:12: there is no node `wait_tick`"), "{errors}");
    assert!(errors.contains("b.rs:2:16: unbalanced bracket"), "{errors}");
    assert_eq!(["a.rs", "b.rs", "c.rs"].map(|it| read(&folder, it)), [&misspelt, &unclosed, TIDY]);
}

#[test]
fn the_deepest_tree_is_formatted_and_a_deeper_one_refused() {
    let nested = |depth: usize| {
        let (open, close) = ("invert {".repeat(depth - 1), "}".repeat(depth - 1));
        format!("behavior_tree! {{ tree A() {{ {open} slot a {close} }} }}")
    };
    let folder = folder(&[("a.rs", nested(256)), ("b.rs", nested(100_000))]);
    assert_eq!(fmt(folder.path(), &["a.rs"]).0, 0);
    assert_eq!(read(&folder, "a.rs").lines().count(), 2 * 256 + 3);
    let (code, _, errors) = fmt(folder.path(), &["b.rs"]);
    assert!(code == 1 && errors.contains("at most 256 deep"), "{errors}");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder(&[("real.txt", UNTIDY)]);
    let (real, link) = (folder.path().join("real.txt"), folder.path().join("link.rs"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o754)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(fmt(folder.path(), &["link.rs"]).0, 0);
    assert!(link.is_symlink());
    assert_eq!(read(&folder, "real.txt"), TIDY);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o754);
}

#[test]
fn the_trees_in_the_manual_are_formatted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let snippets = TempDir::new().unwrap();
    for page in docs.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let rust = text.split("\n```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let name = Path::new(page.file_name().unwrap()).with_extension("rs");
        fs::write(snippets.path().join(name), rust.collect::<String>()).unwrap();
    }
    assert!(read(&snippets, "leaves.rs").contains("behavior_tree!"));
    let (code, difference, errors) = fmt(snippets.path(), &["--check"]);
    assert_eq!(code, 0, "{difference}{errors}");
}

/// Files that Cargo leaves in the folders that it fills. Only their names matter.
const MARKS: [&str; 6] = [
    "vendor/dep/.cargo-checksum.json",
    "third-party/dep/.cargo-checksum.json",
    "out/CACHEDIR.TAG",
    "made-by-hand/.rustc_info.json",
    "bare/debug/.cargo-lock",
    "src/out/CACHEDIR.TAG",
];
const FOREIGN: [&str; 8] = [
    "vendor/dep/src/lib.rs",
    "third-party/dep/src/lib.rs",
    "out/debug/build/made.rs",
    "out/main.rs",
    "made-by-hand/package/game/src/lib.rs",
    "bare/debug/build/made.rs",
    "src/out/debug/made.rs",
    "target/debug/made.rs",
];
const OWN: [&str; 12] = [
    "src/lib.rs",
    "src/vendor/mod.rs",
    "src/vendor/shop.rs",
    "src/target/of_an_inline_module.rs",
    "src/ai/target/mod.rs",
    "src/aim/target.rs",
    "src/aim/target/near.rs",
    "src/hunt.rs",
    "src/hunt/target/of_an_inline_module.rs",
    "examples/target/main.rs",
    "crates/target/src/lib.rs",
    "vendor/patched/src/lib.rs",
];

fn project_among_foreign_files() -> TempDir {
    let manifests = ["Cargo.toml", "crates/target/Cargo.toml", "vendor/dep/Cargo.toml"];
    let empty = MARKS.iter().chain(&manifests).map(|name| (*name, ""));
    let sources = FOREIGN.iter().chain(&OWN).map(|name| (*name, UNTIDY));
    folder(&empty.chain(sources).collect::<Vec<_>>())
}

fn formatted(folder: &TempDir) -> Vec<&'static str> {
    FOREIGN.into_iter().chain(OWN).filter(|name| read(folder, name) != UNTIDY).collect()
}

#[test]
fn only_the_projects_own_sources_are_formatted() {
    let folder = project_among_foreign_files();
    assert_eq!(fmt(folder.path(), &[]).0, 0);
    assert_eq!(formatted(&folder), OWN);
}

#[test]
fn a_package_that_is_its_own_target_folder_is_still_told_from_its_dependencies() {
    let folder = project_among_foreign_files();
    for mark in [".rustc_info.json", "crates/target/.rustc_info.json"] {
        fs::write(folder.path().join(mark), "").unwrap();
    }
    assert_eq!(fmt(folder.path(), &[]).0, 0);
    assert_eq!(formatted(&folder), OWN);
}

#[test]
fn a_foreign_file_or_folder_is_formatted_when_it_is_named() {
    let folder = project_among_foreign_files();
    fs::write(folder.path().join("out/debug/.cargo-lock"), "").unwrap();
    assert_eq!(fmt(folder.path(), &[FOREIGN[0], "third-party", "out"]).0, 0);
    assert_eq!(formatted(&folder), FOREIGN[..4]);
}

#[cfg(unix)]
#[test]
fn a_file_with_several_names_is_formatted_once_and_keeps_them() {
    use std::os::unix::fs::{MetadataExt, symlink};
    // Formatting makes one longer, and one shorter.
    let long = UNTIDY.replace("( 1 )", "(           1 )");
    let folder = folder(&[("a.rs", UNTIDY), ("b.rs", UNTIDY), ("c.rs", &long)]);
    let path = |name| folder.path().join(name);
    symlink("a.rs", path("soft.rs")).unwrap();
    fs::hard_link(path("b.rs"), path("hard.rs")).unwrap();
    fs::hard_link(path("c.rs"), path("c.txt")).unwrap();
    assert_eq!(
        fmt(folder.path(), &[".", "a.rs", "--check"]).2,
        "error: 3 files need `cargo bt fmt`\n"
    );
    assert_eq!(fmt(folder.path(), &[]), (0, String::new(), String::new()));
    assert_eq!(["soft.rs", "hard.rs", "c.txt"].map(|it| read(&folder, it)), [TIDY; 3]);
    assert_eq!(path("b.rs").metadata().unwrap().nlink(), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}
