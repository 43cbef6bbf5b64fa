//! The second blocks of `if` and `try`. A draft holds one as the last child of its owner.

use crate::nodes::Kind;

pub struct Clause {
    pub keyword: &'static str,
    pub owner: Kind,
    pub usage: &'static str,
    pub meaning: &'static str,
}

const CLAUSES: &[Clause] = &[
    Clause {
        keyword: "else",
        owner: Kind::If,
        usage: "else { … }",
        meaning: "Runs its children if the test of its if is false.",
    },
    Clause {
        keyword: "on_halt",
        owner: Kind::Try,
        usage: "on_halt { … }",
        meaning: "The outro of its try: runs its children when the try is halted.",
    },
    Clause {
        keyword: "on_end",
        owner: Kind::Try,
        usage: "on_end { … }",
        meaning: "The outro of its try: runs its children when the try is halted or has a result.",
    },
];

impl Clause {
    pub fn named(keyword: &str) -> Option<&'static Self> {
        CLAUSES.iter().find(|clause| clause.keyword == keyword)
    }

    /// A node has at most one of these.
    pub fn all_of(owner: Kind) -> impl Iterator<Item = &'static Self> {
        CLAUSES.iter().filter(move |clause| clause.owner == owner)
    }

    /// Whether an `if` may follow it without braces.
    pub fn chains(&self) -> bool {
        self.owner == Kind::If
    }
}
