//! Each kind of node, as the editor, the debugger and the diagrams describe it.

use serde::Serialize;

use crate::kinds::{Children, Kind};

/// A kind of node.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    /// Its keyword.
    pub kind: &'static str,
    /// The role that it plays in a tree.
    pub family: Family,
    /// Its heading in the palette.
    pub group: &'static str,
    /// The name of its icon.
    pub symbol: &'static str,
    /// What it does, in a sentence.
    pub meaning: &'static str,
    /// How it is written.
    pub usage: &'static str,
    /// `none`, `optional`, `one` (several form a sequence), `many` or `arms`.
    pub children: &'static str,
    /// Whether each child runs on a stack of its own.
    pub forks: bool,
    /// The arguments that a new node starts with.
    pub arguments: &'static str,
    /// Whether it can have arguments.
    pub takes_arguments: bool,
    /// Whether its arguments follow the keyword without parentheses.
    pub bare_arguments: bool,
    /// What its arguments are, such as `duration`. Kinds that agree on this can swap arguments.
    pub argument_sort: Option<&'static str>,
    /// The type that a new node starts with.
    pub r#type: &'static str,
    /// Whether it can have a type.
    pub takes_type: bool,
    /// The arm that a new child starts with.
    pub arm: &'static str,
    /// What a child's arm means.
    pub arm_meaning: &'static str,
    /// The `else` of an `if`, which an editor shows as a node.
    pub clause: Option<Box<Offer>>,
}

/// The role that a kind of node plays in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// A leaf that only checks something.
    Test,
    /// Any other leaf.
    Leaf,
    /// It chooses which of its children run, or for which items.
    Composite,
    /// It changes how one child runs.
    Decorator,
    /// A `subtree` or a `slot`.
    Subtree,
}

/// Every kind, group by group.
pub fn palette() -> Vec<Offer> {
    Kind::ALL.iter().copied().map(Offer::of).collect()
}

impl Offer {
    /// The kind with this keyword.
    pub fn named(keyword: &str) -> Option<Self> {
        Kind::from_keyword(keyword).map(Self::of)
    }

    /// The description of this kind.
    pub fn of(kind: Kind) -> Self {
        let (arguments, meaning) = describe(kind);
        let (family, symbol) = look(kind);
        let (arm, arm_meaning) = arm(kind);
        let offer = Self {
            kind: kind.keyword(),
            family,
            group: match family {
                Family::Test | Family::Leaf => "Leaves",
                Family::Composite => "Composites",
                Family::Decorator => "Decorators",
                Family::Subtree => "Reuse",
            },
            symbol,
            meaning,
            usage: kind.usage(),
            children: match kind.children() {
                Children::None => "none",
                Children::Optional => "optional",
                Children::One => "one",
                Children::Many => "many",
                Children::Arms => "arms",
            },
            forks: kind.forks(),
            arguments,
            takes_arguments: !arguments.is_empty()
                || matches!(kind, Kind::Parallel | Kind::Race | Kind::Utility),
            bare_arguments: kind.has_bare_arguments(),
            argument_sort: argument_sort(kind),
            r#type: if kind == Kind::Changed { "u32" } else { "" },
            takes_type: matches!(kind, Kind::Task | Kind::Control | Kind::Changed),
            arm,
            arm_meaning,
            clause: None,
        };
        Self { clause: (kind == Kind::If).then(|| Box::new(offer.else_clause())), ..offer }
    }

    fn else_clause(&self) -> Self {
        Self {
            kind: "else",
            meaning: "Runs its children if the test of its if is false.",
            usage: "else { … }",
            arguments: "",
            takes_arguments: false,
            argument_sort: None,
            ..self.clone()
        }
    }
}

/// The kind's family, and the name of its icon.
fn look(kind: Kind) -> (Family, &'static str) {
    use Family::{Composite, Decorator, Leaf, Test};
    use Kind::*;
    match kind {
        Condition | Fired | Changed => (Test, "test"),
        Action | Invalid => (Leaf, "action"),
        Task => (Leaf, "task"),
        Wait | WaitTicks | WaitUntil | WaitFor => (Leaf, "time"),
        Let => (Leaf, "value"),
        Log => (Leaf, "log"),
        Sequence | ReactiveSequence => (Composite, "sequence"),
        Selector | ReactiveSelector => (Composite, "selector"),
        Priority | Utility => (Composite, "priority"),
        Parallel | Race | Control => (Composite, "parallel"),
        If | Match | Random => (Composite, "choice"),
        All | Any | For => (Composite, "loop"),
        Repeat | Retry | Forever | UntilFailure | UntilSuccess | Every => (Decorator, "loop"),
        Guard | Uninterruptible => (Decorator, "guard"),
        Timeout | Cooldown => (Decorator, "time"),
        Invert | ForceSuccess | ForceFailure | Once | Fresh | Finally => (Decorator, "decorator"),
        Subtree => (Family::Subtree, "tree"),
        Slot => (Family::Subtree, "slot"),
    }
}

