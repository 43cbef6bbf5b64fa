//! `sequence`, `selector`, `priority` and the two reactive nodes, which take their children in order.
//!
//! All five are entered and resumed alike, as a *chain*. The last three first `challenge` the
//! running child with those before it.

mod challenge;
mod hard;
mod pausing;
mod remembering;
mod waiting;

use super::prelude::*;
use crate::check::too_many_rivals;
use crate::syntax::MAX_RIVALS;
use pausing::Pausing;
use remembering::Remembering;

#[derive(Clone)]
pub enum Ordered {
    Chain(Order),
    /// A `priority(resume)`.
    Pausing,
    /// A `sequence(memory)`.
    Remembering,
}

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
        $name $keyword " { … }" "", |it| it.none(Ordered::Chain(Order::$name));
    })*};
}

ordered! {
    /// Tries its children in order, until one succeeds.
    SELECTOR "selector", icon "selector";
    /// A sequence that starts at its first child on every tick.
    REACTIVE_SEQUENCE "reactive_sequence", icon "sequence";
    /// A selector that starts at its first child on every tick.
    REACTIVE_SELECTOR "reactive_selector", icon "selector";
}

describe! {
    Ordered: Composite, icon "priority", takes Options, children Many,
    plan Plan::Chain(Order::PRIORITY), acts false, needs Nothing;
    /// Runs the first child that can run; an earlier one interrupts a later, or with resume pauses it.
    PRIORITY "priority" " { … }" "", |it| {
        Ok(if it.only_flag("resume")? { Ordered::Pausing } else { Ordered::Chain(Order::PRIORITY) })
    };
}

describe! {
    Ordered: Composite, icon "sequence", takes Options, children Many,
    plan Plan::Chain(Order::SEQUENCE), acts false, needs Nothing;
    /// Runs its children in order, until one fails. With memory, it starts there next time.
    SEQUENCE "sequence" " { … }" "", |it| {
        Ok(if it.only_flag("memory")? { Ordered::Remembering } else { Ordered::Chain(Order::SEQUENCE) })
    };
}

impl Ordered {
    fn behavior(&self) -> &dyn Behavior {
        match self {
            Self::Chain(order) => order,
            Self::Pausing => &Pausing,
            Self::Remembering => &Remembering,
        }
    }
}

impl Behavior for Ordered {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        self.behavior().facts(from)
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        self.behavior().storage(generator, step)
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        self.behavior().tick(body, step, scope, exits);
    }

    fn saved_option(&self) -> Option<&'static str> {
        self.behavior().saved_option()
    }
}

impl Behavior for Order {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    /// Worked out for a `sequence`, with the results swapped for the others.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let swap = !self.moves_on;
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
        let after: Vec<_> = earlier.iter().map(|_| self.label()).collect();
        if challenges {
            self.challenge(chain, order, scope, exits);
        }
        if chain.node.children.len() > MAX_RIVALS && challenges && chain.has_slots() {
            let message = too_many_rivals(chain.node, "` with a `try` beneath it");
            self.declare(quote_spanned!(at(chain.node.span)=> const { ::core::assert!(__L == 0, #message) };));
        }
        if chain.waits && self.mode.resumes() {
            self.wait_for_loser(chain, order, &after, scope, exits);
        }
        for (index, (step, &next)) in earlier.iter().zip(&after).enumerate() {
            let exits = exits.catching(order.moves_on, next, chain.node);
            self.skip_if_soft(chain, step, exits);
            self.skip_if_done(chain, step, exits);
            self.retesting(challenges && index > 0, |body| body.step(step, scope, exits));
            if self.place(next) && challenges {
                self.emit(retry_refused(std::slice::from_ref(step)).unwrap_or_default());
            }
        }
        self.skip_if_soft(chain, last, exits);
        self.skip_if_done(chain, last, exits);
        self.retesting(challenges && !earlier.is_empty(), |body| body.step(last, scope, exits));
    }
}

impl Node {
    /// The `sequence` that several nodes form in the place of one.
    pub fn sequence(span: proc_macro2::Span, children: Vec<Self>) -> Self {
        Self::new(Typed::Sequence(Ordered::Chain(Order::SEQUENCE)), span, children)
    }

    /// Whether it is a `priority`.
    pub fn probes(&self) -> bool {
        matches!(self.typed, Typed::Priority(_))
    }

    pub fn remembers_child(&self) -> bool {
        matches!(self.typed, Typed::Sequence(Ordered::Remembering))
    }

    pub fn pauses_children(&self) -> bool {
        matches!(self.typed, Typed::Priority(Ordered::Pausing))
    }

    /// The children of a `priority` that may interrupt another.
    pub fn higher_children(&self) -> &[Self] {
        self.children.split_last().filter(|_| self.probes()).map_or(&[], |(_, higher)| higher)
    }
}
