//! Each kind of node, as the editor, the debugger and the diagrams describe it.

use serde::Serialize;

use super::clause::Clause;
use crate::nodes::{Children, Description, Family, Kind, NodeOption, Plan, Takes};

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
    /// Whether those only stand for something of the user's own.
    pub starts_blank: bool,
    /// What to write as its arguments, with code in backticks. Empty if it has only `options`.
    pub argument_help: &'static str,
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
    /// What may follow its other arguments.
    pub options: &'static [NodeOption],
    /// What may follow its braces, such as `else`. An editor shows one as its last child.
    pub clauses: Vec<Offer>,
    /// Whether it is incomplete without one of its clauses.
    pub needs_clause: bool,
    /// For a clause, the keyword of the kind that it belongs to.
    pub owner: Option<&'static str>,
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
        let Description { keyword, usage, meaning, starter, arm, family, icon, takes, .. } =
            *kind.description();
        let (arm, arm_meaning) = arm.unwrap_or_default();
        let offer = Self {
            kind: keyword,
            family,
            group: match family {
                Family::Test | Family::Leaf => "Leaves",
                Family::Composite => "Composites",
                Family::Decorator => "Decorators",
                Family::Subtree => "Reuse",
            },
            symbol: icon,
            meaning,
            usage,
            children: match kind.children() {
                Children::None => "none",
                Children::Optional => "optional",
                Children::One => "one",
                Children::Many => "many",
                Children::Arms => "arms",
            },
            forks: matches!(kind.description().plan, Plan::Fork { .. }),
            arguments: starter,
            starts_blank: takes == Takes::Event
                || matches!(kind, Kind::Task | Kind::Control | Kind::Await | Kind::Subtree),
            argument_help: argument_help(kind),
            takes_arguments: takes != Takes::Nothing,
            bare_arguments: kind.has_bare_arguments(),
            argument_sort: match takes {
                Takes::Test => Some("test"),
                Takes::Count => Some("count"),
                Takes::Duration => Some("duration"),
                Takes::Event => Some("event"),
                Takes::Items => Some("items"),
                Takes::TypedItems => Some("typed items"),
                Takes::Nothing | Takes::Options | Takes::Typed | Takes::Other => None,
            },
            r#type: if usage.contains("::<Type>") { "u32" } else { "" },
            takes_type: takes == Takes::Typed,
            arm,
            arm_meaning,
            options: kind.options(),
            clauses: Vec::new(),
            needs_clause: kind == Kind::Try,
            owner: None,
        };
        Self { clauses: Clause::all_of(kind).map(|it| offer.clause(it)).collect(), ..offer }
    }

    fn clause(&self, clause: &Clause) -> Self {
        Self {
            kind: clause.keyword,
            meaning: clause.meaning,
            usage: clause.usage,
            needs_clause: false,
            owner: Some(self.kind),
            arguments: "",
            argument_help: "",
            takes_arguments: false,
            argument_sort: None,
            ..self.clone()
        }
    }
}

/// An editor shows the arguments alone, so this leaves out the keyword and the brackets.
fn argument_help(kind: Kind) -> &'static str {
    match (kind.description().takes, kind) {
        (Takes::Test, _) => "A test, such as `me.is_hungry()`.",
        (Takes::Count, _) => "A count such as `3`, or a range to draw from, such as `2..=5`.",
        (Takes::Duration, _) => {
            "A time such as `250ms`, or a range to draw from, such as `1s..2s`."
        }
        (Takes::Event, _) => "An `Event` or a `Signal`, such as `bb.hurt`.",
        (Takes::Items, _) => "A name and its items, such as `foe in me.foes()`.",
        (Takes::TypedItems, _) => "A name, its type and its items, such as `lap: u32 in 0..3`.",
        (_, Kind::Action) => "Rust to run, such as `me.eat()`.",
        (_, Kind::Task) => "A task and what it is lent, such as `MoveTo::new(goal), me`.",
        (_, Kind::Control) => "A control and what it is lent, such as `Planner::new(), me`.",
        (_, Kind::Await) => "A job and any request, such as `send, reading`.",
        (_, Kind::Let) => "Such as `goal: Cell = me.goal()?`, or `level: u16 = await(read)?`.",
        (_, Kind::Changed) => "The value to watch, such as `me.health`.",
        (_, Kind::Log) => "A format and its values, such as `\"hp {}\", me.hp`.",
        (_, Kind::Match) => "The value that its children's arms must fit, such as `me.order`.",
        (_, Kind::Finally) => "Rust to run, such as `me.stop()` or `|ending| me.note(ending)`.",
        (_, Kind::Subtree) => "A tree and what it is given, such as `Flee(me, distance: 30.0)`.",
        (_, Kind::Slot) => "A name and any values to hand over, such as `attack(target: who)`.",
        _ => "",
    }
}
