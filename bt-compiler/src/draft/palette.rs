//! What an editor offers: each kind of node, in a designer's words.

use serde::Serialize;

use crate::nodes::{Children, Kind};

/// A kind of node.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    /// Its keyword.
    pub kind: &'static str,
    /// The heading that it stands under.
    pub group: &'static str,
    /// What it does, in a sentence.
    pub meaning: &'static str,
    /// How it is written.
    pub usage: &'static str,
    /// `none`, `optional`, `one` (several form a sequence), `many` or `arms`.
    pub children: &'static str,
    /// Those of a new node.
    pub arguments: &'static str,
    /// Whether it can have any.
    pub takes_arguments: bool,
    /// That of a new node.
    pub r#type: &'static str,
    /// Whether it can have one.
    pub takes_type: bool,
    /// That of a new child.
    pub arm: &'static str,
}

/// Every kind, group by group.
pub fn palette() -> Vec<Offer> {
    let mut group = "";
    let offer = |&kind: &Kind| {
        group = match kind {
            Kind::Condition => "Leaves",
            Kind::Sequence => "Composites",
            Kind::Invert => "Decorators",
            Kind::Subtree => "Reuse",
            _ => group,
        };
        let (arguments, meaning) = describe(kind);
        Offer {
            kind: kind.keyword(),
            group,
            meaning,
            usage: kind.usage(),
            children: match kind.children() {
                Children::None => "none",
                Children::Optional => "optional",
                Children::One => "one",
                Children::Many => "many",
                Children::Arms => "arms",
            },
            arguments,
            takes_arguments: !arguments.is_empty()
                || matches!(kind, Kind::Parallel | Kind::Race | Kind::Utility),
            r#type: if kind == Kind::Changed { "u32" } else { "" },
            takes_type: matches!(kind, Kind::Task | Kind::Control | Kind::Changed),
            arm: match kind {
                Kind::Match => "_",
                Kind::Random => "1",
                Kind::Utility => "1.0",
                Kind::Subtree => "work",
                _ => "",
            },
        }
    };
    Kind::ALL.iter().map(offer).collect()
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
