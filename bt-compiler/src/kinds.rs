//! The table of node kinds.

/// What may stand in a node's braces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Children {
    None,
    /// Nothing, or as `One`.
    Optional,
    /// Several form a `sequence`.
    One,
    Many,
    /// Each is `something => node`.
    Arms,
}

macro_rules! kinds {
    ($($variant:ident $keyword:literal $children:ident $usage:literal,)*) => {
        /// Named as in `bt_runtime::Kind`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($variant,)*
            /// Stands for a node that could not be parsed.
            Invalid,
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            fn row(self) -> (&'static str, Children, &'static str) {
                match self {
                    $(Self::$variant => ($keyword, Children::$children, $usage),)*
                    Self::Invalid => ("", Children::Optional, ""),
                }
            }
        }
    };
}

kinds! {
    Condition "condition" None "condition(me.is_hungry())",
    Action "action" None "action(me.eat())",
    Task "task" None "task(MoveTo::new(goal))",
    Wait "wait" None "wait(250ms)",
    WaitTicks "wait_ticks" None "wait_ticks(3)",
    WaitUntil "wait_until" None "wait_until(door.is_open())",
    Let "let" None "let name: Type = value",
    Fired "fired" None "fired(bb.hurt)",
    WaitFor "wait_for" None "wait_for(bb.hurt)",
    Changed "changed" None "changed::<Type>(value)",
    Log "log" Optional "log(\"hp {}\", me.hp)",
    Sequence "sequence" Many "sequence { … }",
    Selector "selector" Many "selector { … }",
    Priority "priority" Many "priority { … }",
    ReactiveSequence "reactive_sequence" Many "reactive_sequence { … }",
    ReactiveSelector "reactive_selector" Many "reactive_selector { … }",
    Parallel "parallel" Many "parallel { … }",
    Race "race" Many "race { … }",
    If "if" One "if me.is_hungry() { … } else { … }",
    Match "match" Arms "match value { pattern => node }",
    Random "random" Arms "random { 3 => node, 1 => node }",
    Utility "utility" Arms "utility { score => node }",
    All "all" One "all(item in items) { … }",
    Any "any" One "any(item in items) { … }",
    For "for" One "for name: Type in items { … }",
    Control "control" Many "control(Planner::new()) { … }",
    Invert "invert" One "invert { … }",
    ForceSuccess "force_success" One "force_success { … }",
    ForceFailure "force_failure" One "force_failure { … }",
    Guard "guard" One "guard(me.is_safe()) { … }",
    Repeat "repeat" One "repeat(3) { … }",
    Retry "retry" One "retry(3) { … }",
    Forever "forever" One "forever { … }",
    UntilFailure "until_failure" One "until_failure { … }",
    UntilSuccess "until_success" One "until_success { … }",
    Every "every" One "every(1s) { … }",
    Timeout "timeout" One "timeout(5s) { … }",
    Cooldown "cooldown" One "cooldown(2s) { … }",
    Once "once" One "once { … }",
    Fresh "fresh" One "fresh { … }",
    Finally "finally" One "finally(me.stop()) { … }",
    Uninterruptible "uninterruptible" One "uninterruptible { … }",
    Subtree "subtree" Arms "subtree Flee(me, distance: 30.0)",
    Slot "slot" None "slot name",
}

/// What other libraries call our nodes, in lower case and without underscores.
const FOREIGN_NAMES: &[(&[&str], Kind)] = &[
    (&["fallback", "select", "sel", "choice"], Kind::Selector),
    (&["seq", "sequencer", "sequencewithmemory", "sequencestar"], Kind::Sequence),
    (&["reactivefallback"], Kind::ReactiveSelector),
    (&["inverter", "not", "negate"], Kind::Invert),
    (&["succeeder", "alwayssucceed", "alwayssuccess"], Kind::ForceSuccess),
    (&["failer", "alwaysfail", "alwaysfailure"], Kind::ForceFailure),
    (&["repeater"], Kind::Repeat),
    (&["retryuntilsuccessful"], Kind::Retry),
    (&["keeprunninguntilfailure", "untilfail", "repeatuntilfail"], Kind::UntilFailure),
    (&["loop", "repeatforever"], Kind::Forever),
    (&["while", "precondition"], Kind::Guard),
    (&["whenall", "parallelall", "whenany", "join"], Kind::Parallel),
    (&["sleep", "delay"], Kind::Wait),
    (&["runonce", "oneshot"], Kind::Once),
    (&["ifthenelse"], Kind::If),
    (&["switch"], Kind::Match),
];

impl Kind {
    pub fn keyword(self) -> &'static str {
        self.row().0
    }

    pub fn children(self) -> Children {
        self.row().1
    }

    /// How it is written, for error messages.
    pub fn usage(self) -> &'static str {
        self.row().2
    }

    pub fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.keyword() == word)
    }

    /// The kind that an unknown word probably means.
    pub fn meant_by(word: &str) -> Option<Self> {
        let plain = word.to_lowercase().replace('_', "");
        let ours = Self::ALL.iter().copied().find(|kind| kind.keyword().replace('_', "") == plain);
        let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&plain.as_str()));
        ours.or(foreign.map(|(_, kind)| *kind)).or_else(|| {
            let keywords = Self::ALL.iter().map(|kind| kind.keyword());
            Self::from_keyword(crate::report::nearest(word, keywords)?)
        })
    }

    /// Whether a `priority` halts its running child before a higher one enters such a node.
    pub fn acts(self) -> bool {
        use Kind::*;
        matches!(self, Action | Task | Wait | WaitTicks | WaitUntil | WaitFor)
            || matches!(self, Parallel | Race | Control | Finally | For | Random | Utility)
    }

    /// Whether each child runs on a stack of its own.
    pub fn forks(self) -> bool {
        matches!(self, Self::Parallel | Self::Race | Self::Control)
    }

    /// Whether every tick starts at the first child.
    pub fn is_reactive(self) -> bool {
        matches!(self, Self::Priority | Self::ReactiveSequence | Self::ReactiveSelector)
    }

    /// For a node that takes its children in order, whether it is a success that moves it on.
    pub fn moves_on_at_success(self) -> bool {
        matches!(self, Self::Sequence | Self::ReactiveSequence)
    }

    /// Whether its arguments follow the keyword without parentheses of the node's own.
    #[cfg(feature = "source")]
    pub fn has_bare_arguments(self) -> bool {
        matches!(self, Self::Let | Self::If | Self::Match | Self::For | Self::Subtree | Self::Slot)
    }

    pub fn needs_clock(self) -> bool {
        matches!(self, Self::Wait | Self::Timeout | Self::Cooldown | Self::Every)
    }
}
