//! Finds cycles of subtrees.

use bt_runtime::__private::Message;

use super::{Callees, Entry, Problem};

/// Each tree after those that it uses. One that reaches a cycle is left out.
pub fn callees_first(callees: &Callees) -> Vec<usize> {
    let (mut callers, mut waiting) = (vec![Vec::new(); callees.len()], vec![0; callees.len()]);
    for (caller, callees) in callees.iter().enumerate() {
        for &callee in callees.iter().flatten() {
            callers[callee].push(caller);
            waiting[caller] += 1;
        }
    }
    let mut ready: Vec<_> = (0..callees.len()).filter(|&id| waiting[id] == 0).collect();
    let mut order = Vec::new();
    while let Some(id) = ready.pop() {
        order.push(id);
        for &caller in &callers[id] {
            waiting[caller] -= 1;
            if waiting[caller] == 0 {
                ready.push(caller);
            }
        }
    }
    order
}

/// Reports each call that is on a cycle. As in the runtime, the tree with the first place answers
/// for the cycle. Gives those trees, whose subtrees are to be unknown from then on.
pub fn report(entries: &[Entry], callees: &Callees, problems: &mut Vec<Problem>) -> Vec<usize> {
    let mut is_suspect = vec![true; entries.len()];
    callees_first(callees).into_iter().for_each(|id| is_suspect[id] = false);
    let ranks: Vec<_> = entries.iter().map(|it| it.tree.span.start()).zip(0_usize..).collect();
    let mut firsts = Vec::new();
    for (id, entry) in entries.iter().enumerate().filter(|&(id, _)| is_suspect[id]) {
        for (call, callee) in entry.tree.calls.iter().zip(&callees[id]) {
            let Some(any) = cycle(callees, id, callee, |it| is_suspect[it]) else { continue };
            let own = cycle(callees, id, callee, |it| is_suspect[it] && ranks[it] > ranks[id]);
            firsts.extend(own.is_some().then_some(id));
            let (is_echo, message) = (own.is_none(), describe(entries, &own.unwrap_or(any)));
            problems.push(Problem { is_echo, ..Problem::at(entry, call.name, message.as_str()) });
        }
    }
    firsts
}

/// The trees on a way from `start`, by one of its calls, back to it.
fn cycle(
    callees: &Callees,
    start: usize,
    call: &Option<usize>,
    may_pass: impl Fn(usize) -> bool,
) -> Option<Vec<usize>> {
    let mut is_seen = vec![false; callees.len()];
    let mut path = vec![(start, std::slice::from_ref(call).iter())];
    loop {
        match path.last_mut()?.1.find_map(|callee| *callee) {
            None => drop(path.pop()),
            Some(callee) if callee == start => return Some(path.iter().map(|it| it.0).collect()),
            Some(callee) => {
                if may_pass(callee) && !std::mem::replace(&mut is_seen[callee], true) {
                    path.push((callee, callees[callee].iter()));
                }
            }
        }
    }
}

fn describe(entries: &[Entry], cycle: &[usize]) -> Message {
    let name = |id: usize| entries[id].tree.name.as_str();
    let mut parts = vec!["these subtrees form a cycle: "];
    parts.extend(cycle.iter().flat_map(|&id| [name(id), " -> "]));
    parts.push(name(cycle[0]));
    parts.push("; a tree cannot contain itself, so go round with a loop such as `forever` instead");
    Message::of(&parts)
}
