//! Cuts a tree into regions. A region is one state enum and one run of labelled blocks: nodes
//! without data vanish into it, and a node with data holds its children in regions of their own.

mod detach;
mod region;

use crate::facts::Analysis;
use crate::nodes::{Earlier, Kind, Order, Plan};
use crate::report::Errors;
use crate::syntax::{MAX_RIVALS, NO_NODE, Node, NodeId, Tree};
pub use region::{BUNDLE, Region, Role, Step};

/// About how many labelled blocks one function gets. rustc slows down, then crashes, on many more.
pub const FUNCTION_WEIGHT: usize = 100;
/// How deeply blocks may nest where a branch cannot be moved into a function.
const MAX_INLINE_NESTING: usize = 400;
/// The heaviest outro whose code is copied to each place that ticks it.
const INLINE_OUTRO_WEIGHT: usize = 4;
/// How many consecutive `let`s share a frame.
const LETS_PER_FRAME: usize = 32;

pub fn tree<'a>(tree: &'a Tree, analysis: &Analysis, errors: &mut Errors) -> Region<'a> {
    let mut lowering = Lowering { analysis, errors, regions: 0 };
    let edits = match &tree.save {
        None => Edits::None,
        Some(save) if save.is_durable => Edits::Any,
        Some(_) => Edits::Expressions,
    };
    // Any tree may be a subtree under a `priority`.
    let place = Place { probed: true, instant: false, inline: false, edits };
    let body = lowering.step(&tree.root, place);
    let mut root = lowering.region(NO_NODE, body, place);
    detach::deep_regions(&mut root.body, 1, &mut lowering.regions);
    root
}

#[derive(Clone, Copy)]
struct Place {
    /// A probe can get here on tests alone.
    probed: bool,
    /// Nothing is left running here, even by a panic: under `all` or `any`, or after an unstorable `let`.
    instant: bool,
    inline: bool,
    edits: Edits,
}

/// How the tree that wrote a save may differ from this one. The save may then stand at a node that
/// now ends at once, which needs a state all the same. That is never a reason to store a value of
/// the user's, so it does not hold beneath a `let` or a pattern that is not stored anyway.
#[derive(Clone, Copy, PartialEq)]
enum Edits {
    None,
    Expressions,
    Any,
}

struct Lowering<'l> {
    analysis: &'l Analysis,
    errors: &'l mut Errors,
    regions: usize,
}

