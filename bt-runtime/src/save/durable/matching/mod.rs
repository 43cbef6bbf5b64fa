//! Finds each node of a saved tree in the tree as it is now. The surest evidence goes first: a label,
//! then the text of a whole branch, then most of that text, and last a node's place among its siblings.

mod siblings;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::places::Places;
use super::sketch::{Node, Sketch, Sketches, TOP};
use crate::Kind;

/// Works out each [`Matching`] once.
pub struct Matchings<'s> {
    old: &'s Sketches<'s>,
    pub new: &'s Sketches<'s>,
    known: RefCell<BTreeMap<(usize, usize), Rc<Matching<'s>>>>,
}

impl<'s> Matchings<'s> {
    pub fn new(old: &'s Sketches<'s>, new: &'s Sketches<'s>) -> Self {
        Self { old, new, known: RefCell::default() }
    }

    pub fn between(&self, old: usize, new: usize) -> Rc<Matching<'s>> {
        let work_out = || Rc::new(Matching::new((self.old, self.new), old, new));
        Rc::clone(self.known.borrow_mut().entry((old, new)).or_insert_with(work_out))
    }
}

/// Between one saved tree and one of today's, apart from their subtrees.
pub struct Matching<'s> {
    pub old: &'s Sketch<'s>,
    pub new: &'s Sketch<'s>,
    trees: (&'s Sketches<'s>, &'s Sketches<'s>),
    new_of: Vec<Option<u16>>,
    old_of: Vec<Option<u16>>,
}

/// Pairs the items of each side that have the same key, in order, if `accept` allows their counts.
pub fn pairs_by_key<K: Ord + Copy>(
    old: impl Iterator<Item = (K, usize)>,
    new: impl Iterator<Item = (K, usize)>,
    accept: fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let mut all: Vec<_> = old.map(|(key, item)| (key, false, item)).collect();
    if all.is_empty() {
        return Vec::new();
    }
    all.extend(new.map(|(key, item)| (key, true, item)));
    all.sort_unstable();
    let mut pairs = Vec::new();
    for group in all.chunk_by(|a, b| a.0 == b.0) {
        let (old, new) = group.split_at(group.partition_point(|it| !it.1));
        if accept(old.len(), new.len()) {
            pairs.extend(old.iter().zip(new).map(|(old, new)| (old.2, new.2)));
        }
    }
    pairs.sort_unstable();
    pairs
}

pub fn one_each(old: usize, new: usize) -> bool {
    (old, new) == (1, 1)
}

pub fn by_label<'a>(node: &Node<'a>) -> Option<(u32, &'a str)> {
    Some((node.kind as u32, node.label?))
}

/// A wrapper has the text of what it wraps, and must not be taken for it.
pub fn by_branch(node: &Node<'_>) -> Option<(u32, bool, u32)> {
    Some((node.kind as u32, node.wraps.is_some(), node.branch))
}

/// Whether a node counts towards the likeness of two branches.
fn has_weight(node: &Node<'_>) -> bool {
    !matches!(node.kind, Kind::Log | Kind::Sequence)
}

impl<'s> Matching<'s> {
    fn new(trees: (&'s Sketches<'s>, &'s Sketches<'s>), old: usize, new: usize) -> Self {
        let (old, new) = (&trees.0.0[old], &trees.1.0[new]);
        let (new_of, old_of) = (vec![None; old.nodes.len()], vec![None; new.nodes.len()]);
        let mut matching = Self { old, new, trees, new_of, old_of };
        if old.bytes == new.bytes {
            (0..old.nodes.len()).for_each(|node| matching.pair(node, node));
            return matching;
        }
        let labelled = matching.unique_anywhere(by_label);
        labelled.into_iter().for_each(|(old, new)| matching.pair(old, new));
        matching.match_beneath(TOP, Self::match_same_children);
        // What the first round pairs may leave one of several equal nodes alone.
        for _ in 0..2 {
            matching.match_moved();
            matching.match_similar();
            matching.match_beneath(TOP, Self::match_edited_children);
        }
        matching
    }

    /// What a saved node has become. [`TOP`] stays.
    pub fn new_of(&self, old: usize) -> Option<usize> {
        self.new_of.get(old).map_or(Some(TOP), |new| new.map(usize::from))
    }

    pub fn old_of(&self, new: usize) -> Option<usize> {
        self.old_of[new].map(usize::from)
    }

    /// The child of `new_parent` that a saved child has become, or has been wrapped in, or that is
    /// what it wrapped.
    pub fn child_in(&self, old_child: usize, new_parent: usize) -> Option<usize> {
        let mut branch = old_child..self.old.nodes[old_child].end;
        let is_more_than_logs = self.old.nodes[branch.clone()].iter().any(has_weight);
        let (old, new) = branch.find_map(|old| {
            let is_aside =
                is_more_than_logs && old != old_child && self.old.nodes[old].kind == Kind::Log;
            Some((old, self.new_of(old).filter(|_| !is_aside)?))
        })?;
        let child = self.new.child_over(new, new_parent)?;
        (child == new || self.old_of(child).is_none_or(|it| it == old)).then_some(child)
    }

