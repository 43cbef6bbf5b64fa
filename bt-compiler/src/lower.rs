//! Cuts a tree into regions. A region is one state enum and one run of labelled blocks: nodes
//! without data vanish into it, and a node with data holds its children in regions of their own.

use crate::facts::Analysis;
use crate::kinds::Kind;
use crate::report::Errors;
use crate::syntax::{NO_NODE, Node, NodeId, Tree};

/// About how many labelled blocks one function gets. rustc slows down, then crashes, on many more.
const FUNCTION_WEIGHT: usize = 100;
/// How deeply blocks may nest where a branch cannot be moved into a function.
const MAX_INLINE_NESTING: usize = 400;
/// A guard's test is compiled into each state beneath it, up to this many copies in all.
const GUARD_COPIES: usize = 16;
/// The heaviest region whose halting is copied to each node that halts it.
const INLINE_HALT_WEIGHT: usize = 64;
/// How many consecutive `let`s share a frame.
const LETS_PER_FRAME: usize = 32;

pub struct Region<'a> {
    pub id: usize,
    /// The node that runs it, below which its endings are reported.
    pub owner: NodeId,
    pub body: Step<'a>,
    /// It may be run as a probe.
    pub probed: bool,
    /// It is a branch of a parallel, and remembers having finished.
    pub rests: bool,
    /// It is ticked by a function of its own.
    pub split: bool,
    /// It sees names whose types only rustc knows, so no function can be written for it.
    pub inline: bool,
}

pub struct Step<'a> {
    /// For a role other than `Node`, the node that this is a part of.
    pub node: &'a Node,
    pub role: Role<'a>,
    /// A probe can reach it.
    pub probed: bool,
    /// A probe pauses before it.
    pub pauses: bool,
    /// It has a variant, or as `Arms` one for each region.
    pub stored: bool,
    /// Its children in the same region.
    pub steps: Vec<Step<'a>>,
    pub regions: Vec<Region<'a>>,
    size: Size,
}

pub enum Role<'a> {
    Node,
    /// Some children of a node that takes them in order.
    Chain,
    /// One region, with the values of these `let`s.
    Group(Vec<&'a Node>),
    /// The body of a region whose state says which of these regions was chosen.
    Arms,
}

#[derive(Clone, Copy, Default)]
struct Size {
    /// Blocks that it adds to its function.
    weight: usize,
    /// Blocks that it adds to its region, and the deepest nesting of those in regions beneath.
    labels: usize,
    beneath: usize,
    variants: usize,
    /// The most guards above any one variant.
    guards: usize,
    /// A reactive node stands in it, in the same region.
    reactive: bool,
    slots: bool,
}

impl Region<'_> {
    pub fn has_state(&self) -> bool {
        self.rests || self.body.has_state()
    }

    /// Whether it is worth halting in line: one call makes the whole tick save its registers.
    pub fn is_small(&self) -> bool {
        self.body.size.weight <= INLINE_HALT_WEIGHT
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

    fn new(node: &'a Node, role: Role<'a>, steps: Vec<Self>, regions: Vec<Region<'a>>) -> Self {
        let stored = regions.iter().any(Region::has_state);
        let probed = steps.iter().any(|step| step.probed) || regions.iter().any(|it| it.probed);
        Self { node, role, probed, pauses: false, stored, steps, regions, size: Size::default() }
    }

    fn measured(mut self) -> Self {
        let is_node = matches!(self.role, Role::Node);
        let is_wiring = matches!(self.role, Role::Chain)
            || (is_node && matches!(self.node.kind, Kind::Sequence | Kind::Selector));
        let mut size = Size {
            weight: usize::from(!is_wiring),
            labels: usize::from(!is_wiring),
            variants: usize::from(self.stored) + usize::from(self.pauses),
            reactive: matches!(self.role, Role::Chain) && self.node.kind.is_reactive(),
            slots: is_node && self.node.kind == Kind::Slot,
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
        }
        size.guards += usize::from(is_node && self.node.kind == Kind::Guard);
        let inner_weight: usize = self.regions.iter().map(|region| region.body.size.weight).sum();
        for region in &mut self.regions {
            let inner = region.body.size;
            let share = inner.weight > 1 && inner_weight > FUNCTION_WEIGHT;
            region.split |= share && !region.inline;
            // An inline region that is too big still has labels of its own, so it counts as split.
            size.weight += if share || region.split { 1 } else { inner.weight + 1 };
            if !region.split {
                size.beneath = size.beneath.max(inner.labels + inner.beneath + 4);
            }
            size.slots |= inner.slots;
        }
        self.size = size;
        self
    }
}

pub fn tree<'a>(tree: &'a Tree, analysis: &Analysis, errors: &mut Errors) -> Region<'a> {
    let mut lowering = Lowering { analysis, errors, regions: 0 };
    // Any tree may be a subtree under a `priority`.
    let place = Place { probed: true, instant: false, inline: false };
    let body = lowering.step(&tree.root, place);
    lowering.region(NO_NODE, body, place)
}

#[derive(Clone, Copy)]
struct Place {
    /// A probe can get here on tests alone.
    probed: bool,
    /// Under `all` or `any`, where nothing is left running.
    instant: bool,
    inline: bool,
}

struct Lowering<'l> {
    analysis: &'l Analysis,
    errors: &'l mut Errors,
    regions: usize,
}

