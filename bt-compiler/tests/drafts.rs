//! What an editor does with drafts.

use bt_compiler::draft::{self, Draft, Entry, List, Node, Written};

const FILE: &str = "use a::b;
behavior_tree! {
    tree   Odd( ) {action( x )}

    // Why.
    /// What.
    pub tree Watch(me: &mut Me) {
        if me.a { wait(1s) } else { wait(2s) }, // beside
        action(me.b()),
    } // after
}
";

fn watch(file: &str) -> (Written, Draft) {
    let written = draft::read(file).unwrap().into_iter().find(|it| it.name == "Watch").unwrap();
    let draft = written.draft.clone().unwrap();
    (written, draft)
}

fn node(kind: &str, arguments: &str, items: Vec<Node>) -> Node {
    let children = List { items, ..List::default() };
    Node { kind: kind.to_owned(), arguments: arguments.to_owned(), children, ..Node::default() }
}

fn tree(items: Vec<Node>) -> Draft {
    Draft { name: "New".to_owned(), body: List { items, ..List::default() }, ..Draft::default() }
}

#[test]
fn an_unchanged_tree_keeps_its_bytes() {
    for written in draft::read(FILE).unwrap() {
        assert_eq!(draft::replace(FILE, &written, written.draft.as_ref().unwrap()).unwrap(), FILE);
    }
}

#[test]
fn a_change_rewrites_one_tree_in_the_files_style() {
    let windows =
        |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t"));
    let changed = FILE.replace("action(me.b()),", "action(me.b()) \"a \\\"b\\\"\",");
    for (old, new) in [(FILE.to_owned(), changed.clone()), (windows(FILE), windows(&changed))] {
        let (written, mut draft) = watch(&old);
        draft.body.items[1].label = Some("a \"b\"".to_owned());
        assert_eq!(draft::replace(&old, &written, &draft).unwrap(), new);
    }
}

#[test]
fn a_comment_beside_a_tree_does_not_swallow_what_follows() {
    let old = "behavior_tree! { tree Watch() { slot a } }";
    let (written, mut draft) = watch(old);
    draft.notes.beside = "// new".to_owned();
    let new = draft::replace(old, &written, &draft).unwrap();
    assert_eq!(new, "behavior_tree! {\n    tree Watch() { slot a } // new\n}");
}

#[test]
fn a_byte_names_its_innermost_node() {
    let (written, _) = watch(FILE);
    let at = |text| written.node_at(FILE.find(text).unwrap());
    let found = ["me.a", "1s", "else", "2s", "me.b", "&mut Me"].map(at);
    assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), Some(4), None]);
    assert!(FILE[written.range.clone()].starts_with("// Why."));
    assert!(FILE[written.range].ends_with("// after"));
}

#[test]
fn a_new_tree_joins_the_last_block_or_gets_one() {
    let new = tree(vec![node("wait_ticks", "1", Vec::new())]);
    let text = "    tree New() {\n        wait_ticks(1)\n    }\n";
    let joined = FILE.replace("// after\n", &format!("// after\n\n{text}"));
    assert_eq!(draft::append(FILE, &new).unwrap(), joined);
    let block = format!("bt_runtime::behavior_tree! {{\n{text}}}\n");
    assert_eq!(draft::append("", &new).unwrap(), block);
    let nested = "mod m { behavior_tree! { tree A() { slot a } } } // end";
    assert_eq!(draft::append(nested, &new).unwrap(), format!("{nested}\n\n{block}"));
}

