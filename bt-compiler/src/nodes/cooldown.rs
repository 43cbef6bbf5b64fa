//! `cooldown`, which refuses to run its child again too soon.

use super::prelude::*;

pub struct Cooldown {
    duration: Amount,
    only_after_success: bool,
}

describe! {
    Cooldown: Decorator, icon "time", takes Duration, children One,
    plan Plan::Frame, acts false, needs Clock;
    /// Fails for a time after its child has ended.
    COOLDOWN "cooldown" "(2s) { … }" "2s", |it| {
        let (duration, only_after_success) = it.duration_and_flag("after", Some("success"))?;
        Ok(Cooldown { duration, only_after_success })
    };
}

impl Cooldown {
    fn start(&self, generator: &Generator<'_>, node: &Node) -> TokenStream {
        let ready = generator.deadline(&self.duration, &generator.kept_span(&self.duration));
        let field = field(node);
        quote!(__watch.start_cooling(&mut __lasting.#field, #ready);)
    }
}

impl Behavior for Cooldown {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.duration.rust(rust);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children.behind_a_test()
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        let storage = Storage::running([generator.stored_span(&self.duration)])
            .lasting(Holds::Ours(quote!(__bt::Deadline)), quote!(__bt::Deadline::PASSED));
        if self.only_after_success { storage } else { storage.halted_by(self) }
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (field, refusal) = (field(step.node), body.end(step.node, false, exits));
        body.emit(quote!(if !__watch.has_cooled(&__lasting.#field, __now) { #refusal }));
        let span = body.evaluate_span(&self.duration);
        body.enter(step, Vec::from_iter(span));
        let start = self.start(body.generator, step.node);
        let start_on_failure = (!self.only_after_success).then_some(&start);
        let (success, failure) = (body.leave(step, true, exits), body.leave(step, false, exits));
        let arms = [quote!(#start #success), quote!(#start_on_failure #failure), body.running()];
        body.emit(on_status(body.tick_inner(step, 0, scope), arms));
    }
}

impl Halt for Cooldown {
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let (start, clear) = (self.start(halting.generator, halting.step.node), clear_state());
        quote!(#start #clear)
    }
}

impl Node {
    /// Whether it is a `cooldown`, or runs nodes of another tree, among which there may be one.
    pub fn may_refuse(&self) -> bool {
        matches!(self.typed, Typed::Cooldown(_) | Typed::Subtree(_) | Typed::Slot(_))
    }
}
