//! Restores a tree from a save that another version of it wrote.
//!
//! The save's list is rewritten for today's tree, which then takes it as it takes any list. Only
//! that tree knows its types, so an entry that it refuses is left out of the next attempt.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::branch::{Branch, BranchReader};
use super::bytes::{Result, require};
use super::cells::Cells;
use super::lasting::{Lasting, Side};
use super::list::{Entry, List};
use super::matching::Matchings;
use super::named::by_name;
use super::resume::Resuming;
use super::sites::{Place, Sites};
use super::sketch::Sketches;
use super::value::{Unfit, Value, Values};
use crate::save::outline::Outline;
use crate::save::{Loss, LossKind, RestoreError};

/// Takes one part of a tree's state from a list, and keeps it. This is `dyn` so that the migration is
/// compiled once, and not for each tree.
pub type Taker<'t> = &'t mut dyn FnMut(&mut List<'_>) -> core::result::Result<(), Unfit>;

pub struct Takers<'t> {
    pub memory: Taker<'t>,
    /// Neither is wanted where only the blackboard is.
    pub arguments_and_run: Option<[Taker<'t>; 2]>,
}

pub fn migrate(
    (old, values): (&Sketches<'_>, &[Value<'_>]),
    outline: &'static Outline,
    takers: Takers<'_>,
) -> Result<Vec<Loss>> {
    let program: Sketches<'static> = Sketches::of_program(outline)?;
    let (mut sites, mut new_sites, values) =
        (Sites::new(old), Sites::new(&program), &mut Values(values));
    let arguments = values.take(sites.sketch(0).parameters.len())?;
    let cells = Cells::of(&mut sites, Some(values))?;
    let run = BranchReader { sites: &mut sites, values, depth: 0 }.root(0)?;
    require(values.0.is_empty())?;

    let (new_cells, matchings) = (Cells::of(&mut new_sites, None)?, Matchings::new(old, &program));
    let (old, new) =
        (Side { sites: &sites, cells: &cells }, Side { sites: &new_sites, cells: &new_cells });
    let lasting = Lasting::new(old, new, &matchings);
    let mut migration =
        Migration { sites: &sites, matchings: &matchings, lasting, losses: Vec::new() };
    migration.memory(takers.memory)?;
    if let Some([take_arguments, take_run]) = takers.arguments_and_run {
        migration.arguments(arguments, &program.0[program.root()].parameters, take_arguments)?;
        migration.run(&run, take_run)?;
    }
    Ok(migration.losses)
}

struct Migration<'m, 's> {
    sites: &'m Sites<'s>,
    matchings: &'m Matchings<'s>,
    lasting: Lasting<'m, 's>,
    losses: Vec<Loss>,
}

impl<'s> Migration<'_, 's> {
    fn memory(&mut self, take: Taker<'_>) -> Result<()> {
        // The second attempt is for the `fired` nodes whose events have turned out not to fit.
        for is_last in [false, true] {
            let entries = self.lasting.entries()?;
            let mut list = List::new(&entries);
            require(take(&mut list).is_ok() && list.is_used_up())?;
            let unfit = list.unfit.iter().map(|&index| &entries[index]);
            let fields = unfit.clone().filter_map(|entry| Some((entry.owner, entry.name?)));
            self.lasting.unfit.extend(fields);
            if is_last || self.lasting.unfit.is_empty() {
                self.lasting.list_losses(&mut self.losses);
                let nodes =
                    unfit.filter(|entry| entry.name.is_none() && entry.owner != Place::ROOT);
                self.losses
                    .extend(nodes.map(|it| self.sites.loss(LossKind::Lasting, it.owner, None)));
                self.list_trimmed(&list, &entries);
                break;
            }
        }
        Ok(())
    }

    /// The root's have no initial values, and nothing could evaluate them again.
    fn arguments(
        &mut self,
        values: &[Value<'s>],
        names: &[&'static str],
        take: Taker<'_>,
    ) -> Result<()> {
        let saved = (&self.sites.sketch(0).parameters[..], values);
        let entries = by_name(names, saved, (self.sites, Place::ROOT), &mut self.losses)
            .map_err(RestoreError::Parameter)?;
        let mut list = List::new(&entries);
        take(&mut list).map_err(|_| RestoreError::Parameter(names[list.taken - 1]))?;
        self.list_trimmed(&list, &entries);
        Ok(())
    }

    fn run(&mut self, run: &Branch<'s>, take: Taker<'_>) -> Result<()> {
        let mut refused = BTreeSet::new();
        loop {
            let (entries, losses) = (Vec::new(), Vec::new());
            let Self { sites, matchings, lasting, .. } = &*self;
            let mut resuming =
                Resuming { sites, matchings, lasting, refused: &refused, entries, losses };
            resuming.root(run);
            let Resuming { entries, losses, .. } = resuming;
            let mut list = List::new(&entries);
            if take(&mut list).is_ok() && list.is_used_up() {
                self.losses.extend(losses);
                self.list_trimmed(&list, &entries);
                return Ok(());
            }
            // Each attempt gives up one more node, and in the end the whole run.
            require(refused.insert(entries[list.taken - 1].owner) || refused.insert(Place::ROOT))?;
        }
    }

    fn list_trimmed(&mut self, list: &List<'_>, entries: &[Entry<'_>]) {
        let trimmed = list.trimmed.iter().map(|&index| &entries[index]);
        self.losses
            .extend(trimmed.map(|it| self.sites.loss(LossKind::PartOfValue, it.owner, it.name)));
    }
}
