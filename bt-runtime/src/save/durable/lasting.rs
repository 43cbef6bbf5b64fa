//! Lets blackboards and lasting state follow their nodes, even from one subtree into another.

use alloc::vec;
use alloc::vec::Vec;

use super::bytes::Result;
use super::cells::Cells;
use super::list::Entry;
use super::matching::{Matchings, by_branch, by_label, one_each, pairs_by_key};
use super::places::Places;
use super::sites::{Place, Sites};
use super::sketch::{Node, TOP};
use super::value::Value;
use crate::Kind;
use crate::save::{Loss, LossKind};

pub struct Side<'m, 's> {
    pub sites: &'m Sites<'s>,
    pub cells: &'m Cells<'s>,
}

pub struct Lasting<'m, 's> {
    old: Side<'m, 's>,
    pub new: Side<'m, 's>,
    matchings: &'m Matchings<'s>,
    /// For each of today's cells, the saved one that it goes on from.
    sources: Vec<Option<usize>>,
    /// For each saved cell, whether it is such a source.
    is_followed: Vec<bool>,
    /// The saved fields that have turned out not to fit.
    pub unfit: Vec<(Place, &'s str)>,
}

impl<'m, 's> Lasting<'m, 's> {
    pub fn new(old: Side<'m, 's>, new: Side<'m, 's>, matchings: &'m Matchings<'s>) -> Self {
        let (sources, is_followed) =
            (vec![None; new.cells.0.len()], vec![false; old.cells.0.len()]);
        let mut lasting = Self { old, new, matchings, sources, is_followed, unfit: Vec::new() };
        lasting.link(0, 0);
        lasting
    }

    /// The list for today's tree.
    pub fn entries(&self) -> Result<Vec<Entry<'s>>> {
        let mut entries = Vec::with_capacity(self.sources.len());
        for (index, cell) in self.new.cells.0.iter().enumerate() {
            let Some(site) = cell.inner else {
                self.list_node(index, &mut entries)?;
                continue;
            };
            let fields = 0..self.new.sites.sketch(site).fields.len();
            let missing = || Entry::saved(Value::MISSING, Place::ROOT);
            entries.extend(fields.map(|field| self.field(index, field).unwrap_or_else(missing)));
        }
        Ok(entries)
    }

    /// What has no place in today's tree. Lasting state that was never set is no loss.
    pub fn list_losses(&self, losses: &mut Vec<Loss>) {
        let mut fields_now = vec![&[][..]; self.is_followed.len()];
        for (cell, source) in self.new.cells.0.iter().zip(&self.sources) {
            if let Some((site, source)) = cell.inner.zip(*source) {
                fields_now[source] = &self.new.sites.sketch(site).fields;
            }
        }
        let sites = self.old.sites;
        for (index, cell) in self.old.cells.0.iter().enumerate() {
            if let Some(site) = cell.inner {
                let place = Place { site, node: TOP };
                let is_kept = |name| {
                    fields_now[index].contains(name) && !self.unfit.contains(&(place, *name))
                };
                let dropped = sites.sketch(site).fields.iter().filter(|name| !is_kept(name));
                losses.extend(dropped.map(|name| sites.loss(LossKind::Value, place, Some(name))));
            } else if !self.is_followed[index] && !cell.values.iter().all(|it| it.is_blank()) {
                losses.push(sites.loss(LossKind::Lasting, cell.place, None));
            }
        }
    }

    /// Whether a `fired` or a `wait_for` would compare its count with that of the same event. That is
    /// known only of one in the blackboard, whose cell is `owner`.
    pub fn has_same_event(&self, old: &Node<'_>, new: &Node<'_>, owner: Option<usize>) -> bool {
        let is_kept = |field| owner.is_some_and(|owner| self.field(owner, field).is_some());
        new.event.is_none_or(|field| old.text == new.text && is_kept(field))
    }