    /// Where the children of a saved node now stand.
    pub fn places(&self, old: usize, new: usize) -> Places {
        let place = |child| self.child_in(child, new).map(|child| self.new.nodes[child].place);
        let (saved, now) = (&self.old.nodes[old], &self.new.nodes[new]);
        let places = match self.new_of(old) {
            // It has moved here from another tree, unchanged.
            None if (saved.branch, saved.child_count) == (now.branch, now.child_count) => {
                (0..now.child_count).map(Some).collect()
            }
            _ => self.old.children(old).map(place).collect(),
        };
        Places { now: places, count: now.child_count }
    }

    fn pair(&mut self, old: usize, new: usize) {
        if self.new_of[old].is_none() && self.old_of[new].is_none() {
            (self.new_of[old], self.old_of[new]) = (Some(new as u16), Some(old as u16));
        }
    }

    /// The unmatched nodes whose key only one on each side has.
    fn unique_anywhere<K: Ord + Copy>(
        &self,
        key: fn(&Node<'s>) -> Option<K>,
    ) -> Vec<(usize, usize)> {
        let keyed = |sketch: &'s Sketch<'s>, matched: &[Option<u16>]| -> Vec<_> {
            let unmatched = (0..matched.len()).filter(|&node| matched[node].is_none());
            unmatched.filter_map(|node| Some((key(&sketch.nodes[node])?, node))).collect()
        };
        let (old, new) = (keyed(self.old, &self.new_of), keyed(self.new, &self.old_of));
        pairs_by_key(old.into_iter(), new.into_iter(), one_each)
    }

    /// Matches the children of each matched node at or beneath `top`, parents first.
    fn match_beneath(&mut self, top: usize, match_children: fn(&mut Self, usize, usize)) {
        for old in [top].into_iter().chain(self.old.descendants(top)) {
            let has_unmatched = self.old.children(old).any(|child| self.new_of[child].is_none());
            if let Some(new) = self.new_of(old).filter(|_| has_unmatched) {
                match_children(self, old, new);
            }
        }
    }

    /// Pairs branches that are unchanged, wherever they now stand.
    fn match_moved(&mut self) {
        for (old, new) in self.unique_anywhere(by_branch) {
            if self.new_of[old].is_none() {
                self.pair(old, new);
                self.match_beneath(old, Self::match_same_children);
            }
        }
    }

    /// Pairs nodes that have more than half of their branches in common, children first.
    fn match_similar(&mut self) {
        for old in (0..self.old.nodes.len()).rev() {
            if self.new_of[old].is_none() {
                let candidates = self.holders_of_descendants(old).into_iter();
                let scored = candidates.filter_map(|new| Some((self.likeness(old, new)?, new)));
                let best = scored.max().filter(|&(_, new)| !self.suits_an_ancestor(old, new));
                best.into_iter().for_each(|(_, new)| self.pair(old, new));
            }
        }
    }

    /// The unmatched nodes of its kind that now stand above any of a saved node's descendants.
    fn holders_of_descendants(&self, old: usize) -> BTreeSet<usize> {
        let mut holders = BTreeSet::new();
        for new in self.old.descendants(old).filter_map(|it| self.new_of(it)) {
            let above =
                self.new.ancestry(new, TOP).skip(1).take_while(|&it| self.old_of[it].is_none());
            holders.extend(above.filter(|&it| self.new.nodes[it].kind == self.old.nodes[old].kind));
        }
        holders
    }

    /// Whether a node further up has the text that this one lacks, as when one of two nested loops is gone.
    fn suits_an_ancestor(&self, old: usize, new: usize) -> bool {
        let has_text = |node: usize| self.old.nodes[node].text == self.new.nodes[new].text;
        let mut above = self.old.ancestry(old, TOP).take_while(|&it| self.new_of[it].is_none());
        !has_text(old)
            && above.any(|it| self.old.nodes[it].kind == self.new.nodes[new].kind && has_text(it))
    }

    /// In thousandths, if it is more than half.
    fn likeness(&self, old: usize, new: usize) -> Option<usize> {
        let weight = |sketch: &Sketch<'_>, node: usize| {
            let beneath = sketch.nodes[sketch.descendants(node)].iter().filter(|it| has_weight(it));
            beneath.count() + usize::from(sketch.nodes[node].text.is_some())
        };
        let (saved, now) = (&self.old.nodes[old], &self.new.nodes[new]);
        let shared =
            self.shared(old, new) + usize::from(saved.text.is_some() && saved.text == now.text);
        let all = weight(self.old, old).max(weight(self.new, new));
        (2 * shared > all && self.has_same_name(old, new)).then(|| 1_000 * shared / all)
    }

    /// How many nodes beneath one are now beneath the other.
    fn shared(&self, old: usize, new: usize) -> usize {
        let beneath = self.old.descendants(old).filter(|&it| has_weight(&self.old.nodes[it]));
        let now = self.new.descendants(new);
        beneath.filter(|&it| self.new_of(it).is_some_and(|it| now.contains(&it))).count()
    }

    /// A task of another type is another node, and so is a call of another tree, unless that has
    /// only been renamed. A slot is known by its body.
    fn has_same_name(&self, old: usize, new: usize) -> bool {
        let (old, new) = (&self.old.nodes[old], &self.new.nodes[new]);
        let callee_text =
            |trees: &Sketches<'_>, call: &Node<'_>| Some(trees.0[call.callee?].nodes[0].branch);
        let (saved, now) = (callee_text(self.trees.0, old), callee_text(self.trees.1, new));
        old.name == new.name || old.kind == Kind::Slot || (saved.is_some() && saved == now)
    }
}
