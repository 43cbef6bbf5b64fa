//! Finding, reading and writing files.

use std::fs;

use crate::program::{Import, cargo_bt, import, root, tree};
use crate::support::folder;

fn calling(name: &str, callee: &str) -> String {
    tree(name, &format!("<SubTree ID='{callee}'/>"))
}

fn leaf(name: &str) -> String {
    root(&tree(name, "<AlwaysSuccess/>"))
}

#[track_caller]
fn assert_refused(imported: &Import, message: &str) {
    assert!(!imported.is_success && imported.messages.contains(message), "{}", imported.messages);
}

#[test]
fn a_call_means_the_tree_in_its_file_or_an_include_or_the_nearest_folder() {
    let including = format!("<include path='../dock/grip.xml'/>{}", calling("Included", "Grip"));
    let imported = import(&[
        ("arm/deep/near.xml", root(&calling("Near", "Grip"))),
        ("arm/grip.xml", leaf("Grip")),
        ("arm/including.xml", root(&including)),
        ("arm/own.xml", root(&(calling("Local", "Grip") + &tree("Grip", "<AlwaysFailure/>")))),
        ("dock/grip.xml", leaf("Grip")),
        ("package.xml", "<package><name>&& not ours".into()),
        ("settings.xml", "<root><speed/></root>".into()),
        ("empty.xml", String::new()),
        (".git/grip.xml", leaf("Grip")),
        ("notes.txt", leaf("Grip")),
    ]);
    for (caller, callee) in [("Near", "Grip"), ("Included", "DockGrip"), ("Local", "OwnGrip")] {
        let (_, body) = imported.module.split_once(&format!("tree {caller}(")).unwrap();
        let (_, call) = body.split_once("subtree ").unwrap();
        assert!(call.starts_with(&format!("{callee}(ctx)")), "{caller}: {}", imported.module);
    }
    assert_eq!(
        imported.messages,
        "arm/deep/near.xml:1:48: warning: 3 trees are named `Grip`. This calls the nearest, at \
         arm/grip.xml:1.\n\
         Imported 6 trees, 0 with a `todo!()` of their own. Fill in 0 stubs and 0 types, and read 1 \
         warning.\n"
    );
}

#[test]
fn one_file_brings_its_includes_and_no_file_is_read_twice() {
    let main = root(&format!("<include path='parts/part.xml'/>{}", calling("Main", "Part")));
    let files =
        [("main.xml", main), ("parts/part.xml", leaf("Part")), ("other.xml", leaf("Other"))];
    let folder = folder(&files);
    let alone = cargo_bt(folder.path(), &["import", "main.xml"]);
    assert!(alone.messages.starts_with("Imported 2 trees"), "{}", alone.messages);
    let repeated = cargo_bt(folder.path(), &["import", "main.xml", "parts", "./main.xml"]);
    assert_eq!(repeated.module, alone.module);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "<?xml version=\"1.0\"?>\n<!-- Größe\n  zwei -->\n<root BTCPP_format=\"4\">\n\
        <BehaviorTree ID=\"A\">\n<Say name=\"é\" text=\"a\nb\"/>\n</BehaviorTree>\n</root>\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin =
        clean.replace("?>", " encoding=\"ISO-8859-1\"?>").chars().map(|it| it as u8).collect();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes();
    let expected = import(&[("a.xml", clean)]).module;
    assert!(expected.contains("// Größe\n// zwei\n"), "{expected}");
    for bytes in [utf16, latin, windows] {
        assert_eq!(import(&[("a.xml", bytes)]).module, expected);
    }
}

#[test]
fn a_bad_file_is_named_and_the_others_are_imported() {
    let nested =
        |depth| "<Inverter>".repeat(depth) + "<AlwaysSuccess/>" + &"</Inverter>".repeat(depth);
    let attributes: String = (0..300).map(|it| format!(" a{it}=''")).collect();
    let cases: [(Vec<u8>, &str, &str); 9] = [
        (root(&tree("A", "\n<Go _while='a && b'/>")).into(), "2:16", "`&&` as `&amp;&amp;`"),
        (root(&tree("A", "\n<Go _while='a < b'/>")).into(), "2:15", "`&lt;`"),
        (root(&tree("A", "\n\n<Sequence><Go/>")).into(), "3:", "Sequence"),
        (b"<root>\n<!-- Gr\xf6\xdfe --></root>".into(), "2:", "UTF-8"),
        (root(&tree("A", &nested(100_000))).into(), "1:", "nest more than 100 deep"),
        (root(&"<!-- 0123456789 -->".repeat(500_000)).into(), "1:1", "over 8 MiB"),
        (root(&tree("A", &format!("<Go{attributes}/>"))).into(), "1:", "more than 200 attributes"),
        (b"<?xml version='1.0' encoding='koi8-r'?><root/>".into(), "1:", "save the file as UTF-8"),
        (b"<!DOCTYPE root [<!ENTITY a 'b'>]><root/>".into(), "1:", "declares entities"),
    ];
    for (bytes, place, cause) in cases {
        let imported = import(&[("bad.xml", bytes), ("good.xml", leaf("Good").into())]);
        assert_refused(&imported, &format!("bad.xml:{place}"));
        assert_refused(&imported, cause);
        assert!(
            imported.module.contains("// ERROR (bad.xml:")
                && imported.module.contains("tree Good(")
        );
    }
}

