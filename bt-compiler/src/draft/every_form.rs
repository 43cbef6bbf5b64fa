//! The editor's browser test builds `every_form.txt` from nothing, with the palette and the forms.
//! These tests fail when the language has something that the sample lacks, and so may the editor.

use super::{Draft, Node, palette, read};
use crate::{outline, parse};

const SAMPLE: &str = include_str!("../../tests/samples/every_form.txt");

fn drafts() -> Vec<Draft> {
    read(SAMPLE).unwrap().into_iter().map(|written| written.draft.unwrap()).collect()
}

fn mistakes(text: &str) -> Vec<String> {
    let block = outline::blocks(text).unwrap().remove(0);
    let all = block.mistakes.iter().chain(block.trees.iter().flat_map(|tree| &tree.mistakes));
    all.map(|mistake| mistake.message.clone()).collect()
}

#[test]
fn the_sample_is_sound() {
    assert_eq!(mistakes(SAMPLE), [""; 0]);
}

#[test]
fn the_sample_has_every_kind_clause_and_option() {
    let drafts = drafts();
    let nodes: Vec<&Node> = drafts.iter().flat_map(Draft::nodes).collect();
    for offer in palette().iter().flat_map(|it| [it].into_iter().chain(&it.clauses)) {
        let (kind, own) = (offer.kind, || nodes.iter().filter(|node| node.kind == offer.kind));
        assert!(own().next().is_some(), "no `{kind}`");
        assert_eq!(own().any(|it| !it.r#type.is_empty()), offer.takes_type, "type of `{kind}`");
        let is_explained = !offer.argument_help.is_empty() || !offer.options.is_empty();
        assert_eq!(is_explained, offer.takes_arguments, "help for `{kind}`");
        for option in offer.options {
            let with_words = option.words.iter().map(|word| format!("{} = {word}", option.name));
            for written in with_words.chain([option.name.to_owned()]) {
                assert!(own().any(|it| it.arguments.contains(&written)), "no `{kind}({written})`");
            }
        }
    }
}

#[test]
fn the_sample_has_every_setting() {
    for name in parse::SETTINGS {
        let has_it = |draft: &Draft| match name {
            "blackboard" => draft.blackboard.is_some(),
            _ => draft.settings.iter().any(|setting| setting.name == name),
        };
        assert!(drafts().iter().any(has_it), "no `{name}`");
    }
}

/// The parser's answer to a wrong attribute lists the right ones.
#[test]
fn the_sample_has_every_attribute() {
    for wrong in [
        "tree A() { #[wrong] slot a }",
        "tree A() { #[save(wrong)] slot a }",
        "#[save(wrong)] tree A() { slot a }",
        "tree A() { blackboard { #[save(wrong)] a: u8 } slot a }",
    ] {
        let message = mistakes(&format!("behavior_tree! {{ {wrong} }}")).remove(0);
        let listed = Vec::from_iter(message.split('`').filter(|part| part.starts_with("#[")));
        assert!(!listed.is_empty(), "{message}");
        for attribute in listed {
            let start = attribute.split('…').next().unwrap();
            assert!(SAMPLE.contains(start), "no `{attribute}`");
        }
    }
}
