//! `cooldown`, which refuses to run its child again too soon.

use super::prelude::*;

#[derive(Clone)]
pub struct Cooldown {
    duration: Amount,
    pub only_after_success: bool,
    /// The place of a `Cooldown` of the user's, which keeps the time instead of the tree.
    shared: Option<Code>,
}

describe! {
    Cooldown: Decorator, icon "time", takes Duration, children One,
    plan Plan::Frame, acts false, needs Clock;
    /// Fails for a time after its child has ended.
    COOLDOWN "cooldown" "(2s) { … }" "2s", Cooldown::parse;
}

impl Cooldown {
    fn parse(it: &mut Arguments<'_>) -> Result<Self> {
        let (duration, options) = it.first_and_rest()?;
        let options = it.options(&options)?;
        Ok(Self {
            only_after_success: Arguments::has_flag(&options, "after", Some("success"))?,
            shared: Arguments::value_of(&options, "shared", "me.heavy")?,
            duration: crate::parse::duration(duration)?,
        })
    }

    /// An expression that keeps a shared one cooling `until` then, and gives when it is ready.
    fn share(
        &self,
        generator: &Generator<'_>,
        scope: &Scope,
        until: &TokenStream,
    ) -> Option<TokenStream> {
        let shared = self.shared.as_ref()?;
        let mut place = generator.lend(shared, scope);
        // A parameter is not `mut`, so a copy of the reference is borrowed.
        if shared.as_name().is_some_and(|name| scope.has_reference(&name)) {
            place = quote!({ #place });
        }
        Some(quote_spanned!(at(shared.span)=> __bt::cool_shared(&mut (#place), #until, __watch)))
    }

    fn start(&self, generator: &Generator<'_>, node: &Node, scope: &Scope) -> TokenStream {
        let ready = generator.deadline(&self.duration, &generator.kept_span(&self.duration));
        let (field, visit) = (field(node), visit(node));
        match self.share(generator, scope, &ready) {
            Some(start) => quote!(#visit #start;),
            None => quote!(__watch.start_cooling(&mut __lasting.#field, #ready);),
        }
    }
}

impl Behavior for Cooldown {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.duration.rust(rust);
        self.shared.iter_mut().for_each(|place| rust.expression(place));
    }

    fn amount(&self) -> Option<&Amount> {
        Some(&self.duration)
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children.behind_a_test()
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        let mut storage = Storage::running([generator.stored_span(&self.duration)]);
        if self.shared.is_none() {
            storage = storage
                .lasting(Holds::Ours(quote!(__bt::Deadline)), quote!(__bt::Deadline::PASSED));
        }
        if self.only_after_success { storage } else { storage.halted_by(self) }
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (field, refusal) = (field(step.node), body.end(step.node, false, exits));
        let shared = self.share(body.generator, scope, &quote!(__bt::Deadline::PASSED));
        let ready = shared.unwrap_or(quote!(__lasting.#field));
        body.emit(
            quote!(let __ready = #ready; if !__watch.has_cooled(&__ready, __now) { #refusal }),
        );
        let span = body.evaluate_span(&self.duration);
        body.enter(step, Vec::from_iter(span));
        let start = self.start(body.generator, step.node, scope);
        let start_on_failure = (!self.only_after_success).then_some(&start);
        let (success, failure) = (body.leave(step, true, exits), body.leave(step, false, exits));
        let arms = [quote!(#start #success), quote!(#start_on_failure #failure), body.running()];
        body.emit(on_status(body.tick_inner(step, 0, scope), arms));
    }

    fn saved_option(&self) -> Option<&'static str> {
        self.shared.as_ref().map(|_| "shared")
    }
}

impl Halt for Cooldown {
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let (start, clear) =
            (self.start(halting.generator, halting.step.node, halting.scope), clear_state());
        quote!(#start #clear)
    }
}

impl Node {
    /// Whether it is a `cooldown`, or runs nodes of another tree, among which there may be one.
    pub fn may_refuse(&self) -> bool {
        matches!(self.typed, Typed::Cooldown(_) | Typed::Subtree(_) | Typed::Slot(_))
    }
}
