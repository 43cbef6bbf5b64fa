//! Any call that a tree makes may panic. A `halt` afterwards must end all that had started.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_model::random::Case;
use bt_model::run::{Move, describe};
use bt_runtime::Kind;

use super::{Compiled, Verdict, ancestors, ensure};
use crate::agent::{Agent, Watched};
use crate::ledger::{Entry, Ledger, Life, World};
use crate::play::{AnyTree, play};
use crate::script::Deed;

/// In one run, a panic comes this many calls after the one before.
const GAPS: [usize; 8] = [2, 3, 5, 11, 23, 53, 211, 1009];

pub fn leave_nothing_running(case: &Case, compiled: &Compiled) -> Verdict {
    GAPS.into_iter().try_for_each(|gap| {
        let mut plain: Box<dyn Agent> = (compiled.make)();
        run_with_panics(&mut *plain, &case.moves, gap)
            .and_then(|()| run_with_panics(&mut Watched((compiled.make)()), &case.moves, gap))
            .map_err(|problem| format!("  with a panic every {gap} calls, {problem}"))
    })
}

fn run_with_panics(tree: &mut AnyTree<Ledger>, moves: &[Move], gap: usize) -> Verdict {
    let (mut world, mut unended) = (World::default(), Unended::default());
    world.journal.panic_after(gap);
    for (at, &next) in moves.iter().enumerate() {
        let mut panics = |world: &mut World, next| {
            catch_unwind(AssertUnwindSafe(|| play(tree, world, next))).is_err()
        };
        let panicked = panics(&mut world, next);
        if panicked {
            // The halt may panic in its turn, and a second one must then do the rest.
            world.journal.panic_after(gap);
            if panics(&mut world, Move::Halt) {
                ensure(!panics(&mut world, Move::Halt), || "a halt panicked by itself".into())?;
            }
            world.journal.panic_after(gap);
            world.tick += 1;
        }
        let mut verdict = world.journal.take().iter().try_for_each(|entry| unended.hear(entry));
        if panicked {
            verdict = verdict.and_then(|()| unended.is_nothing(&world));
        }
        verdict.map_err(|problem| format!("{}: {problem}", describe(moves, at)))?;
    }
    Ok(())
}

#[derive(Debug, Default)]
struct Unended {
    tasks: BTreeMap<u32, Life>,
    /// How many runs of each labelled `finally` have not been cleaned up. Only an observer can tell.
    cleanups: BTreeMap<String, usize>,
}

impl Unended {
    fn hear(&mut self, entry: &Entry) -> Verdict {
        match *entry {
            Entry::Task(serial, Life::Dropped) => {
                let before = self.tasks.remove(&serial);
                ensure(before != Some(Life::Running), || format!("task {serial} got no halt"))?;
            }
            Entry::Task(serial, life) => {
                let before = self.tasks.insert(serial, life);
                let may_halt = life != Life::Halted || before == Some(Life::Running);
                ensure(may_halt, || format!("task {serial} was halted when {before:?}"))?;
            }
            // The items of `all` and `any` are gone after a panic, so nothing under them is halted.
            Entry::Start(node)
                if node.kind() == Kind::Finally
                    && !ancestors(node).any(|it| matches!(it.kind(), Kind::All | Kind::Any)) =>
            {
                if let Some(label) = node.label() {
                    *self.cleanups.entry(label.into()).or_default() += 1;
                }
            }
            Entry::Call(call) if matches!(call.deed, Deed::Finally(_)) => {
                if let Some(runs) = self.cleanups.get_mut(&format!("f{}", call.id)) {
                    *runs = runs.saturating_sub(1);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn is_nothing(&self, world: &World) -> Verdict {
        let is_clean = self.cleanups.values().all(|&runs| runs == 0);
        let (values, jobs) = (world.journal.held_values(), world.jobs);
        ensure(self.tasks.is_empty() && is_clean && values == 0 && jobs == [None; 3], || {
            format!("the halt left {self:?}, {values} stored values and the requests {jobs:?}")
        })
    }
}
