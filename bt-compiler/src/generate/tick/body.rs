//! Builds the blocks of one region.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use super::Mode;
use crate::facts::Facts;
use crate::generate::frames::{clear_state, store};
use crate::generate::halt::Sweep;
use crate::generate::layout::{Form, Variant, inner};
use crate::generate::scope::Scope;
use crate::generate::{Generator, id};
use crate::lower::{Region, Step};
use crate::syntax::{Amount, Node, NodeId};

/// Up to so many subtrees are told apart faster by a comparison each than by a jump table, for which
/// a tag that rustc has hidden in a subtree's would first have to be decoded.
const FEW_SUBTREES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(usize);

impl ToTokens for Label {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        syn::Lifetime::new(&format!("'__{}", self.0), Span::call_site()).to_tokens(tokens);
    }
}

/// Where control goes when a node gives one of its results.
#[derive(Clone, Copy)]
pub struct Exit {
    /// `None` leaves the region with that result.
    pub label: Option<Label>,
    /// The nearest ancestor that does not simply end with the same result.
    pub above: NodeId,
}

#[derive(Clone, Copy)]
pub struct Exits {
    pub success: Exit,
    pub failure: Exit,
}

impl Exits {
    pub fn get(self, succeeded: bool) -> Exit {
        if succeeded { self.success } else { self.failure }
    }

    /// Sends one result of the children of `parent` to a label instead.
    pub fn catching(mut self, succeeded: bool, label: Label, parent: &Node) -> Self {
        let exit = if succeeded { &mut self.success } else { &mut self.failure };
        *exit = Exit { label: Some(label), above: parent.id };
        self
    }
}

/// The end of a labelled block, and the code that follows it.
struct Block {
    label: Label,
    /// What the value of a `break` to it is bound to.
    pattern: Option<TokenStream>,
    code: TokenStream,
}

pub struct Body<'g, 'a> {
    pub generator: &'g Generator<'a>,
    pub region: &'a Region<'a>,
    pub mode: Mode,
    /// Whether anything leads to the code being written.
    pub live: bool,
    /// If the node being written is left running, the next tick makes tests in this region again.
    pub(super) retests: bool,
    out: Label,
    /// Leads to `out` with Running, by way of telling an alarm about those tests.
    retested: OnceCell<Label>,
    blocks: Vec<Block>,
    used: BTreeSet<Label>,
    /// Nothing jumps to the last label, so the code that is written next cannot be reached.
    cut_off: bool,
    /// Jumps that are never taken. They keep rustc from calling any code unreachable.
    pretended: TokenStream,
    /// The arms of the `match` on the state. Guards come before the states beneath them.
    resumes: Vec<TokenStream>,
    declared: TokenStream,
    early: TokenStream,
    checked: Label,
}

impl<'g, 'a> Body<'g, 'a> {
    pub fn new(generator: &'g Generator<'a>, region: &'a Region<'a>, mode: Mode) -> Self {
        let mut body = Self {
            generator,
            region,
            mode,
            live: true,
            retests: false,
            out: Label(0),
            retested: OnceCell::new(),
            blocks: Vec::new(),
            used: BTreeSet::new(),
            cut_off: false,
            pretended: TokenStream::new(),
            resumes: Vec::new(),
            declared: TokenStream::new(),
            early: TokenStream::new(),
            checked: Label(0),
        };
        (body.out, body.checked) = (body.label(), body.label());
        body.blocks.push(Block { label: body.label(), pattern: None, code: TokenStream::new() });
        body
    }

