//! An outline that has been read: a tree's nodes, as far as a save needs to know them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::bytes::{Input, Result, require};
use crate::Kind::{self, *};
use crate::checksum::{START, hash};
use crate::save::RestoreError;
use crate::save::outline::Outline;

/// A kind is stored as its place here.
#[rustfmt::skip]
const KINDS: &[Kind] = &[
    Condition, Action, Task, Wait, WaitTicks, WaitUntil, Let, Fired, WaitFor, Changed, Log, Sequence,
    Selector, Priority, ReactiveSequence, ReactiveSelector, Parallel, Race, If, Match, Random, Utility,
    All, Any, For, Control, Invert, ForceSuccess, ForceFailure, Guard, Repeat, Retry, Forever,
    UntilFailure, UntilSuccess, Every, Timeout, Cooldown, Once, Fresh, Finally, Uninterruptible,
    Subtree, Slot, Await, Try, RoundRobin,
];

/// The bits of [`Node::options`].
pub mod option {
    pub const RESUME: u32 = 1;
    pub const MEMORY: u32 = 2;
    pub const SHARED: u32 = 4;
    pub const RANGE: u32 = 8;
    pub const ON_END: u32 = 16;
    pub const NO_REPEAT: u32 = 32;
    pub const FALLBACK: u32 = 64;
}

/// Stands for the parent of a tree's root.
pub const TOP: usize = usize::MAX;
/// More than the macro allows, counting the sequences that it implies.
const MAX_NODES: usize = 0xFFFF;
const MAX_NESTING: usize = 1_024;

pub struct Node<'a> {
    pub kind: Kind,
    pub parent: usize,
    /// Its place among its parent's children.
    pub place: usize,
    pub child_count: usize,
    /// One past its last descendant.
    pub end: usize,
    /// A hash of its source, unless that is only its keyword.
    pub text: Option<u32>,
    pub label: Option<&'a str>,
    /// That of a `let`, a slot or a subtree, or of the type of a task or a control.
    pub name: Option<&'a str>,
    /// A hash of what stands before its `=>`.
    pub arm: Option<u32>,
    /// What that binds.
    pub bindings: Vec<&'a str>,
    pub options: u32,
    /// The successes and the failures that decide a `parallel`, unless all must succeed.
    pub thresholds: Option<(u32, u32)>,
    /// The blackboard field that holds its event.
    pub event: Option<usize>,
    pub restarts: bool,
    /// The index of its subtree's sketch, if there is one.
    pub callee: Option<usize>,
    /// A hash of its text with all that is beneath it, apart from labels and `log`s.
    pub branch: u32,
    /// The child that it only wraps, if it is a `log`, or a `sequence` of that child and `log`s.
    pub wraps: Option<usize>,
}

pub struct Sketch<'a> {
    pub bytes: &'a [u8],
    pub version: u32,
    pub fields: Vec<&'a str>,
    pub parameters: Vec<&'a str>,
    pub nodes: Vec<Node<'a>>,
    /// The nodes that have values in the lasting state.
    pub lasting: Vec<usize>,
}

impl<'a> Node<'a> {
    fn read(input: &mut Input<'a>, parent: usize, place: usize) -> Result<Self> {
        let kind = *KINDS.get(input.number::<usize>()?).ok_or(RestoreError::Damaged)?;
        let flags = input.byte()?;
        let has = |bit: u8| flags >> bit & 1 == 1;
        let read_hash = |input: &mut Input<'_>| input.array().map(u32::from_le_bytes);
        Ok(Self {
            kind,
            parent,
            place,
            child_count: if has(0) { input.number()? } else { 0 },
            text: has(1).then(|| read_hash(input)).transpose()?,
            label: has(2).then(|| input.text()).transpose()?,
            name: has(3).then(|| input.text()).transpose()?,
            arm: has(4).then(|| read_hash(input)).transpose()?,
            bindings: if has(4) { input.names()? } else { Vec::new() },
            options: if has(5) { input.number()? } else { 0 },
            thresholds: match has(6) && kind == Parallel {
                true => Some((input.number()?, input.number()?)),
                false => None,
            },
            event: (has(6) && kind != Parallel).then(|| input.number()).transpose()?,
            restarts: has(7),
            end: 0,
            callee: None,
            branch: 0,
            wraps: None,
        })
    }

    pub fn has(&self, option: u32) -> bool {
        self.options & option != 0
    }

    pub fn is_log_leaf(&self) -> bool {
        self.kind == Log && self.child_count == 0
    }

    pub fn is_plain_sequence(&self) -> bool {
        self.kind == Sequence && self.options == 0
    }

    /// Whether it is the body for this slot.
    pub fn fills(&self, slot: &Node<'_>) -> bool {
        self.arm.is_some() && self.arm == slot.name.map(|name| hash(START, name.as_bytes()))
    }
}