#[test]
fn every_offer_can_be_saved_unfinished_and_opened_again() {
    for offer in draft::palette() {
        for arguments in [offer.arguments, ""] {
            let new =
                Node { r#type: offer.r#type.to_owned(), ..node(offer.kind, arguments, vec![]) };
            let file = draft::append("", &tree(vec![new.clone(), new])).unwrap();
            let again = draft::read(&file).unwrap().remove(0).draft.unwrap().body.items;
            let read: Vec<_> = again.iter().map(|it| (&*it.kind, &*it.arguments)).collect();
            assert_eq!(read, [(offer.kind, arguments); 2]);
        }
    }
}

#[test]
fn typed_text_cannot_leave_its_node() {
    let leaf = || node("action", "()", Vec::new());
    let noted = |comment: &str| {
        let mut node = leaf();
        node.notes.above.push(comment.to_owned());
        node
    };
    for bad in [
        node("action", "go(", Vec::new()),
        node("action", "a), action(b", Vec::new()),
        node("action", "\"", Vec::new()),
        node("if", "a { slot a }, if b", Vec::new()),
        node("let", "a: u8 = 1, slot b", Vec::new()),
        node("action(a)} } fn evil() { {", "", Vec::new()),
        node("else", "", Vec::new()),
        node("on_halt", "", Vec::new()),
        Node { claims: vec!["a)] slot b, #[claims(c".to_owned()], ..leaf() },
        Node { label: Some("no".to_owned()), ..node("let", "a: u8 = 1", Vec::new()) },
        noted("slot a,"),
        noted("/* open"),
    ] {
        let draft = tree(vec![node("sequence", "", vec![leaf(), bad.clone(), leaf()])]);
        let flaws = draft::print(&draft).expect_err(&format!("{bad:?}"));
        assert_eq!(flaws.iter().map(|it| it.node).collect::<Vec<_>>(), [Some(2)], "{bad:?}");
    }
}

#[test]
fn a_flaw_in_the_header_names_its_entry() {
    let mut draft = tree(Vec::new());
    let entry = Entry { name: "me".to_owned(), r#type: "A, b: B".to_owned(), ..Entry::default() };
    draft.parameters.items.push(entry);
    let flaws = draft::print(&draft).unwrap_err();
    assert!(flaws[0].node.is_none() && flaws[0].message.contains("parameter `me`"), "{flaws:?}");
}

#[test]
fn a_flaw_names_the_text_that_has_it() {
    let leaf = || node("action", "()", Vec::new());
    let under_match = |arm: Node| tree(vec![node("match", "a", vec![arm])]);
    let clock = Entry { name: "clock".into(), value: "now(".into(), ..Entry::default() };
    let open = "unbalanced bracket: this `(` is never closed";
    for (draft, part, cause) in [
        (under_match(node("wait", "(9", Vec::new())), "Arguments", open),
        (under_match(node("wait", "\"9", Vec::new())), "Arguments", "this literal is unclosed"),
        (under_match(node("if", "a {}, _ => if b", Vec::new())), "Arguments", "this text would"),
        (under_match(Node { arm: "Some(a".into(), ..leaf() }), "Arm", open),
        (under_match(Node { r#type: "(u8".into(), ..leaf() }), "Type", open),
        (under_match(Node { claims: vec!["(".into()], ..leaf() }), "Claims", open),
        (Draft { settings: vec![clock], ..tree(Vec::new()) }, "the setting `clock`", open),
        (Draft { prefix: "pub(crate".into(), ..tree(Vec::new()) }, "Visibility", open),
        (Draft { name: String::new(), ..tree(Vec::new()) }, "Name", ""),
    ] {
        let flaws = draft::print(&draft).unwrap_err();
        assert_eq!(flaws.len(), 1, "{flaws:?}");
        assert!(flaws[0].message.starts_with(&format!("in {part}: {cause}")), "{flaws:?}");
    }
}

#[test]
fn a_typed_line_comment_gets_its_line_end() {
    let draft = tree(vec![node("action", "go() // why", Vec::new())]);
    assert_eq!(draft::print(&draft).unwrap(), "tree New() {\n    action(go() // why\n    )\n}");
}

#[test]
fn an_outro_is_the_last_child_of_its_try_and_comes_once() {
    let [body, outro] = [node("slot", "a", Vec::new()), node("on_end", "", Vec::new())];
    let printed = |items| draft::print(&tree(vec![node("try", "", items)]));
    let text = "tree New() {\n    try {\n        slot a\n    } on_end {}\n}";
    assert_eq!(printed(vec![body.clone(), outro.clone()]).unwrap(), text);
    for items in [vec![outro.clone(), body], vec![outro.clone(), outro]] {
        let flaws = printed(items).unwrap_err();
        assert_eq!(flaws.iter().map(|it| it.node).collect::<Vec<_>>(), [Some(1)]);
    }
}
