//! Runs the importer, and builds and runs what it writes.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::support::folder;

pub struct Import {
    pub module: String,
    pub messages: String,
    pub is_success: bool,
}

pub fn cargo_bt(folder: &Path, arguments: &[&str]) -> Import {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    let Output { status, stdout, stderr } =
        command.args(arguments).current_dir(folder).output().unwrap();
    let messages = String::from_utf8(stderr).unwrap().replace("./", "");
    Import { module: String::from_utf8(stdout).unwrap(), messages, is_success: status.success() }
}

pub fn import(files: &[(&str, impl AsRef<[u8]>)]) -> Import {
    cargo_bt(folder(files).path(), &["import", "."])
}

/// A file of version 4.
pub fn root(content: &str) -> String {
    format!("<root BTCPP_format=\"4\">{content}</root>")
}

pub fn tree(id: &str, body: &str) -> String {
    format!("<BehaviorTree ID=\"{id}\">{body}</BehaviorTree>\n")
}

/// `[a SRF]` is a scripted action, and `[a? SF]` a scripted condition. Attributes may follow.
pub fn with_leaves(xml: &str) -> String {
    let mut parts = xml.split('[');
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |done, part| {
        let (leaf, rest) = part.split_once(']').unwrap();
        let mut words = leaf.splitn(3, ' ');
        let [id, script, more] = [(); 3].map(|()| words.next().unwrap_or_default());
        let (tag, id) = id.strip_suffix('?').map_or(("Act", id), |it| ("Condition ID='Check'", it));
        format!("{done}<{tag} id='{id}' script='{script}' {more}/>{rest}")
    })
}

/// Each stub that the tests use, with what takes its place.
const FILLINGS: [(&str, &str); 7] = [
    ("pub struct Act {}", "pub struct Act { has_started: bool }"),
    (
        "todo!(\"Act\")",
        "crate::leaves::act(&mut self.has_started, _ctx.now, _ports.id, _ports.script) }
        fn halt(&mut self, (_, ports): (&mut Context, ActPorts<'_>)) { crate::leaves::halt(ports.id)",
    ),
    ("todo!(\"check\")", "crate::leaves::check(_ctx.now, _ports.id, _ports.script)"),
    ("todo!(\"Show\")", "crate::leaves::show(_ports.value)"),
    (": ?Sized", ": ?Sized + std::fmt::Debug"),
    ("todo!(\"Add\")", "*_ports.output = _ports.input + _ports.step; Status::Success"),
    (
        "todo!(\"Pick\")",
        "if let bt_runtime::Last::Ticked(_, status) = _turn.last { Step::End(status) }
        else { Step::Tick(_ports.child as usize) }",
    ),
];

/// Runs `cargo run` on a package with this module and `main`, and gives what it prints.
pub fn run(package: &str, module: &str, main: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = format!(
        "[workspace]\n[package]\nname = {package:?}\nedition = \"2024\"\n[dependencies]\n\
         bt-runtime = {{ path = {:?}, features = [\"std\"] }}\n",
        root.join("bt-runtime")
    );
    let main = format!("pub mod leaves;\npub mod trees;\nfn main() {{\n{main}\n}}");
    let folder = folder(&[
        ("Cargo.toml", manifest.as_str()),
        ("Cargo.lock", &fs::read_to_string(root.join("Cargo.lock")).unwrap()),
        ("src/leaves.rs", include_str!("leaves.rs")),
        ("src/trees.rs", module),
        ("src/main.rs", &main),
    ]);
    let checked = cargo_bt(folder.path(), &["check"]);
    assert!(checked.is_success, "{}", checked.messages);
    // The editor's tests build the runtime there too.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("edit");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline"]).env("CARGO_TARGET_DIR", target);
    let output = cargo.current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Fills in the stubs, and gives a transcript for each tree's name and moves.
pub fn play(package: &str, module: &str, trees: &[(String, String)]) -> Vec<String> {
    let filled = FILLINGS.iter().fold(module.to_owned(), |text, (old, new)| text.replace(old, new));
    let call = |(name, moves): &(String, String)| {
        format!(
            "leaves::play::<trees::Context>(trees::{name}::new(), {moves:?}, |it| &mut it.now);\n"
        )
    };
    let printed = run(package, &filled, &trees.iter().map(call).collect::<String>());
    let lines = Vec::from_iter(printed.lines().map(|it| it.trim_end_matches(" | ").to_owned()));
    assert_eq!(lines.len(), trees.len());
    lines
}

/// Each case is a tree's body and its transcript. `files` hold whatever else they need.
pub fn assert_transcripts(package: &str, cases: &[(&str, &str)], files: &[(&str, &str)]) -> Import {
    let bodies =
        cases.iter().enumerate().map(|(index, case)| tree(&format!("Case{index}"), case.0));
    let mut all = vec![("cases.xml", with_leaves(&root(&bodies.collect::<String>())))];
    all.extend(files.iter().map(|(name, text)| (*name, with_leaves(text))));
    let imported = import(&all);
    assert!(imported.is_success, "{}", imported.messages);
    let moves = |transcript: &str| {
        transcript.split(" | ").map(|it| if it.ends_with('H') { 'h' } else { 't' }).collect()
    };
    let trees =
        cases.iter().enumerate().map(|(index, case)| (format!("Case{index}"), moves(case.1)));
    let actual = play(package, &imported.module, &Vec::from_iter(trees));
    let wrong = cases.iter().zip(&actual).filter(|((_, expected), actual)| expected != actual);
    let wrong =
        wrong.map(|((body, expected), actual)| format!("{body}\n  {expected}\n  {actual}\n"));
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "each tree, what it should do, and what it did:\n{wrong}");
    imported
}