impl<'a> Sketch<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let input = &mut Input(bytes);
        let (version, fields, parameters) = (input.number()?, input.names()?, input.names()?);
        let nodes = Vec::with_capacity(input.0.len() / 6);
        let mut sketch = Self { bytes, version, fields, parameters, nodes, lasting: Vec::new() };
        // Each node that is open, and how many of its children have been read.
        let mut open = alloc::vec![(TOP, 0)];
        while let Some((parent, read)) = open.last_mut() {
            let (parent, place) = (*parent, *read);
            if place == sketch.nodes.get(parent).map_or(1, |it| it.child_count) {
                open.pop();
                sketch.close(parent);
                continue;
            }
            *read += 1;
            require(open.len() <= MAX_NESTING && sketch.nodes.len() < MAX_NODES)?;
            open.push((sketch.nodes.len(), 0));
            sketch.nodes.push(Node::read(input, parent, place)?);
        }
        require(input.0.is_empty()).map(|()| sketch)
    }

    /// Completes a node whose last descendant has just been read.
    fn close(&mut self, index: usize) {
        let end = self.nodes.len();
        let Some(node) = self.nodes.get_mut(index) else { return };
        node.end = end;
        let node = &self.nodes[index];
        let children = || self.children(index).filter(|&it| !self.nodes[it].is_log_leaf());
        let may_wrap = node.kind == Log || node.is_plain_sequence();
        let wraps = children().next().filter(|_| may_wrap && children().nth(1).is_none());
        let fold = |state, part: u32| hash(state, &part.to_le_bytes());
        let branch = wraps.map(|only| self.nodes[only].branch).unwrap_or_else(|| {
            let own = fold(fold(START, node.kind as u32), node.text.unwrap_or(0));
            let children = children().map(|child| &self.nodes[child]);
            children.fold(own, |state, it| fold(fold(state, it.arm.unwrap_or(0)), it.branch))
        });
        (self.nodes[index].wraps, self.nodes[index].branch) = (wraps, branch);
    }

    /// Of a node, or of [`TOP`].
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let all = self.descendants(parent);
        let within = move |child: usize| Some(child).filter(|child| all.contains(child));
        core::iter::successors(within(parent.wrapping_add(1)), move |&it| {
            within(self.nodes[it].end)
        })
    }

    pub fn descendants(&self, node: usize) -> core::ops::Range<usize> {
        node.wrapping_add(1)..self.nodes.get(node).map_or(self.nodes.len(), |it| it.end)
    }

    /// A node and those above it, up to the child of `above`.
    pub fn ancestry(&self, node: usize, above: usize) -> impl Iterator<Item = usize> {
        let below = move |node: usize| Some(node).filter(|&it| it != above && it != TOP);
        core::iter::successors(below(node), move |&it| below(self.nodes[it].parent))
    }

    /// The child of `parent` at or above `node`.
    pub fn child_over(&self, node: usize, parent: usize) -> Option<usize> {
        self.descendants(parent).contains(&node).then(|| self.ancestry(node, parent).last())?
    }

    /// Whether a node is a plain `sequence` that is all of a block, as if several nodes stood there.
    pub fn is_block(&self, node: usize) -> bool {
        let mut above = self.ancestry(node, TOP).skip(1).map(|it| &self.nodes[it]);
        let has_many = |parent: &Node<'_>| {
            parent.kind.forks()
                || matches!(parent.kind, Sequence | Selector | Priority | RoundRobin)
                || matches!(parent.kind, ReactiveSequence | ReactiveSelector)
        };
        self.nodes[node].is_plain_sequence()
            && !above.find(|it| it.kind != Log).is_some_and(has_many)
    }

    fn remembers(&self) -> bool {
        !(self.fields.is_empty() && self.lasting.is_empty())
    }
}

/// The sketches of a tree and its subtrees. A subtree's comes before its caller's.
#[derive(Default)]
pub struct Sketches<'a>(pub Vec<Sketch<'a>>);

impl<'a> Sketches<'a> {
    pub fn of_save(mut input: Input<'a>) -> Result<Self> {
        let mut sketches = Self::default();
        while !input.0.is_empty() {
            let sketch = Sketch::read(input.bytes()?)?;
            sketches.add(sketch, || Ok(input.number::<usize>()?.checked_sub(1)))?;
        }
        require(!sketches.0.is_empty()).map(|()| sketches)
    }

    pub fn of_program(root: &'static Outline) -> Result<Self> {
        let mut sketches = Self::default();
        sketches.add_outline(root, &mut BTreeMap::new()).map(|()| sketches)
    }

    pub fn root(&self) -> usize {
        self.0.len() - 1
    }

    fn add_outline(&mut self, outline: &Outline, indices: &mut BTreeMap<u64, usize>) -> Result<()> {
        if indices.contains_key(&outline.fingerprint) {
            return Ok(());
        }
        outline.callees.iter().try_for_each(|callee| self.add_outline(callee, indices))?;
        let mut callees = outline.callees.iter().map(|callee| indices[&callee.fingerprint]);
        self.add(Sketch::read(outline.bytes)?, || Ok(callees.next()))?;
        indices.insert(outline.fingerprint, self.root());
        Ok(())
    }

    fn add(
        &mut self,
        mut sketch: Sketch<'a>,
        mut next_callee: impl FnMut() -> Result<Option<usize>>,
    ) -> Result<()> {
        for (index, node) in sketch.nodes.iter_mut().enumerate() {
            let is_lasting = match node.kind {
                Subtree => {
                    node.callee = next_callee()?;
                    require(node.callee < Some(self.0.len()))?;
                    node.callee.is_some_and(|callee| self.0[callee].remembers())
                }
                Fired | Changed | Once | RoundRobin => true,
                Cooldown => !node.has(option::SHARED),
                Sequence => node.has(option::MEMORY),
                Random => node.has(option::NO_REPEAT),
                _ => false,
            };
            sketch.lasting.extend(is_lasting.then_some(index));
        }
        self.0.push(sketch);
        Ok(())
    }
}
