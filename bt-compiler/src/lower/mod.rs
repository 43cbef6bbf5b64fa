//! Cuts a tree into regions. A region is one state enum and one run of labelled blocks: nodes
//! without data vanish into it, and a node with data holds its children in regions of their own.

mod detach;
mod region;

use crate::facts::Analysis;
use crate::kinds::Kind;
use crate::report::Errors;
use crate::syntax::{NO_NODE, Node, NodeId, Tree};
pub use region::{Region, Role, Step};

/// About how many labelled blocks one function gets. rustc slows down, then crashes, on many more.
pub const FUNCTION_WEIGHT: usize = 100;
/// How deeply blocks may nest where a branch cannot be moved into a function.
const MAX_INLINE_NESTING: usize = 400;
/// How many consecutive `let`s share a frame.
const LETS_PER_FRAME: usize = 32;

pub fn tree<'a>(tree: &'a Tree, analysis: &Analysis, errors: &mut Errors) -> Region<'a> {
    let mut lowering = Lowering { analysis, errors, regions: 0 };
    // Any tree may be a subtree under a `priority`.
    let place = Place { probed: true, instant: false, inline: false };
    let body = lowering.step(&tree.root, place);
    let mut root = lowering.region(NO_NODE, body, place);
    detach::deep_regions(&mut root.body, 1, &mut lowering.regions);
    root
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
            // The slot that a body fills may stand under a `priority` in the subtree.
            probed: (outer.probed && !acts && !iterates) || node.kind == Subtree,
            instant: outer.instant || iterates,
            inline: outer.inline || iterates || node.kind == Subtree,
        };
        let runs = self.may_be_left(node, outer);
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

    /// Whether a tick may end inside the node: by Running, or by a panic that a `finally` must outlast.
    fn may_be_left(&self, node: &Node, place: Place) -> bool {
        let cleans_up = || node.walk().any(|node| node.kind == Kind::Finally);
        !place.instant && (self.analysis.facts(node).runs.possible() || cleans_up())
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
        let may_run = |child: &Node| self.may_be_left(child, place);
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
        Region {
            id: self.regions,
            owner,
            body,
            probed,
            inline,
            rests: false,
            split: false,
            detached: false,
        }
    }
}
