//! `subtree`, which calls into another tree, and gives that the bodies of its slots.

mod bodies;

use proc_macro2::{Delimiter, TokenTree};

use super::prelude::*;
use crate::code::scan::{is_punct, path_len, split_commas, starts_field};
use crate::code::{mentions, one_line};
use crate::parse::{is_name, with_syn};
use bodies::{Request, Requests};

#[derive(Clone)]
pub struct Call {
    pub path: syn::Path,
    pub lent: Vec<Code>,
    pub values: Vec<(Ident, Code)>,
    pub callee: Callee,
}

/// What the tree that a call names may have, in itself or its subtrees.
#[derive(Clone, Copy)]
pub struct Callee {
    pub may_have_try: bool,
    pub may_probe_slots: bool,
    /// A blackboard or other lasting state. Without any, the caller has no field for it: rustc goes
    /// through such a field once for every use, though it is empty.
    pub may_remember: bool,
    /// As `may_remember`, for a clock, a seed or errors to hand up.
    pub may_have_readings: bool,
}

impl Callee {
    pub const UNKNOWN: Self = Self {
        may_have_try: true,
        may_probe_slots: true,
        may_remember: true,
        may_have_readings: true,
    };
}

/// How deeply calls with bodies may nest in a body that an outro runs. Such a body is compiled once
/// more for when it is halted, which would double the code at each level.
const MAX_OUTRO_NESTING: usize = 2;

pub fn fits_an_outro(body: &Node) -> bool {
    fn nesting(node: &Node) -> usize {
        let inner = node.children.iter().map(nesting).max();
        inner.map_or(0, |inner| inner + usize::from(node.call().is_some()))
    }
    nesting(body) <= MAX_OUTRO_NESTING
}

pub fn too_deep_for_an_outro() -> String {
    format!(
        "an outro runs this body, so slot bodies may nest at most {MAX_OUTRO_NESTING} deep in it; \
         move it into a subtree"
    )
}

