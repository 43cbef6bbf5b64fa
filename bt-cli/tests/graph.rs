//! `cargo bt graph`, run as a user runs it.

mod support;

use std::fs;
use std::process::{Command, Stdio};

use bt_runtime::{Tree, behavior_tree};
use tempfile::TempDir;

behavior_tree! {
    tree Careful(health: &mut u8) {
        selector { guard(*health > 20) "well" { slot work }, slot retreat }
    }

    tree Shift(health: &mut u8) {
        log("starts"),
        subtree Careful(health) "outer" {
            retreat(hp) => match *hp { 0 => wait_ticks(1), _ => action(*hp += 1) "a \"rest\"\n" },
            work(health) => subtree Careful(health) {
                work(health) => if *health > 50 { wait_ticks(2) } else { wait_ticks(3) },
                retreat => wait_ticks(4),
            },
        },
    }
}

const FORMATS: [&str; 4] = ["text", "svg", "dot", "mermaid"];
const SPECIMEN: &str = include_str!("../../examples/specimen/trees.rs");
const HOSTILE: &str = r#"behavior_tree! { tree T() {
    action(a < b && c) "</text><script>&lt;\"]; \\N",
    action(()) "`*x*` %%{init}%% direction TB\0",
} }"#;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        Self(support::folder(files))
    }

    fn of(source: &str) -> Self {
        Self::with(&[("a.rs", source)])
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
        command.current_dir(&self.0).args(["bt", "graph"]).args(arguments.split(' '));
        command
    }

    fn picture(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn error(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        String::from_utf8(output.stderr).unwrap()
    }
}

fn block(trees: &str) -> String {
    format!("behavior_tree! {{ {trees} }}")
}

/// Each tree uses the next twice.
fn doubling(levels: usize) -> String {
    let tree = |n| format!("tree T{n}() {{ subtree T{0}(), subtree T{0}() }}", n + 1);
    block(&(0..levels).map(tree).collect::<String>())
}

#[test]
fn expanded_text_is_what_the_compiled_tree_displays() {
    let picture = Folder::of(include_str!("graph.rs")).picture("a.rs --tree Shift --expand");
    assert_eq!(picture, Shift::INFO.to_string());
}

#[test]
fn a_subtree_shows_only_its_bodies_unless_expanded() {
    let folder =
        Folder::of(&block("tree A() { subtree B() { x => wait(1s) } } tree B() { slot x }"));
    let expected = "A\n└── subtree B()\n    └── x => wait(1s)\n\nB\n└── slot x\n";
    assert_eq!(folder.picture("a.rs"), expected);
}

#[test]
fn blocks_are_found_wherever_they_are_code() {
    let source = r#"
        // behavior_tree! { tree Comment() { wait(1s) } }
        const TEXT: &str = "behavior_tree! { tree Text() { wait(1s) } }";
        macro_rules! make { ($name:ident) => { behavior_tree! { tree $name() { wait(1s) } } } }
        mod inner { fn f() { ::bt_runtime::behavior_tree!(tree A() { wait(1s) }); } }"#;
    let skipped = block("tree Skipped() { wait(1s) }");
    let folder = Folder::with(&[
        ("src/lib.rs", source),
        ("src/target/mod.rs", &block("tree B() { wait(2s) }")),
        ("target/debug/out.rs", &skipped),
        ("out/CACHEDIR.TAG", ""),
        ("out/debug/out.rs", &skipped),
        ("deps/dep/.cargo-checksum.json", ""),
        ("deps/dep/src/lib.rs", &skipped),
        (".hidden/a.rs", &skipped),
        ("notes.md", &skipped),
    ]);
    assert_eq!(folder.picture("."), "A\n└── wait(1s)\n\nB\n└── wait(2s)\n");
}

#[test]
fn line_endings_a_byte_order_mark_and_tabs_change_nothing() {
    let plain = SPECIMEN.to_owned() + &block("tree L() { log(\"a\nb\") r\"c\nd\" }");
    let saved = format!("\u{feff}{}", plain.replace('\n', "\r\n").replace("    ", "\t"));
    let folder = Folder::with(&[("a.rs", &plain), ("b.rs", &saved)]);
    for format in FORMATS {
        let picture = |file| folder.picture(&format!("{file} --expand --format {format}"));
        assert_eq!(picture("a.rs"), picture("b.rs"));
    }
}

