//! The warnings of `cargo bt check`.

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use bt_compiler::outline::Suspicion;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use support::folder;

fn run(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    command.current_dir(folder).args(["bt", "check"]).args(arguments).output().unwrap()
}

/// Read by the crate with which editors read rustc's.
fn diagnostics(folder: &Path) -> Vec<Diagnostic> {
    let output = String::from_utf8(run(folder, &["--message-format", "json"]).stdout).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn name_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or(&diagnostic.message, |it| &it.code)
}

/// Each case is the body of a tree, and after any `|` more trees, as `Name: body`. A `¡` stands before
/// each node that must get this warning, and there must be no other.
#[track_caller]
fn assert_marked(warning: &str, cases: &[&str]) {
    let (mut text, mut expected) = (String::new(), Vec::new());
    for (index, case) in cases.iter().enumerate() {
        let trees = format!("Top: {case}");
        let trees = trees.split(" | ").map(|tree| {
            let (name, body) = tree.split_once(": ").unwrap();
            let (board, body) = body.split_once(" ~ ").unwrap_or(("", body));
            format!("tree {name}() {{ clock = T; {board} {body} }} ")
        });
        let line =
            format!("mod m{index} {{ behavior_tree! {{ {} }} }}\n", String::from_iter(trees));
        for (count, part) in line.split('¡').enumerate() {
            expected.extend((count > 0).then(|| (index + 1, text.len(), warning.to_owned())));
            text += part;
        }
    }
    let found = diagnostics(folder(&[("lib.rs", &text)]).path());
    let place = |it: &Diagnostic| {
        (it.spans[0].line_start, it.spans[0].byte_start as usize, name_of(it).to_owned())
    };
    let found = Vec::from_iter(found.iter().map(place));
    let wrong =
        found.iter().chain(&expected).find(|it| found.contains(it) != expected.contains(it));
    if let Some(wrong @ (line, byte, name)) = wrong {
        let how = if found.contains(wrong) { "a false" } else { "no" };
        panic!("{how} `{name}` at `{:.30}` in: {}", &text[*byte..], cases[line - 1]);
    }
}

#[test]
fn nodes_that_never_run() {
    assert_marked(
        "never_runs",
        &[
            "selector { force_success { task(A) }, ¡task(B), task(C) }",
            "sequence { until_failure { task(A) }, ¡task(B) }",
            "sequence { guard(c) { forever { task(A) } }, ¡task(B) }",
            "retry(0) { ¡task(B) }",
            "repeat(0) { ¡task(B), task(C) }",
            "selector { action(me.x += 1), ¡task(B) }",
            "selector { wait(1s), ¡sequence { force_failure { task(A) }, task(B) } }",
            "parallel { forever { task(A) }, task(B) }, ¡task(C)",
            "race { action(f();), ¡task(B) }",
            "try { action(f();) } on_halt { ¡task(B) }",
            "wait_until(false), ¡task(B)",
            "subtree A(), ¡task(B) | A: subtree Z() | Z: invert { until_success { task(A) } }",
            "subtree A() { a => forever { task(A) }, b => ¡task(B) } | A: slot a, slot b",
            "subtree A() { a => wait(1s) }, task(B) | A: selector { slot a, task(Z) }",
            "subtree A(), task(B) | A: selector { wait(1s), ¡task(Z) }",
            "subtree A(), ¡task(B) | A: slot a { forever { task(A) } }",
            "subtree A() { a => task(A) }, task(B) | A: slot a { forever { task(A) } }",
            "selector { action(f()), action(x = g()?), action(h!();), task(B) }",
            "selector { timeout(1s) { forever { task(A) } }, once { wait(1s) }, task(B) }",
            "race { forever { task(A) }, wait(1s) }, retry(n) { task(B) }",
            "round_robin { wait(1s), task(B) }",
            "try { action(f();) } on_end { task(B) }",
            "selector { subtree other::Unknown(), task(B) }",
        ],
    );
}

