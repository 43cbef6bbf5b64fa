//! The rules that hold for every node, as seen from the calls that a tree makes.

use std::collections::BTreeMap;

use bt_model::print::invocation;
use bt_model::random::Case;
use bt_model::run::{Move, compare, describe};
use bt_runtime::Status;

use super::{Compiled, Record, Verdict, each_move, ensure, outcomes, run, run_observed};
use crate::ledger::{Entry, Life, World};

/// A task value is built, ticked at most once a tick, ended once, and then dropped before any other
/// task is started or ticked.
pub fn tasks_end_once(case: &Case, compiled: &Compiled) -> Verdict {
    let mut alive = BTreeMap::new();
    let has_ended = |life: &Life| matches!(life, Life::Finished | Life::Halted);
    each_move(&case.moves, &run((compiled.make)(), &case.moves), |_, record| {
        let mut ticked = Vec::new();
        for entry in &record.entries {
            let Entry::Task(serial, life) = *entry else { continue };
            let before = alive.remove(&serial);
            let follows = match life {
                Life::Built => before.is_none(),
                Life::Running | Life::Finished => {
                    matches!(before, Some(Life::Built | Life::Running)) && !ticked.contains(&serial)
                }
                Life::Halted => before == Some(Life::Running),
                Life::Dropped => before.as_ref().is_some_and(has_ended),
            };
            ensure(follows, || format!("task value {serial} went from {before:?} to {life:?}"))?;
            if !matches!(life, Life::Halted | Life::Dropped) {
                let lingers = alive.values().any(has_ended);
                ensure(!lingers, || {
                    format!("task value {serial} runs beside ended ones: {alive:?}")
                })?;
            }
            if matches!(life, Life::Running | Life::Finished) {
                ticked.push(serial);
            }
            if life != Life::Dropped {
                alive.insert(serial, life);
            }
        }
        ensure(alive.values().all(|&life| life == Life::Running), || format!("left: {alive:?}"))
    })
}

/// A tree that has finished or been halted stores nothing, and halting it calls nothing.
pub fn idle_trees_are_inert(case: &Case, compiled: &Compiled) -> Verdict {
    let (mut tree, mut world) = ((compiled.make)(), World::default());
    let (mut tasks, mut is_idle) = (0, true);
    for (at, &next) in case.moves.iter().enumerate() {
        if is_idle {
            let when = describe(&case.moves, at);
            let stored = (tasks, world.journal.held_values());
            ensure(stored == (0, 0), || format!("{when}: the idle tree has {stored:?} values"))?;
            let calls = Record::of(&mut *tree, &mut world, Move::Halt).entries;
            ensure(calls.is_empty(), || format!("{when}: an idle halt made {calls:?}"))?;
        }
        let record = Record::of(&mut *tree, &mut world, next);
        tasks += live_task_change(&record.entries);
        is_idle =
            next == Move::Halt || record.status.map_or(is_idle, |status| status != Status::Running);
    }
    Ok(())
}

/// Dropping a tree drops its tasks and values, and calls nothing.
pub fn dropping_halts_nothing(case: &Case, compiled: &Compiled) -> Verdict {
    let (mut tree, mut world) = ((compiled.make)(), World::default());
    let records = case.moves.iter().map(|&next| Record::of(&mut *tree, &mut world, next));
    let tasks: isize = records.map(|record| live_task_change(&record.entries)).sum();
    drop(tree);
    let entries = world.journal.take();
    let only_drops = entries.iter().all(|entry| matches!(entry, Entry::Task(_, Life::Dropped)));
    ensure(only_drops && entries.len() as isize == tasks, || {
        format!("dropping a tree with {tasks} tasks made {entries:?}")
    })?;
    ensure(world.journal.held_values() == 0, || "values outlived the tree".into())
}

fn live_task_change(entries: &[Entry]) -> isize {
    let change = |entry: &Entry| match entry {
        Entry::Task(_, Life::Built) => 1,
        Entry::Task(_, Life::Dropped) => -1,
        _ => 0,
    };
    entries.iter().map(change).sum()
}

/// Two agents that take turns, with different moves, each do what it does alone.
pub fn agents_share_nothing(case: &Case, compiled: &Compiled) -> Verdict {
    let reversed: Vec<Move> = case.moves.iter().rev().copied().collect();
    let mut agents = [&case.moves, &reversed]
        .map(|moves| (moves, (compiled.make)(), World::default(), Vec::new()));
    for at in 0..case.moves.len() {
        for (moves, tree, world, records) in &mut agents {
            records.push(Record::of(&mut **tree, world, moves[at]));
        }
    }
    agents.iter().try_for_each(|(moves, _, _, together)| {
        compare(moves, &outcomes(&run((compiled.make)(), moves)), &outcomes(together))
    })
}

pub fn wrapping_changes_nothing(case: &Case, compiled: &Compiled) -> Verdict {
    let Some(wrapped) = &case.wrapped else { return Ok(()) };
    let make_wrapped = compiled.make_wrapped.expect("the wrapped program was compiled");
    let plain = outcomes(&run((compiled.make)(), &case.moves));
    compare(&case.moves, &plain, &outcomes(&run(make_wrapped(), &case.moves)))
        .map_err(|difference| format!("wrapped as\n{}{difference}", invocation(wrapped)))
}

pub fn observing_changes_nothing(case: &Case, compiled: &Compiled) -> Verdict {
    let plain = outcomes(&run((compiled.make)(), &case.moves));
    compare(&case.moves, &plain, &outcomes(&run_observed(compiled, &case.moves)))
}

/// The tree is saved and restored before each move, except while it awaits: a restored `await`
/// makes its request again.
pub fn restoring_changes_nothing(case: &Case, compiled: &Compiled) -> Verdict {
    let Some(make_saveable) = compiled.make_saveable else { return Ok(()) };
    let (mut tree, mut world, mut restored) = (make_saveable(), World::default(), Vec::new());
    for (at, &next) in case.moves.iter().enumerate() {
        if world.jobs.iter().all(Option::is_none) {
            tree.reload().map_err(|error| format!("  {}: {error}", describe(&case.moves, at)))?;
        }
        restored.push(Record::of(&mut *tree, &mut world, next));
    }
    compare(&case.moves, &outcomes(&run((compiled.make)(), &case.moves)), &outcomes(&restored))
}