#[test]
fn names_are_followed_across_files_or_marked() {
    let top = "tree Top() {
        subtree left::Go(), subtree crate::right::Go(), subtree Go(), subtree other::Go(),
    }";
    let folder = Folder::with(&[
        ("src/lib.rs", &block(top)),
        ("src/left.rs", &block("tree Go() { subtree super::Top() }")),
        ("src/right/mod.rs", &block("tree Go() { slot work }")),
    ]);
    let expected = "\
Top
└── sequence
    ├── subtree left::Go()
    │   └── subtree super::Top()  [cycle]
    ├── subtree crate::right::Go()
    │   └── slot work  [not filled]
    ├── subtree Go()  [ambiguous]
    └── subtree other::Go()  [not found]
";
    assert_eq!(folder.picture(". --tree Top --expand"), expected);
    assert_eq!(folder.picture(". --tree right::Go"), "right::Go\n└── slot work\n");
    assert!(folder.error(". --tree Go").contains("left::Go at "));
    assert!(folder.error(". --tree Nope").ends_with("are:\n  left::Go\n  Top\n  right::Go\n"));
}

#[test]
fn a_use_says_which_tree_is_meant() {
    let top = "mod left; mod right; use right::Go as Run;".to_owned()
        + &block("tree Top() { subtree Run() }");
    let folder = Folder::with(&[
        ("src/lib.rs", &top),
        ("src/left.rs", &block("pub tree Go() { wait_ticks(1) }")),
        ("src/right.rs", &block("pub tree Go() { wait_ticks(2) }")),
    ]);
    let expected = "Top\n└── subtree Run()\n    └── wait_ticks(2)\n";
    assert_eq!(folder.picture(". --tree Top --expand"), expected);
}

#[test]
fn an_expansion_too_large_or_too_deep_is_refused() {
    let chain = (0..2000).map(|n| block(&format!("tree T{n}() {{ subtree T{}() }}", n + 1)));
    for source in [doubling(60), chain.collect()] {
        let error = Folder::of(&source).error("a.rs --tree T0 --expand");
        assert!(error.contains("over 100000 nodes or 1000 levels"), "{error}");
    }
}

#[test]
fn a_mistake_has_its_place_and_spares_other_trees() {
    let half_bad = "\n  tree Bad() { sequnce { wait(1s) } }\n  tree Good() { wait(1s) }";
    let folder = Folder::with(&[
        ("a.rs", &block(half_bad)),
        ("open.rs", "\nbehavior_tree! { tree A() { wait(1s) }"),
        ("empty.rs", "\n\nbehavior_tree! {}"),
        ("none.rs", "fn main() {}"),
    ]);
    for arguments in ["a.rs", "a.rs --tree Bad"] {
        let error = folder.error(arguments);
        assert!(error.starts_with("error: a.rs:2:16: ") && error.contains("`sequence`"), "{error}");
    }
    assert_eq!(folder.picture(". --tree Good"), "Good\n└── wait(1s)\n");
    assert!(folder.error("open.rs").starts_with("error: open.rs:2:16: unbalanced"));
    assert!(folder.error("empty.rs").starts_with("error: empty.rs:3:16: expected a tree"));
    assert!(folder.error("none.rs").contains("no `behavior_tree!` in none.rs"));
    assert!(folder.error("absent.rs").contains("cannot read absent.rs"));
}

