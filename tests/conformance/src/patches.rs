//! Saves a random tree after each of its moves, and restores that in a patched version of it.

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};

use bt_model::print::invocation;
use bt_model::random::patch::{ADDED_CUE, Class, Origin, Patch, patch};
use bt_model::run::{Move, Outcome, compare, describe};
use bt_model::tree::{self, Program};
use bt_runtime::save::{Loss, LossKind, Migrated, Save};
use bt_runtime::{Kind, Node, Task};

use crate::agent::Inspect;
use crate::ledger::{Entry, World};
use crate::play::{assert_none_failed, outcome, play};

/// How many moves a restored tree then makes.
const LATER_MOVES: usize = 16;

pub trait Patchable: Inspect + for<'w> Task<&'w mut World> {
    fn save(&self) -> Vec<u8>;
    fn restore(&mut self, save: &[u8]) -> Vec<Loss>;
}

impl<T: Save + for<'w> Task<&'w mut World>> Patchable for T {
    fn save(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("it can be saved")
    }

    fn restore(&mut self, save: &[u8]) -> Vec<Loss> {
        let Migrated { tree, mut losses } = postcard::from_bytes(save).expect("it can be restored");
        *self = tree;
        losses.retain(|loss| loss.name != "added");
        losses
    }
}

type Make = fn() -> Box<dyn Patchable>;
type Verdict = Result<(), String>;

pub struct Compiled {
    pub index: usize,
    pub before: Make,
    pub after: Make,
}

/// A tree and its world.
struct Game(Box<dyn Patchable>, World);

impl Game {
    fn after(make: Make, moves: &[Move]) -> Self {
        let mut game = Self(make(), World::default());
        game.play(moves);
        game
    }

    fn play(&mut self, moves: &[Move]) -> Vec<Outcome> {
        let Self(tree, world) = self;
        let mut play = |next| {
            let status = play(&mut **tree, world, next);
            let calls = world.journal.take().into_iter().filter_map(|entry| match entry {
                Entry::Call(call) if call.id != ADDED_CUE => Some(call),
                _ => None,
            });
            outcome(status, calls)
        };
        moves.iter().map(|&next| play(next)).collect()
    }

    /// Goes on with another version of the tree.
    fn patch(&mut self, make: Make) -> Vec<Loss> {
        let save = std::mem::replace(&mut self.0, make()).save();
        self.0.restore(&save)
    }

    /// The way from each running node up to the root.
    fn running(&self) -> Vec<Vec<Node>> {
        let ancestry =
            |top| std::iter::successors(Some(top), |node: &Node| node.parent()).collect();
        let stacks = self.0.snapshot().into_iter().map(|stack| ancestry(stack.top));
        stacks.flat_map(|path: Vec<_>| (0..path.len()).map(move |at| path[at..].to_vec())).collect()
    }
}

/// One moment at which a tree is saved.
pub struct Trial<'t> {
    patch: &'t Patch,
    compiled: &'t Compiled,
    earlier: &'t [Move],
    later: &'t [Move],
}

/// Gives how many trials `check` found something to compare in.
pub fn assert_holds(
    seed: u64,
    patches: &[Compiled],
    check: fn(&Trial<'_>) -> Result<bool, String>,
) -> usize {
    let mut compared = 0;
    let failures = patches.iter().filter_map(|compiled| {
        let patch = &patch(seed, compiled.index);
        let problem = (0..patch.moves.len()).find_map(|at| {
            let (earlier, later) = patch.moves.split_at(at);
            let trial =
                Trial { patch, compiled, earlier, later: &later[..later.len().min(LATER_MOVES)] };
            let verdict = panic::catch_unwind(AssertUnwindSafe(|| check(&trial)));
            let verdict = verdict.unwrap_or_else(|_| Err("it panicked".into()));
            compared += usize::from(verdict == Ok(true));
            Some(format!("saved before {}: {}", describe(&patch.moves, at), verdict.err()?))
        })?;
        let trees =
            format!("{}patched as\n{}", invocation(&patch.before), invocation(&patch.after));
        Some((format!("BT_SEED={seed} BT_FIRST={} BT_PATCHES=1", compiled.index), trees + &problem))
    });
    assert_none_failed(failures.collect());
    compared
}

fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(problem()) }
}

