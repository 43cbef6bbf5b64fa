//! Checks each `subtree` node against the tree that it names, with the runtime's own functions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use bt_compiler::outline::{Call, Summary};
use bt_runtime::__private::{self as checks, Message, Signature};
use proc_macro2::Span;

use super::{Callees, Entry, Meaning, Problem};

pub fn check(entries: &[Entry], callees: &Callees, problems: &mut Vec<Problem>) {
    let signatures: Vec<_> = entries.iter().map(signature).collect();
    for (entry, callees) in entries.iter().zip(callees) {
        let Some(caller) = &entry.tree.summary else { continue };
        for ((call, callee), meaning) in entry.tree.calls.iter().zip(callees).zip(&entry.meanings) {
            if *meaning == Meaning::NoTree {
                let message = "`subtree` needs the name of a tree, and this is none";
                problems.push(Problem::at(entry, call.name, message));
            }
            let signature = callee.and_then(|id| signatures[id].as_ref());
            if let Some((span, message)) = signature.and_then(|it| mismatch(caller, call, it)) {
                problems.push(Problem::at(entry, span, message.as_str()));
            }
        }
    }
}

fn signature(entry: &Entry) -> Option<Signature> {
    let summary = entry.tree.summary.as_ref()?;
    Some(Signature {
        name: interned(&[&entry.tree.name])[0],
        references: interned(&summary.references),
        values: interned(&summary.values),
        slots: interned(&summary.slots),
        required_slots: interned(&summary.required_slots),
        handed: interned_lists(&summary.handed),
        inherits_error: summary.inherits_error,
        inherits_clock: summary.inherits_clock,
        inherits_random: summary.inherits_random,
        is_const: summary.is_const,
        saves: summary.saves,
        is_durable: summary.is_durable,
        derives: interned(&summary.possible_derives),
    })
}

fn mismatch(caller: &Summary, call: &Call, callee: &Signature) -> Option<(Span, Message)> {
    let values = call.values.iter().map(|it| (it.span(), callee.unknown_value(&it.to_string())));
    let slots = call.slots.iter().map(|it| (it.span(), callee.unknown_slot(&it.to_string())));
    let received = call.received.iter().map(|(slot, name)| {
        (name.span(), callee.unknown_handed(&slot.to_string(), &name.to_string()))
    });
    let whole = callee.mismatch(&checks::Call {
        references: call.lent,
        values: interned(&call.values),
        slots: interned(&call.slots),
        has_clock: caller.has_clock,
        has_random: caller.has_random,
        has_error: caller.has_error,
        is_const: caller.is_const,
        saves: caller.saves,
        is_durable: caller.is_durable,
        derives: interned(&caller.certain_derives),
    });
    values
        .chain(slots)
        .chain(received)
        .chain([(call.name, whole)])
        .find_map(|(span, message)| Some((span, message?)))
}

/// The runtime's checks take only static text. A list is kept once, however often it is surveyed.
fn interned(names: &[impl ToString]) -> &'static [&'static str] {
    static KEPT: Mutex<BTreeMap<Vec<String>, &[&str]>> = Mutex::new(BTreeMap::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.entry(names.iter().map(ToString::to_string).collect())
        .or_insert_with_key(|names| Vec::leak(names.iter().map(|it| &*it.clone().leak()).collect()))
}

fn interned_lists(lists: &[Vec<String>]) -> &'static [&'static [&'static str]] {
    static KEPT: Mutex<BTreeSet<&[&[&str]]>> = Mutex::new(BTreeSet::new());
    let lists: Vec<_> = lists.iter().map(|names| interned(names)).collect();
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let known = kept.get(&lists[..]).copied().unwrap_or_else(|| lists.leak());
    kept.insert(known);
    known
}
