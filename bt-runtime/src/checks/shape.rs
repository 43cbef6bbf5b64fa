//! Measures a tree through its subtrees and slots.

use super::same_bytes;

#[derive(Clone, Copy)]
pub struct Shape {
    pub depth: usize,
    /// The most stacks that it starts, beside the one that it runs on.
    pub branches: usize,
    pub holds_try: bool,
}

impl Shape {
    pub const NOTHING: Self = Self { depth: 0, branches: 0, holds_try: false };

    /// Of a node that runs one child at a time.
    pub const fn one_of(mut children: &[Self]) -> Self {
        let mut shape = Self::NOTHING;
        while let [child, rest @ ..] = children {
            shape.depth = larger(shape.depth, child.depth);
            shape.branches = larger(shape.branches, child.branches);
            shape.holds_try |= child.holds_try;
            children = rest;
        }
        Self { depth: shape.depth + 1, ..shape }
    }

    /// Of a node that gives each child a stack.
    pub const fn all_of(mut children: &[Self]) -> Self {
        let mut shape = Self { branches: children.len(), ..Self::one_of(children) };
        while let [child, rest @ ..] = children {
            shape.branches += child.branches;
            children = rest;
        }
        shape
    }

    /// Of a `try`.
    pub const fn of_try(children: &[Self]) -> Self {
        Self { holds_try: true, ..Self::one_of(children) }
    }

    /// Of a node in which a child may win, and wait beside a later one that has a `try`.
    pub const fn two_of(mut children: &[Self]) -> Self {
        let (mut shape, mut winner) = (Self::one_of(children), None);
        while let [child, rest @ ..] = children {
            winner = Some(match winner {
                None => child.branches,
                Some(winner) => {
                    let both = if child.holds_try { winner + child.branches + 1 } else { 0 };
                    shape.branches = larger(shape.branches, both);
                    larger(winner, child.branches)
                }
            });
            children = rest;
        }
        shape
    }

    /// As [`Self::two_of`], where any child may win against any other.
    pub const fn any_two_of(mut children: &[Self]) -> Self {
        let (shape, mut most, mut both) = (Self::one_of(children), None, 0);
        while let [child, rest @ ..] = children {
            most = Some(match most {
                None => child.branches,
                Some(most) => {
                    both = larger(both, most + child.branches + 1);
                    larger(most, child.branches)
                }
            });
            children = rest;
        }
        if shape.holds_try {
            Self { branches: larger(both, shape.branches), ..shape }
        } else {
            shape
        }
    }

    /// Of a `priority(resume)`, whose first child is never paused.
    pub const fn paused_of(children: &[Self]) -> Self {
        let shape = Self::all_of(children);
        Self { branches: shape.branches - 1, ..shape }
    }

    /// Of the body given for a slot, or else `default`.
    pub const fn body(mut bodies: &[(&str, Self)], slot: &str, default: Self) -> Self {
        while let [(name, body), rest @ ..] = bodies {
            if same_bytes(name.as_bytes(), slot.as_bytes()) {
                return *body;
            }
            bodies = rest;
        }
        default
    }
}

const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