fn node_at(program: &Program, (tree, index): Origin) -> &tree::Node {
    let mut pending = vec![&program.trees[tree].body];
    let mut next = || pending.pop().inspect(|node| pending.extend(node.children.iter().rev()));
    std::iter::from_fn(&mut next).nth(index).expect("the tree has that node")
}

impl Trial<'_> {
    fn game(&self) -> Game {
        Game::after(self.compiled.before, self.earlier)
    }

    fn index_of(&self, node: Node) -> Origin {
        let number = node.tree().name().strip_prefix("Sub").map(|it| it.parse().expect("a number"));
        let index = node.tree().nodes().iter().position(|info| std::ptr::eq(info, node.info()));
        (number.unwrap_or(self.patch.before.trees.len() - 1), index.expect("it is in its table"))
    }

    /// Each running node of the unpatched tree, with those above it.
    fn running_before(&self, game: &Game) -> BTreeSet<Vec<Origin>> {
        game.running()
            .iter()
            .map(|path| path.iter().map(|&it| self.index_of(it)).collect())
            .collect()
    }

    /// The same for the patched tree, by their origins. Added nodes are left out.
    fn running_after(&self, game: &Game) -> BTreeSet<Vec<Origin>> {
        let origin = |node: &Node| {
            let (tree, index) = self.index_of(*node);
            Some((tree, self.patch.origins[tree][index]?))
        };
        let paths = game.running().into_iter().filter(|path| origin(&path[0]).is_some());
        paths.map(|path| path.iter().filter_map(origin).collect()).collect()
    }

    /// Whether the patch has touched anything that runs, or that a probe has stopped before.
    fn is_disturbed(&self, game: &Game) -> bool {
        let Patch { uprooted, shaken, .. } = self.patch;
        let may_wait = game.running().iter().any(|path| path[0].kind() == Kind::Try);
        game.running().iter().map(|path| path[0]).any(|node| {
            let only_if_waiting = matches!(
                node.kind(),
                Kind::ReactiveSequence | Kind::ReactiveSelector | Kind::Utility
            ) || node.info().source() == "priority";
            uprooted.contains(&self.index_of(node))
                || (shaken.contains(&self.index_of(node)) && (may_wait || !only_if_waiting))
                || (may_wait && !uprooted.is_empty())
        })
    }

    /// In either direction, so that what one adds the other removes.
    pub fn goes_on_exactly(&self) -> Result<bool, String> {
        let game = self.game();
        // A restored `await` asks again.
        if self.patch.class != Class::Gentle
            || self.is_disturbed(&game)
            || game.1.jobs.iter().any(Option::is_some)
        {
            return Ok(false);
        }
        let Compiled { before, after, .. } = *self.compiled;
        for (from, to) in [(before, after), (after, before)] {
            let (mut unsaved, mut patched) =
                (Game::after(from, self.earlier), Game::after(from, self.earlier));
            let losses = patched.patch(to);
            ensure(losses.is_empty(), || format!("it lost {losses:?}"))?;
            compare(self.later, &unsaved.play(self.later), &patched.play(self.later))?;
        }
        Ok(true)
    }

    /// Nodes with the same text all the way up cannot be told apart, and need not be.
    pub fn resumes_only_what_ran(&self) -> Result<bool, String> {
        if self.patch.class == Class::Marks {
            return Ok(false);
        }
        let mut game = self.game();
        let (ran, is_disturbed) = (self.running_before(&game), self.is_disturbed(&game));
        let losses = game.patch(self.compiled.after);
        let runs = self.running_after(&game);
        let text = |path: &Vec<Origin>| {
            format!(
                "{:?}",
                Vec::from_iter(path.iter().map(|&it| &node_at(&self.patch.before, it).kind))
            )
        };
        let [old, new] = [&ran, &runs].map(|paths| BTreeSet::from_iter(paths.iter().map(text)));
        ensure(new.is_subset(&old), || format!("{runs:?} run, but {ran:?} did"))?;
        let has_lost_run = losses.iter().any(|loss| loss.kind == LossKind::Run);
        ensure(new == old || has_lost_run, || format!("{runs:?} of {ran:?} run, with no loss"))?;
        ensure(is_disturbed || !has_lost_run, || {
            format!("it was not touched, but lost {losses:?}")
        })?;
        Ok(is_disturbed)
    }

    /// Where a running leaf is gone, all above its parent goes on.
    pub fn restarts_at_the_nearest_ancestor(&self) -> Result<bool, String> {
        let mut game = self.game();
        let ran = self.running_before(&game);
        let is_touched =
            |node| self.patch.uprooted.contains(node) || self.patch.shaken.contains(node);
        let touched = Vec::from_iter(ran.iter().filter(|path| is_touched(&path[0])));
        let may_wait = game.running().iter().any(|path| path[0].kind() == Kind::Try);
        let ([path], Class::Rough, false) = (&touched[..], self.patch.class, may_wait) else {
            return Ok(false);
        };
        if path.len() < 3 {
            return Ok(false);
        }
        game.patch(self.compiled.after);
        let runs = self.running_after(&game);
        ensure(runs.contains(&path[2..]), || format!("{path:?} is gone, and only {runs:?} run"))
            .map(|()| true)
    }

    pub fn runs_on_and_halts(&self) -> Result<bool, String> {
        let mut game = self.game();
        game.patch(self.compiled.after);
        let save = game.0.save();
        if self.patch.class != Class::Marks {
            let losses = game.patch(self.compiled.after);
            ensure(losses.is_empty() && game.0.save() == save, || {
                "it changes when it is saved again".into()
            })?;
        }
        game.play(&self.later[..self.earlier.len() % (self.later.len() + 1)]);
        game.play(&[Move::Halt]);
        ensure(game.running().is_empty(), || "it runs after a halt".into()).map(|()| true)
    }

    /// An idle tree's save is all blackboards and lasting state, which must survive the patch and its undoing.
    pub fn keeps_its_memory(&self) -> Result<bool, String> {
        if self.patch.class == Class::Marks || self.patch.touches_memory {
            return Ok(false);
        }
        let mut game = self.game();
        game.play(&[Move::Halt]);
        let save = game.0.save();
        let losses = [game.patch(self.compiled.after), game.patch(self.compiled.before)].concat();
        ensure(losses.is_empty() && game.0.save() == save, || {
            format!("it is not as it was, and lost {losses:?}")
        })
        .map(|()| true)
    }

    /// Here the two versions are the same tree with marks, the first plain and the second durable.
    pub fn restarts_marked_nodes_in_both_forms(&self) -> Result<bool, String> {
        if self.patch.class != Class::Marks {
            return Ok(false);
        }
        let Compiled { before: plain, after: durable, .. } = *self.compiled;
        let is_marked = |origin| node_at(&self.patch.after, origin).restarts;
        let mut kept = self.running_before(&self.game());
        let count = kept.len();
        kept.retain(|path| !path.iter().copied().any(is_marked));
        let mut outcomes = Vec::new();
        for (from, to) in [(plain, plain), (plain, durable), (durable, durable)] {
            let mut game = Game::after(from, self.earlier);
            game.patch(to);
            let runs = self.running_before(&game);
            ensure(runs == kept, || format!("{runs:?} run, and not {kept:?}"))?;
            outcomes.push(game.play(self.later));
        }
        outcomes[1..].iter().try_for_each(|other| compare(self.later, &outcomes[0], other))?;
        Ok(kept.len() < count)
    }
}
