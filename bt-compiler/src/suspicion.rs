//! The kinds of warning that `cargo bt check` gives. The macro gives none, and only reads their
//! names in a node's `#[allow]`.

macro_rules! suspicions {
    ($($(#[$doc:meta])* $kind:ident $name:literal,)*) => {
        /// A way in which a tree that compiles is probably wrong.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Suspicion {
            $($(#[$doc])* $kind,)*
        }

        impl Suspicion {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// As it is written in `#[allow]`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }
    };
}

suspicions! {
    /// No run reaches a node.
    NeverRuns "never_runs",
    /// A higher child of a `priority` acts and then fails.
    ThrashingPriority "thrashing_priority",
    /// A loop starts with a `wait_for`.
    MissedFirings "missed_firings",
    /// A `fresh` resets a `fired`.
    RepeatedFiring "repeated_firing",
    /// A `once` can be halted in the gap of an `uninterruptible`.
    UnprotectedOnce "unprotected_once",
    /// The items of a `for` are used up by evaluating them.
    ConsumingFor "consuming_for",
    /// A failed test starts a `cooldown`.
    StarvedCooldown "starved_cooldown",
    /// A check can be put off for ever.
    EndlessProtection "endless_protection",
    /// Two children of a `control` claim one resource.
    UnsettledClaim "unsettled_claim",
}