fn argument_sort(kind: Kind) -> Option<&'static str> {
    use Kind::*;
    Some(match kind {
        Condition | WaitUntil | Guard | If => "test",
        Wait | Every | Timeout | Cooldown => "duration",
        WaitTicks | Repeat | Retry => "count",
        Fired | WaitFor => "event",
        All | Any => "items",
        For => "typed items",
        _ => return None,
    })
}

/// The arm of a new child, and what an arm means.
fn arm(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Match => ("_", "The pattern for which this node runs. _ fits anything."),
        Kind::Random => ("1", "Its weight in the draw."),
        Kind::Utility => ("1.0", "Its score. The highest runs."),
        Kind::Subtree => {
            ("work", "The slot that it fills, with names for the subtree's parameters.")
        }
        _ => ("", ""),
    }
}

/// The arguments of a new node, and the kind's meaning.
fn describe(kind: Kind) -> (&'static str, &'static str) {
    use Kind::*;
    match kind {
        Condition => ("true", "Succeeds if a test is true, and fails if it is not."),
        Action => ("()", "Runs some Rust on each tick that reaches it."),
        Task => ("Idle", "Starts one of the program's tasks, and runs until it ends."),
        Wait => ("1s", "Runs until a time has passed, then succeeds."),
        WaitTicks => ("1", "Runs for a number of ticks, then succeeds."),
        WaitUntil => ("true", "Runs until a test is true, then succeeds."),
        Let => ("value: u32 = 0", "Keeps a value for the later nodes of its sequence."),
        Fired => ("bb.event", "Succeeds if an event has fired since this node last succeeded."),
        WaitFor => ("bb.event", "Runs until an event fires, then succeeds."),
        Changed => ("0", "Succeeds if a value differs from the one that it last saw."),
        Log => ("\"here\"", "Writes a line to the log, and with children their result too."),
        Sequence => ("", "Runs its children in order, until one fails."),
        Selector => ("", "Tries its children in order, until one succeeds."),
        Priority => ("", "Runs the first child that can run; an earlier one interrupts a later."),
        ReactiveSequence => ("", "A sequence that starts at its first child on every tick."),
        ReactiveSelector => ("", "A selector that starts at its first child on every tick."),
        Parallel => ("", "Runs its children side by side, until all succeed or one fails."),
        Race => ("", "Runs its children side by side, and takes the first result."),
        If => ("true", "Runs its children if a test is true on entry, and otherwise its else."),
        Match => ("0", "Runs the child whose pattern fits a value."),
        Random => ("", "Draws one child, by weight."),
        Utility => ("", "Runs the child with the highest score."),
        All => ("item in 0..3", "Succeeds if its children succeed at once for every item."),
        Any => ("item in 0..3", "Succeeds if its children succeed at once for some item."),
        For => ("item: u32 in 0..3", "Runs its children for each item in turn."),
        Control => ("Planner::new()", "Lets one of the program's controls steer its children."),
        Invert => ("", "Turns success into failure, and failure into success."),
        ForceSuccess => ("", "Succeeds however its child ends."),
        ForceFailure => ("", "Fails however its child ends."),
        Guard => ("true", "Runs its child while a test is true; otherwise halts it and fails."),
        Repeat => ("3", "Runs its child until it has succeeded a number of times."),
        Retry => ("3", "Gives its child a number of attempts to succeed."),
        Forever => ("", "Runs its child again and again."),
        UntilFailure => ("", "Runs its child again until it fails."),
        UntilSuccess => ("", "Runs its child again until it succeeds."),
        Every => ("1s", "Runs its child at a steady interval, for ever."),
        Timeout => ("5s", "Halts its child and fails once a time has passed."),
        Cooldown => ("2s", "Fails for a time after its child has ended."),
        Once => ("", "Lets its child succeed once, and fails ever after."),
        Fresh => ("", "Resets the cooldowns and other memories beneath it, on entry."),
        Finally => ("()", "Runs some Rust when its child ends, even by a halt."),
        Uninterruptible => ("", "Keeps its child from being interrupted until it ends."),
        Subtree => ("Tree()", "Runs another tree."),
        Slot => ("work", "Leaves a hole for this tree's caller to fill."),
        Invalid => ("", ""),
    }
}
