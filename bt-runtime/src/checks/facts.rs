//! Works out what a tree can do, through its subtrees and the bodies of their slots.
//!
//! A constant cannot call a function of a tree that it knows only by its [`Link`](super::Link), so
//! each tree writes its reasoning down as a list of formulas, which its callers evaluate.

#[derive(Clone, Copy)]
pub enum Fact {
    Known(bool),
    /// The value of the formula at this index.
    Computed(usize),
}

/// An index refers to an earlier formula of the same list.
pub enum Formula {
    And(usize, usize),
    Or(usize, usize),
    /// One of the facts that the caller gives about its slot bodies. With no caller, it holds.
    Given(usize),
    /// Evaluates a subtree, given these facts about the bodies of its slots.
    Call(&'static Abilities, &'static [Fact]),
    /// One of the answers of the latest `Call`.
    Answer(usize),
}

/// What a tree tells its callers.
pub struct Abilities {
    /// Empty unless the answers depend on slot bodies.
    pub formulas: &'static [Formula],
    /// How many facts it needs about those bodies.
    pub takes: usize,
    /// The facts of its root, and then for each slot whether the body suits it.
    pub answers: &'static [Fact],
    /// The [`room`] of its formulas.
    pub room: usize,
}

impl Abilities {
    /// For a tree that already has an error, so that it causes no other: it neither runs, acts,
    /// protects, lingers nor pauses, and every later answer holds.
    pub const BLAMELESS: Self =
        Self { formulas: &[], takes: 0, answers: &[Fact::Known(false); 5], room: 0 };
}

/// How many values it takes to evaluate the formulas, with those of their subtrees.
pub const fn room(formulas: &[Formula]) -> usize {
    let (mut rest, mut most) = (formulas, 0);
    while let [formula, later @ ..] = rest {
        match formula {
            Formula::Call(callee, _) if callee.room > most => most = callee.room,
            _ => {}
        }
        rest = later;
    }
    formulas.len() + most
}

/// The value of each formula, if the bodies of the tree's own slots can do anything.
pub const fn evaluate_facts<const N: usize>(
    formulas: &[Formula; N],
    room: &mut [bool],
) -> [bool; N] {
    evaluate_into(formulas, &[], &[], room);
    *room.first_chunk().expect("there is room for each formula")
}

/// `given` refers to `callers`, which are the values of the calling tree.
const fn evaluate_into(formulas: &[Formula], given: &[Fact], callers: &[bool], room: &mut [bool]) {
    let (values, callees) = room.split_at_mut(formulas.len());
    let (mut rest, mut index, mut answers): (_, _, &[Fact]) = (formulas, 0, &[]);
    while let [formula, later @ ..] = rest {
        values[index] = match *formula {
            Formula::And(a, b) => values[a] & values[b],
            Formula::Or(a, b) => values[a] | values[b],
            Formula::Given(at) => holds(given, at, callers),
            Formula::Call(callee, bodies) => {
                // A call with too many bodies or too few has an error of its own.
                let bodies = if bodies.len() == callee.takes { bodies } else { &[] };
                evaluate_into(callee.formulas, bodies, values, callees);
                answers = callee.answers;
                true
            }
            Formula::Answer(at) => holds(answers, at, callees),
        };
        (rest, index) = (later, index + 1);
    }
}

/// A fact that is missing holds.
const fn holds(facts: &[Fact], at: usize, values: &[bool]) -> bool {
    at >= facts.len()
        || match facts[at] {
            Fact::Known(known) => known,
            Fact::Computed(index) => values[index],
        }
}
