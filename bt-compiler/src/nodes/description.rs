//! What is the same for every node of a kind. The parser, the later stages and the tools all read it.

/// Each kind has one, beside its code.
#[cfg_attr(not(feature = "source"), expect(dead_code, reason = "only the tools read some fields"))]
pub struct Description {
    pub keyword: &'static str,
    /// How it is written.
    pub usage: &'static str,
    /// What it does, in a designer's words.
    pub meaning: &'static str,
    /// The arguments that the editor gives a new node.
    pub starter: &'static str,
    /// What the editor puts before the `=>` of a new child, and what that means.
    pub arm: Option<(&'static str, &'static str)>,
    pub family: Family,
    /// The name of its icon in the editor.
    pub icon: &'static str,
    pub takes: Takes,
    pub children: Children,
    pub plan: Plan,
    /// A `priority` halts its running child before a higher one enters such a node.
    pub acts: bool,
    pub needs: Needs,
}

/// The role that a kind of node plays in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "source", derive(serde::Serialize), serde(rename_all = "lowercase"))]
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

/// What its arguments are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// Named ones, which may all be left out.
    Options,
    Test,
    Count,
    Duration,
    Event,
    Items,
    /// Items, with the type of the name that each is stored under.
    TypedItems,
    /// A value that the tree stores, whose type may be given as `::<Type>`.
    Typed,
    /// Arguments that no other kind could use.
    Other,
}

/// What may stand in its braces.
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

/// The setting that its tree must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Clock,
    Seed,
}

/// How lowering places a node and its children in regions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    /// It has a variant of its own if it can keep running.
    Leaf,
    /// It has no variant, and its children stand in its own region.
    Flat,
    /// As `Flat`, with a test that is made again whenever a child resumes.
    Guard,
    /// As `Flat`, with a variant for the time between two passes.
    Loop,
    /// As `Flat`, for any number of children, which are taken in order.
    Chain(Order),
    /// Its variant holds its data and the region of its child.
    Frame,
    /// As `Frame`, even if the child ends at once, so that a halt after a panic finds it.
    Cleanup,
    /// Its variant holds a region for each child. If they `rest`, a finished child stays finished.
    Fork { rest: bool },
    /// As `Fork`, for children that take turns, and that a probe goes through.
    Pausing,
    /// Its variant holds the region of one chosen child.
    Arms,
    /// Its child runs in a temporary, once for each item, and is never left running.
    Items,
    /// Its variant holds the state of a subtree, and its children are the bodies of that tree's slots.
    Call,
    /// Its variant holds the state of the body that a caller gives.
    Slot,
    /// Its value is held by a frame around its later siblings.
    Let,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Order {
    /// The result on which it goes on to the next child: `true` for Success.
    pub moves_on: bool,
    pub earlier: Earlier,
}

/// What each tick does with the children before the running one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Earlier {
    Skipped,
    /// They are run again, and the running child is halted after one of them wins.
    Entered,
    /// Their tests are made, and the running child is halted before one of them acts.
    Probed,
}

/// A kind, and how to read a node of it as a `T`.
pub struct Definition<T> {
    pub description: Description,
    pub parse: fn(&mut crate::parse::Arguments<'_>) -> crate::report::Result<T>,
}

/// Declares a [`Definition`] for each of some kinds that share a type. A kind's doc comment is its
/// meaning. Its row gives its keyword, the rest of its usage, its starter, any arm and its parser.
macro_rules! describe {
    (
        $typed:ident: $family:ident, icon $icon:literal, takes $takes:ident, children $children:ident,
        plan $plan:expr, acts $acts:literal, needs $needs:ident;
        $(
            #[doc = $meaning:literal]
            $name:ident $keyword:literal $usage:literal $starter:literal $(arms $arm:tt)?,
            $parse:expr;
        )+
    ) => {$(
        pub const $name: Definition<$typed> = Definition {
            description: Description {
                keyword: $keyword,
                usage: concat!($keyword, $usage),
                meaning: $meaning.trim_ascii_start(),
                starter: $starter,
                arm: [$($arm)?].first().copied(),
                family: Family::$family,
                icon: $icon,
                takes: Takes::$takes,
                children: Children::$children,
                plan: $plan,
                acts: $acts,
                needs: Needs::$needs,
            },
            parse: $parse,
        };
    )+};
}
pub(super) use describe;
