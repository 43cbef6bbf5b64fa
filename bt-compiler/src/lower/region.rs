//! The output of lowering, and how large the code of each part will be.

use super::FUNCTION_WEIGHT;
use crate::nodes::{Earlier, Order, Plan};
use crate::syntax::{Node, NodeId};

/// How many regions of a wide step share a struct and a closure.
pub const BUNDLE: usize = FUNCTION_WEIGHT / 2;
/// A guard's test is compiled into each state beneath it, up to this many copies in all.
const GUARD_COPIES: usize = 16;
/// The heaviest region whose halting is copied to each node that halts it.
const INLINE_HALT_WEIGHT: usize = 64;

pub struct Region<'a> {
    pub id: usize,
    /// The node that runs it, below which its endings are reported.
    pub owner: NodeId,
    pub body: Step<'a>,
    /// It may be run as a probe.
    pub probed: bool,
    /// It is a branch of a `parallel`, so it has a `Done` state that keeps it from starting again.
    pub rests: bool,
    /// It is ticked by a function of its own.
    pub split: bool,
    /// It cannot have a function of its own, since it uses names whose types only rustc knows.
    pub inline: bool,
    /// It is nested too deep for rustc, so its state is stored beside the root's.
    pub detached: bool,
}

pub struct Step<'a> {
    /// For a role other than `Node`, the node that this is a part of.
    pub node: &'a Node,
    pub role: Role<'a>,
    /// A probe can reach it.
    pub probed: bool,
    /// It acts, so a probe stops just before it.
    pub stops_probe: bool,
    /// A restored tree may have to enter it afresh, so its region's enum has a variant for that.
    pub restarts: bool,
    /// It can be left running, so its region's enum has a variant for it.
    pub stored: bool,
    /// It is a `try` that can be left running, or runs nodes of another tree, which may hold one.
    pub hides_try: bool,
    /// It has a variant only for the time in which it waits for an outro. See `generate/sides.rs`.
    pub waits: bool,
    /// For a chain: it may be part of a winner that a `priority` above has probed.
    pub is_in_probe: bool,
    /// Its children in the same region.
    pub steps: Vec<Step<'a>>,
    pub regions: Vec<Region<'a>>,
    pub(super) size: Size,
}

pub enum Role<'a> {
    Node,
    /// Some children of a node that takes them in order.
    Chain(Order),
    /// One region, with the values of these `let`s. If the first has an `await`, that is the group's step.
    Group(Vec<Step<'a>>),
    /// A choice among its regions. Each has a variant, which holds that region's state.
    Arms,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    /// Blocks that it adds to its function.
    pub weight: usize,
    /// Blocks that it adds to its region.
    labels: usize,
    /// How deeply blocks nest in the regions beneath it that share its function.
    pub beneath: usize,
    variants: usize,
    /// The most guards above any one variant.
    guards: usize,
    /// A reactive node stands in it, in the same region.
    reactive: bool,
    slots: bool,
    refuses: bool,
    lingers: bool,
}

impl Region<'_> {
    pub fn has_state(&self) -> bool {
        self.rests || self.body.has_state()
    }

    /// Whether its halt is worth inlining. A single call would make every tick save its registers.
    pub fn is_small(&self) -> bool {
        self.body.size.weight <= INLINE_HALT_WEIGHT
    }

    /// Itself and the regions beneath it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let region = pending.pop()?;
            pending.extend(region.body.walk().flat_map(|step| &step.regions));
            Some(region)
        })
    }

    /// Whether a `slot` stands in it, at any depth.
    pub fn has_slots(&self) -> bool {
        self.body.size.slots
    }
}

impl<'a> Step<'a> {
    pub fn has_state(&self) -> bool {
        self.size.variants > 0
    }

    /// Whether a `cooldown` may stand in it, at any depth.
    pub fn may_refuse(&self) -> bool {
        self.size.refuses
    }

    /// Whether a halt may leave something running in it, at any depth.
    pub fn may_linger(&self) -> bool {
        self.size.lingers
    }

    /// As [`Self::may_linger`], of its own variant alone.
    pub fn holds_lingering(&self) -> bool {
        self.hides_try || self.regions.iter().any(|region| region.body.may_linger())
    }

    /// Whether a `slot` stands in it, at any depth.
    pub fn has_slots(&self) -> bool {
        self.size.slots
    }

