//! Measures a tree through its subtrees and slots.

#[derive(Clone, Copy)]
pub struct Shape {
    pub depth: usize,
    /// The most stacks that it starts, beside the one that it runs on.
    pub branches: usize,
}

impl Shape {
    pub const NOTHING: Self = Self { depth: 0, branches: 0 };

    /// Of a node that runs one child at a time.
    pub const fn one_of(mut children: &[Self]) -> Self {
        let mut shape = Self::NOTHING;
        while let [child, rest @ ..] = children {
            shape.depth = larger(shape.depth, child.depth);
            shape.branches = larger(shape.branches, child.branches);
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

    /// Of the body given for a slot, if any is.
    pub const fn body(bodies: &[Self], slot: usize) -> Self {
        if slot < bodies.len() { bodies[slot] } else { Self::NOTHING }
    }
}

const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
