//! The description of a tree.

use crate::expr::{
    Attempt, Binding, Cue, Effect, Event, Fetch, Lent, Number, Shared, Span, Test, TimeType,
};

/// Trees that are compiled together. The last is the root, and the others are its subtrees.
#[derive(Clone, Debug)]
pub struct Program {
    pub trees: Vec<Tree>,
    /// Whether tasks report when they are built and dropped.
    pub tracks_tasks: bool,
    /// Whether each tree has a macro invocation of its own, and so knows less about its subtrees.
    pub is_split: bool,
}

impl Program {
    pub fn root(&self) -> &Tree {
        self.trees.last().expect("a program has a root")
    }
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// The root's are given their own ids as values.
    pub parameters: Vec<Binding>,
    /// The initial `count`, if the tree has a blackboard.
    pub blackboard: Option<u32>,
    pub clock: Source<Clock>,
    /// An own source has the id of its cue.
    pub random: Source<u32>,
    pub error: Option<ErrorSetting>,
    pub body: Node,
}

/// Where a tree's errors go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ErrorSetting {
    /// To the caller's place, and not to the blackboard's `fault`.
    pub is_super: bool,
    /// As a `Trouble`, into which each `Fault` has to be converted.
    pub is_widened: bool,
}

/// Where a tree gets its time or its seed.
#[derive(Clone, Debug)]
pub enum Source<T> {
    Absent,
    Super,
    Own(T),
}

impl<T> Source<T> {
    pub fn is_present(&self) -> bool {
        !matches!(self, Source::Absent)
    }
}

/// Reads 10 s per unit of the cue's id, plus 100 ms a tick, plus 50 ms per unit of the scripted
/// digit. The digit can make time go backwards.
#[derive(Clone, Debug)]
pub struct Clock {
    pub cue: Cue,
    pub time_type: TimeType,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub label: Option<String>,
    /// A bit for each of [`RESOURCES`].
    pub claims: u8,
    /// Written `#[save(restart)]`. Only a patch sets it.
    pub restarts: bool,
    /// For a subtree, the bodies of the slots that it fills. For a slot, its default, if any.
    pub children: Vec<Node>,
}

/// So few that nodes often find one busy.
pub const JOBS: usize = 3;

/// So few that nodes often share one.
pub const COOLDOWNS: usize = 2;

pub const RESOURCES: [&str; 3] = ["arms", "legs", "voice"];

impl Node {
    pub fn new(kind: Kind, children: Vec<Node>) -> Self {
        Node { kind, label: None, claims: 0, restarts: false, children }
    }

    pub fn leaf(kind: Kind) -> Self {
        Node::new(kind, Vec::new())
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    Condition(Test),
    Action {
        attempt: Option<Attempt>,
        cue: Cue,
        effect: Effect,
    },
    Task {
        cue: Cue,
        lent: Lent,
        names_type: bool,
    },
    /// Uses one of the context's [`JOBS`], which answers from the cue, shifted by the request.
    Await {
        job: usize,
        cue: Cue,
        /// Comes before the request.
        attempt: Option<Attempt>,
        request: Number,
        /// Given under a `LetAwait`. The script then has digits in place of `S` and `F`.
        kept: Option<Binding>,
    },
    /// A `let` whose value comes from its one child, an `Await`.
    LetAwait(Binding),
    Wait(Span),
    WaitTicks(Number),
    WaitUntil(Test),
    Let(Binding, Cue, Fetch),
    Fired(Event),
    WaitFor(Event),
    Changed(Cue),
    /// A leaf, or a decorator if it has a child.
    Log(Option<Cue>),

    /// An implicit one is written as several children in a one-child position.
    Sequence {
        implicit: bool,
    },
    SequenceMemory,
    Selector,
    RoundRobin,
    Priority,
    PriorityResume,
    ReactiveSequence,
    ReactiveSelector,
    Parallel {
        success: Option<usize>,
        failure: Option<usize>,
        on_conflict: Option<OnConflict>,
    },
    Race {
        on_conflict: Option<OnConflict>,
    },
    /// A second child is the `else`.
    If(Test),
    /// Three arms: for the digit 0, for 1 to 5 (which it binds), and for the rest.
    Match(Cue, Binding),
    Random {
        weights: Vec<Number>,
        fallback: bool,
        no_repeat: bool,
    },
    /// Scores are digits, or `N` for NaN. The margin is half its digit.
    Utility {
        scores: Vec<Cue>,
        margin: Option<Cue>,
        fallback: bool,
    },
    /// The cue of a loop gives the number of items, which count up from the tick's number.
    All(Binding, Cue),
    Any(Binding, Cue),
    For(Binding, Cue),
    /// Each step takes the next letter of the script, starting at the shift: a digit ticks that
    /// child, `a` to `j` halt one, `y` ticks and `x` halts the last, `z` ticks `usize::MAX`, and
    /// `S`, `F` and `R` end the tick.
    Control(Cue, Lent),

    Invert,
    ForceSuccess,
    ForceFailure,
    Guard {
        test: Test,
        hard: bool,
    },
    Repeat(Number),
    Retry(Number),
    Forever,
    UntilFailure,
    UntilSuccess,
    Every(Span),
    Timeout {
        span: Span,
        hard: bool,
    },
    Cooldown {
        span: Span,
        after_success: bool,
        shared: Option<Shared>,
    },
    Once {
        remember: bool,
    },
    Fresh,
    Finally {
        cue: Cue,
        takes_ending: bool,
    },
    Uninterruptible,
    /// The children are the body and the outro.
    Try {
        on_end: bool,
    },

    Subtree {
        tree: usize,
        arguments: Vec<Number>,
        /// One for each child.
        fills: Vec<Fill>,
    },
    Slot {
        index: usize,
        handed: Vec<Handed>,
    },
}

/// The head of a body that a call gives.
#[derive(Clone, Debug)]
pub struct Fill {
    pub slot: usize,
    /// Some of the names that the slot hands over.
    pub received: Vec<Binding>,
}

/// A stored value that a slot hands to its body.
#[derive(Clone, Copy, Debug)]
pub struct Handed {
    pub name: Binding,
    pub value: Binding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnConflict {
    Wait,
    Fail,
}

impl Kind {
    /// Whether entering it makes a `priority` halt its running child. An `all` or `any` does so
    /// if it holds such a node.
    pub fn acts(&self) -> bool {
        matches!(
            self,
            Kind::Action { .. }
                | Kind::Task { .. }
                | Kind::Await { .. }
                | Kind::Wait(_)
                | Kind::WaitTicks(_)
                | Kind::WaitUntil(_)
                | Kind::WaitFor(_)
                | Kind::Parallel { .. }
                | Kind::Race { .. }
                | Kind::Finally { .. }
                | Kind::Try { .. }
                | Kind::For(..)
                | Kind::Random { fallback: false, .. }
                | Kind::Utility { fallback: false, .. }
                | Kind::Control(..)
        )
    }
}
