//! The blackboards and the lasting state of a tree, node by node, in the order of a save's list.

use alloc::vec::Vec;
use core::ops::Range;

use super::bytes::{Result, require};
use super::sites::{Place, Sites};
use super::value::{Value, Values};
use crate::Kind;
use crate::save::RestoreError;

/// rustc follows types nowhere near as deep.
const MAX_SUBTREE_NESTING: usize = 256;

/// What one node keeps from run to run. The first cell is the root's blackboard.
pub struct Cell<'s> {
    pub place: Place,
    /// For the root and for a `subtree` node, the site whose blackboard this is.
    pub inner: Option<usize>,
    /// The cell of the blackboard that its node sees.
    pub owner: usize,
    /// One past the last cell within it.
    pub end: usize,
    /// None for a tree that is yet to be restored.
    pub values: &'s [Value<'s>],
}

pub struct Cells<'s>(pub Vec<Cell<'s>>);

impl<'s> Cells<'s> {
    /// Takes each cell's values from a save, if one is given.
    pub fn of(sites: &mut Sites<'s>, mut values: Option<&mut Values<'s>>) -> Result<Self> {
        let mut cells = Self(Vec::new());
        let root = Cell { place: Place::ROOT, inner: Some(0), owner: 0, end: 0, values: &[] };
        cells.add(root, sites, &mut values, 0).map(|()| cells)
    }

    /// The cells of the nodes of one tree, given that of its blackboard.
    pub fn children(&self, owner: usize) -> impl Iterator<Item = usize> {
        let within = move |cell: usize| Some(cell).filter(|&cell| cell < self.0[owner].end);
        core::iter::successors(within(owner + 1), move |&cell| within(self.0[cell].end))
    }

    pub fn within(&self, owner: usize) -> Range<usize> {
        owner + 1..self.0[owner].end
    }

    /// The cell of one node of that tree.
    pub fn child(&self, owner: usize, node: usize) -> Option<usize> {
        // A cell that is further in belongs to the child above it, so the nodes never go down.
        let node_of = |cell: &Cell<'_>| -> usize {
            let mut node = cell.place.node;
            let mut above = cell.owner;
            while above != owner {
                (node, above) = (self.0[above].place.node, self.0[above].owner);
            }
            node
        };
        let within = &self.0[self.within(owner)];
        let found = within.partition_point(|cell| node_of(cell) < node);
        (node_of(within.get(found)?) == node).then_some(owner + 1 + found)
    }

    fn add(
        &mut self,
        mut cell: Cell<'s>,
        sites: &mut Sites<'s>,
        values: &mut Option<&mut Values<'s>>,
        depth: usize,
    ) -> Result<()> {
        require(depth <= MAX_SUBTREE_NESTING)?;
        if let Some(values) = values {
            cell.values = values.take(cell.value_count(sites, values)?)?;
        }
        let (index, inner) = (self.0.len(), cell.inner);
        self.0.push(cell);
        if let Some(site) = inner {
            for &node in &sites.sketch(site).lasting {
                let place = Place { site, node };
                let cell =
                    Cell { place, inner: sites.enter(place), owner: index, end: 0, values: &[] };
                self.add(cell, sites, values, depth + 1)?;
            }
        }
        self.0[index].end = self.0.len();
        Ok(())
    }
}

impl Cell<'_> {
    fn value_count(&self, sites: &Sites<'_>, next: &Values<'_>) -> Result<usize> {
        if let Some(site) = self.inner {
            return Ok(sites.sketch(site).fields.len());
        }
        let node = sites.node(self.place);
        Ok(match node.kind {
            Kind::Changed => {
                1 + usize::from(next.0.first().ok_or(RestoreError::Damaged)?.read::<bool>()?)
            }
            Kind::Random => node.child_count.div_ceil(8) + 1,
            _ => 1,
        })
    }
}
