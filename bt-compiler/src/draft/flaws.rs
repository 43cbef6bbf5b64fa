//! Makes sure that what is printed reads back as the draft, whatever was typed into its texts.

use proc_macro2::TokenTree;
use serde::Serialize;

use super::clause::Clause;
use super::model::{Draft, Entry, List, Node};
use super::print::{Page, Style};
use super::{read, text};
use crate::find;
use crate::nodes::{Children, Kind};

/// Something wrong in a draft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Flaw {
    /// `None` if it is in the tree's header or settings.
    pub node: Option<usize>,
    /// What is wrong.
    pub message: String,
}

/// Prints the draft and reads it back, so that its comments are where a later read finds them.
pub fn settled(draft: &Draft) -> Result<Draft, Vec<Flaw>> {
    read_back(draft).map_err(|cause| {
        let mut flaws = Vec::new();
        let whole = |message| Flaw { node: None, message };
        flaws.extend(header_flaw(draft).map(whole));
        visit(&draft.body.items, None, &mut 0, &mut flaws);
        if flaws.is_empty() { vec![whole(cause)] } else { flaws }
    })
}

fn read_back(draft: &Draft) -> Result<Draft, String> {
    let mut page = Page::new(Style::default(), 0, 0);
    page.push("{");
    page.item(&draft.notes, false, |page| page.tree(draft));
    page.push("\n}");
    let text = page.into_text();
    let tokens: Vec<_> = find::tokens(&text).map_err(|it| it.message)?.into_iter().collect();
    let differs = || "this text would be read as part of the tree around it".to_owned();
    let [TokenTree::Group(group)] = tokens.as_slice() else { return Err(differs()) };
    let [written] = read::block(&text, group, &[]).trees.try_into().map_err(|_| differs())?;
    let again = written.draft.map_err(|mistake| mistake.message)?;
    if same_tree(draft, &again) { Ok(again) } else { Err(differs()) }
}

