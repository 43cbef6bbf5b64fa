//! Checks a `subtree` node against the tree that it names.

use super::{Message, position};

/// A call names its subtree's type through this trait, with the constant that checks the call as
/// `PASSED`. If the check panics, rustc reports that and treats the type as unknown, so it reports
/// nothing more about the call.
///
/// A type alias must use all its parameters, and `Generics` is where the call's alias puts them.
pub trait Checked<Generics, const PASSED: bool> {
    type Tree;
}

impl<T, Generics> Checked<Generics, true> for T {
    type Tree = T;
}

/// No type implements it. It is the bound on the `new` of a tree that can only be a subtree.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can only be a subtree, since it has a `slot`, or a `clock`, `random` or `error` that is `super`",
    label = "cannot be made alone",
    note = "run it with `subtree` from a tree that gives it what it lacks"
)]
pub trait StandsAlone {}

pub struct Signature {
    pub name: &'static str,
    pub references: &'static [&'static str],
    pub values: &'static [&'static str],
    pub slots: &'static [&'static str],
    /// Those that have no default.
    pub required_slots: &'static [&'static str],
    /// For each slot, the names of the values that it hands to its body.
    pub handed: &'static [&'static [&'static str]],
    pub inherits_clock: bool,
    pub inherits_random: bool,
    pub inherits_error: bool,
    pub is_const: bool,
    pub saves: bool,
    pub is_durable: bool,
    /// The standard derives that it has under some `cfg`.
    pub derives: &'static [&'static str],
}

pub struct Call {
    pub references: usize,
    pub values: &'static [&'static str],
    pub slots: &'static [&'static str],
    pub has_clock: bool,
    pub has_random: bool,
    pub has_error: bool,
    pub is_const: bool,
    pub saves: bool,
    pub is_durable: bool,
    pub derives: &'static [&'static str],
}

impl Signature {
    pub const fn unknown_value(&self, name: &str) -> Option<Message> {
        self.unknown("value parameter", self.values, name)
    }

    pub const fn unknown_slot(&self, name: &str) -> Option<Message> {
        self.unknown("slot", self.slots, name)
    }

    /// An unknown slot has an error of its own.
    pub const fn unknown_handed(&self, slot: &str, name: &str) -> Option<Message> {
        let Some(index) = position(self.slots, slot) else { return None };
        if position(self.handed[index], name).is_some() {
            return None;
        }
        let mut message =
            Message::of(&["the slot `", slot, "` of `", self.name, "` hands over no `"]);
        message.extend(&[name, "`; it has "]);
        message.list(self.handed[index]);
        Some(message)
    }

    const fn unknown(&self, what: &str, known: &[&str], name: &str) -> Option<Message> {
        if position(known, name).is_some() {
            return None;
        }
        let mut message =
            Message::of(&["`", self.name, "` has no ", what, " `", name, "`; it has "]);
        message.list(known);
        Some(message)
    }

    /// What a call lacks, given that it names nothing unknown.
    pub const fn mismatch(&self, call: &Call) -> Option<Message> {
        let mut message = Message::of(&["`", self.name, "` "]);
        let missing_value = first_missing(self.values, call.values);
        if call.references != self.references.len() {
            message.extend(&["takes "]);
            message.number(self.references.len());
            let plural = if self.references.len() == 1 { "" } else { "s" };
            message.extend(&[" reference", plural, " ("]);
            message.list(self.references);
            message.extend(&["), but is lent "]);
            message.number(call.references);
            if let (true, Some(value)) = (call.references > self.references.len(), missing_value) {
                message.extend(&["; a value is passed by name, as in `", value, ": …`"]);
            }
        } else if let Some(name) = missing_value {
            message.extend(&["needs a value for `", name, "`: add `", name, ": …` to the call"]);
        } else if let Some(name) = first_missing(self.required_slots, call.slots) {
            message.extend(&["needs a body for its slot `", name, "`: add `{ ", name, " => … }`"]);
        } else if self.inherits_clock && !call.has_clock {
            message.extend(&["says `clock = super`, but this tree has no clock: add `clock = …;`"]);
        } else if self.inherits_random && !call.has_random {
            message
                .extend(&["says `random = super`, but this tree has no seed: add `random = …;`"]);
        } else if self.inherits_error && !call.has_error {
            message
                .extend(&["hands its errors to its caller, but this tree has no place for them: "]);
            message.extend(&["add `error = …;`"]);
        } else if call.is_durable && !self.is_durable {
            message.extend(&["is used by a tree with `#[save(durable)]`, so it needs that too"]);
        } else if call.saves && !self.saves {
            message.extend(&["is used by a tree with `#[save]`, so it needs `#[save]` too"]);
        } else if call.is_const && !self.is_const {
            message.extend(&["is used by a `const tree`, so it must be a `const tree` too"]);
        } else if let Some(name) = first_missing(call.derives, self.derives) {
            message.extend(&["is part of a tree that derives `", name, "`, so it needs "]);
            message.extend(&["`#[derive(", name, ")]` too"]);
        } else {
            return None;
        }
        Some(message)
    }
}

const fn first_missing(needed: &[&'static str], given: &[&str]) -> Option<&'static str> {
    let mut index = 0;
    while index < needed.len() {
        if position(given, needed[index]).is_none() {
            return Some(needed[index]);
        }
        index += 1;
    }
    None
}
