//! `cargo bt check`, run as a user runs it.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::folder;

/// A place, as `file:line:column`, and a message.
type Report = (String, String);

/// Every call of it lacks an argument, so a report shows that a name was followed to it.
const NEEDY: &str = "behavior_tree! { pub tree Go(me: &u8) { wait_ticks(1) } }";
const CALLER: &str = "behavior_tree! { tree Top() { subtree Go() } }";

/// The cases whose constants need another crate, or Rust's names and traits.
const BEYOND_THE_SOURCE: [&str; 3] =
    ["claims_across_crates.rs", "field_without_bb.rs", "one_message_each.rs"];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn run(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    let output =
        command.current_dir(folder).args(["bt", "check"]).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// From our output or rustc's.
fn reports_in(output: &str) -> Vec<Report> {
    let reports = output.lines().zip(output.lines().skip(1)).filter_map(|(title, origin)| {
        let place = origin.trim_start().strip_prefix("--> ")?.rsplit(['/', '\\']).next()?;
        Some((place.to_owned(), title.strip_prefix("error")?.split_once(": ")?.1.to_owned()))
    });
    reports.collect()
}

fn reports_at(folder: &Path, arguments: &[&str]) -> Vec<Report> {
    let (code, output) = run(folder, arguments);
    let reports = reports_in(&output);
    assert_eq!(code, Some(i32::from(!reports.is_empty())), "{output}");
    reports
}

fn reports(files: &[(&str, &str)]) -> Vec<Report> {
    reports_at(folder(files).path(), &[])
}

fn messages(trees: &str) -> Vec<String> {
    let source = format!("behavior_tree! {{ {trees} }}");
    reports(&[("lib.rs", &source)]).into_iter().map(|(_, message)| message).collect()
}

fn assert_only(messages: &[String], phrase: &str) {
    assert!(matches!(messages, [message] if message.contains(phrase)), "{messages:?}");
}

#[test]
fn it_says_what_rustc_says_and_in_the_same_place() {
    let mut compared = 0;
    for kind in ["macro", "rustc"] {
        let cases = fs::read_dir(repository().join("tests/compile_errors").join(kind)).unwrap();
        for case in cases.map(|it| it.unwrap().path()) {
            if case.extension().is_none_or(|it| it != "rs") {
                continue;
            }
            let name = case.file_name().unwrap().to_str().unwrap();
            let mut expected =
                reports_in(&fs::read_to_string(case.with_extension("stderr")).unwrap());
            // Of rustc's own errors, those from constants are ours; the rest are about types.
            expected.retain_mut(|(_, message)| {
                match message.strip_prefix("evaluation panicked: ") {
                    Some(ours) => {
                        *message = ours.to_owned();
                        !BEYOND_THE_SOURCE.contains(&name)
                    }
                    None => kind == "macro" || message.contains("needs the name of a tree"),
                }
            });
            // On the last line, the prelude's items move nothing.
            let text = fs::read_to_string(&case).unwrap()
                + &fs::read_to_string(case.with_file_name("../prelude.rs")).unwrap();
            let mut found = reports(&[(name, &text)]);
            // An empty block is marked at its bracket, where rustc marks the whole macro.
            for (place, message) in found.iter_mut().chain(&mut expected) {
                if message.starts_with("expected a tree:") {
                    place.truncate(place.rfind(':').unwrap());
                }
            }
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{name}");
            compared += expected.len();
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn trees_that_compile_have_no_mistakes() {
    let mut found = reports_at(&repository(), &[]);
    let mut wrong = reports_at(&repository(), &["tests/compile_errors"]);
    found.sort();
    wrong.sort();
    assert_eq!(found, wrong);
    let (code, output) = run(&repository(), &["examples"]);
    assert!(code == Some(0) && output.starts_with("no mistakes in "), "{output}");
}

#[test]
fn a_mistake_is_shown_in_its_line_however_the_file_is_saved() {
    let source = "behavior_tree! { tree É() { wait(1s) }\n    tree B() { sequence {} }\n}\n";
    let (code, plain) = run(folder(&[("a.rs", source)]).path(), &["a.rs"]);
    let excerpt = " --> a.rs:1:29\n  |\n1 | behavior_tree! { tree É() { wait(1s) }\n  |                             ^^^^\n";
    assert!(code == Some(1) && plain.contains(excerpt), "{plain}");
    assert!(plain.ends_with("error: found 2 mistakes\n"), "{plain}");
    let saved = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    assert_eq!(run(folder(&[("a.rs", saved)]).path(), &["a.rs"]).1, plain);
}

#[test]
fn a_file_that_cannot_be_read_hides_no_other() {
    let folder = folder(&[
        ("latin.rs", &b"behavior_tree! {\n// caf\xE9\n}"[..]),
        ("open.rs", b"\nbehavior_tree! { tree A() {"),
        ("quote.rs", b"behavior_tree! { \"\x1b[2J"),
        ("wrong.rs", b"behavior_tree! { tree A() { sequnce {} } }"),
        ("z.rs", b"fn unrelated( {"),
    ]);
    let places: Vec<_> = reports_at(folder.path(), &[]).into_iter().map(|it| it.0).collect();
    assert_eq!(places, ["latin.rs:2:7", "open.rs:2:27", "quote.rs:1:18", "wrong.rs:1:29"]);
    assert!(!run(folder.path(), &[]).1.contains('\x1b'));
    for (path, error) in [("z.rs", "there is no `behavior_tree!`"), ("absent", "cannot read")] {
        let (code, output) = run(folder.path(), &[path]);
        assert!(code == Some(1) && output.contains(error), "{output}");
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_named_as_the_cause() {
    let around =
        [("// trees\rbehavior_tree! {", "a.rs:1:1"), ("behavior_tree! {\r// a", "a.rs:1:18")];
    for (start, expected) in around {
        let source = format!("{start}\rtree A() {{ wait_ticks(1) }}\r}}\r");
        let [(place, message)] = &reports(&[("a.rs", &source)])[..] else { panic!("{start}") };
        assert!(place == expected && message.contains("CR alone"), "{place}: {message}");
    }
}

#[test]
fn a_cycle_through_files_is_reported_once_with_its_path() {
    let folder = folder(&[
        ("src/lib.rs", "mod ai;"),
        ("src/ai/mod.rs", "mod war; mod peace; pub use self::{peace::*, war::Fight as Brawl};"),
        ("src/ai/peace.rs", "behavior_tree! { pub tree Patrol() { subtree super::Brawl() } }"),
        (
            "src/ai/war.rs",
            "use crate::ai::*;\nbehavior_tree! { pub tree Fight() { subtree Patrol() } }",
        ),
    ]);
    for path in [".", "src", "src/ai", "src/ai/../ai"] {
        let [(place, message)] = &reports_at(folder.path(), &[path])[..] else { panic!("{path}") };
        assert_eq!(place, "peace.rs:1:53");
        assert!(message.contains("cycle: Patrol -> Fight -> Patrol;"), "{message}");
    }
}

/// How many mistakes there are in a crate that has [`NEEDY`] in the module `far`.
fn count_beside_needy(root: &str) -> usize {
    let root = format!("mod far; {}", root.replace("CALLER", CALLER).replace("NEEDY", NEEDY));
    reports(&[("src/lib.rs", &root), ("src/far.rs", NEEDY)]).len()
}

#[test]
fn names_are_followed_as_rust_does() {
    for root in [
        "use far::Go; CALLER",
        "use far::*; use other::*; CALLER",
        "use far::{self as near}; use near::Go; CALLER",
        "use far::Go; mod inner { use super::*; CALLER }",
        "use inner::*; use deeper::*; mod inner { pub(crate) use crate::far as deeper; } CALLER",
        "NEEDY fn f() -> impl Sized + use<> { CALLER }",
        "use other::Go; fn f() { use crate::far::Go; CALLER }",
        "#[path = \"../src/far.rs\"] pub mod moved; use moved::Go; CALLER",
        "mod a { pub use super::b::*; } mod b { pub use crate::{a::*, far::*}; } use a::*; CALLER",
    ] {
        assert_eq!(count_beside_needy(root), 1, "{root}");
    }
}

#[test]
fn a_name_that_may_mean_something_else_gives_no_mistake() {
    for root in [
        "CALLER",
        "use other::Go; CALLER",
        "use ::far::Go; CALLER",
        "use far::*; use other::Run as Go; CALLER",
        "#[cfg(a)] use far::Go; #[cfg(not(a))] use other::Go; CALLER",
        "#[cfg(a)] NEEDY #[cfg(not(a))] behavior_tree! { tree Go() { wait_ticks(1) } } CALLER",
        "NEEDY mod inner { use other::*; CALLER }",
        "NEEDY fn f() { use other::*; CALLER }",
        "fn f() { NEEDY } fn g() { CALLER } use other::*;",
        "mod inner { use crate::far::Go; } use inner::*; use other::*; CALLER",
        "use far::*; declare_tree!(Go); CALLER",
        "use far::*; cfg_if! { if #[cfg(a)] { use other::Go; } } CALLER",
        "use far::*; include!(\"generated.in\"); CALLER",
        "NEEDY macro_rules! elsewhere { () => { CALLER } }",
        "NEEDY fn f() { quote! { behavior_tree! { tree #name() {} } } }",
        "use a as Go; use Go as a; CALLER",
    ] {
        assert_eq!(count_beside_needy(root), 0, "{root}");
    }
}

#[test]
fn a_path_too_long_to_follow_may_bring_in_any_name() {
    let root =
        |depth| format!("use far::*; use {}b{}; CALLER", "a::{".repeat(depth), "}".repeat(depth));
    assert_eq!([200, 20_000].map(|depth| count_beside_needy(&root(depth))), [1, 0]);
}

#[test]
fn crates_in_one_folder_are_kept_apart() {
    let caller = "behavior_tree! { tree Top() { subtree crate::Go() } }";
    let outer = format!("use other::Go; {caller}");
    assert_eq!(
        reports(&[("src/lib.rs", NEEDY), ("src/bin/a.rs", &outer), ("tests/a.rs", &outer)]),
        []
    );
    assert_eq!(reports(&[("src/part.rs", &format!("{NEEDY} {caller}"))]), []);
}

#[test]
fn an_unknown_subtree_is_taken_at_its_best() {
    let trees = |child| {
        format!("tree A() {{ priority {{ {child}, wait_ticks(1) }} }} tree Acts() {{ action(()) }}")
    };
    for child in
        ["subtree Far()", "invert { subtree Far() }", "sequence { subtree Far(), subtree Acts() }"]
    {
        assert_eq!(messages(&trees(child)), [""; 0], "{child}");
    }
    let hopeless = "sequence { subtree Acts(), subtree Far() }";
    assert_only(&messages(&trees(hopeless)), "can never fail on tests alone");
}

#[test]
fn a_conflict_through_slots_is_blamed_on_the_call_that_brings_it_about() {
    let source = "behavior_tree! {
        tree Both() { parallel { slot left, slot right } }
        tree Half() { subtree Both() { left => #[claims(legs)] wait_ticks(1), right => slot rest } }
        tree Fine() { subtree Half() { rest => #[claims(arms)] wait_ticks(1) } }
        tree Clumsy() { subtree Half() { rest => #[claims(legs)] wait_ticks(1) } }
        tree Outer() { race(on_conflict = wait) { subtree Clumsy(), subtree Fine() } }
    }";
    let [(place, message)] = &reports(&[("lib.rs", source)])[..] else { panic!() };
    assert_eq!(place, "lib.rs:5:25");
    assert!(message.contains("in `Both` claim `legs`: `slot left` (line 2) and"), "{message}");
}

#[test]
fn too_many_resources_are_reported_once() {
    let trees = |count| {
        let names: Vec<_> = (1..count).map(|n| format!("r{n}")).collect();
        format!(
            "tree A() {{ subtree B() }} tree B() {{ #[claims(r0)] subtree C() }}
             tree C() {{ #[claims({})] wait_ticks(1) }}",
            names.join(", ")
        )
    };
    assert_eq!(messages(&trees(64)), [""; 0]);
    assert_only(&messages(&trees(65)), "at most 64 resources");
}

#[test]
fn long_chains_are_followed_to_their_ends() {
    const LAST: usize = 1_000;
    let chain = |body: &str, rest: &str| {
        let tree =
            |n| format!("tree T{n}() {{ {} }}\n", body.replace("NEXT", &format!("T{}", n + 1)));
        messages(
            &((0..LAST).map(tree).collect::<String>() + &rest.replace("LAST", &format!("T{LAST}"))),
        )
    };
    let runs = "tree LAST() { wait_ticks(1) } tree A() { all(_ in 0..2) { subtree T0() } }";
    assert_only(&chain("subtree NEXT(), subtree NEXT()", runs), "can keep running");
    assert_only(&chain("subtree NEXT()", "tree LAST() { subtree T0() }"), "cycle: T0 -> T1 -> ");
    let claims = "tree LAST() { race { slot work, #[claims(legs)] wait_ticks(1) } }
        tree A() { subtree T0() { work => #[claims(legs)] wait_ticks(1) } }";
    assert_only(&chain("subtree NEXT() { work => slot work }", claims), "claim `legs`");
}

#[test]
fn vendored_crates_and_build_output_are_not_checked() {
    let wrong = "behavior_tree! { tree A() { sequence {} } }";
    let found = reports(&[
        ("deps/dep/.cargo-checksum.json", ""),
        ("deps/dep/src/vendored.rs", wrong),
        ("out/CACHEDIR.TAG", ""),
        ("out/debug/built.rs", wrong),
        ("src/vendor/own.rs", wrong),
    ]);
    let files: Vec<_> = found.iter().filter_map(|(place, _)| place.split(':').next()).collect();
    assert_eq!(files, ["own.rs"]);
}

#[test]
fn outros_and_pausing_are_checked() {
    let sound =
        "priority(resume) { condition(true), try { wait_ticks(2) } on_end { wait_ticks(3) } }";
    assert_eq!(messages(&format!("tree A() {{ {sound} }}")), [""; 0]);
    assert_only(&messages("tree A() { try { wait_ticks(1) } }"), "needs its outro");
    let calls = "tree A() { try { wait_ticks(1) } on_halt { subtree B() } } \
                 tree B(me: &u8) { wait_ticks(1) }";
    assert_only(&messages(calls), "`B`");
}