#[test]
fn includes_that_lead_nowhere_or_round_or_too_deep_are_refused() {
    let including = |name: &str, path: &str| {
        root(&format!("\n<include path='{path}'/>{}", tree(name, "<AlwaysSuccess/>")))
    };
    let cycle = import(&[("a.xml", including("A", "b.xml")), ("b.xml", including("B", "./a.xml"))]);
    assert_refused(
        &cycle,
        "b.xml:2:1: error: these files include each other: a.xml -> b.xml -> a.xml",
    );
    assert!(cycle.module.contains("tree A(") && cycle.module.contains("tree B("));

    assert_refused(
        &import(&[("a.xml", including("A", "b.xml"))]),
        "a.xml:2:1: error: cannot read b.xml",
    );
    assert_refused(&import(&[("d/a.xml", including("A", "../d"))]), "is not a file");

    let names = Vec::from_iter((0..40).map(|it| format!("{it:02}.xml")));
    let chain = names.windows(2).map(|pair| (pair[0].as_str(), including("A", &pair[1])));
    assert_refused(
        &import(&Vec::from_iter(chain)),
        "32.xml:2:1: error: includes nest more than 32 deep",
    );
}

#[test]
fn an_import_that_is_too_large_or_empty_is_refused() {
    let trees = |count: usize, body: &str| root(&tree("A", body).repeat(count));
    let sequence = |leaf: &str, count| format!("<Sequence>{}</Sequence>", leaf.repeat(count));
    let ports: String = (0..200).map(|it| format!(" a{it}='1'")).collect();
    let many_ports = format!("<Sequence><Go{ports}/>{}</Sequence>", "<Go/>".repeat(3_000));
    let chain: String =
        (0..40).map(|it| calling(&format!("T{it}"), &format!("T{}", it + 1))).collect();
    let wrapped = "<Inverter _skipIf='a' _while='b' _successIf='c'>".repeat(70);
    let cases = [
        (trees(0, ""), "found no `<BehaviorTree>`"),
        (trees(4_097, "<Go/>"), "at most 4096"),
        (trees(11, &sequence("<Go/>", 19_000)), "at most 200000"),
        (trees(1, &many_ports), "over 500000 ports"),
        (trees(1, &sequence("<Go/>", 20_000)), "more than 20000 nodes"),
        (
            trees(1, &format!("{wrapped}<Go/>{}", "</Inverter>".repeat(70))),
            "nest more than 256 deep",
        ),
        (root(&chain), "subtrees nest more than 32 deep"),
        (root(&(calling("A", "B") + &calling("B", "A"))), "call each other: `A` -> `B` -> `A`"),
    ];
    for (text, message) in cases {
        assert_refused(&import(&[("a.xml", text)]), message);
    }
    assert_refused(&cargo_bt(folder(&[("a", "")]).path(), &["import", "b"]), "cannot read b");
}

#[test]
fn a_module_that_was_filled_in_is_not_replaced() {
    let folder = folder(&[("a.xml", leaf("A"))]);
    let write = || cargo_bt(folder.path(), &["import", "a.xml", "-o", "trees.rs"]);
    assert!(write().is_success && write().is_success);
    let path = folder.path().join("trees.rs");
    let module = fs::read_to_string(&path).unwrap();
    assert_eq!(module, cargo_bt(folder.path(), &["import", "a.xml"]).module);
    fs::write(&path, module.clone() + "// mine").unwrap();
    assert_refused(&write(), "trees.rs exists, and may hold your work");
    assert_eq!(fs::read_to_string(&path).unwrap(), module + "// mine");
}