impl<'a> Lowering<'_> {
    fn step(&mut self, node: &'a Node, outer: Place) -> Step<'a> {
        let plan = node.plan();
        let (iterates, calls) = (plan == Plan::Items, plan == Plan::Call);
        let acts = self.analysis.acts_on_entry(node)
            || (iterates && self.analysis.facts(node).acts.possible());
        let binds = node.children.iter().any(|arm| !arm.arm_bindings().is_empty());
        let place = Place {
            // The slot that a body fills may stand under a `priority` in the subtree.
            probed: (outer.probed && !acts && !iterates) || calls || node.probes_leaders(),
            instant: outer.instant || iterates,
            inline: outer.inline || iterates || calls,
            edits: if binds && !self.outlasts_a_tick(node) { Edits::None } else { outer.edits },
        };
        let runs = self.may_be_left(node, outer);
        let (steps, mut regions) = match plan {
            Plan::Leaf | Plan::Let => (Vec::new(), Vec::new()),
            Plan::Chain(order) => (vec![self.chain(node, order, place)], Vec::new()),
            Plan::Flat | Plan::Guard | Plan::Loop | Plan::Slot => (
                node.children.iter().map(|it| self.flat_child(node, it, place)).collect(),
                Vec::new(),
            ),
            Plan::Frame | Plan::Cleanup | Plan::Items => {
                (Vec::new(), self.regions(node, false, place))
            }
            Plan::Fork { rest } => (Vec::new(), self.regions(node, rest && runs, place)),
            Plan::Pausing => (Vec::new(), self.turns(node, place)),
            Plan::Arms | Plan::Call => (Vec::new(), Vec::from_iter(self.arms(node, place))),
        };
        if node.kind() == Kind::Try {
            let outro = &mut regions[0].body.regions[1];
            outro.split |= !outro.inline && outro.body.size.weight > INLINE_OUTRO_WEIGHT;
        }
        let mut step = Step::new(node, Role::Node, steps, regions);
        step.probed = outer.probed;
        step.stops_probe = outer.probed && acts;
        let is_ancestor = !node.children.is_empty() || matches!(plan, Plan::Call | Plan::Slot);
        step.restarts = runs
            && plan != Plan::Let
            && (node.restart.is_some() || (outer.edits == Edits::Any && is_ancestor));
        step.stored = match plan {
            Plan::Loop => true,
            Plan::Flat | Plan::Guard | Plan::Chain(_) | Plan::Let => false,
            Plan::Call => !outer.instant,
            // Which arm was chosen only matters later if that arm has state.
            Plan::Arms => step.regions[0].body.regions.iter().any(Region::has_state),
            Plan::Leaf
            | Plan::Slot
            | Plan::Frame
            | Plan::Cleanup
            | Plan::Items
            | Plan::Fork { .. }
            | Plan::Pausing => runs || step.stored,
        };
        let hides_try = node.kind() == Kind::Try
            || plan == Plan::Slot
            || (calls && self.analysis.facts(node).lingers.possible());
        step.hides_try = step.stored && hides_try;
        step.waits = plan == Plan::Guard && !node.is_hard_guard() && step.steps[0].may_linger();
        let step = step.measured();
        if place.inline && !outer.inline && step.size.beneath > MAX_INLINE_NESTING {
            let what = if iterates { "the children of this node" } else { "these slot bodies" };
            self.errors.add(node.span, format!("{what} nest too deeply; move them into a subtree"));
        }
        step
    }

    /// Whether the tree may stand inside the node between ticks.
    fn may_be_left(&self, node: &Node, place: Place) -> bool {
        let may_have_run = || match place.edits {
            _ if node.plan() == Plan::Items => false,
            Edits::None => false,
            Edits::Expressions => {
                node.walk().any(|it| matches!(it.kind(), Kind::Action | Kind::Repeat | Kind::Retry))
            }
            Edits::Any => node.kind() == Kind::Action || !node.children.is_empty(),
        };
        !place.instant && (self.outlasts_a_tick(node) || may_have_run())
    }

    /// It may give Running, or panic under a `finally`, which a later `halt` must then find.
    fn outlasts_a_tick(&self, node: &Node) -> bool {
        let cleans_up = || node.walk().any(|node| node.plan() == Plan::Cleanup);
        self.analysis.facts(node).runs.possible() || cleans_up()
    }

    /// One for each child.
    fn regions(&mut self, node: &'a Node, rests: bool, place: Place) -> Vec<Region<'a>> {
        let region = |child| {
            let body = self.step(child, place);
            Region { rests, ..self.region(node.id, body, place) }
        };
        node.children.iter().map(region).collect()
    }

    /// One for each child of a `priority(resume)`, which probes all but the last.
    fn turns(&mut self, node: &'a Node, place: Place) -> Vec<Region<'a>> {
        let region = |(index, child)| {
            let place = Place { probed: place.probed || index + 1 < node.children.len(), ..place };
            let body = self.step(child, place);
            self.region(node.id, body, place)
        };
        node.children.iter().enumerate().map(region).collect()
    }

    /// One region, whose variants each hold the region of a child.
    fn arms(&mut self, node: &'a Node, place: Place) -> Option<Region<'a>> {
        let regions = Some(self.regions(node, false, place)).filter(|it| !it.is_empty())?;
        let waits = node.probes_leaders() && regions.iter().any(|it| it.body.may_linger());
        let arms = Step { stored: true, waits, ..Step::new(node, Role::Arms, Vec::new(), regions) };
        Some(self.region(node.id, arms.measured(), place))
    }

    fn flat_child(&mut self, parent: &'a Node, child: &'a Node, place: Place) -> Step<'a> {
        let step = self.step(child, place);
        if step.size.weight > FUNCTION_WEIGHT {
            return self.group(parent, Vec::new(), None, step, place);
        }
        step
    }

    fn chain(&mut self, node: &'a Node, order: Order, mut place: Place) -> Step<'a> {
        // Each run of `let`s opens a frame, in which all that follows it runs.
        let mut frames = vec![(Vec::new(), Vec::new(), place, None)];
        let editable = self.editable_children(node, place.edits);
        let may_run = |&(index, child): &(usize, &Node)| {
            let edits = if index < editable { place.edits } else { Edits::None };
            order.earlier == Earlier::Probed && self.may_be_left(child, Place { edits, ..place })
        };
        let last_running = node.children.iter().enumerate().rfind(may_run).map(|it| it.0);
        for (index, child) in node.children.iter().enumerate() {
            if index == editable {
                place.edits = Edits::None;
            }
            let runs = |it| self.analysis.facts(it).runs.possible();
            place.instant |= child.is_unstorable_let() && !node.children[index..].iter().any(runs);
            let last = frames.len() - 1;
            let (lets, steps, ..) = &mut frames[last];
            if child.plan() != Plan::Let {
                let probed = place.probed || Some(index) < last_running;
                steps.push(self.step(child, Place { probed, ..place }));
            } else if let [awaited] = &child.children[..] {
                // The values so far must be stored while it waits, so it opens a frame of its own.
                let (lets, awaited) = (vec![self.step(child, place)], self.step(awaited, place));
                frames.push((lets, Vec::new(), Place { probed: false, ..place }, Some(awaited)));
            } else if steps.is_empty() && (1..LETS_PER_FRAME).contains(&lets.len()) {
                lets.push(self.step(child, place));
            } else {
                frames.push((vec![self.step(child, place)], Vec::new(), place, None));
            }
            let moves_on = self.analysis.facts(child).gives_on_tests(order.moves_on).possible();
            place.probed &= moves_on || node.remembers_child();
        }
        let mut tail = None;
        for (lets, mut steps, place, awaited) in frames.into_iter().rev() {
            steps.extend(tail);
            let waits = order.earlier != Earlier::Skipped
                && steps.len() <= MAX_RIVALS
                && steps.iter().skip(1).any(Step::may_linger);
            let chain = match waits {
                true => self.fit_rivals(node, order, steps, place),
                false => self.fit_chain(node, order, steps, place),
            };
            tail = Some(if lets.is_empty() {
                chain
            } else {
                self.group(node, lets, awaited, chain, place)
            });
        }
        tail.expect("there is a first frame")
    }

    /// How many of a chain's children can allow for edits, without storing a value of the user's.
    fn editable_children(&self, node: &Node, edits: Edits) -> usize {
        let (children, is_let) = (&node.children, |it: &Node| it.plan() == Plan::Let);
        let past_stored =
            || children.iter().rposition(|it| self.outlasts_a_tick(it)).map_or(0, |it| it + 1);
        let holds_values = || node.walk().any(|it| is_let(it) || !it.arm_bindings().is_empty());
        match edits {
            Edits::None => 0,
            // A later child with a state has the earlier ones probed, and a probe stores their values.
            Edits::Expressions if node.probes() && holds_values() => past_stored(),
            _ if children.iter().any(is_let) => (past_stored()..children.len())
                .find(|&it| is_let(&children[it]))
                .unwrap_or(children.len()),
            _ => children.len(),
        }
    }

    /// Moves runs of steps into groups until what is left fits one function.
    fn fit_chain(
        &mut self,
        node: &'a Node,
        order: Order,
        mut steps: Vec<Step<'a>>,
        place: Place,
    ) -> Step<'a> {
        let chain = |steps| chain_step(node, order, steps, place).measured();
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
                steps.push(self.apart(node, chain(run), place));
            }
        }
        chain(steps)
    }

    /// As [`Self::fit_chain`], for a node that may wait for an outro. It must see each child itself,
    /// so a group holds only one.
    fn fit_rivals(
        &mut self,
        node: &'a Node,
        order: Order,
        steps: Vec<Step<'a>>,
        place: Place,
    ) -> Step<'a> {
        let mut heaviest_kept = usize::MAX;
        if weight(&steps) > FUNCTION_WEIGHT {
            heaviest_kept = (FUNCTION_WEIGHT / steps.len()).max(2);
        }
        let fit = |step: Step<'a>| match step.probed {
            _ if step.size.weight <= heaviest_kept => step,
            probed => self.apart(node, step, Place { probed, ..place }),
        };
        let steps = steps.into_iter().map(fit).collect();
        Step { waits: true, ..chain_step(node, order, steps, place) }.measured()
    }

    /// Gives a part of a chain a region, and a function if it can have one.
    fn apart(&mut self, node: &'a Node, body: Step<'a>, place: Place) -> Step<'a> {
        let region = Region { split: !place.inline, ..self.region(node.id, body, place) };
        let mut group =
            Step::new(node, Role::Group(Vec::new()), Vec::new(), vec![region]).measured();
        group.size.weight = 2;
        group
    }

    fn group(
        &mut self,
        owner: &'a Node,
        lets: Vec<Step<'a>>,
        awaited: Option<Step<'a>>,
        body: Step<'a>,
        place: Place,
    ) -> Step<'a> {
        let region = self.region(owner.id, body, place);
        Step::new(owner, Role::Group(lets), Vec::from_iter(awaited), vec![region]).measured()
    }

    fn region(&mut self, owner: NodeId, body: Step<'a>, place: Place) -> Region<'a> {
        self.regions += 1;
        let (probed, inline) =
            (place.probed || (body.probed && matches!(body.role, Role::Chain(_))), place.inline);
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

fn chain_step<'a>(node: &'a Node, order: Order, steps: Vec<Step<'a>>, place: Place) -> Step<'a> {
    Step { is_in_probe: place.probed, ..Step::new(node, Role::Chain(order), steps, Vec::new()) }
}

fn weight(steps: &[Step<'_>]) -> usize {
    steps.iter().map(|step| step.size.weight).sum()
}
