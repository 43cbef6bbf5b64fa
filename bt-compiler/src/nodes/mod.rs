//! The kinds of node. Each family has a module with all that is particular to it: its description,
//! parsing, facts, storage, tick and halt.

mod awaiting;
mod branch;
mod choice;
mod control;
mod cooldown;
mod description;
mod events;
mod finally;
mod guard;
mod invalid;
mod leaves;
mod log;
mod loops;
mod matching;
mod memory;
mod options;
mod ordered;
mod outro;
mod parallel;
mod quantifier;
mod results;
mod slot;
mod subtree;
mod task;
mod timeout;
mod values;
mod waits;

use prelude::*;
pub use {description::*, parallel::OnConflict, subtree::Call, subtree::Callee};
#[cfg(feature = "source")]
pub use {options::NodeOption, subtree::fits_an_outro, subtree::too_deep_for_an_outro};

/// What the modules of the families use.
mod prelude {
    pub use proc_macro2::{Ident, TokenStream};
    pub use quote::{quote, quote_spanned};
    pub use syn::Type;

    pub(super) use super::description::describe;
    pub use super::description::*;
    pub use super::{Behavior, Typed};
    pub use crate::code::{Code, Form, Rust};
    pub use crate::facts::{Deriving, Fact, Facts, NO, YES};
    pub use crate::generate::for_nodes::*;
    pub use crate::lower::{Region, Step};
    pub use crate::parse::Arguments;
    pub use crate::report::{Result, fail};
    pub use crate::syntax::{Amount, Binding, Node};
}

/// What a node does, given its arguments. Only what few kinds have has a default.
pub trait Behavior {
    /// Hands over the user's Rust in its arguments.
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>);

    /// What it can do. If its kind acts, the `_on_tests` facts are ignored.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts;

    /// What it stores, and whether a halt has anything to do but drop that.
    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_>;

    /// Writes its code, which must end by leaving through one of `exits` or by giving Running.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits);

    /// Its count or its duration.
    fn amount(&self) -> Option<&Amount> {
        None
    }

    /// An option that changes what a save lists for it, and so is part of the tree's shape.
    fn saved_option(&self) -> Option<&'static str> {
        None
    }
}

macro_rules! kinds {
    ($($kind:ident($module:ident::$typed:ident) = $definition:ident,)*) => {
        /// Named as in `bt_runtime::Kind`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($kind,)*
        }

        /// A node's kind, with its arguments.
        #[derive(Clone)]
        pub enum Typed {
            $($kind($module::$typed),)*
        }

        impl Kind {
            const WITH_INVALID: &[Self] = &[$(Self::$kind),*];

            pub fn description(self) -> &'static Description {
                match self { $(Self::$kind => &$module::$definition.description,)* }
            }

            pub fn parse(self, arguments: &mut Arguments<'_>) -> Result<Typed> {
                match self { $(Self::$kind => ($module::$definition.parse)(arguments).map(Typed::$kind),)* }
            }
        }

        impl Typed {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind,)* }
            }

            pub fn behavior(&self) -> &dyn Behavior {
                match self { $(Self::$kind(node) => node,)* }
            }

            pub fn behavior_mut(&mut self) -> &mut dyn Behavior {
                match self { $(Self::$kind(node) => node,)* }
            }
        }
    };
}

// In the order of the editor's palette.
kinds! {
    Invalid(invalid::Invalid) = INVALID,
    Condition(leaves::Condition) = CONDITION,
    Action(leaves::Action) = ACTION,
    Task(task::Task) = TASK,
    Await(awaiting::Await) = AWAIT,
    Wait(waits::Wait) = WAIT,
    WaitTicks(waits::WaitTicks) = WAIT_TICKS,
    WaitUntil(leaves::WaitUntil) = WAIT_UNTIL,
    Let(values::Let) = LET,
    Fired(events::Fired) = FIRED,
    WaitFor(events::WaitFor) = WAIT_FOR,
    Changed(events::Changed) = CHANGED,
    Log(log::Log) = LOG,
    Sequence(ordered::Ordered) = SEQUENCE,
    Selector(ordered::Ordered) = SELECTOR,
    RoundRobin(choice::RoundRobin) = ROUND_ROBIN,
    Priority(ordered::Ordered) = PRIORITY,
    ReactiveSequence(ordered::Ordered) = REACTIVE_SEQUENCE,
    ReactiveSelector(ordered::Ordered) = REACTIVE_SELECTOR,
    Parallel(parallel::Parallel) = PARALLEL,
    Race(parallel::Parallel) = RACE,
    If(branch::If) = IF,
    Match(matching::Match) = MATCH,
    Random(choice::Choice) = RANDOM,
    Utility(choice::Choice) = UTILITY,
    All(quantifier::Quantifier) = ALL,
    Any(quantifier::Quantifier) = ANY,
    For(values::For) = FOR,
    Control(control::Control) = CONTROL,
    Invert(results::Changes) = INVERT,
    ForceSuccess(results::Changes) = FORCE_SUCCESS,
    ForceFailure(results::Changes) = FORCE_FAILURE,
    Guard(guard::Guard) = GUARD,
    Repeat(loops::Counted) = REPEAT,
    Retry(loops::Counted) = RETRY,
    Forever(loops::Endless) = FOREVER,
    UntilFailure(loops::Endless) = UNTIL_FAILURE,
    UntilSuccess(loops::Endless) = UNTIL_SUCCESS,
    Every(loops::Every) = EVERY,
    Timeout(timeout::Timeout) = TIMEOUT,
    Cooldown(cooldown::Cooldown) = COOLDOWN,
    Once(memory::Once) = ONCE,
    Fresh(memory::Fresh) = FRESH,
    Finally(finally::Finally) = FINALLY,
    Try(outro::Try) = TRY,
    Uninterruptible(guard::Uninterruptible) = UNINTERRUPTIBLE,
    Subtree(subtree::Call) = SUBTREE,
    Slot(slot::Slot) = SLOT,
}

impl Kind {
    /// Those that can be written.
    pub const ALL: &[Self] = Self::WITH_INVALID.split_at(1).1;

    pub fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.keyword() == word)
    }

    pub fn keyword(self) -> &'static str {
        self.description().keyword
    }

    pub fn usage(self) -> &'static str {
        self.description().usage
    }

    pub fn children(self) -> Children {
        self.description().children
    }

    /// Whether its arguments follow the keyword without parentheses of the node's own.
    pub fn has_bare_arguments(self) -> bool {
        let after_keyword = &self.usage()[self.keyword().len()..];
        after_keyword.starts_with(' ') && !after_keyword.starts_with(" {")
    }
}