    pub fn finish(mut self) -> TokenStream {
        if let Some(&label) = self.retested.get() {
            let code = quote!(__watch.need_retest(__mode); __bt::Status::Running);
            self.pretended.extend(quote!(if false { break #label; }));
            self.blocks.push(Block { label, pattern: None, code });
        }
        let (out, resumes) = (self.out, &self.resumes);
        let (checked, early) = (self.checked, &self.early);
        let early = (!early.is_empty()).then(|| quote!(#checked: { #early }));
        let calls = self.region.body.walk().filter(|it| it.stored && it.node.call().is_some());
        let resume = match resumes.len() {
            2..=FEW_SUBTREES if calls.count() == resumes.len() => {
                quote!(#early #(match *__st { #resumes _ => __bt::test_apart() })*)
            }
            _ => quote!(#early match *__st { #(#resumes)* _ => {} }),
        };
        let mut code = match self.mode {
            _ if resumes.is_empty() => TokenStream::new(),
            Mode::Ticking => resume,
            _ => quote!(if !__M::ENTERING { #resume }),
        };
        code.extend(self.pretended);
        for (index, Block { label, pattern, code: next }) in self.blocks.into_iter().enumerate() {
            code = match pattern {
                _ if index == 0 => code,
                Some(pattern) => quote!(let #pattern = #label: { #code };),
                None => quote!(#label: { #code }),
            };
            code.extend(next);
        }
        let declared = self.declared;
        quote!(#out: { #declared #code })
    }

    pub fn label(&self) -> Label {
        let labels = &self.generator.labels;
        Label(labels.replace(labels.get() + 1))
    }

    pub fn emit(&mut self, code: TokenStream) {
        if std::mem::take(&mut self.cut_off) {
            let label = self.label();
            self.pretended.extend(quote!(if false { break #label; }));
            self.blocks.push(Block { label, pattern: None, code: TokenStream::new() });
        }
        self.blocks.last_mut().expect("the entry is a block").code.extend(code);
    }

    pub fn resume(&mut self, arm: TokenStream) {
        if self.mode.resumes() {
            self.resumes.push(arm);
        }
    }

    /// Declares a variable that all of the region's code can see.
    pub fn declare(&mut self, statement: TokenStream) {
        self.declared.extend(statement);
    }

    /// Adds a statement to those that run before the state is matched, outermost node first.
    pub fn before_resuming(&mut self, check: TokenStream) {
        self.early.extend(check);
    }

    /// Code that skips the remaining checks, and goes to the `match` on the state.
    pub fn resume_now(&self) -> TokenStream {
        let checked = self.checked;
        quote!(break #checked;)
    }

    /// Makes entering and resuming both lead to the code that follows. `resume` is given the jump
    /// to that code, and writes the arm of the `match` around it.
    pub fn join(&mut self, resume: impl FnOnce(&TokenStream) -> TokenStream) {
        let label = self.label();
        let jump = self.jump(label);
        self.resume(resume(&jump));
        self.emit(jump);
        self.place(label);
    }

    pub fn jump(&mut self, label: Label) -> TokenStream {
        self.used.insert(label);
        quote!(break #label;)
    }

    /// Starts the code that a label leads to. Says whether anything jumps there.
    pub fn place(&mut self, label: Label) -> bool {
        self.live = self.used.contains(&label);
        self.cut_off = !self.live;
        if self.live {
            // The only jump may be from a resumption, which this copy leaves out.
            self.pretended
                .extend((!self.mode.resumes()).then(|| quote!(if false { break #label; })));
            self.blocks.push(Block { label, pattern: None, code: TokenStream::new() });
        }
        self.live
    }

    /// As [`Self::place`], for a label that is given a value.
    pub fn place_binding(&mut self, label: Label, pattern: TokenStream) {
        self.blocks.push(Block { label, pattern: Some(pattern), code: TokenStream::new() });
    }

    pub fn running(&self) -> TokenStream {
        let out = self.out;
        if self.retests {
            self.running_to_retest()
        } else {
            quote!(break #out __bt::Status::Running;)
        }
    }

    /// As [`Self::running`], for a node that will itself test again.
    pub fn running_to_retest(&self) -> TokenStream {
        let label = self.retested.get_or_init(|| self.label());
        quote!(break #label;)
    }

    /// Reports the result of a node, and goes where it leads.
    pub fn end(&mut self, node: &Node, succeeded: bool, exits: Exits) -> TokenStream {
        let Exit { label, above } = exits.get(succeeded);
        let report = (node.id != above).then(|| {
            let report = if node.acts() { quote!(acted) } else { quote!(result) };
            let (node, above) = (id(node.id), id(above));
            quote!(__watch.#report(#node, #above, #succeeded);)
        });
        let (out, status) = (self.out, status(succeeded));
        let jump = label.map_or_else(|| quote!(break #out #status;), |label| self.jump(label));
        quote!(#report #jump)
    }

    pub fn end_if(&mut self, test: TokenStream, node: &Node, exits: Exits) -> TokenStream {
        let (success, failure) = (self.end(node, true, exits), self.end(node, false, exits));
        quote!(let __passed = #test; if __passed { #success } else { #failure })
    }

    /// Ends a step that stores nothing, by a test.
    pub fn decide(&mut self, test: TokenStream, step: &Step<'_>, exits: Exits) {
        let end = self.end_if(test, step.node, exits);
        self.emit(end);
    }

    /// Runs the child in the same region. Each result in `caught` leads to the code that `then` gives.
    pub fn catch(
        &mut self,
        step: &'a Step<'a>,
        scope: &Scope,
        exits: Exits,
        caught: &[bool],
        then: impl Fn(&mut Self, bool) -> TokenStream,
    ) {
        let labels: Vec<_> = caught.iter().map(|&succeeded| (succeeded, self.label())).collect();
        let inner = labels
            .iter()
            .fold(exits, |exits, &(succeeded, label)| exits.catching(succeeded, label, step.node));
        self.step(&step.steps[0], scope, inner);
        for (succeeded, label) in labels {
            if self.place(label) {
                let code = then(self, succeeded);
                self.emit(code);
            }
        }
    }

    /// Evaluates a duration into `__span`. Gives the value to store, which a literal does not need.
    pub fn evaluate_span(&mut self, duration: &Amount) -> Option<TokenStream> {
        let span = self.generator.duration(duration);
        self.emit(quote!(let __span = #span;));
        (!matches!(duration, Amount::Fixed(_))).then(|| quote!(__span))
    }

    /// Drops a step's state, and ends it.
    pub fn leave(&mut self, step: &Step<'_>, succeeded: bool, exits: Exits) -> TokenStream {
        let (clear, end) = (clear(step), self.end(step.node, succeeded, exits));
        quote!(#clear #end)
    }

    /// Gives a status as the step's own.
    pub fn conclude(&mut self, status: TokenStream, step: &Step<'_>, exits: Exits) {
        let arms = [self.leave(step, true, exits), self.leave(step, false, exits), self.running()];
        self.emit(on_status(status, arms));
    }

    /// Stores a node's data beside the idle state of its regions. From here on, whether it was
    /// entered or resumed, each field is bound by mutable reference and `__entered` says which.
    /// The values may be evaluated in a closure, so they cannot jump.
    pub fn enter(&mut self, step: &'a Step<'a>, values: Vec<TokenStream>) {
        self.enter_with(step, values, None);
    }

    /// As [`Self::enter`], with code that runs only when it is resumed.
    pub fn enter_with(
        &mut self,
        step: &'a Step<'a>,
        mut values: Vec<TokenStream>,
        on_resume: Option<TokenStream>,
    ) {
        let variant = self.own_variant(step);
        let (path, pattern, names, types) =
            (&variant.path, variant.pattern(), variant.names(), variant.types());
        let idle = types[values.len()..].iter().map(|ty| quote!(<#ty as __bt::State>::idle()));
        let is_common_frame = (values.len(), types.len()) == (1, 2);
        values.extend(idle);
        if !step.stored {
            return self.emit(quote! {
                let mut __frame: (#(#types,)*) = (#(#values,)*);
                let (__entered, (#(#names,)*)) = (true, &mut __frame);
            });
        }
        let (label, running) = (self.label(), self.running());
        self.resume(quote!(#pattern => { #on_resume break #label (false, #(#names),*); }));
        let store = match &values[..] {
            [value, _] if is_common_frame => quote!(__bt::store_frame(__st, #path, #value);),
            _ => store(quote!(__st), quote!(#path(#(#values),*))),
        };
        self.emit(quote! {
            #store
            match *__st { #pattern => break #label (true, #(#names),*), _ => { #running } }
        });
        self.place_binding(label, quote!((__entered, #(#names),*)));
    }

    /// Ticks one of the regions of a step that has been entered.
    pub fn tick_inner(&self, step: &'a Step<'a>, index: usize, scope: &Scope) -> TokenStream {
        self.generator.tick_region(&step.regions[index], &inner(step, index), scope, self.mode)
    }

    pub fn halt_inner(
        &self,
        step: &'a Step<'a>,
        index: usize,
        scope: &Scope,
        sweep: &Sweep,
    ) -> TokenStream {
        sweep.order(self.generator.halt_region(&step.regions[index], &inner(step, index), scope))
    }

    /// Halts what is running beneath a step that has no region of its own to do it.
    pub fn halt_beneath(
        &self,
        step: &'a Step<'a>,
        under: &'a Step<'a>,
        scope: &Scope,
        sweep: &Sweep,
    ) -> TokenStream {
        sweep.order(self.generator.halt_steps(self.region, under, scope, step.node.id))
    }

    /// An expression that says whether `state` is protected. `None` if it never can be.
    pub fn protection(&self, step: &Step<'_>, state: TokenStream) -> Option<TokenStream> {
        self.facts(step).protects.possible().then(|| quote!(__bt::State::is_protected(&#state)))
    }

    pub fn own_variant(&self, step: &'a Step<'a>) -> Variant<'a> {
        self.generator.variant(self.region, step, Form::Own)
    }

    /// A pattern for the state in which the step waits for an outro.
    pub fn waiting_state(&self, step: &'a Step<'a>) -> TokenStream {
        let path = self.generator.variant(self.region, step, Form::Waiting).path;
        quote!(#path(ref __sides))
    }

    /// The call that fills the slots in this region.
    pub fn caller(&self) -> TokenStream {
        self.generator.own_caller(self.region)
    }

    pub fn facts(&self, step: &Step<'_>) -> Facts {
        self.generator.analysis.facts(step.node)
    }
}

pub fn status(succeeded: bool) -> TokenStream {
    if succeeded { quote!(__bt::Status::Success) } else { quote!(__bt::Status::Failure) }
}

pub fn on_status(
    status: TokenStream,
    [success, failure, running]: [TokenStream; 3],
) -> TokenStream {
    quote! {
        let __status = #status;
        match __status {
            __bt::Status::Running => { #running }
            __bt::Status::Success => { #success }
            __bt::Status::Failure => { #failure }
        }
    }
}

pub fn clear(step: &Step<'_>) -> Option<TokenStream> {
    step.stored.then(clear_state)
}

/// Tells the observer that the halts to come are this step's doing.
pub fn blame(step: &Step<'_>) -> TokenStream {
    let node = id(step.node.id);
    quote!(__watch.blame(#node);)
}

/// As [`blame`], in the later ticks of a halt that takes time.
pub fn blame_still(step: &Step<'_>) -> TokenStream {
    let node = id(step.node.id);
    quote!(__watch.blame_still(#node);)
}

/// Goes before user code that a running node calls, so that a recorder knows whose panic it is.
pub fn visit(node: &Node) -> TokenStream {
    let node = id(node.id);
    quote!(__watch.visit(#node);)
}