fn header_flaw(draft: &Draft) -> Option<String> {
    let body = List { closing: draft.body.closing.clone(), ..List::default() };
    let cause = read_back(&Draft { body, ..draft.clone() }).err()?;
    let Draft { name, prefix, generics, bounds, notes, .. } = draft.clone();
    let parts = [
        ("Name", name.clone(), Draft { name, ..sample() }),
        ("Visibility", prefix.clone(), Draft { prefix, ..sample() }),
        ("Generics", generics.clone(), Draft { generics, ..sample() }),
        ("Bounds", bounds.clone(), Draft { bounds, ..sample() }),
        ("Attributes", notes.above.join("\n"), Draft { notes, ..sample() }),
    ];
    let part_flaw = parts.iter().find_map(|(part, text, alone)| blame(part, &[text], alone));
    let fields = draft.blackboard.iter().flat_map(|blackboard| &blackboard.fields.items);
    let mut entries = (draft.parameters.items.iter().map(|entry| ("parameter", entry)))
        .chain(draft.settings.iter().map(|entry| ("setting", entry)))
        .chain(fields.map(|entry| ("field", entry)));
    let entry_flaw = entries.find_map(|(what, entry)| {
        if entry.name.trim().is_empty() {
            return Some(format!("a {what} needs a name"));
        }
        let mut alone = sample();
        alone.parameters.items = vec![entry.clone(), entry.clone()];
        let texts = [&entry.name, &entry.r#type, &entry.value, &entry.notes.above.join("\n")];
        blame(&format!("the {what} `{}`", entry.name), &texts, &alone)
    });
    part_flaw.or(entry_flaw).or(Some(cause))
}

/// The flaw of a tree that is sound but for one `part`, which is named as the editor names it.
fn blame(part: &str, texts: &[&String], alone: &Draft) -> Option<String> {
    let cause = read_back(alone).err()?;
    // In the printed tree, an open bracket would be blamed on the tree's own closing one.
    let own = texts.iter().find_map(|text| find::tokens(text).err());
    Some(format!("in {part}: {}", own.map_or(cause, |mistake| mistake.message)))
}

fn sample() -> Draft {
    Draft { name: "Sample".to_owned(), ..Draft::default() }
}

fn visit(nodes: &[Node], parent: Option<&Node>, count: &mut usize, flaws: &mut Vec<Flaw>) {
    for (index, node) in nodes.iter().enumerate() {
        let flaw =
            node_flaw(node, parent.map_or("sequence", |it| &it.kind), index + 1 == nodes.len());
        flaws.extend(flaw.map(|message| Flaw { node: Some(*count), message }));
        *count += 1;
        visit(&node.children.items, Some(node), count, flaws);
    }
}

/// Tries the node alone, with plain nodes in place of those around it.
fn node_flaw(node: &Node, parent: &str, is_last: bool) -> Option<String> {
    let clause = Clause::named(&node.kind);
    match (Kind::from_keyword(&node.kind), clause.map(|it| it.owner.keyword())) {
        (_, Some(owner)) if parent != owner || !is_last => {
            return Some(format!("an `{}` must be the last child of its `{owner}`", node.kind));
        }
        (None, None) => return Some(format!("there is no node `{}`", node.kind)),
        (Some(Kind::Let), _) if node.label.is_some() => {
            return Some("a `let` has no label".to_owned());
        }
        _ => {}
    }
    let plain = |kind: &str, items| Node {
        kind: kind.to_owned(),
        children: List { items, ..List::default() },
        ..Node::default()
    };
    let leaf = || plain("action", Vec::new());
    let tree_of = |node: Node| {
        let mut tree = sample();
        tree.body.items.push(match clause.is_some() {
            true => plain(parent, vec![node]),
            false => plain(if has_arms(parent) { parent } else { "sequence" }, vec![node, leaf()]),
        });
        tree
    };
    let children = node.children.items.first().map(|_| leaf()).into_iter().collect();
    let mut alone = Node { label: node.label.clone(), ..plain(&node.kind, children) };
    // The texts are put in one by one, so that the first to break the node is named.
    let mut flaw_with = |part, text: &String, put: &dyn Fn(&mut Node)| {
        put(&mut alone);
        blame(part, &[text], &tree_of(alone.clone()))
    };
    let Node { arguments, arm, r#type, claims, notes, .. } = node;
    flaw_with("Arguments", arguments, &|it| it.arguments.clone_from(arguments))
        .or_else(|| flaw_with("Arm", arm, &|it| it.arm.clone_from(arm)))
        .or_else(|| flaw_with("Type", r#type, &|it| it.r#type.clone_from(r#type)))
        .or_else(|| flaw_with("Claims", &claims.join(", "), &|it| it.claims.clone_from(claims)))
        .or_else(|| {
            flaw_with("its comments or attributes", &notes.above.join("\n"), &|it| {
                it.notes.clone_from(notes);
                it.children.closing.clone_from(&node.children.closing);
            })
        })
}

fn has_arms(kind: &str) -> bool {
    Kind::from_keyword(kind).is_some_and(|kind| kind.children() == Children::Arms)
}

/// Whether they are equal apart from comments and layout.
fn same_tree(a: &Draft, b: &Draft) -> bool {
    fn texts(draft: &Draft) -> [&str; 4] {
        [&draft.prefix, &draft.name, &draft.generics, &draft.bounds]
    }
    fn entries(draft: &Draft) -> [&[Entry]; 3] {
        let fields = draft.blackboard.as_ref().map_or(&[][..], |it| &it.fields.items);
        [&draft.parameters.items, &draft.settings, fields]
    }
    let same_entry = |a: &Entry, b: &Entry| {
        same_code(&a.name, &b.name)
            && same_code(&a.r#type, &b.r#type)
            && same_code(&a.value, &b.value)
    };
    pairwise(&texts(a), &texts(b), |a, b| same_code(a, b))
        && a.blackboard.is_some() == b.blackboard.is_some()
        && pairwise(&entries(a), &entries(b), |a, b| pairwise(a, b, same_entry))
        && same_nodes(&a.body.items, &b.body.items, false)
}

fn same_nodes(a: &[Node], b: &[Node], are_arms: bool) -> bool {
    pairwise(a, b, |a, b| {
        (&a.kind, &a.label) == (&b.kind, &b.label)
            && pairwise(&a.claims, &b.claims, |a, b| same_code(a, b))
            && (!are_arms || same_code(&a.arm, &b.arm))
            && same_code(&a.r#type, &b.r#type)
            && same_code(&a.arguments, &b.arguments)
            && same_nodes(&a.children.items, &b.children.items, has_arms(&a.kind))
    })
}

fn same_code(a: &str, b: &str) -> bool {
    let same_tokens = || {
        let (places, others) = (text::token_places(a)?, text::token_places(b)?);
        Some(pairwise(&places, &others, |place, other| a[place.clone()] == b[other.clone()]))
    };
    a == b || same_tokens() == Some(true)
}

fn pairwise<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}