#[test]
fn priorities_that_thrash() {
    assert_marked(
        "thrashing_priority",
        &[
            "priority { sequence { condition(c), ¡action(scan()), condition(found), task(A) }, task(B) }",
            "priority { guard(c) { ¡action(bb.x = f()), let y: u8 = g()?, task(A) }, task(B) }",
            "priority { guard(c) { force_failure { ¡action(f()) } }, task(B) }",
            "priority { guard(c) { ¡finally(f()) { condition(d), task(A) } }, task(B) }",
            "priority { ¡subtree A(), task(B) } | A: condition(c), action(scan()), guard(d) { task(A) }",
            "subtree A() { a => { condition(c), ¡action(f()), fired(e) } } | A: priority { slot a, task(B) }",
            "priority { sequence { condition(c), condition(found), action(f()), task(A) }, task(B) }",
            "priority { sequence { condition(c), task(Scan), condition(found) }, task(B) }",
            "priority { sequence { fired(e), action(scan()), condition(found) }, task(B) }",
            "priority { sequence { let m: u8 = inbox.pop()?, action(f(m)), condition(d) }, task(B) }",
            "priority { sequence { condition(bb.dirty), action(bb.dirty = false), condition(d) }, task(B) }",
            "priority { cooldown(1s) { action(scan()), condition(found), task(A) }, task(B) }",
            "priority { sequence { condition(c), action(f()), condition(d) }, action(g();) }",
            "priority(resume) { sequence { condition(c), action(f()), condition(d) }, task(B) }",
        ],
    );
}

#[test]
fn firings_that_are_missed() {
    assert_marked(
        "missed_firings",
        &[
            "forever { ¡wait_for(mail), task(A) }",
            "until_failure { timeout(1s) { ¡wait_for(beat) } }",
            "repeat(3) { condition(c), race { ¡wait_for(a), wait(1s) }, task(A) }",
            "forever { ¡subtree A() } | A: wait_for(mail), task(A)",
            "subtree A() { a => ¡wait_for(mail) } | A: forever { slot a, task(A) }",
            "wait_for(mail), task(A)",
            "forever { fired(mail), task(A) }",
            "forever { action(send()), wait_for(reply) }",
            "forever { race { wait_for(stop), task(Work) } }",
            "repeat(1) { wait_for(mail) }",
        ],
    );
}

#[test]
fn firings_that_are_answered_again() {
    assert_marked(
        "repeated_firing",
        &[
            "fresh { ¡fired(bell) }",
            "blackboard { bell: Event } ~ fresh { task(A), ¡fired(bb.bell) }",
            "fresh { ¡subtree A() } | A: fired(BELL), task(A)",
            "fresh { subtree A() { a => ¡fired(bell) } } | A: slot a",
            "subtree A() { a => fired(bell) } | A: fresh { slot a }",
            "fresh { subtree A() } | A: blackboard { bell: Event } ~ fired(bb.bell)",
            "fired(bell), fresh { wait_for(bell) }",
        ],
    );
}

#[test]
fn a_once_that_can_run_twice() {
    assert_marked(
        "unprotected_once",
        &[
            "guard(c) { once { ¡uninterruptible { task(A) } } }",
            "priority { guard(c) { task(B) }, once(remember) { ¡uninterruptible { task(A) }, action(f();) } }",
            "race { task(B), once { ¡uninterruptible { task(A) } } }",
            "once { timeout(1s) { ¡uninterruptible { task(A) } } }",
            "guard(c) { ¡subtree A() } | A: once { uninterruptible { task(A) } }",
            "guard(c) { once { ¡subtree A() } } | A: uninterruptible { task(A) }",
            "once { uninterruptible { task(A) } }",
            "guard(c) { uninterruptible { once { task(A) } } }",
            "guard(c) { uninterruptible { once { uninterruptible { task(A) } } } }",
            "guard(c) { once { uninterruptible { action(f();) } } }",
            "race { forever { task(B) }, once { uninterruptible { task(A) } } }",
        ],
    );
}

#[test]
fn items_that_are_used_up() {
    assert_marked(
        "consuming_for",
        &[
            "¡for x: u8 in queue.drain(..) { task(A) }",
            "¡for x: u8 in mem::take(&mut bb.queue) { task(A) }",
            "¡for x: u8 in inbox.try_iter().take(3) { task(A) }",
            "subtree A() | A: ¡for x: u8 in std::iter::from_fn(|| stack.pop()) { task(A) }",
            "for x: u8 in queue.iter().copied().take(3) { task(A) }",
            "for x: u8 in queue.clone().drain(..) { task(A) }",
            "for x: u8 in me.drain.iter().copied() { task(A) }",
            "all(x in queue.drain(..)) { condition(x > 0) }",
        ],
    );
}

