//! `random` and `utility`, which choose a child by the number before each one's `=>`.

mod arms;
mod fallback;
mod margin;
mod round_robin;

use super::Kind;
use super::prelude::*;
use arms::Arms;
pub use arms::index_type;
pub use round_robin::{ROUND_ROBIN, RoundRobin};

#[derive(Clone)]
pub struct Choice {
    by: By,
    /// It chooses again when a child fails, and counts as a test.
    fallback: bool,
}

#[derive(Clone)]
enum By {
    Weight {
        no_repeat: bool,
    },
    /// With a margin, it chooses again on every tick.
    Score {
        margin: Option<Code>,
    },
}

describe! {
    Choice: Composite, icon "choice", takes Options, children Arms,
    plan Plan::Arms, acts true, needs Seed;
    /// Draws one child, by weight.
    RANDOM "random" " { 3 => node, 1 => node }" ""
    arms("1", "Its weight in the draw."),
    |it| Choice::parse(it, "no_repeat");
}

describe! {
    Choice: Composite, icon "priority", takes Options, children Arms,
    plan Plan::Arms, acts true, needs Nothing;
    /// Runs the child with the highest score.
    UTILITY "utility" " { score => node }" ""
    arms("1.0", "Its score. The highest runs."),
    |it| Choice::parse(it, "margin");
}

impl Choice {
    fn parse(it: &mut Arguments<'_>, own_option: &str) -> Result<Self> {
        let options = it.options(&it.parts()?)?;
        let by = match it.kind {
            Kind::Random => {
                By::Weight { no_repeat: Arguments::has_flag(&options, own_option, None)? }
            }
            _ => By::Score { margin: Arguments::value_of(&options, own_option, "0.1")? },
        };
        Ok(Self { by, fallback: Arguments::has_flag(&options, "fallback", None)? })
    }

    pub fn margin(&self) -> Option<&Code> {
        if let By::Score { margin } = &self.by { margin.as_ref() } else { None }
    }

    /// Whether it keeps the leader's index while the child that it has replaced winds down.
    fn keeps_leader(&self, generator: &Generator<'_>, step: &Step<'_>) -> bool {
        self.margin().is_some() && !self.fallback && generator.lingers(step).is_some()
    }

    /// An expression for the array of weights or scores.
    fn keys(&self, body: &Body<'_, '_>, step: &Step<'_>) -> TokenStream {
        let ty = if let By::Weight { .. } = self.by { quote!(u32) } else { quote!(f32) };
        let keys = step.node.arm_codes().map(|code| body.generator.value(code));
        let count = step.node.children.len();
        quote!({ let __keys: [__bt::#ty; #count] = [#(#keys),*]; __keys })
    }

    /// The weight or score of a child that cannot be chosen.
    fn key_of_nothing(&self) -> TokenStream {
        if let By::Weight { .. } = self.by { quote!(0) } else { quote!(__bt::f32::NAN) }
    }

    /// An expression that picks by `__keys`.
    fn decide(&self, step: &Step<'_>) -> TokenStream {
        let field = field(step.node);
        match self.by {
            By::Score { .. } => quote!(__bt::best(&__keys)),
            By::Weight { no_repeat: false } => quote!(__draws.pick(&__keys)),
            By::Weight { no_repeat: true } => quote!({
                let __pick = __bt::Round::pick(&mut __lasting.#field, __draws, __keys);
                __watch.note_change_if(__bt::Option::is_some(&__pick));
                __pick
            }),
        }
    }
}

impl Behavior for Choice {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        if let By::Score { margin: Some(margin) } = &mut self.by {
            rust.expression(margin);
        }
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children.behind_a_test()
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let (room, bytes) = (generator.room(step), step.node.children.len().div_ceil(8));
        let leader = Holds::Ours(quote!(__bt::Spare<__bt::Option<__bt::u16>, #room>));
        let leader = self.keeps_leader(generator, step).then(|| Stored::new("__leader", leader));
        let out =
            self.fallback.then(|| Stored::new("__out", Holds::Ours(quote!(__bt::Marks<#bytes>))));
        let storage = Storage::running(out.into_iter().chain(leader));
        let By::Weight { no_repeat: true } = self.by else { return storage };
        let (index, first) = (
            index_type(generator, step),
            quote!(__bt::Round { drawn: __bt::Marks::NONE, last: 0 }),
        );
        storage.lasting(Holds::Ours(quote!(__bt::Round<#index, #bytes>)), first)
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        if self.fallback {
            return self.tick_with_fallback(body, step, scope, exits);
        }
        let (keys, decide, margin) = (self.keys(body, step), self.decide(step), self.margin());
        let (check, chosen) =
            Arms::of(body.generator, step).chosen(body.end(step.node, false, exits));
        body.emit(quote!(let __pick = { let __keys = #keys; #decide }; #check));
        let on_resume = margin.map(|it| margin::choose_again(body, step, &keys, it, scope, exits));
        body.emit(reads_clock(step.node).filter(|_| margin.is_some()).unwrap_or_default());
        let leader = self.keeps_leader(body.generator, step).then(|| quote!(__bt::Spare::EMPTY));
        body.enter_with(step, leader.into_iter().chain([chosen]).collect(), on_resume);
        let tick = body.tick_inner(step, 0, scope);
        body.retesting(margin.is_some(), |body| body.conclude(tick, step, exits));
    }

    fn saved_option(&self) -> Option<&'static str> {
        match (self.fallback, &self.by) {
            (true, By::Weight { no_repeat: true }) => Some("fallback no_repeat"),
            (false, By::Weight { no_repeat: true }) => Some("no_repeat"),
            (true, By::Score { margin: Some(_) }) => Some("fallback margin"),
            (fallback, _) => fallback.then_some("fallback"),
        }
    }
}

impl Node {
    pub fn falls_back(&self) -> bool {
        matches!(&self.typed, Typed::Random(it) | Typed::Utility(it) if it.fallback)
    }

    /// Whether it is a `utility` that probes a new leader before it halts the running child.
    pub fn probes_leaders(&self) -> bool {
        matches!(&self.typed, Typed::Utility(it) if it.fallback && it.margin().is_some())
    }
}
