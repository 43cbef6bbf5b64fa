//! `let` and `for`: nodes that store a named value for the nodes after them or beneath them.

use super::awaiting::Await;
use super::prelude::*;
use crate::code::scan::{head_len, value_len};

/// It has no code if its value is an `await`, which is then its child.
#[derive(Clone)]
pub struct Let(Binding, pub Option<Code>);

describe! {
    Let: Leaf, icon "value", takes Other, children None,
    plan Plan::Let, acts false, needs Nothing;
    /// Keeps a value for the later nodes of its sequence.
    LET "let" " name: Type = value" "value: u32 = 0", Let::parse;
}

impl Let {
    fn parse(it: &mut Arguments<'_>) -> Result<Self> {
        let binding = it.input.binding(it.kind.usage())?;
        if !it.input.eat("=") {
            return it.incomplete();
        }
        let value = it.bare(value_len)?;
        it.child = Await::in_let(&value, &binding.ty)?;
        Ok(Self(binding, it.child.is_none().then_some(value)))
    }
}

impl Behavior for Let {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.1.iter_mut().for_each(|value| rust.expression(value));
        rust.names(&self.0.ty);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let Some(value) = &self.1 else { return from.children };
        Facts { fails_on_tests: Fact::Known(value.has_question()), ..Facts::TEST }
    }

    fn storage(&self, _: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        Storage::running([Value::new(step.node, &self.0).stored()])
    }

    /// Success takes no exit: the code that follows stores the value in the frame.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (Self(binding, value), node) = (self, step.node);
        let place = Value::new(node, binding).place;
        let found = match value {
            None => quote!(let #place = __awaited;),
            Some(value) => {
                let value = body.generator.fallible(value, &binding.ty, node);
                let failure = body.end(node, false, exits);
                quote!(let __found = #value; let __bt::Some(#place) = __found else { #failure };)
            }
        };
        let (node, sequence, name) = (id(node.id), id(node.parent), bind(binding, quote!(&#place)));
        body.emit(quote!(#found __watch.result(#node, #sequence, true); #name));
    }
}

#[derive(Clone)]
pub struct For(Binding, pub Code);

describe! {
    For: Composite, icon "loop", takes TypedItems, children One,
    plan Plan::Frame, acts true, needs Nothing;
    /// Runs its children for each item in turn.
    FOR "for" " name: Type in items { … }" "item: u32 in 0..3", For::parse;
}

impl For {
    fn parse(it: &mut Arguments<'_>) -> Result<Self> {
        let binding = it.input.binding(it.kind.usage())?;
        if it.input.eat_word("in") {
            Ok(Self(binding, it.bare(head_len)?))
        } else {
            it.incomplete()
        }
    }
}

impl Behavior for For {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.1);
        rust.names(&self.0.ty);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        Facts { runs: YES, ..from.children }
    }

    fn storage(&self, _: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let index = Stored::new("__index", Holds::Ours(quote!(__bt::u32)));
        Storage::running([index, Value::new(step.node, &self.0).stored()])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (item, span) = (Value::new(step.node, &self.0), at(self.1.span));
        let (items, place, ty) = (body.generator.place(&self.1), &item.place, &self.0.ty);
        let nth = |index| quote_spanned!(span=> let __found = __bt::nth::<#ty>(#items, #index););
        let (first, empty) = (nth(quote!(0)), body.end(step.node, true, exits));
        body.emit(quote!(#first let __bt::Some(__item) = __found else { #empty };));
        body.enter(step, vec![quote!(0), quote!(__item)]);

        let (next, running) = (nth(quote!(*__index)), body.running());
        let (success, failure) = (body.leave(step, true, exits), body.leave(step, false, exits));
        let advance = quote! {
            *__index = __bt::u32::wrapping_add(*__index, 1);
            #next
            let __bt::Some(__item) = __found else { #success };
            *#place = __item;
            __watch.note_change();
            __watch.need_next_step();
            #running
        };
        let (scope, names) = scope.with(std::slice::from_ref(&item));
        let tick = body.tick_inner(step, 0, &scope);
        body.emit(on_status(quote!({ #names #tick }), [advance, failure, running]));
    }
}

impl Node {
    /// The value that it stores, if it is a `let` or a `for`.
    pub fn binding(&self) -> Option<&Binding> {
        let (Typed::Let(Let(binding, _)) | Typed::For(For(binding, _))) = &self.typed else {
            return None;
        };
        Some(binding)
    }
}
