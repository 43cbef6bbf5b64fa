//! Works out what a tree can do, through its subtrees and the bodies of their slots.
//!
//! A constant cannot call a function of a tree that it knows only by its [`Link`](super::Link), so
//! each tree writes its reasoning down as a list of formulas, which its callers evaluate.

use super::same_bytes;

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
    /// One of the facts that the caller gives about the body for this slot. With no body, it holds.
    Given(&'static str, usize),
    /// Whether the caller fills this slot is as the `bool` says. With no caller, it holds.
    Filled(&'static str, bool),
    /// Evaluates a subtree, given these bodies for its slots.
    Call(&'static Abilities, &'static [Body]),
    /// One of the answers of the latest `Call`.
    Answer(usize),
    /// Whether the body for this slot suits the tree of the latest `Call`.
    Suits(&'static str),
    /// The same, for the defaults of all the slots that it has left unfilled.
    DefaultsSuit,
}

pub struct Body {
    pub slot: &'static str,
    pub facts: &'static [Fact],
}

pub struct Slot {
    pub name: &'static str,
    pub has_default: bool,
    /// Each `priority` that relies on what stands in it can work.
    pub is_suited: Fact,
}

/// What a tree tells its callers.
pub struct Abilities {
    /// Empty unless the answers depend on slot bodies.
    pub formulas: &'static [Formula],
    /// The facts of its root.
    pub answers: &'static [Fact],
    pub slots: &'static [Slot],
    /// The [`room`] of its formulas.
    pub room: usize,
}

impl Abilities {
    /// For a tree that already has an error, so that it causes no other: it neither runs, acts,
    /// protects, lingers nor pauses, and every later answer holds.
    pub const BLAMELESS: Self =
        Self { formulas: &[], answers: &[Fact::Known(false); 5], slots: &[], room: 0 };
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
    evaluate_into(formulas, None, &[], room);
    *room.first_chunk().expect("there is room for each formula")
}

/// `given` refers to `callers`, which are the values of the calling tree.
const fn evaluate_into(
    formulas: &[Formula],
    given: Option<&[Body]>,
    callers: &[bool],
    room: &mut [bool],
) {
    let (values, callees) = room.split_at_mut(formulas.len());
    let (mut rest, mut index) = (formulas, 0);
    let mut call: (&Abilities, &[Body]) = (&Abilities::BLAMELESS, &[]);
    while let [formula, later @ ..] = rest {
        values[index] = match (formula, given) {
            (&Formula::And(a, b), _) => values[a] & values[b],
            (&Formula::Or(a, b), _) => values[a] | values[b],
            (Formula::Given(..) | Formula::Filled(..), None) => true,
            (&Formula::Given(slot, at), Some(bodies)) => match body_for(slot, bodies) {
                Some(body) => holds(body.facts, at, callers),
                None => true,
            },
            (&Formula::Filled(slot, is), Some(bodies)) => body_for(slot, bodies).is_some() == is,
            (&Formula::Call(callee, bodies), _) => {
                evaluate_into(callee.formulas, Some(bodies), values, callees);
                call = (callee, bodies);
                true
            }
            (&Formula::Answer(at), _) => holds(call.0.answers, at, callees),
            (&Formula::Suits(slot), _) => are_suited(call, Some(slot), callees),
            (Formula::DefaultsSuit, _) => are_suited(call, None, callees),
        };
        (rest, index) = (later, index + 1);
    }
}

const fn body_for<'a>(slot: &str, mut bodies: &'a [Body]) -> Option<&'a Body> {
    while let [body, rest @ ..] = bodies {
        if same_bytes(body.slot.as_bytes(), slot.as_bytes()) {
            return Some(body);
        }
        bodies = rest;
    }
    None
}

/// Of the slot that is named, or else of those that are left to their defaults.
const fn are_suited(
    (callee, bodies): (&Abilities, &[Body]),
    named: Option<&str>,
    values: &[bool],
) -> bool {
    let mut slots = callee.slots;
    while let [slot, rest @ ..] = slots {
        let is_meant = match named {
            Some(name) => same_bytes(slot.name.as_bytes(), name.as_bytes()),
            None => slot.has_default && body_for(slot.name, bodies).is_none(),
        };
        if is_meant && !holds(&[slot.is_suited], 0, values) {
            return false;
        }
        slots = rest;
    }
    true
}

/// A fact that is missing holds.
const fn holds(facts: &[Fact], at: usize, values: &[bool]) -> bool {
    at >= facts.len()
        || match facts[at] {
            Fact::Known(known) => known,
            Fact::Computed(index) => values[index],
        }
}
