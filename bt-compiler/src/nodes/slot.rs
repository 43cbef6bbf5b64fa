//! `slot`, which calls back out to a body of the caller's, or runs its default if there is none.

use proc_macro2::Delimiter;

use super::prelude::*;
use super::subtree::mode_beneath;
use crate::code::scan::split_commas;
use crate::parse::Cursor;

#[derive(Clone)]
pub struct Slot {
    name: Ident,
    handed: Vec<Handed>,
}

/// A stored value that a slot hands to its body.
#[derive(Clone)]
pub struct Handed {
    /// What the body calls it.
    pub name: Ident,
    pub value: Ident,
    /// That value's, once it has been found.
    pub binding: Option<Binding>,
}

describe! {
    Slot: Subtree, icon "slot", takes Other, children Optional,
    plan Plan::Slot, acts false, needs Nothing;
    /// Leaves a hole for this tree's caller to fill. Its own children run if that is not done.
    SLOT "slot" " name" "work", Slot::parse;
}

impl Slot {
    fn parse(it: &mut Arguments<'_>) -> Result<Self> {
        let mut slot = Self { name: it.name()?, handed: Vec::new() };
        let Some(list) = it.input.group(Delimiter::Parenthesis) else { return Ok(slot) };
        for part in split_commas(&Vec::from_iter(list.stream())) {
            let span = part.first().map_or(list.span(), |first| first.span());
            let mut input = Cursor::new(part.to_vec(), span);
            let name = input.ident().filter(|_| input.eat(":"));
            let Some((name, value)) = name.zip(Code::new(input.rest()).and_then(|it| it.as_name()))
            else {
                let message = format!(
                    "a slot hands stored values to its body by name: `slot {}(target: who)`; \
                     keep any other in a `let` first",
                    slot.name
                );
                return fail(span, message);
            };
            if slot.handed.iter().any(|earlier| earlier.name == name) {
                return fail(name.span(), format!("`{name}` is given twice"));
            }
            slot.handed.push(Handed { name, value, binding: None });
        }
        Ok(slot)
    }

    fn call(&self, generator: &Generator<'_>, request: TokenStream, scope: &Scope) -> TokenStream {
        let (handed, references) = (generator.hand_over(&self.name), generator.references(scope));
        quote!(__slots((#request, #handed), __inner, __watch, #(#references),*))
    }
}

impl Behavior for Slot {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.body(&self.name)
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::new("__inner", Holds::Body)]).halted_by(self)
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (node, caller, unfilled) = (id(step.node.id), body.caller(), body.label());
        let number = quote!(__bt::body_number(&__INFO, #node, #caller));
        if !step.steps.is_empty() {
            let jump = body.jump(unfilled);
            body.emit(quote!(if const { #number == __bt::UNFILLED } { #jump }));
        }
        body.enter(step, Vec::new());
        let mode = mode_beneath(body, step);
        let request = quote!(__bt::Mode::slot_call(&#mode, const { #number }));
        body.conclude(self.call(body.generator, request, scope), step, exits);
        if let Some(default) = step.steps.first() {
            body.place(unfilled);
            body.step(default, scope, exits);
        }
    }
}

impl Halt for Slot {
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let sweep =
            self.call(halting.generator, quote!(__bt::SlotCall::Sweep(__sweep)), halting.scope);
        quote!(#sweep;)
    }
}

impl Node {
    /// Its name, if it is a `slot`.
    pub fn slot(&self) -> Option<&Ident> {
        if let Typed::Slot(slot) = &self.typed { Some(&slot.name) } else { None }
    }

    /// The values that it hands to its body, if it is a `slot`.
    pub fn handed(&self) -> &[Handed] {
        if let Typed::Slot(slot) = &self.typed { &slot.handed } else { &[] }
    }

    pub fn handed_mut(&mut self) -> &mut [Handed] {
        if let Typed::Slot(slot) = &mut self.typed { &mut slot.handed } else { &mut [] }
    }

    pub fn slot_named(name: Ident, span: proc_macro2::Span) -> Self {
        let (source, slot) = (format!("slot {name}"), Slot { name, handed: Vec::new() });
        Self { source, ..Self::new(Typed::Slot(slot), span, Vec::new()) }
    }
}
