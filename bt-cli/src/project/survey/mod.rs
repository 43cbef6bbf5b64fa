//! What is wrong with the trees in some files, and which of them use which.
//!
//! The macro leaves the checks across trees to constants, in the runtime's `checks`. Those on
//! cycles and claims need static tables, so they are made again here; a test compares the two.

mod calls;
mod claims;
mod cycles;
mod warnings;

use std::ops::Range;

use bt_compiler::Mistake;
use proc_macro2::Span;

use super::names::Meaning;
use super::{Entry, Index, Source, on_large_stack};
use warnings::Warning;

pub struct Problem {
    pub source: usize,
    pub range: Range<usize>,
    pub message: String,
    /// It is on a cycle that another problem reports, at the cycle's first tree.
    pub is_echo: bool,
}

/// A `subtree` keyword, and the name of the tree that it runs.
pub struct Link {
    pub source: usize,
    pub offset: usize,
    pub target: usize,
    pub target_offset: usize,
}

pub struct Survey {
    /// In the order of the sources, and of their text.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
    pub links: Vec<Link>,
    pub tree_count: usize,
}

/// For each call of each tree, the tree that it runs, if that is certain and has no mistake of its
/// own.
type Callees = Vec<Vec<Option<usize>>>;

impl Problem {
    pub(super) fn of(source: usize, Mistake { range, message }: Mistake) -> Self {
        Self { source, range, message, is_echo: false }
    }

    fn at(entry: &Entry, span: Span, message: &str) -> Self {
        Self::of(entry.source, Mistake { range: span.byte_range(), message: message.to_owned() })
    }
}

/// It works on a large stack of its own.
pub fn survey(sources: &[Source]) -> Survey {
    on_large_stack(|| {
        let mut index = Index::of(sources);
        let mut problems = std::mem::take(&mut index.unparsed);
        for Entry { tree, source, .. } in &mut index.entries {
            problems.extend(tree.mistakes.drain(..).map(|mistake| Problem::of(*source, mistake)));
        }
        let callees = across_trees(&index.entries, &mut problems);
        let warnings = warnings::of(&index.entries, &callees);
        problems.sort_by_key(|it| (it.source, it.range.start));
        problems
            .dedup_by(|a, b| (a.source, &a.range, &a.message) == (b.source, &b.range, &b.message));
        Survey { problems, warnings, links: links(&index), tree_count: index.entries.len() }
    })
}

fn across_trees(entries: &[Entry], problems: &mut Vec<Problem>) -> Callees {
    let is_sound = |id: usize| entries[id].tree.summary.is_some();
    let callees_where = |admits: &dyn Fn(usize) -> bool| -> Callees {
        let callees_of = |(caller, entry): (usize, &Entry)| {
            let callee = |meaning: &Meaning| match *meaning {
                Meaning::Tree(id) if admits(caller) && admits(id) => Some(id),
                _ => None,
            };
            entry.meanings.iter().map(callee).collect()
        };
        entries.iter().enumerate().map(callees_of).collect()
    };
    let mut callees = callees_where(&is_sound);
    calls::check(entries, &callees, problems);
    // A cycle is one whatever else is wrong with its trees.
    for first in cycles::report(entries, &callees_where(&|_| true), problems) {
        callees[first].fill(None);
    }

    let mut abilities = vec![None; entries.len()];
    let mut outro_slots = vec![None; entries.len()];
    let mut claims = claims::Claims::new(entries, &callees);
    for id in cycles::callees_first(&callees) {
        let Entry { tree, source, .. } = &entries[id];
        let Some(summary) = &tree.summary else { continue };
        let callee = |node| callees[id][tree.call_at(node)?];
        let (able, unmet) = summary.evaluate(|node| abilities[callee(node)?].clone());
        let (slots, too_deep) = tree.outro_slots(|node| outro_slots[callee(node)?].as_ref());
        (abilities[id], outro_slots[id]) = (Some(able), Some(slots));
        let mistakes = unmet.into_iter().chain(too_deep);
        problems.extend(mistakes.map(|mistake| Problem::of(*source, mistake)));
        claims.check(id, problems);
    }
    callees
}

fn links(index: &Index) -> Vec<Link> {
    let mut links = Vec::new();
    for entry in &index.entries {
        for (at, call) in entry.tree.calls.iter().enumerate() {
            if let [callee] = index.candidates(entry, at)[..] {
                links.push(Link {
                    source: entry.source,
                    offset: call.keyword.byte_range().start,
                    target: callee.source,
                    target_offset: callee.tree.span.byte_range().start,
                });
            }
        }
    }
    links
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_call_on_a_cycle_has_a_problem_and_every_call_a_link() {
        let texts = [
            ("lib.rs", "mod b; behavior_tree! { tree A() { subtree b::B() } }"),
            ("b.rs", "\nbehavior_tree! { pub tree B() { subtree crate::A() } }"),
            ("c.rs", "behavior_tree! { tree C() { subtree A(), sequence {} } }"),
        ];
        let sources = texts.map(|(path, text)| Source {
            path: path.into(),
            module: vec![],
            text: text.into(),
        });
        let Survey { problems, links, .. } = survey(&sources);
        let text = |source: usize, at: usize| &texts[source].1[at..at + 3];
        let found: Vec<_> = problems
            .iter()
            .map(|it| (it.source, text(it.source, it.range.start), it.is_echo))
            .collect();
        assert_eq!(found[..2], [(0, "B()", false), (1, "A()", true)]);
        assert!(problems[1].message.contains("B -> A -> B;"));
        let found: Vec<_> = links
            .iter()
            .map(|it| (text(it.source, it.offset), text(it.target, it.target_offset)))
            .collect();
        assert_eq!(found, [("sub", "B()"), ("sub", "A()"), ("sub", "A()")]);
    }
}
