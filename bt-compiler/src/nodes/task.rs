//! `task`: a leaf that stores a value of the user's and ticks it.

use syn::spanned::Spanned;

use super::control::Control;
use super::prelude::*;

#[derive(Clone)]
pub struct Task(Driven);

describe! {
    Task: Leaf, icon "task", takes Typed, children None,
    plan Plan::Leaf, acts true, needs Nothing;
    /// Starts one of the program's tasks, and runs until it ends.
    TASK "task" "(MoveTo::new(goal))" "Idle", |it| Driven::parse(it).map(Task);
}

impl Behavior for Task {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.0.rust(rust);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([self.0.stored()]).halted_by(self)
    }

    /// The first tick has a copy of its own, which works on a local: a task that ends at once is
    /// never stored.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (node, report) = (step.node, body.generator.report(step.node, step.node.span));
        let tick = self.0.drive("drive_task", body.generator, scope, quote!(__bt::None));
        let tick = body.generator.storing_errors(
            quote!(match __bt::MaybeFuture(&mut *__driven).__poll(__watch) {
                __bt::Some(__attempt) => __attempt #report,
                __bt::None => #tick,
            }),
        );
        let (variant, running) = (body.own_variant(step), body.running());
        let (path, pattern) = (&variant.path, variant.pattern());

        let arms = [body.leave(step, true, exits), body.leave(step, false, exits), running.clone()];
        let (visit, resumed) = (visit(node), on_status(tick.clone(), arms));
        body.resume(quote!(#pattern => { #visit #resumed }));

        let value = self.0.build(body.generator, node, quote!(return __bt::Status::Failure;));
        let first = framed(quote! {
            let mut __task = #value;
            let __driven = &mut __task;
            let __status = #tick;
            if let __bt::Status::Running = __status { *__st = #path(__task); __watch.note_start(); }
            __status
        });
        let arms = [body.end(node, true, exits), body.end(node, false, exits), running];
        body.emit(on_status(first, arms));
    }
}

impl Halt for Task {
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let Halting { generator, step, scope, path } = halting;
        let halt =
            self.0.drive("drive_task", generator, scope, quote!(__bt::Some(__bt::Sweep::Halt)));
        let visit = visit(step.node);
        with_taken_state(quote!(#path(ref mut __driven)), quote!(#visit #halt;))
    }

    fn pause(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let Halting { generator, step, scope, .. } = halting;
        let pause = self.0.drive("drive_task", generator, scope, quote!(__bt::Some(__sweep)));
        let visit = visit(step.node);
        quote!(#visit #pause;)
    }
}

/// The value of a task or a control, which is bound to `__driven`, and what it is lent.
#[derive(Clone)]
pub struct Driven {
    ty: Type,
    value: Code,
    lent: Vec<Code>,
}

impl Driven {
    pub fn parse(arguments: &mut Arguments<'_>) -> Result<Self> {
        let (value, lent) = arguments.first_and_rest()?;
        let (ty, value) = arguments.with_type(value)?;
        Ok(Self { ty, value, lent })
    }

    pub fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        [&mut self.value].into_iter().chain(&mut self.lent).for_each(|code| rust.expression(code));
        rust.names(&self.ty);
    }

    pub fn stored(&self) -> Stored {
        Stored::new("__driven", Holds::users(&self.ty))
    }

    /// Its first value. A `?` in that leads to `failure`.
    pub fn build(
        &self,
        generator: &Generator<'_>,
        node: &Node,
        failure: TokenStream,
    ) -> TokenStream {
        let (ty, value) = (&self.ty, &crate::parse::as_built(&self.ty, &self.value));
        if !value.has_question() {
            return generator.typed(value, quote!(#ty));
        }
        let value = generator.fallible(value, ty, node);
        quote!(match #value { __bt::Some(__value) => __value, __bt::None => { #failure } })
    }

    pub fn may_fail_to_build(&self) -> bool {
        self.value.has_question()
    }

    /// Calls the runtime's `drive_task` or `drive_control`.
    pub fn drive(
        &self,
        function: &str,
        generator: &Generator<'_>,
        scope: &Scope,
        request: TokenStream,
    ) -> TokenStream {
        let (ty, span) = (&self.ty, at(self.ty.span()));
        let (function, context) =
            (Ident::new(function, span), generator.context(ty, &self.lent, scope));
        quote_spanned!(span=> __bt::#function::<#ty, _>(__driven, #context, #request, __watch))
    }
}

impl Node {
    fn driven(&self) -> Option<&Driven> {
        let (Typed::Task(Task(driven)) | Typed::Control(Control(driven))) = &self.typed else {
            return None;
        };
        Some(driven)
    }

    /// The type of its value, if it is a `task` or a `control`.
    pub fn driven_type(&self) -> Option<&Type> {
        self.driven().map(|driven| &driven.ty)
    }

    /// At most how many of its tree's references, from the first, it is lent without naming them.
    pub fn unnamed_references(&self) -> usize {
        match self.driven().map(|driven| &driven.lent[..]) {
            Some([]) => 1,
            Some([all]) if all.is_rest() => usize::MAX,
            _ => 0,
        }
    }
}
