//! `await`, which hands a request to a job of the user's and polls it.
//!
//! `let name: Type = await(…)` is a `let` with an `await` as its child, which gives it the value.

use proc_macro2::{Span, TokenTree};

use super::prelude::*;
use crate::code::one_line;
use crate::code::scan::{is_group, is_punct, is_word};
use crate::nodes::Kind;
use crate::parse::Cursor;

#[derive(Clone)]
pub struct Await {
    job: Code,
    request: Option<Code>,
    kept: Option<Kept>,
}

/// How a `let` keeps the output.
#[derive(Clone)]
struct Kept {
    ty: Type,
    question: Option<Span>,
}

describe! {
    Await: Leaf, icon "task", takes Other, children None,
    plan Plan::Leaf, acts true, needs Nothing;
    /// Hands a request to an async job, and runs until that is done.
    AWAIT "await" "(job, request)" "job", Await::parse;
}

impl Await {
    fn parse(arguments: &mut Arguments<'_>) -> Result<Self> {
        let (job, mut rest) = arguments.first_and_rest()?;
        if let Some(second) = rest.get(1) {
            return fail(second.span, "a job takes one request; put several values in a tuple");
        }
        Ok(Self { job, request: rest.pop(), kept: None })
    }

    /// The child for a `let` of this type, if its value is an `await`.
    pub fn in_let(value: &Code, ty: &Type) -> Result<Option<Node>> {
        let tokens = value.unwrapped();
        let Some(keyword) = tokens.first().filter(|first| is_word(first, "await")) else {
            return Ok(None);
        };
        let is_list = |token: &TokenTree| is_group(token, proc_macro2::Delimiter::Parenthesis);
        let question = match &tokens[1..] {
            [list] if is_list(list) => None,
            [list, question] if is_list(list) && is_punct(question, '?') => Some(question.span()),
            _ => {
                let message = "an `await` must be the whole value of a `let`: write \
                               `let name: Type = await(job, request)`, with or without a `?`";
                return fail(keyword.span(), message);
            }
        };
        let (span, list) = (keyword.span(), &mut Cursor::new([tokens[1].clone()], keyword.span()));
        let parsed = Self::parse(&mut Arguments::read(Kind::Await, span, list)?)?;
        let typed = Typed::Await(Self { kept: Some(Kept { ty: ty.clone(), question }), ..parsed });
        Ok(Some(Node { source: one_line(&tokens[..2]), ..Node::new(typed, span, Vec::new()) }))
    }

    /// The job, as the runtime takes it. It may be a place, or a `&mut` of one.
    fn lend(&self, generator: &Generator<'_>, scope: &Scope) -> TokenStream {
        let job = generator.lend(&self.job, scope);
        quote_spanned!(at(self.job.span)=> __bt::Requests::lend(&__requests, &mut (#job)))
    }

    /// Declares what `lend` needs.
    fn requests(&self) -> TokenStream {
        let ty = if self.request.is_some() { quote!(_) } else { quote!(()) };
        quote!(let __requests = __bt::Requests::<#ty>::ANY;)
    }

    /// Evaluates the request and starts the job. A `?` in the request leads to `failure`.
    fn ask(
        &self,
        generator: &Generator<'_>,
        node: &Node,
        job: &TokenStream,
        failure: TokenStream,
    ) -> TokenStream {
        let request = match &self.request {
            None => quote!(()),
            Some(code) if code.has_question() => {
                let request = generator.fallible(code, &syn::parse_quote!(_), node);
                quote!(match #request { __bt::Some(__asked) => __asked, __bt::None => { #failure } })
            }
            Some(code) => generator.value(code),
        };
        let span = at(self.request.as_ref().unwrap_or(&self.job).span);
        quote_spanned!(span=> let __asked = #request; __awaiting.ask(#job, __asked, __watch);)
    }

    /// What follows once `__output` is there.
    fn finish(&self, body: &mut Body<'_, '_>, step: &Step<'_>, exits: Exits) -> TokenStream {
        let (generator, node, span) = (body.generator, id(step.node.id), at(self.job.span));
        let Some(Kept { ty, question }) = &self.kept else {
            let running = body.running();
            let running = quote!(__watch.note_change(); __watch.need_poll(); #running);
            let arms = [body.leave(step, true, exits), body.leave(step, false, exits), running];
            let report = generator.report(step.node, span);
            let status = quote_spanned!(span=> __bt::JobOutcome::attempt(__output) #report);
            return on_status(generator.storing_errors(status), arms);
        };
        let unwrap = question.map(|span| {
            let (failure, report) =
                (body.leave(step, false, exits), generator.report(step.node, span));
            let found =
                generator.storing_errors(quote_spanned!(at(span)=> __output.__question() #report));
            quote_spanned!(at(span)=>
                let __found = #found;
                let __bt::Some(__output) = __found else { #failure };
            )
        });
        let (clear, parent) = (clear_state(), id(step.node.parent));
        let value = quote_spanned!(span=> let __awaited: #ty = __output;);
        quote!(#unwrap #value #clear __watch.acted(#node, #parent, true);)
    }
}

impl Behavior for Await {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        [&mut self.job].into_iter().chain(&mut self.request).for_each(|code| rust.expression(code));
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::new("__awaiting", Holds::Ours(quote!(__bt::Awaiting)))])
            .halted_by(self)
    }

    /// Under a `let`, Success takes no exit: the code that follows stores `__awaited`.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (generator, node) = (body.generator, step.node);
        body.enter_with(step, vec![quote!(__bt::Awaiting::Unasked)], Some(visit(node)));
        let (job, failure) = (self.lend(generator, scope), body.leave(step, false, exits));
        let ask = self.ask(generator, node, &job, quote!(__awaiting.cancel(#job); #failure));
        let (index, running, finish) =
            (id(node.id), body.running(), self.finish(body, step, exits));
        let (span, requests) = (at(self.job.span), self.requests());
        let next = quote_spanned!(span=> __awaiting.next(#job, __watch, #index));
        let poll = quote_spanned!(span=> __awaiting.poll(#job, __watch));
        body.emit(quote! {
            #requests
            let __next = #next;
            match __next {
                __bt::Next::Fail => { #failure }
                __bt::Next::Ask => { #ask }
                __bt::Next::Poll => {}
            }
            let __polled = #poll;
            let __bt::Some(__output) = __polled else { #running };
            #finish
        });
    }
}

impl Halt for Await {
    /// The request is never evaluated here. It gives its type, since a job may take several.
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let Halting { generator, step, scope, path } = halting;
        let (job, visit) = (self.lend(generator, scope), visit(step.node));
        let ask = self.ask(generator, step.node, &job, quote!(__bt::unreached()));
        let cancel = quote_spanned!(at(self.job.span)=> __awaiting.cancel(#job););
        let requests = self.requests();
        let halt = quote!(#visit #requests if false { #ask } #cancel);
        with_taken_state(quote!(#path(ref mut __awaiting)), halt)
    }
}