fn runs_in_outro(body: &Node) -> TokenStream {
    let body = id(body.id);
    quote!(__bt::runs_in_outro(&__INFO, #body))
}

describe! {
    Call: Subtree, icon "tree", takes Other, children Arms,
    plan Plan::Call, acts false, needs Nothing;
    /// Runs another tree.
    SUBTREE "subtree" " Flee(me, distance: 30.0)" "Tree()"
    arms("work", "The slot that it fills, with names for the subtree's parameters."),
    Call::parse;
}

impl Call {
    fn parse(it: &mut Arguments<'_>) -> Result<Self> {
        let written = it.input.take(path_len(it.input.rest())).to_vec();
        let path = with_syn(&it.code(&written)?.tokens, it.span)?;
        let Some(list) = it.input.group(Delimiter::Parenthesis) else {
            let name = one_line(&written);
            return fail(
                it.span,
                format!("a subtree needs its arguments, even if none: `subtree {name}(…)`"),
            );
        };
        let tokens: Vec<_> = list.stream().into_iter().collect();
        let mut call = Self { path, lent: Vec::new(), values: Vec::new(), callee: Callee::UNKNOWN };
        for part in split_commas(&tokens) {
            let code = |tokens| Code::new(tokens).map_or_else(|| it.misused(list.span()), Ok);
            match part {
                [TokenTree::Ident(name), rest @ ..] if starts_field(part) && is_name(name) => {
                    if call.values.iter().any(|(earlier, _)| earlier == name) {
                        return fail(name.span(), format!("`{name}` is given twice"));
                    }
                    call.values.push((name.clone(), code(&rest[1..])?));
                }
                [TokenTree::Ident(name), equals, ..] if is_punct(equals, '=') => {
                    return fail(
                        equals.span(),
                        format!("a value is passed with a colon: `{name}: …`"),
                    );
                }
                _ => call.lent.push(code(part)?),
            }
        }
        Ok(call)
    }

    /// The name of its tree, if it has no path.
    pub fn bare_name(&self) -> Option<String> {
        let is_bare = self.path.leading_colon.is_none() && self.path.segments.len() == 1;
        is_bare.then(|| self.path.segments[0].ident.to_string())
    }

    /// A constant for each body that is too deep for an outro, which fails if one runs it.
    pub fn refuse_deep_outros(&self, node: &Node) -> Vec<TokenStream> {
        let message = too_deep_for_an_outro();
        let refuse = |body: &Node| {
            let runs_in_outro = runs_in_outro(body);
            quote_spanned!(at(body.span)=> const _: () = if #runs_in_outro { ::core::panic!(#message) };)
        };
        node.children
            .iter()
            .filter(|it| self.callee.may_have_try && !fits_an_outro(it))
            .map(refuse)
            .collect()
    }

    /// What it lends is evaluated on every tick, and any test in the subtree may read it.
    fn lends_now(&self) -> bool {
        self.lent.iter().any(|code| mentions(code, "now"))
    }

    /// Runs the subtree of a step that has been entered. It can always ask for a body to be swept.
    fn run<'a>(
        &self,
        generator: &Generator<'a>,
        step: &'a Step<'a>,
        scope: &Scope,
        mode: &TokenStream,
        requests: &Requests,
    ) -> TokenStream {
        let node = step.node;
        let (callee, field, index) = (generator.callee(node), field(node), id(node.id));
        let lent = self.lent.iter().map(|code| generator.lend(code, scope));
        let blackboard = blackboard_beside(&field);
        let memory = match self.callee.may_remember {
            true => quote!((&mut __lasting.#blackboard, &mut __lasting.#field)),
            false => quote!((&mut <#callee>::__blackboard(), &mut <#callee>::__lasting())),
        };
        let readings = match self.callee.may_have_readings {
            true => quote!(__readings.#field),
            false => quote!({ <#callee as __bt::Subtree>::UNREAD }),
        };
        let bodies =
            step.regions.first().map(|bodies| self.bodies(generator, bodies, scope, requests));
        let (bodies, errors) =
            (bodies.unwrap_or(quote!(<#callee>::__no_bodies)), generator.take_errors_of(node));
        let forwards = node.first_slot().is_some();
        let function = if forwards { "__step_forwarding" } else { "__step" };
        let function = Ident::new(function, at(node.span));
        quote_spanned!(at(node.span)=> {
            let __site = __bt::Watch::site(__watch);
            __watch.call(#index);
            let __status = <#callee>::#function(
                __inner, (#mode, &mut *__watch), #memory,
                (&*__given, &#readings), (__now, __draws), #bodies, (#(#lent,)*),
            );
            __watch.go_to(__site);
            #errors
            __status
        })
    }
}

impl Behavior for Call {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        let values = self.values.iter_mut().map(|(_, value)| value);
        self.lent.iter_mut().chain(values).for_each(|code| rust.expression(code));
        rust.names(&self.path);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.callee(self.callee.may_have_try)
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let callee = generator.callee(step.node);
        let state =
            step.regions.first().map_or(quote!(__bt::Stateless), |it| generator.state_type(it));
        // A tree whose slots all keep their defaults gets no bodies, but still needs the room.
        let room = generator.room(step);
        let bodies = quote!(#state, #room);
        let first = quote!(<#callee>::__lasting());
        let given = Stored::new("__given", Holds::Arguments(callee.clone()));
        let inner = Stored::new("__inner", Holds::Subtree { callee: callee.clone(), bodies });
        let storage = Storage::running([given, inner]).halted_by(self);
        if self.callee.may_remember {
            storage.lasting(Holds::Memory(callee), first)
        } else {
            storage
        }
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (generator, node) = (body.generator, step.node);
        let names = self.values.iter().map(|(name, _)| name);
        let values = names.zip(self.values.iter().map(|(_, code)| generator.value(code)));
        let (values, callee) =
            (values.map(|(name, value)| quote!(#name: #value)), generator.callee(node));
        body.enter(
            step,
            vec![quote_spanned!(at(node.span)=> __bt::Arguments::<#callee> { #(#values),* })],
        );
        body.emit(reads_clock(node).filter(|_| self.lends_now()).unwrap_or_default());
        let callee_probes = generator.callee_probes_slots(node);
        let ways = match body.mode {
            Mode::Probing => vec![Request::Probe(quote!(true))],
            Mode::Entering => vec![Request::Enter],
            Mode::Generic | Mode::Nested if step.probed => {
                vec![Request::Tick(None), Request::Probe(quote!(__M::PROBING || #callee_probes))]
            }
            _ if !self.callee.may_probe_slots => vec![Request::Tick(None)],
            Mode::Generic | Mode::Nested | Mode::Ticking => {
                vec![Request::Tick(None), Request::Probe(callee_probes)]
            }
        };
        let requests = Requests { ways, bodies: |_| true };
        body.conclude(
            self.run(generator, step, scope, &mode_beneath(body, step), &requests),
            step,
            exits,
        );
    }
}

impl Halt for Call {
    /// A slot may stand in an outro, so even a halt may have to tick a body.
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let Halting { generator, step, scope, .. } = halting;
        let bodies =
            step.node.children.iter().filter(|it| self.callee.may_have_try && fits_an_outro(it));
        let in_outro: Vec<_> = bodies.map(runs_in_outro).collect();
        let mut ways = Vec::new();
        if !in_outro.is_empty() {
            let (needed, probes) =
                (any_of(in_outro.into_iter()), generator.callee_probes_slots(step.node));
            ways = vec![Request::Probe(quote!(#probes && #needed)), Request::Tick(Some(needed))];
        }
        let requests = Requests { ways, bodies: fits_an_outro };
        let sweep = self.run(generator, step, scope, &quote!(__bt::Halting(__sweep)), &requests);
        quote!(#sweep;)
    }
}

/// The mode in which a step runs a subtree or a slot's body.
pub fn mode_beneath(body: &Body<'_, '_>, step: &Step<'_>) -> TokenStream {
    if step.probed || body.mode == Mode::Entering { quote!(__mode) } else { quote!(__bt::Ticking) }
}

impl Node {
    pub fn call(&self) -> Option<&Call> {
        if let Typed::Subtree(call) = &self.typed { Some(call) } else { None }
    }
}