    fn link(&mut self, old: usize, new: usize) {
        if self.is_followed[old] || self.sources[new].is_some() {
            return;
        }
        (self.is_followed[old], self.sources[new]) = (true, Some(old));
        let (old_cells, new_cells) = (self.old.cells, self.new.cells);
        let Some((old_site, new_site)) = old_cells.0[old].inner.zip(new_cells.0[new].inner) else {
            return;
        };
        let matching = self
            .matchings
            .between(self.old.sites.all[old_site].tree, self.new.sites.all[new_site].tree);
        for child in old_cells.children(old) {
            let node = matching.new_of(old_cells.0[child].place.node);
            if let Some(cell) = node.and_then(|node| new_cells.child(new, node)) {
                self.link(child, cell);
            }
        }
        self.link_strays(old, new, by_label);
        self.link_strays(old, new, by_branch);
        self.link_strays(old, new, |node| node.name);
    }

    /// Finds the nodes that have moved between the subtrees of one tree.
    fn link_strays<K: Ord + Copy>(
        &mut self,
        old: usize,
        new: usize,
        key: fn(&Node<'s>) -> Option<K>,
    ) {
        let keyed = |side: &Side<'_, 's>, cell: usize| {
            Some((key(side.sites.node(side.cells.0[cell].place))?, cell))
        };
        let strays = self.old.cells.within(old).filter(|&cell| !self.is_followed[cell]);
        let vacant = self.new.cells.within(new).filter(|&cell| self.sources[cell].is_none());
        let strays = strays.filter_map(|cell| keyed(&self.old, cell));
        for (old, new) in
            pairs_by_key(strays, vacant.filter_map(|cell| keyed(&self.new, cell)), one_each)
        {
            self.link(old, new);
        }
    }

    /// The saved value for a field of one of today's blackboards.
    fn field(&self, cell: usize, field: usize) -> Option<Entry<'s>> {
        let name = *self.new.sites.sketch(self.new.cells.0[cell].inner?).fields.get(field)?;
        let source = &self.old.cells.0[self.sources[cell]?];
        let place = Place { site: source.inner?, node: TOP };
        let saved = self.old.sites.sketch(place.site).fields.iter().position(|it| *it == name)?;
        (!self.unfit.contains(&(place, name)))
            .then(|| Entry::saved(source.values[saved], place).named(name))
    }

    fn list_node(&self, index: usize, entries: &mut Vec<Entry<'s>>) -> Result<()> {
        let cell = &self.new.cells.0[index];
        let node = self.new.sites.node(cell.place);
        let source = self.sources[index].map(|source| &self.old.cells.0[source]).filter(|source| {
            let sees_same_blackboard = self.sources[cell.owner] == Some(source.owner);
            self.has_same_event(
                self.old.sites.node(source.place),
                node,
                sees_same_blackboard.then_some(cell.owner),
            )
        });
        let Some(source) = source else {
            let blank = Place::ROOT;
            match node.kind {
                Kind::Fired => entries.push(Entry::made(None::<u32>, blank)),
                Kind::Changed | Kind::Once => entries.push(Entry::made(false, blank)),
                Kind::Random => entries
                    .extend((0..=node.child_count.div_ceil(8)).map(|_| Entry::made(0, blank))),
                _ => entries.push(Entry::made(0, blank)),
            }
            return Ok(());
        };
        let (owner, values) = (source.place, source.values);
        let (Kind::Sequence | Kind::RoundRobin | Kind::Random, [marks @ .., child]) =
            (node.kind, values)
        else {
            entries.extend(values.iter().map(|value| Entry::saved(*value, owner)));
            return Ok(());
        };
        let (places, child) = (self.places(owner, cell.place), child.read::<u32>()? as usize);
        let child = match node.kind {
            Kind::Random => {
                entries
                    .extend(places.marks(marks)?.into_iter().map(|byte| Entry::made(byte, owner)));
                places.of(child).unwrap_or(0)
            }
            Kind::Sequence => places.to_start_at(child).min(places.count - 1),
            _ => places.to_start_at(child) % places.count,
        };
        entries.push(Entry::made(child, owner));
        Ok(())
    }

    fn places(&self, old: Place, new: Place) -> Places {
        let matching = self
            .matchings
            .between(self.old.sites.all[old.site].tree, self.new.sites.all[new.site].tree);
        matching.places(old.node, new.node)
    }
}
