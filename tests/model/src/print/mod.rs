//! Prints a [`Program`] as source. The names that it uses come from `bt_conformance`, and the
//! including module says what `World` is.

mod expr;

use crate::expr::TimeType;
use crate::tree::{ErrorSetting, Kind, Node, OnConflict, Program, RESOURCES, Source, Tree};
use expr::{
    action, after, call, cue, declaration, event, fetched, items, lent_arguments, number,
    shared_place, span, stored, test,
};

/// A `behavior_tree!` invocation, or one for each tree. The last tree is named `Root`.
pub fn invocation(program: &Program) -> String {
    let printer = Printer { program };
    let trees = program.trees.iter().enumerate().map(|(index, tree)| printer.tree(index, tree));
    let trees: Vec<String> = trees.collect();
    let groups = trees.chunks(if program.is_split { 1 } else { trees.len() });
    groups.map(|group| format!("behavior_tree! {}\n", braces(group.to_vec()))).collect()
}

/// An expression that makes the root.
pub fn constructor(program: &Program) -> String {
    let arguments = program.root().parameters.iter().map(|parameter| parameter.id.to_string());
    format!("Root::new({})", commas(arguments))
}

struct Printer<'p> {
    program: &'p Program,
}

impl Printer<'_> {
    fn tree(&self, index: usize, tree: &Tree) -> String {
        let is_root = index + 1 == self.program.trees.len();
        let name = if is_root { "Root".into() } else { format!("Sub{index}") };
        let values = tree.parameters.iter().map(|&parameter| declaration(parameter));
        let parameters = commas(["w: &mut World".into()].into_iter().chain(values));
        let clock = setting("clock", &tree.clock, |clock| match clock.time_type {
            TimeType::Duration => call("clock_duration", &clock.cue),
            TimeType::Micros => call("clock_micros", &clock.cue),
        });
        let random = setting("random", &tree.random, |id| format!("w.seed({id})"));
        let error = tree.error.map(|setting| match setting.is_super {
            true => format!("error: {} = super;", error_type(setting)),
            false => "error = bb.fault;".into(),
        });
        let board = tree.blackboard.map(|count| blackboard(count, tree.error));
        let settings = [clock, random, error, board].into_iter().flatten();
        let lines = settings.chain(self.statements(&tree.body));
        format!("pub tree {name}({parameters}) {}", braces(lines))
    }

    /// The contents of a one-child position.
    fn statements(&self, node: &Node) -> Vec<String> {
        match node.kind {
            Kind::Sequence { implicit: true } => {
                node.children.iter().map(|child| self.node(child) + ";").collect()
            }
            _ => vec![self.node(node)],
        }
    }

    fn node(&self, node: &Node) -> String {
        let mut text = String::new();
        if node.claims != 0 {
            let claimed = (0..RESOURCES.len()).filter(|bit| node.claims >> bit & 1 == 1);
            text = format!("#[claims({})] ", commas(claimed.map(|bit| RESOURCES[bit].into())));
        }
        if node.restarts {
            text += "#[save(restart)] ";
        }
        text += &self.head(&node.kind);
        if let Kind::LetAwait(_) = node.kind {
            return format!("{text} = {}?", self.node(&node.children[0]));
        }
        if let Some(label) = &node.label {
            text += &format!(" {label:?}");
        }
        if !node.children.is_empty() {
            text += &format!(" {}", self.children(node));
        }
        text
    }

    fn children(&self, node: &Node) -> String {
        let arms = |head: &dyn Fn(usize) -> String| {
            let arm = |(index, child)| format!("{} => {},", head(index), self.node(child));
            braces(node.children.iter().enumerate().map(arm))
        };
        match (&node.kind, &node.children[..]) {
            (Kind::Match(_, binding), _) => arms(&|index| match index {
                0 => "Order::Hold".into(),
                1 => format!("Order::Go({})", declaration(*binding)),
                _ => "_".into(),
            }),
            (Kind::Random { weights, .. }, _) => arms(&|index| number(&weights[index])),
            (Kind::Utility { scores, .. }, _) => arms(&|index| call("score", &scores[index])),
            (Kind::Subtree { fills, .. }, _) => arms(&|index| {
                let received = fills[index].received.iter().map(|&name| declaration(name));
                format!(
                    "slot{}({})",
                    fills[index].slot,
                    commas(["w".into()].into_iter().chain(received))
                )
            }),
            (Kind::If(_), [then, otherwise]) => {
                let chains = matches!(otherwise.kind, Kind::If(_))
                    && otherwise.claims == 0
                    && !otherwise.restarts;
                let otherwise =
                    if chains { self.node(otherwise) } else { braces(self.statements(otherwise)) };
                format!("{} else {otherwise}", braces(self.statements(then)))
            }
            (Kind::Try { on_end }, [body, outro]) => {
                let (body, outro) = (braces(self.statements(body)), braces(self.statements(outro)));
                format!("{body} {} {outro}", if *on_end { "on_end" } else { "on_halt" })
            }
            (_, [only]) => braces(self.statements(only)),
            (_, children) => braces(children.iter().map(|child| self.node(child) + ",")),
        }
    }

    /// A node up to its label.
    fn head(&self, kind: &Kind) -> String {
        let hard = |hard: &bool| if *hard { ", hard" } else { "" };
        match kind {
            Kind::Condition(check) => format!("condition({})", test(check)),
            Kind::Action { attempt, cue: script, effect } => {
                format!("action({})", after(attempt.as_ref(), action(script, *effect)))
            }
            Kind::Task { cue: script, lent, names_type } => {
                let (name, context) =
                    if self.program.tracks_tasks { ("Tracked", "w, ") } else { ("Act", "") };
                let (script, lent) = (cue(script), lent_arguments(*lent));
                if *names_type {
                    format!("task::<{name}>(identity({name}::new({context}{script})){lent})")
                } else {
                    format!("task({name}::new({context}{script}){lent})")
                }
            }
            Kind::Await { job, cue: script, attempt, request, kept } => {
                let method = if kept.is_some() { "number_job" } else { "job" };
                let mut request = after(attempt.as_ref(), number(request));
                if attempt.is_some() {
                    request = format!("{{ {request} }}");
                }
                format!("await(w.{method}({job}, {}), {request})", cue(script))
            }
            Kind::LetAwait(binding) => format!("let {}", declaration(*binding)),
            Kind::Wait(time) => format!("wait({})", span(time)),
            Kind::WaitTicks(count) => format!("wait_ticks({})", number(count)),
            Kind::WaitUntil(check) => format!("wait_until({})", test(check)),
            Kind::Let(binding, script, fetch) => {
                format!(
                    "let {} = {}",
                    declaration(*binding),
                    stored(*binding, fetched(script, *fetch))
                )
            }
            Kind::Fired(source) => format!("fired({})", event(*source)),
            Kind::WaitFor(source) => format!("wait_for({})", event(*source)),
            Kind::Changed(script) => format!("changed::<u32>({})", call("number", script)),
            Kind::Log(None) => r#"log("here")"#.into(),
            Kind::Log(Some(script)) => format!(r#"log("saw {{}}", {})"#, call("number", script)),
            Kind::Sequence { .. } => "sequence".into(),
            Kind::SequenceMemory => "sequence(memory)".into(),
            Kind::RoundRobin => "round_robin".into(),
            Kind::Selector => "selector".into(),
            Kind::Priority => "priority".into(),
            Kind::PriorityResume => "priority(resume)".into(),
            Kind::ReactiveSequence => "reactive_sequence".into(),
            Kind::ReactiveSelector => "reactive_selector".into(),
            Kind::Parallel { success, failure, on_conflict } => {
                let success = success.map(|count| format!("success = {count}"));
                let failure = failure.map(|count| format!("failure = {count}"));
                with_options("parallel", [success, failure, on_conflict.map(conflict_option)])
            }
            Kind::Race { on_conflict } => with_options("race", [on_conflict.map(conflict_option)]),
            Kind::If(check) => format!("if {}", test(check)),
            Kind::Match(script, _) => format!("match {}", call("order", script)),
            Kind::Random { fallback, no_repeat, .. } => {
                with_options("random", [flag("fallback", *fallback), flag("no_repeat", *no_repeat)])
            }
            Kind::Utility { margin, fallback, .. } => {
                let option = |script| format!("margin = {} / 2.0", call("score", script));
                with_options("utility", [flag("fallback", *fallback), margin.as_ref().map(option)])
            }
            Kind::All(item, script) => format!("all(v{} in {})", item.id, items(*item, script)),
            Kind::Any(item, script) => format!("any(v{} in {})", item.id, items(*item, script)),
            Kind::For(item, script) => {
                format!("for {} in {}", declaration(*item), items(*item, script))
            }
            Kind::Control(script, lent) => {
                format!("control(Director::new({}){})", cue(script), lent_arguments(*lent))
            }
            Kind::Invert => "invert".into(),
            Kind::ForceSuccess => "force_success".into(),
            Kind::ForceFailure => "force_failure".into(),
            Kind::Guard { test: check, hard: is } => format!("guard({}{})", test(check), hard(is)),
            Kind::Repeat(count) => format!("repeat({})", number(count)),
            Kind::Retry(count) => format!("retry({})", number(count)),
            Kind::Forever => "forever".into(),
            Kind::UntilFailure => "until_failure".into(),
            Kind::UntilSuccess => "until_success".into(),
            Kind::Every(time) => format!("every({})", span(time)),
            Kind::Timeout { span: time, hard: is } => {
                format!("timeout({}{})", span(time), hard(is))
            }
            Kind::Cooldown { span: time, after_success, shared } => {
                let shared = shared.map(|place| format!("shared = {}", shared_place(place)));
                with_options(
                    "cooldown",
                    [Some(span(time)), flag("after = success", *after_success), shared],
                )
            }
            Kind::Once { remember } => with_options("once", [flag("remember", *remember)]),
            Kind::Fresh => "fresh".into(),
            Kind::Finally { cue: script, takes_ending: false } => {
                format!("finally({})", call("finish", script))
            }
            Kind::Finally { cue: script, takes_ending: true } => {
                format!("finally(|ending| w.finish_with({}, ending))", cue(script))
            }
            Kind::Uninterruptible => "uninterruptible".into(),
            Kind::Try { .. } => "try".into(),
            Kind::Subtree { tree, arguments, .. } => {
                let parameters = self.program.trees[*tree].parameters.iter().zip(arguments);
                let named = parameters.map(|(&parameter, argument)| {
                    format!(", v{}: {}", parameter.id, stored(parameter, number(argument)))
                });
                format!("subtree Sub{tree}(w{})", named.collect::<String>())
            }
            Kind::Slot { index, handed } => {
                let handed =
                    handed.iter().map(|it| Some(format!("v{}: v{}", it.name.id, it.value.id)));
                with_options(&format!("slot slot{index}"), handed)
            }
        }
    }
}

