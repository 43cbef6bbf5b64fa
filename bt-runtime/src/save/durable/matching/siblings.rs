//! Matches the children of two nodes that are known to be the same.

use alloc::vec::Vec;

use super::{Matching, by_branch, by_label, has_weight, one_each, pairs_by_key};
use crate::Kind;
use crate::save::durable::sketch::{Node, Sketch, TOP};

/// Which unmatched nodes are replaced by their children in a list of siblings.
#[derive(Clone, Copy, PartialEq)]
enum Opened {
    None,
    Wrappers,
    /// And a `sequence` that is all of a block, since adding or removing a node makes or unmakes one.
    Blocks,
}

/// A node that is not matched yet.
#[derive(Clone, Copy)]
struct Sibling {
    node: usize,
    /// The nearest matched siblings on either side, by their indices in today's tree.
    gap: (usize, usize),
}

struct Siblings {
    old: Vec<Sibling>,
    new: Vec<Sibling>,
}

#[derive(Clone, Copy)]
struct Parents {
    old: usize,
    new: usize,
    opened: Opened,
}

fn as_many(old: usize, new: usize) -> bool {
    old == new
}

fn by_kind(node: &Node<'_>) -> (u32, bool) {
    (node.kind as u32, node.is_log_leaf())
}

impl<'s> Matching<'s> {
    /// Pairs the children that have kept their label or their text.
    pub(super) fn match_same_children(&mut self, old: usize, new: usize) {
        for opened in [Opened::None, Opened::Wrappers] {
            self.match_same(Parents { old, new, opened });
        }
    }

    /// Also pairs those that can only have been edited where they stand.
    pub(super) fn match_edited_children(&mut self, old: usize, new: usize) {
        self.match_same_children(old, new);
        let parents = Parents { old, new, opened: Opened::None };
        self.match_edited(parents);
        let parents = Parents { opened: Opened::Blocks, ..parents };
        self.match_same(parents);
        self.match_edited(parents);
        // Of equal neighbours, nobody can tell which were added or removed.
        self.match_by(parents, |_, _| true, |node, gap| Some((by_branch(node)?, gap)));
    }

    fn match_same(&mut self, parents: Parents) {
        let Siblings { old, new } = self.unmatched(parents);
        if old.is_empty() || new.is_empty() {
            return;
        }
        self.match_by(parents, one_each, |node, _| by_label(node));
        self.match_by(parents, one_each, |node, _| node.name.filter(|_| node.kind == Kind::Let));
        self.match_by(parents, one_each, |node, _| Some((by_branch(node)?, node.arm?)));
        self.match_by(parents, one_each, |node, _| by_branch(node));
        // Equal nodes are told apart by their neighbours.
        self.match_by(parents, as_many, |node, gap| Some((by_branch(node)?, gap)));
        self.match_by(parents, as_many, |node, (before, _)| Some((by_branch(node)?, before)));
        self.match_by(parents, as_many, |node, (_, after)| Some((by_branch(node)?, after)));
        self.match_by(parents, as_many, |node, _| by_branch(node));
    }

    fn match_edited(&mut self, parents: Parents) {
        let Siblings { old, new } = self.unmatched(parents);
        if old.is_empty() || new.is_empty() {
            return;
        }
        self.guess_by(parents, one_each, |node, _| Some((node.kind as u32, node.name?)));
        if self
            .old
            .nodes
            .get(parents.old)
            .is_some_and(|it| matches!(it.kind, Kind::Match | Kind::Subtree))
        {
            self.guess_by(parents, one_each, |node, _| Some((node.kind as u32, node.arm?)));
        }
        self.match_by_children(parents);
        self.guess_by(parents, as_many, |node, gap| Some((by_kind(node), gap)));
        // The neighbour on one side may have moved.
        self.guess_by(parents, one_each, |node, (before, _)| Some((by_kind(node), before)));
        self.guess_by(parents, one_each, |node, (_, after)| Some((by_kind(node), after)));
    }

    /// Pairs a node with the only one in its gap that has some of its descendants.
    fn match_by_children(&mut self, parents: Parents) {
        let Siblings { old, new } = self.unmatched(parents);
        let mut related = Vec::new();
        for saved in &old {
            let beneath =
                self.old.descendants(saved.node).filter(|&it| has_weight(&self.old.nodes[it]));
            let mut holders = beneath.filter_map(|it| {
                let now = self.new_of(it)?;
                let holder = new[..new.partition_point(|it| it.node < now)].last()?;
                let is_alike = self.new.nodes[holder.node].kind == self.old.nodes[saved.node].kind;
                let holds = self.new.descendants(holder.node).contains(&now);
                (holds && is_alike && holder.gap == saved.gap).then_some(holder.node)
            });
            let only = holders.next().filter(|&first| holders.all(|it| it == first));
            related.extend(only.map(|holder| (holder, saved.node)));
        }
        let holders = new.iter().map(|it| (it.node, it.node));
        for (old, new) in pairs_by_key(related.into_iter(), holders, one_each) {
            self.guess(old, new);
        }
    }