#[test]
fn cooldowns_that_starve() {
    assert_marked(
        "starved_cooldown",
        &[
            "¡cooldown(3s) { condition(near), task(A) }",
            "¡cooldown(3s, shared = x) { log(\"a\"), let t: u8 = find()?, task(A) }",
            "¡cooldown(3s) { subtree A() } | A: guard(near) { task(A) }",
            "subtree A() { a => ¡if near { task(A) } } | A: cooldown(3s) { slot a }",
            "cooldown(3s, after = success) { condition(near), task(A) }",
            "condition(near), cooldown(3s) { task(A), condition(hit) }",
            "cooldown(3s) { selector { condition(near), task(A) } }",
            "cooldown(3s) { condition(costly()) }",
        ],
    );
}

#[test]
fn checks_that_can_be_put_off_for_ever() {
    let both = "parallel { forever { uninterruptible { task(A) } }, forever { uninterruptible { task(B) } } }";
    assert_marked(
        "endless_protection",
        &[
            &format!("¡guard(c) {{ {both} }}"),
            &format!("¡priority {{ condition(c), subtree A() }} | A: {both}"),
            "¡timeout(1s) { race { subtree A(), subtree A() } } | A: until_success { uninterruptible { task(A) } }",
            "¡guard(c) { uninterruptible { forever { task(A) } } }",
            both,
            &format!("guard(c, hard) {{ {both} }}"),
            &format!("priority {{ guard(c, hard) {{ task(Stop) }}, {both} }}"),
            "guard(c) { parallel { forever { uninterruptible { task(A) } }, uninterruptible { task(B) } } }",
            "guard(c) { forever { parallel { uninterruptible { task(A) }, uninterruptible { task(B) } } } }",
        ],
    );
}

#[test]
fn claims_under_a_control() {
    assert_marked(
        "unsettled_claim",
        &[
            "control(C) { #[claims(legs)] task(A), #[claims(arms, legs)] ¡task(B) }",
            "control(C) { subtree A(), ¡subtree A() } | A: #[claims(legs)] task(A)",
            "subtree A() { a => #[claims(legs)] ¡task(B) } | A: control(C) { slot a, #[claims(legs)] task(A) }",
            "#[claims(legs)] control(C) { #[claims(arms)] task(A), #[claims(legs)] task(B) }",
            "#[allow(unsettled_claim)] control(C) { #[claims(legs)] task(A), #[claims(legs)] task(B) }",
        ],
    );
}

#[test]
fn a_warning_is_allowed_at_its_node_at_its_cause_or_above() {
    assert_marked(
        "never_runs",
        &[
            "selector { wait(1s), #[allow(never_runs)] task(B) }",
            "selector { #[allow(never_runs, reason = \"for now\")] wait(1s), task(B) }",
            "#[allow(missed_firings, never_runs)] guard(c) { selector { wait(1s), task(B) } }",
            "retry(0) { #[allow(never_runs)] task(A), task(B) }",
            "match x { #[allow(never_runs)] _ => { wait_until(false), task(B) } }",
            "#[allow(missed_firings)] selector { wait(1s), ¡task(B) }",
            "#[allow(never_runs)] task(A), selector { wait(1s), ¡task(B) }",
            "#[allow(never_runs)] subtree A() | A: selector { wait(1s), ¡task(B) }",
            "forever { subtree A() } | A: #[allow(missed_firings)] wait_for(mail)",
        ],
    );
}

const SUSPECT: &str = "behavior_tree! {\n    tree É() { fresh { fired(bell) \"ding\" } }\n}\n";