    /// Itself, or the one node that it has moved into a region.
    pub fn ungrouped(&self) -> &Self {
        match (&self.role, &self.regions[..]) {
            (Role::Group(lets), [region]) if lets.is_empty() => region.body.ungrouped(),
            _ => self,
        }
    }

    /// Whether it holds the states of all its regions at once.
    pub fn forks(&self) -> bool {
        matches!(self.role, Role::Node) && self.node.forks()
    }

    /// Whether it has too many regions for one function.
    pub fn is_wide(&self) -> bool {
        self.regions.len() > FUNCTION_WEIGHT
    }

    /// The groups of regions whose states share a struct. Only a wide fork has any.
    pub fn bundles(&self) -> std::slice::Chunks<'_, Region<'a>> {
        if self.is_wide() && self.forks() { &self.regions[..] } else { &[] }.chunks(BUNDLE)
    }

    /// Whether a guard is checked once before its region resumes, and not in each state beneath it.
    pub fn checks_early(&self) -> bool {
        let Size { variants, guards, reactive, .. } = self.size;
        reactive || (variants > 1 && variants * guards > GUARD_COPIES)
    }

    /// Itself and the steps beneath it in the same region.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let step = pending.pop()?;
            pending.extend(step.steps.iter().rev());
            Some(step)
        })
    }

    pub(super) fn new(
        node: &'a Node,
        role: Role<'a>,
        steps: Vec<Self>,
        regions: Vec<Region<'a>>,
    ) -> Self {
        let stored = regions.iter().any(Region::has_state);
        let probed = steps.iter().any(|step| step.probed) || regions.iter().any(|it| it.probed);
        Self {
            node,
            role,
            probed,
            stops_probe: false,
            restarts: false,
            stored,
            hides_try: false,
            waits: false,
            is_in_probe: false,
            steps,
            regions,
            size: Size::default(),
        }
    }

    pub(super) fn measured(mut self) -> Self {
        let plan = matches!(self.role, Role::Node).then(|| self.node.plan());
        let chain = if let Role::Chain(order) = self.role { Some(order) } else { None };
        // These only lead from one child to the next, and need no block of their own.
        let is_wiring = chain.is_some()
            || matches!(plan, Some(Plan::Chain(Order { earlier: Earlier::Skipped, .. })));
        let mut size = Size {
            weight: usize::from(!is_wiring || self.restarts),
            labels: usize::from(!is_wiring || self.restarts),
            variants: usize::from(self.stored)
                + usize::from(self.stops_probe)
                + usize::from(self.restarts)
                + usize::from(self.waits),
            lingers: self.hides_try,
            reactive: chain.is_some_and(|order| order.earlier != Earlier::Skipped),
            slots: plan == Some(Plan::Slot),
            refuses: plan.is_some() && self.node.may_refuse(),
            ..Size::default()
        };
        for step in &self.steps {
            size.weight += step.size.weight;
            size.labels += step.size.labels;
            size.beneath = size.beneath.max(step.size.beneath);
            size.variants += step.size.variants;
            size.guards = size.guards.max(step.size.guards);
            size.reactive |= step.size.reactive;
            size.slots |= step.size.slots;
            size.refuses |= step.size.refuses;
            size.lingers |= step.size.lingers;
        }
        // A winner that runs beside an outro is ticked by a further copy of its code.
        if self.waits && chain.is_some_and(|order| order.earlier == Earlier::Entered) {
            let winners = self.steps.iter().rev().skip(1).filter(|step| step.has_state());
            size.weight += winners.map(|step| step.size.weight).sum::<usize>();
        }
        size.guards += usize::from(plan == Some(Plan::Guard));
        let inner_weight: usize = self.regions.iter().map(|region| region.body.size.weight).sum();
        // Even a lone task has closures, and rustc takes quadratic time over those of one function.
        let is_wide = self.is_wide();
        for region in &mut self.regions {
            let inner = region.body.size;
            let share = (inner.weight > 1 || is_wide) && inner_weight > FUNCTION_WEIGHT;
            region.split |= share && !region.inline;
            // An inline region that is too big still has labels of its own, so it counts as split.
            size.weight += if share || region.split { 1 } else { inner.weight + 1 };
            if !region.split {
                size.beneath = size.beneath.max(inner.labels + inner.beneath + 4);
            }
            size.slots |= inner.slots;
            size.refuses |= inner.refuses;
            size.lingers |= inner.lingers;
        }
        self.size = size;
        self
    }
}
