//! The expressions that described trees hold in place of arbitrary Rust.

/// A scripted call to the context. On tick `t` it answers `script[(t + shift) % len]`.
#[derive(Clone, Debug)]
pub struct Cue {
    pub id: u32,
    pub script: String,
    /// Recorded with the call, which shows what the expression saw.
    pub shift: Option<Input>,
}

impl Cue {
    /// Whether a task with this cue tells an alarm that it needs nothing. The others are polled.
    pub fn is_of_a_sleeper(&self, lent: Lent) -> bool {
        !self.id.is_multiple_of(4) && lent != Lent::ContextAndBoard
    }
}

/// A number that an expression can read from its surroundings.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Value(Binding),
    /// The blackboard's `count`.
    Board,
    /// `now`, in milliseconds.
    Now,
    /// An event's latest value, or 0.
    Latest(Event),
    /// The id in the blackboard's `fault`, or 0.
    Fault,
}

/// A stored value: a `let`, a loop's item, a `match` binding, a value parameter, or one that the
/// body of a slot receives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub id: u32,
    /// Written `ref`, with a type that is not `Copy`.
    pub by_ref: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// An `Event<u32>` in the blackboard.
    Board,
    /// An `Event<u32>` in the context.
    Alarm,
    /// A `Signal` in the context.
    Signal,
}

/// A truth value, scripted with `S` and `F`.
#[derive(Clone, Debug)]
pub struct Test {
    pub cue: Cue,
    /// A `Result<bool, _>`, for which `E` scripts an `Err`.
    pub fallible: bool,
    /// Comes first, and must give more than [`Attempt::THRESHOLD`] for the cue to be asked.
    pub attempt: Option<Attempt>,
}

impl Test {
    pub fn plain(cue: Cue) -> Self {
        Test { cue, fallible: false, attempt: None }
    }
}

/// A digit under `?`, at the start of a test, an action or a request.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub cue: Cue,
    pub fetch: Fetch,
}

impl Attempt {
    pub const THRESHOLD: u32 = 2;
}

/// A count or a duration that is drawn from the seed. Neither end is a range.
#[derive(Clone, Debug)]
pub struct Range<T> {
    pub start: T,
    pub end: T,
    pub is_inclusive: bool,
}

#[derive(Clone, Debug)]
pub enum Number {
    Literal(u32),
    /// Scripted with digits.
    Scripted(Cue),
    /// For counts only.
    Range(Box<Range<Number>>),
}

/// A duration.
#[derive(Clone, Debug)]
pub enum Span {
    Literal {
        millis: u64,
        suffix: Suffix,
    },
    /// Scripted with digits, in steps of 50 ms.
    Scripted(Cue, TimeType),
    Range(Box<Range<Span>>),
}

#[derive(Clone, Copy, Debug)]
pub enum Suffix {
    Micros,
    Millis,
    Seconds,
    Minutes,
}

#[derive(Clone, Copy, Debug)]
pub enum TimeType {
    Duration,
    Micros,
}

/// What an `action` does with its cue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Status,
    /// A `Result<Status, _>`, for which `E` scripts an `Err`.
    FallibleStatus,
    Bool,
    FallibleBool,
    /// Gives a `bool` through `return`.
    Return,
    Unit,
    /// Stores the scripted digit in the blackboard's `count`.
    Store,
    /// Fires the blackboard's event with the scripted digit.
    FireBoard,
    /// Fires the context's event with the scripted digit.
    FireAlarm,
    /// Takes the blackboard's `fault`, and stores its id, or 0, in `count`.
    TakeFault,
}

/// The type of a `let`'s expression, or of an [`Attempt`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fetch {
    Plain,
    /// An `Option` under `?`, for which `F` scripts `None`.
    Option,
    /// A `Result` under `?`, for which `E` scripts an `Err`.
    Result,
}

/// What follows the value in a `task` or a `control`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lent {
    Nothing,
    Context,
    /// The context and the blackboard's `count`, which each call increments.
    ContextAndBoard,
}

/// Where a shared `cooldown` keeps its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shared {
    /// One of the context's [`COOLDOWNS`](crate::tree::COOLDOWNS).
    Context(usize),
    Board,
}
