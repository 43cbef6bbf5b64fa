//! Each kind of node, as the editor, the debugger and the diagrams describe it.

use serde::Serialize;

use super::clause::Clause;
use crate::nodes::{Children, Description, Family, Kind, Plan, Takes};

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
    /// Words that its arguments may hold, and that its usage does not show.
    pub options: &'static [&'static str],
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
            options: if kind == Kind::Priority { &["resume"] } else { &[] },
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
            takes_arguments: false,
            argument_sort: None,
            ..self.clone()
        }
    }
}
