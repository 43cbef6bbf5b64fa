//! Cargo's options for choosing packages, in each command that takes them.

mod support;

use std::process::Command;

use tempfile::TempDir;

/// `root` holds `in-it` and `left-out`, which is no member. `beside` lies outside its folder.
fn workspace() -> TempDir {
    let manifest = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let tree = |name| format!("behavior_tree! {{tree {name}() {{wait_ticks(1)}}}}");
    support::folder(&[
        (
            "root/Cargo.toml",
            manifest("root")
                + "[workspace]\nmembers = ['in-it', '../beside']\nexclude = ['left-out']",
        ),
        ("root/src/lib.rs", tree("Root")),
        ("root/in-it/Cargo.toml", manifest("in-it")),
        ("root/in-it/src/lib.rs", tree("Inner")),
        ("root/left-out/Cargo.toml", manifest("left-out")),
        ("root/left-out/src/lib.rs", tree("LeftOut")),
        ("beside/Cargo.toml", manifest("beside") + "workspace = '../root'"),
        ("beside/src/lib.rs", tree("Beside")),
    ])
}

/// All that it prints.
fn run(folder: &TempDir, within: &str, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    command.current_dir(folder.path().join(within)).arg("bt").args(line.split(' '));
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn they_choose_the_packages_that_cargo_does() {
    let folder = workspace();
    for (within, options, expected) in [
        ("root/in-it/src", "--all", &["Root", "Inner", "Beside"][..]),
        ("root", "--workspace", &["Root", "Inner", "Beside"]),
        ("root/in-it", "-p root", &["Root"]),
        ("root", "-p in-it --package beside", &["Inner", "Beside"]),
        ("", "--manifest-path root/Cargo.toml", &["Root"]),
        ("", "--manifest-path root/in-it/Cargo.toml", &["Inner"]),
        ("", "--manifest-path root/Cargo.toml -p beside", &["Beside"]),
    ] {
        for command in ["fmt --check", "graph"] {
            let output = run(&folder, within, &format!("{command} {options}"));
            let trees = ["Root", "Inner", "LeftOut", "Beside"].into_iter();
            assert_eq!(
                Vec::from_iter(trees.filter(|it| output.contains(it))),
                expected,
                "{output}"
            );
        }
        let output = run(&folder, within, &format!("check {options}"));
        assert!(output.starts_with(&format!("no mistakes in {} tree", expected.len())), "{output}");
    }
    assert!(run(&folder, "root", "graph --all --tree in_it::Inner").starts_with("Inner"));
}

#[test]
fn a_wrong_choice_gets_its_cause() {
    let folder = workspace();
    for (line, cause) in [
        ("fmt -p rot", "no package `rot`; it has "),
        ("edit --no-open -p rot", "no package `rot`"),
        (
            "check --manifest-path gone/Cargo.toml",
            "error: manifest path `gone/Cargo.toml` does not",
        ),
        ("fmt src --all", "cannot be used with"),
        ("graph --all -o ../beside/src/lib.rs", "is a source file"),
    ] {
        let output = run(&folder, "root", line);
        assert!(output.contains(cause), "{line}: {output}");
    }
}