impl<'a> Lowering<'_> {
    fn step(&mut self, node: &'a Node, outer: Place) -> Step<'a> {
        use Kind::*;
        let facts = self.analysis.facts(node);
        let iterates = matches!(node.kind, All | Any);
        let acts = node.kind.acts() || (iterates && facts.acts.possible());
        let place = Place {
            probed: outer.probed && !acts && !iterates && node.kind != Subtree,
            instant: outer.instant || iterates,
            inline: outer.inline || iterates || node.kind == Subtree,
        };
        let runs = facts.runs.possible() && !outer.instant;
        let (mut steps, mut regions) = (Vec::new(), Vec::new());
        match node.kind {
            Sequence | Selector | Priority | ReactiveSequence | ReactiveSelector => {
                steps.push(self.chain(node, place));
            }
            If | Invert | ForceSuccess | ForceFailure | Guard | Once | Fresh | Log | Forever
            | UntilFailure | UntilSuccess => {
                steps.extend(node.children.iter().map(|child| self.flat_child(node, child, place)));
            }

            _ => {
                for child in &node.children {
                    let body = self.step(child, place);
                    let rests = runs && matches!(node.kind, Parallel | Race);
                    regions.push(Region { rests, ..self.region(node.id, body, place) });
                }
            }
        }
        if matches!(node.kind, Match | Random | Utility | Subtree) && !regions.is_empty() {
            let arms = Step { stored: true, ..Step::new(node, Role::Arms, Vec::new(), regions) };
            regions = vec![self.region(node.id, arms.measured(), place)];
        }
        let mut step = Step::new(node, Role::Node, steps, regions);
        step.probed = outer.probed;
        step.pauses = outer.probed && acts;
        step.stored = match node.kind {
            Forever | UntilFailure | UntilSuccess => true,
            _ if !step.steps.is_empty() => false,
            Subtree => !outer.instant,
            // The state of the arms always exists, but need only be kept if that of one of them does.
            Match | Random | Utility => step.regions[0].body.regions.iter().any(Region::has_state),
            _ => runs || step.stored,
        };
        let step = step.measured();
        if place.inline && !outer.inline && step.size.beneath > MAX_INLINE_NESTING {
            let what = if iterates { "the children of this node" } else { "these slot bodies" };
            self.errors.add(node.span, format!("{what} nest too deeply; move them into a subtree"));
        }
        step
    }

    fn flat_child(&mut self, parent: &'a Node, child: &'a Node, place: Place) -> Step<'a> {
        let step = self.step(child, place);
        if step.size.weight > FUNCTION_WEIGHT {
            return self.group(parent, Vec::new(), step, place);
        }
        step
    }

    fn moves_on(&self, parent: &Node, child: &Node) -> bool {
        self.analysis.facts(child).gives_on_tests(parent.kind.moves_on_at_success()).possible()
    }

    fn chain(&mut self, node: &'a Node, mut place: Place) -> Step<'a> {
        // Each run of `let`s opens a frame, in which all that follows it runs.
        let mut frames = vec![(Vec::new(), Vec::new(), place)];
        let may_run = |child: &Node| self.analysis.facts(child).runs.possible() && !place.instant;
        let last_running =
            node.children.iter().rposition(may_run).filter(|_| node.kind == Kind::Priority);
        for (index, child) in node.children.iter().enumerate() {
            let last = frames.len() - 1;
            let (lets, steps, _) = &mut frames[last];
            if child.kind != Kind::Let {
                let probed = place.probed || Some(index) < last_running;
                steps.push(self.step(child, Place { probed, ..place }));
            } else if steps.is_empty() && (1..LETS_PER_FRAME).contains(&lets.len()) {
                lets.push(child);
            } else {
                frames.push((vec![child], Vec::new(), place));
            }
            place.probed &= self.moves_on(node, child);
        }
        let mut tail = None;
        for (lets, mut steps, place) in frames.into_iter().rev() {
            steps.extend(tail);
            let chain = self.fit_chain(node, steps, place);
            tail = Some(if lets.is_empty() { chain } else { self.group(node, lets, chain, place) });
        }
        tail.expect("there is a first frame")
    }

    /// Moves runs of steps into groups until what is left fits one function.
    fn fit_chain(&mut self, node: &'a Node, mut steps: Vec<Step<'a>>, place: Place) -> Step<'a> {
        let chain = |steps| Step::new(node, Role::Chain, steps, Vec::new()).measured();
        let weight = |steps: &[Step<'_>]| steps.iter().map(|step| step.size.weight).sum::<usize>();
        while weight(&steps) > FUNCTION_WEIGHT {
            let mut runs = vec![Vec::new()];
            for step in steps {
                match runs.last_mut() {
                    Some(run)
                        if run.is_empty() || weight(run) + step.size.weight <= FUNCTION_WEIGHT =>
                    {
                        run.push(step)
                    }
                    _ => runs.push(vec![step]),
                }
            }
            steps = Vec::new();
            for run in runs {
                if weight(&run) <= 2 {
                    steps.extend(run);
                    continue;
                }
                let region = self.region(node.id, chain(run), place);
                let region = Region { split: !place.inline, ..region };
                let mut group =
                    Step::new(node, Role::Group(Vec::new()), Vec::new(), vec![region]).measured();
                group.size.weight = 2;
                steps.push(group);
            }
        }
        chain(steps)
    }

    fn group(
        &mut self,
        owner: &'a Node,
        lets: Vec<&'a Node>,
        body: Step<'a>,
        place: Place,
    ) -> Step<'a> {
        let region = self.region(owner.id, body, place);
        Step::new(owner, Role::Group(lets), Vec::new(), vec![region]).measured()
    }

    fn region(&mut self, owner: NodeId, body: Step<'a>, place: Place) -> Region<'a> {
        self.regions += 1;
        let (probed, inline) =
            (place.probed || (body.probed && matches!(body.role, Role::Chain)), place.inline);
        Region { id: self.regions, owner, body, probed, inline, rests: false, split: false }
    }
}