    fn match_by<K: Ord + Copy>(
        &mut self,
        parents: Parents,
        accept: fn(usize, usize) -> bool,
        key: fn(&Node<'s>, (usize, usize)) -> Option<K>,
    ) {
        self.pairs(parents, accept, key).into_iter().for_each(|(old, new)| self.pair(old, new));
    }

    fn guess_by<K: Ord + Copy>(
        &mut self,
        parents: Parents,
        accept: fn(usize, usize) -> bool,
        key: fn(&Node<'s>, (usize, usize)) -> Option<K>,
    ) {
        self.pairs(parents, accept, key).into_iter().for_each(|(old, new)| self.guess(old, new));
    }

    /// Pairs two nodes with different texts, unless something says that they are different nodes.
    fn guess(&mut self, old: usize, new: usize) {
        let labels = self.old.nodes[old].label.zip(self.new.nodes[new].label);
        let holds_matched = |sketch: &Sketch<'_>, matched: &[Option<u16>], node| {
            sketch
                .descendants(node)
                .any(|it| matched[it].is_some() && has_weight(&sketch.nodes[it]))
        };
        let has_parted = self.shared(old, new) == 0
            && holds_matched(self.old, &self.new_of, old)
            && holds_matched(self.new, &self.old_of, new);
        if labels.is_none_or(|(a, b)| a == b) && self.has_same_name(old, new) && !has_parted {
            self.pair(old, new);
        }
    }

    fn pairs<K: Ord + Copy>(
        &self,
        parents: Parents,
        accept: fn(usize, usize) -> bool,
        key: fn(&Node<'s>, (usize, usize)) -> Option<K>,
    ) -> Vec<(usize, usize)> {
        if parents.opened == Opened::None
            && self.old.children(parents.old).all(|it| self.new_of[it].is_some())
        {
            return Vec::new();
        }
        let Siblings { old, new } = self.unmatched(parents);
        let keyed = |sketch: &'s Sketch<'s>, siblings: Vec<Sibling>| {
            siblings
                .into_iter()
                .filter_map(move |it| Some((key(&sketch.nodes[it.node], it.gap)?, it.node)))
        };
        pairs_by_key(keyed(self.old, old), keyed(self.new, new), accept)
    }

    fn unmatched(&self, Parents { old, new, opened }: Parents) -> Siblings {
        let were = siblings(self.old, old, opened, &self.new_of);
        let are = siblings(self.new, new, opened, &self.old_of);
        // A node marks a place only if it is among the siblings on both sides.
        let old_mark = |node| self.new_of(node).filter(|now| are.binary_search(now).is_ok());
        let new_mark =
            |node| self.old_of(node).filter(|was| were.binary_search(was).is_ok()).map(|_| node);
        Siblings {
            old: in_gaps(self.old, &were, &self.new_of, old_mark),
            new: in_gaps(self.new, &are, &self.old_of, new_mark),
        }
    }
}

fn siblings(
    sketch: &Sketch<'_>,
    parent: usize,
    opened: Opened,
    matched: &[Option<u16>],
) -> Vec<usize> {
    let (mut siblings, mut rest) = (Vec::new(), sketch.descendants(parent));
    while let Some(index) = rest.next() {
        let node = &sketch.nodes[index];
        let opens = match opened {
            Opened::None => false,
            Opened::Wrappers => node.wraps.is_some(),
            Opened::Blocks => node.wraps.is_some() || sketch.is_block(index),
        };
        if !opens || matched[index].is_some() {
            siblings.push(index);
            rest.start = node.end;
        }
    }
    siblings
}

/// The unmatched ones among some siblings.
fn in_gaps(
    sketch: &Sketch<'_>,
    siblings: &[usize],
    matched: &[Option<u16>],
    mark: impl Fn(usize) -> Option<usize>,
) -> Vec<Sibling> {
    let (mut unmatched, mut before, mut gap_start) = (Vec::<Sibling>::new(), TOP, 0);
    for &node in siblings {
        if matched[node].is_none() {
            unmatched.push(Sibling { node, gap: (before, TOP) });
        } else if let Some(mark) = mark(node).filter(|_| !sketch.nodes[node].is_log_leaf()) {
            unmatched[gap_start..].iter_mut().for_each(|it| it.gap.1 = mark);
            (before, gap_start) = (mark, unmatched.len());
        }
    }
    unmatched
}
