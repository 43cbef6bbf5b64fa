//! The running nodes of a save, read from its flat list by its own outlines.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::bytes::{Result, require};
use super::sites::{Place, Sites};
use super::sketch::{Node, TOP, option};
use super::value::{Value, Values};
use crate::Kind;
use crate::save::parts::{AFRESH, FINISHED, IDLE};
use crate::save::waiting::{WAITING, before};
use crate::save::{Loss, LossKind, RestoreError};

/// Of branches within branches, so that reading cannot run out of stack.
const MAX_NESTING: usize = 512;

pub struct Branch<'s> {
    pub site: usize,
    /// The `let`s that are in scope, since the node that holds this branch.
    pub lets: Vec<(usize, Value<'s>)>,
    pub end: End<'s>,
}

pub enum End<'s> {
    Idle,
    Finished,
    /// A probe has stopped before this node.
    Before(usize),
    /// This node is to be entered afresh.
    Afresh(usize),
    Running(Box<Frame<'s>>),
    /// The chosen child of a choice, with what its pattern bound.
    Arm(Box<Frame<'s>>),
    /// A node that waits for an outro. Its branches are the winner and the loser.
    Sides(Box<Frame<'s>>),
}

pub struct Frame<'s> {
    pub node: usize,
    pub values: &'s [Value<'s>],
    /// What it stores only while it waits for an outro.
    pub waiting: Option<&'s [Value<'s>]>,
    pub branches: Vec<Branch<'s>>,
}

impl Branch<'_> {
    /// The node that it leads to. After a panic, that may be a `sequence` with only its `let`s.
    pub fn target(&self, sites: &Sites<'_>) -> Option<usize> {
        match &self.end {
            End::Idle | End::Finished => {
                Some(sites.sketch(self.site).nodes[self.lets.last()?.0].parent)
                    .filter(|&it| it != TOP)
            }
            End::Before(node) | End::Afresh(node) => Some(*node),
            End::Running(frame) | End::Arm(frame) | End::Sides(frame) => Some(frame.node),
        }
    }

    /// Lists what is lost if it is dropped, and says whether anything ran in it.
    pub fn list_losses(&self, sites: &Sites<'_>, losses: &mut Vec<Loss>) -> bool {
        let Some(node) = self.target(sites) else { return false };
        let (place, mut runs_beneath) = (Place { site: self.site, node }, false);
        match (&self.end, sites.node(place).kind) {
            (End::Running(_), Kind::Finally) => {
                losses.push(sites.loss(LossKind::Finally, place, None))
            }
            (End::Running(_), Kind::Try) => losses.push(sites.loss(LossKind::Outro, place, None)),
            _ => {}
        }
        if let End::Running(frame) | End::Arm(frame) | End::Sides(frame) = &self.end {
            for branch in &frame.branches {
                runs_beneath |= branch.list_losses(sites, losses);
            }
        }
        losses.extend((!runs_beneath).then(|| sites.loss(LossKind::Run, place, None)));
        true
    }
}

pub struct BranchReader<'r, 's> {
    pub sites: &'r mut Sites<'s>,
    pub values: &'r mut Values<'s>,
    pub depth: usize,
}

