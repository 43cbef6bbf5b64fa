use core::fmt;

macro_rules! kinds {
    ($($variant:ident => $keyword:literal,)*) => {
        /// What kind of node something is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub enum Kind {
            $(#[doc = concat!("`", $keyword, "`")] $variant,)*
        }

        impl Kind {
            /// Lets the project's tests prove that they cover every kind.
            #[doc(hidden)]
            pub const __ALL: &[Self] = &[$(Self::$variant),*];

            /// The word that declares it in a tree.
            pub const fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }
        }
    };
}

kinds! {
    Condition => "condition",
    Action => "action",
    Task => "task",
    Wait => "wait",
    WaitTicks => "wait_ticks",
    WaitUntil => "wait_until",
    Let => "let",
    Fired => "fired",
    WaitFor => "wait_for",
    Changed => "changed",
    Log => "log",
    Sequence => "sequence",
    Selector => "selector",
    Priority => "priority",
    ReactiveSequence => "reactive_sequence",
    ReactiveSelector => "reactive_selector",
    Parallel => "parallel",
    Race => "race",
    If => "if",
    Match => "match",
    Random => "random",
    Utility => "utility",
    All => "all",
    Any => "any",
    For => "for",
    Control => "control",
    Invert => "invert",
    ForceSuccess => "force_success",
    ForceFailure => "force_failure",
    Guard => "guard",
    Repeat => "repeat",
    Retry => "retry",
    Forever => "forever",
    UntilFailure => "until_failure",
    UntilSuccess => "until_success",
    Every => "every",
    Timeout => "timeout",
    Cooldown => "cooldown",
    Once => "once",
    Fresh => "fresh",
    Finally => "finally",
    Uninterruptible => "uninterruptible",
    Subtree => "subtree",
    Slot => "slot",
    Await => "await",
    Try => "try",
    RoundRobin => "round_robin",
}

impl Kind {
    /// Whether each child of such a node runs on a stack of its own.
    pub(crate) const fn forks(self) -> bool {
        matches!(self, Self::Parallel | Self::Race | Self::Control)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.keyword())
    }
}
