//! `sequence`, `selector`, `priority` and the two reactive nodes, which take their children in order.
//!
//! All five are entered and resumed alike, as a *chain*. The last three first `challenge` the
//! running child with those before it.

mod challenge;
mod hard;

use super::prelude::*;

pub struct Ordered(Order);

impl Order {
    const SEQUENCE: Self = Self { moves_on: true, earlier: Earlier::Skipped };
    const SELECTOR: Self = Self { moves_on: false, earlier: Earlier::Skipped };
    const PRIORITY: Self = Self { moves_on: false, earlier: Earlier::Probed };
    const REACTIVE_SEQUENCE: Self = Self { moves_on: true, earlier: Earlier::Entered };
    const REACTIVE_SELECTOR: Self = Self { moves_on: false, earlier: Earlier::Entered };
}

macro_rules! ordered {
    ($(#[doc = $meaning:literal] $name:ident $keyword:literal, icon $icon:literal;)*) => {$(describe! {
        Ordered: Composite, icon $icon, takes Nothing, children Many,
        plan Plan::Chain(Order::$name), acts false, needs Nothing;
        #[doc = $meaning]
        $name $keyword " { … }" "", |it| it.none(Ordered(Order::$name));
    })*};
}

ordered! {
    /// Runs its children in order, until one fails.
    SEQUENCE "sequence", icon "sequence";
    /// Tries its children in order, until one succeeds.
    SELECTOR "selector", icon "selector";
    /// Runs the first child that can run; an earlier one interrupts a later.
    PRIORITY "priority", icon "priority";
    /// A sequence that starts at its first child on every tick.
    REACTIVE_SEQUENCE "reactive_sequence", icon "sequence";
    /// A selector that starts at its first child on every tick.
    REACTIVE_SELECTOR "reactive_selector", icon "selector";
}

impl Behavior for Ordered {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    /// Worked out for a `sequence`, with the results swapped for the others.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let swap = !self.0.moves_on;
        let mut facts = Facts {
            succeeds_on_tests: YES,
            fails_on_tests: NO,
            runs_on_tests: NO,
            ..from.children
        };
        for child in &from.node.children {
            let (child, reached) = (from.facts(child).mirrored(swap), facts.succeeds_on_tests);
            let (fails, runs) =
                (from.and(reached, child.fails_on_tests), from.and(reached, child.runs_on_tests));
            facts.fails_on_tests = from.or(facts.fails_on_tests, fails);
            facts.runs_on_tests = from.or(facts.runs_on_tests, runs);
            facts.succeeds_on_tests = from.and(reached, child.succeeds_on_tests);
        }
        facts.mirrored(swap)
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.step(&step.steps[0], scope, exits);
    }
}

impl<'a> Body<'_, 'a> {
    /// Each child's result either leads on to the next child's code, or is the node's own.
    pub fn chain(&mut self, chain: &'a Step<'a>, order: Order, scope: &Scope, exits: Exits) {
        let Some((last, earlier)) = chain.steps.split_last() else {
            let end = self.end(chain.node, order.moves_on, exits);
            return self.emit(end);
        };
        let challenges = order.earlier != Earlier::Skipped;
        if challenges {
            self.challenge(chain, order, scope, exits);
        }
        for (index, step) in earlier.iter().enumerate() {
            let next = self.label();
            let exits = exits.catching(order.moves_on, next, chain.node);
            self.skip_if_soft(chain, step, exits);
            self.retesting(challenges && index > 0, |body| body.step(step, scope, exits));
            if self.place(next) && challenges {
                self.emit(retry_refused(std::slice::from_ref(step)).unwrap_or_default());
            }
        }
        self.skip_if_soft(chain, last, exits);
        self.retesting(challenges && !earlier.is_empty(), |body| body.step(last, scope, exits));
    }
}

impl Node {
    /// The `sequence` that several nodes form in the place of one.
    pub fn sequence(span: proc_macro2::Span, children: Vec<Self>) -> Self {
        Self::new(Typed::Sequence(Ordered(Order::SEQUENCE)), span, children)
    }

    /// Whether it is a `priority`.
    pub fn probes(&self) -> bool {
        matches!(self.plan(), Plan::Chain(Order { earlier: Earlier::Probed, .. }))
    }

    /// The children of a `priority` that may interrupt another.
    pub fn higher_children(&self) -> &[Self] {
        self.children.split_last().filter(|_| self.probes()).map_or(&[], |(_, higher)| higher)
    }
}