impl<'s> BranchReader<'_, 's> {
    /// Of the tree at a site.
    pub fn root(&mut self, site: usize) -> Result<Branch<'s>> {
        self.branch(site, self.sites.sketch(site).descendants(TOP))
    }

    fn branch(&mut self, site: usize, mut within: Range<usize>) -> Result<Branch<'s>> {
        let (nodes, mut lets) = (&self.sites.sketch(site).nodes, Vec::new());
        let end = loop {
            let index = |code: i32| {
                usize::try_from(code)
                    .ok()
                    .filter(|it| within.contains(it))
                    .ok_or(RestoreError::Damaged)
            };
            let node = match self.values.next()?.read()? {
                IDLE => break End::Idle,
                FINISHED => break End::Finished,
                code @ AFRESH.. => break End::Afresh(index(code - AFRESH)?),
                code @ ..0 => break End::Before(index(before(code))?),
                code => index(code)?,
            };
            if nodes[node].kind != Kind::Let {
                break self.nested(|reader| reader.node(Place { site, node }))?;
            }
            require(within.contains(&nodes[node].parent) || !lets.is_empty())?;
            lets.push((node, self.values.next()?));
            within = nodes[node].end
                ..nodes.get(nodes[node].parent).map_or(0, |it| it.end.min(within.end));
        };
        Ok(Branch { site, lets, end })
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        require(self.depth < MAX_NESTING)?;
        self.depth += 1;
        let read = read(self);
        self.depth -= 1;
        read
    }

    fn node(&mut self, place: Place) -> Result<End<'s>> {
        let (Place { site, node: index }, node) = (place, self.sites.node(place));
        let sketch = self.sites.sketch(site);
        let Some(count) = self.value_count(node)? else {
            return self.sides(place, |reader| reader.branch(site, sketch.descendants(index)));
        };
        let (values, waiting) = (self.values.take(count)?, self.waiting(node)?);
        let branches = match node.kind {
            Kind::Forever | Kind::UntilFailure | Kind::UntilSuccess => Vec::new(),
            Kind::Match | Kind::Random | Kind::Utility | Kind::Try | Kind::RoundRobin => {
                vec![self.arm(place)?]
            }
            Kind::Slot => vec![self.arm(self.sites.all[site].call.ok_or(RestoreError::Damaged)?)?],
            Kind::Subtree => {
                let callee = self.sites.enter(place).ok_or(RestoreError::Damaged)?;
                vec![self.root(callee)?]
            }
            _ => sketch
                .children(index)
                .map(|it| self.branch(site, it..sketch.nodes[it].end))
                .collect::<Result<_>>()?,
        };
        Ok(End::Running(Box::new(Frame { node: index, values, waiting, branches })))
    }

    /// `None` for a node that is listed only while it waits.
    fn value_count(&self, node: &Node<'_>) -> Result<Option<usize>> {
        Ok(Some(match node.kind {
            Kind::Priority if node.has(option::RESUME) => 2,
            Kind::Guard | Kind::Priority | Kind::ReactiveSequence | Kind::ReactiveSelector => {
                return Ok(None);
            }
            Kind::Action
            | Kind::Await
            | Kind::WaitUntil
            | Kind::Finally
            | Kind::Match
            | Kind::Slot => 0,
            Kind::Forever | Kind::UntilFailure | Kind::UntilSuccess => 0,
            Kind::Task
            | Kind::Wait
            | Kind::WaitTicks
            | Kind::WaitFor
            | Kind::Repeat
            | Kind::Retry => 1,
            Kind::Timeout
            | Kind::Cooldown
            | Kind::Uninterruptible
            | Kind::RoundRobin
            | Kind::Race => 1,
            Kind::For | Kind::Control => 2,
            Kind::Every => 2 - usize::from(node.has(option::RANGE)),
            Kind::Try => node.has(option::ON_END).into(),
            Kind::Parallel => 1 + 2 * usize::from(node.thresholds.is_some()),
            Kind::Random | Kind::Utility => {
                usize::from(node.has(option::FALLBACK)) * node.child_count.div_ceil(8)
            }
            Kind::Subtree => {
                node.callee.map_or(0, |callee| self.sites.trees.0[callee].parameters.len())
            }
            _ => return Err(RestoreError::Damaged),
        }))
    }

    fn waiting(&mut self, node: &Node<'_>) -> Result<Option<&'s [Value<'s>]>> {
        let count = match node.kind {
            Kind::Timeout => 0,
            Kind::Utility => 1,
            Kind::Control => node.child_count,
            _ => return Ok(None),
        };
        let is_marked = self.values.0.first().is_some_and(|next| next.read() == Ok(WAITING));
        is_marked.then(|| Ok(&self.values.take(1 + count)?[1..])).transpose()
    }

    /// The chosen child of a choice, or body of a call.
    fn arm(&mut self, choice: Place) -> Result<Branch<'s>> {
        let (site, sketch) = (choice.site, self.sites.sketch(choice.site));
        let code: i32 = self.values.next()?.read()?;
        let end = match usize::try_from(code) {
            Err(_) => require(code == IDLE).map(|()| End::Idle)?,
            Ok(node) if node == choice.node => {
                require(sketch.nodes[node].kind == Kind::Utility)?;
                self.nested(|reader| reader.sides(choice, |reader| reader.arm(choice)))?
            }
            Ok(node) => {
                let child = sketch.nodes.get(node).filter(|child| child.parent == choice.node);
                let child = child.ok_or(RestoreError::Damaged)?;
                let values = self.values.take(child.bindings.len())?;
                let branches = vec![self.branch(site, node..child.end)?];
                End::Arm(Box::new(Frame { node, values, waiting: None, branches }))
            }
        };
        Ok(Branch { site, lets: Vec::new(), end })
    }

    fn sides(
        &mut self,
        place: Place,
        side: impl Fn(&mut Self) -> Result<Branch<'s>>,
    ) -> Result<End<'s>> {
        let (values, branches) = (self.values.take(2)?, vec![side(self)?, side(self)?]);
        Ok(End::Sides(Box::new(Frame { node: place.node, values, waiting: None, branches })))
    }
}