#[test]
fn hostile_labels_stay_text_in_svg() {
    let svg = Folder::of(HOSTILE).picture("a.rs --format svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|it| it.has_tag_name("text"));
    let texts: Vec<_> = texts.filter_map(|it| it.text()).collect();
    let (first, second) = (r#"</text><script>&lt;"]; \N"#, r"`*x*` %%{init}%% direction TB\u{0}");
    assert_eq!(texts, ["T", "sequence", first, "action(a < b && c)", second, "action(())"]);
}

#[test]
fn hostile_labels_stay_text_in_dot_and_mermaid() {
    let dot = Folder::of(HOSTILE).picture("a.rs --format dot");
    let label = r#"[label="</text><script>&amp;lt;\"]; \\N\laction(a < b &amp;&amp; c)\l", "#;
    assert!(dot.contains(label), "{dot}");
    let mermaid = Folder::of(HOSTILE).picture("a.rs --format mermaid");
    for label in [
        r##"n2("#60;#47;text#62;#60;script#62;#38;lt#59;#34;#93;#59; #92;N<br>action(a #60; b"##,
        r##"n3("#96;#42;x#42;#96; #37;#37;#123;init#125;#37;#37; direction#32;TB#92;u"##,
    ] {
        assert!(mermaid.contains(label), "{mermaid}");
    }
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let picture = Folder::of(&block("tree T() { log(\"\x1b[2J\") }")).picture("a.rs");
    assert_eq!(picture, "T\n└── log(\"\\u{1b}[2J\")\n");
}

#[test]
fn every_node_has_a_box_of_its_own_inside_the_picture() {
    let folder = Folder::of(SPECIMEN);
    let svg = folder.picture("a.rs --expand --format svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let edges = |node: roxmltree::Node| {
        let number = |name| node.attribute(name).map_or(0.0, |it| it.parse::<f64>().unwrap());
        [number("x"), number("y"), number("x") + number("width"), number("y") + number("height")]
    };
    let boxes: Vec<_> =
        document.descendants().filter(|it| it.has_attribute("rx")).map(edges).collect();
    let outline = folder.picture("a.rs --expand");
    assert_eq!(boxes.len(), outline.lines().filter(|line| !line.is_empty()).count());
    let [_, _, width, height] = edges(document.root_element());
    for (index, a) in boxes.iter().enumerate() {
        assert!(a[0] > 0.0 && a[1] > 0.0 && a[2] < width && a[3] < height, "{a:?}");
        for b in &boxes[..index] {
            assert!(a[2] < b[0] || b[2] < a[0] || a[3] < b[1] || b[3] < a[1], "{a:?} {b:?}");
        }
    }
}

#[test]
fn output_goes_to_a_file_but_never_over_a_source() {
    let folder = Folder::with(&[("a.rs", SPECIMEN), ("plain.rs", "fn main() {}")]);
    let path = |name| folder.0.path().join(name);
    assert_eq!(folder.picture("a.rs -o out.svg"), "");
    assert_eq!(fs::read_to_string(path("out.svg")).unwrap(), folder.picture("a.rs --format svg"));
    fs::hard_link(path("a.rs"), path("link.txt")).unwrap();
    for arguments in ["a.rs -o ./a.rs", "a.rs -o link.txt", ". -o plain.rs"] {
        assert!(folder.error(arguments).contains("is a source file"));
    }
    assert_eq!(fs::read_to_string(path("a.rs")).unwrap(), SPECIMEN);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::of(&doubling(12));
    let mut command = folder.command("a.rs --expand");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_picture_names_the_outro() {
    let tree = "tree T() { try { wait_ticks(1) } on_end { wait_ticks(2), wait_ticks(3) } }";
    let picture = Folder::of(&block(tree)).picture("--format dot");
    let labels =
        picture.lines().filter_map(|line| line.split("label=\"").nth(1)?.split('"').next());
    let expected = [r"T\l", r"try … on_end\l", r"wait_ticks(1)\l", r"on_end:\lsequence\l"];
    assert_eq!(labels.take(4).collect::<Vec<_>>(), expected);
}

#[test]
fn a_chart_that_mermaid_would_refuse_comes_with_a_warning() {
    let warning = |leaves: usize, label: &str| {
        let body = format!("wait_ticks(1) {label:?},").repeat(leaves);
        let folder = Folder::of(&block(&format!("tree A() {{ {body} }}")));
        let output = folder.command("--format mermaid").output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(b"flowchart"));
        String::from_utf8(output.stderr).unwrap()
    };
    // One more edge joins the title to the sequence.
    assert_eq!(warning(499, " --- "), "");
    assert!(warning(500, "a").starts_with("warning: the chart has 501 edges"));
    assert!(warning(200, &"é".repeat(60)).contains("`maxTextSize`"));
}