fn setting<T>(name: &str, source: &Source<T>, own: impl Fn(&T) -> String) -> Option<String> {
    match source {
        Source::Absent => None,
        Source::Super => Some(format!("{name} = super;")),
        Source::Own(source) => Some(format!("{name} = {};", own(source))),
    }
}

fn blackboard(count: u32, error: Option<ErrorSetting>) -> String {
    let own = error.filter(|setting| !setting.is_super);
    let fault = own.map_or(String::new(), |it| format!(", fault: Option<{}>", error_type(it)));
    format!("blackboard {{ count: u32 = {count}, ping: Event<u32>, rest: Cooldown{fault} }}")
}

fn error_type(setting: ErrorSetting) -> &'static str {
    if setting.is_widened { "Trouble" } else { "Fault" }
}

fn flag(option: &str, is_set: bool) -> Option<String> {
    is_set.then(|| option.into())
}

fn conflict_option(policy: OnConflict) -> String {
    match policy {
        OnConflict::Wait => "on_conflict = wait".into(),
        OnConflict::Fail => "on_conflict = fail".into(),
    }
}

fn with_options(name: &str, options: impl IntoIterator<Item = Option<String>>) -> String {
    match commas(options.into_iter().flatten()) {
        options if options.is_empty() => name.into(),
        options => format!("{name}({options})"),
    }
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn braces(items: impl IntoIterator<Item = String>) -> String {
    let indented = items.into_iter().map(|item| format!("  {}\n", item.replace('\n', "\n  ")));
    format!("{{\n{}}}", indented.collect::<String>())
}