#[test]
fn a_warning_fails_the_command_only_if_it_is_denied() {
    let folder = folder(&[("a.rs", SUSPECT)]);
    let output = run(folder.path(), &["a.rs"]);
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        r#"warning[repeated_firing]: `fresh` makes `fired(bell) "ding"` forget what it has answered, so each entry answers the same old firing
 --> a.rs:2:24
  |
2 |     tree É() { fresh { fired(bell) "ding" } }
  |                        ^^^^^
  |
  = help: move the `fired` out of the `fresh`, or use `wait_for`, which starts from its entry
  = help: if this is meant, put `#[allow(repeated_firing)]` on the node

no mistakes in 1 tree, but 1 warning
"#
    );
    assert!(output.status.success() && output.stdout.is_empty());
    assert_eq!(run(folder.path(), &["--deny-warnings"]).status.code(), Some(1));
    fs::write(folder.path().join("a.rs"), SUSPECT.replace("fresh", "invert")).unwrap();
    assert!(run(folder.path(), &["--deny-warnings"]).status.success());
}

#[test]
fn json_has_warnings_mistakes_and_unreadable_files_with_their_places() {
    let saved = format!("\u{feff}{}", SUSPECT.replace('\n', "\r\n"));
    let folder = folder(&[
        ("a.rs", saved.as_bytes()),
        ("b.rs", b"behavior_tree! {\n// caf\xE9\n}"),
        ("c.rs", b"behavior_tree! { tree C() { sequnce {} } }"),
    ]);
    let found = diagnostics(folder.path());
    let places = found.iter().map(|it| (it.level, &it.spans[0])).map(|(level, it)| {
        (
            level,
            &it.file_name[it.file_name.len() - 4..],
            it.line_start,
            it.column_start..it.column_end,
        )
    });
    assert_eq!(
        Vec::from_iter(places),
        [
            (DiagnosticLevel::Warning, "a.rs", 2, 24..29),
            (DiagnosticLevel::Error, "b.rs", 2, 7..7),
            (DiagnosticLevel::Error, "c.rs", 1, 29..36),
        ]
    );
    assert!(found[0].children[0].message.starts_with("move the `fired`"));
    assert_eq!(run(folder.path(), &["--message-format=json"]).status.code(), Some(1));
}

#[test]
fn subtrees_that_double_are_followed_only_so_far() {
    let trees =
        (0..60).map(|it| format!("tree T{it}() {{ subtree T{0}(), subtree T{0}() }}", it + 1));
    let text =
        format!("behavior_tree! {{ {} tree T60() {{ wait_ticks(1) }} }}", String::from_iter(trees));
    assert!(run(folder(&[("lib.rs", text)]).path(), &["--deny-warnings"]).status.success());
}

/// Each Rust example of a page, in a module of its own.
fn examples(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("\n```rust\n").skip(1).map(|it| it.split_once("\n```").unwrap().0);
    blocks.enumerate().map(|(index, block)| format!("mod m{index} {{\n{block}\n}}\n")).collect()
}

#[test]
fn the_manual_shows_each_warning_and_has_no_other() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let pages = fs::read_dir(&docs).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file());
    let texts = pages.chain([docs.join("../README.md")]).map(|page| examples(&page));
    let files =
        Vec::from_iter(texts.enumerate().map(|(index, text)| (format!("p{index}.rs"), text)));
    let folder = folder(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text))));
    let output = run(folder.path(), &["--deny-warnings"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let page = fs::read_to_string(docs.join("warnings.md")).unwrap();
    for name in Suspicion::ALL.iter().map(|it| it.name()) {
        let (_, entry) = page.split_once(&format!("\n## `{name}`\n")).expect(name);
        let nodes = entry.split("```").nth(1).unwrap().trim_start_matches("text");
        let (wrong, mended) = nodes.split_once("// Mended").expect(name);
        let tree =
            |name, nodes| format!("behavior_tree! {{ tree {name}() {{ clock = T; {nodes}\n}} }}");
        let text = tree("Wrong", wrong) + &tree("Mended", mended);
        let found = diagnostics(support::folder(&[("lib.rs", text)]).path());
        assert_eq!(Vec::from_iter(found.iter().map(name_of)), [name]);
    }
}

#[test]
fn the_projects_own_trees_have_none() {
    for path in ["examples", "benches", "bt-cli", "tests/embedded"] {
        let output =
            run(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), &[path, "--deny-warnings"]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
