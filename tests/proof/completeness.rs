//! Comparing timers and counts relatively must end, and lose no run. A plain search, which compares
//! whole states by `Eq` and so never ends, is the judge up to some depth.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;

use bt_runtime::cooldown::Cooldown;
use bt_runtime::testing::proof::{ModelSignal, Search};
use bt_runtime::{Event, Micros, ObservedTask, Tree, behavior_tree};

use crate::{PERIOD, broken};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct World {
    inputs: [bool; 2],
    bell: Event,
    button: ModelSignal,
    shared: Cooldown,
    /// What the tree did in the last step.
    did: u8,
}

impl World {
    fn receive(&mut self, choice: u8) {
        (self.inputs, self.did) = ([choice & 1 != 0, choice & 2 != 0], 0);
    }

    fn receive_firings(&mut self, choice: u8) {
        self.receive(choice);
        self.inputs[0].then(|| self.bell.fire(()));
        self.inputs[1].then(|| self.button.fire());
    }
}

trait Subject:
    Tree + Default + Clone + Eq + Hash + for<'a> ObservedTask<(&'a mut World, &'a Micros)>
{
}

impl<T: Tree + Default + Clone + Eq + Hash + for<'a> ObservedTask<(&'a mut World, &'a Micros)>>
    Subject for T
{
}

type Sight = (Vec<usize>, [bool; 2], u8);

fn sight(tree: &impl Tree, world: &World) -> Sight {
    (tree.stacks().map(|stack| stack.top().id()).collect(), world.inputs, world.did)
}

/// Each pair of sights in a row, with the first step at which it can be seen.
#[allow(clippy::mutable_key_type, reason = "a signal is only fired in a clone")]
fn plain_search<T: Subject>(receive: fn(&mut World, u8), depth: u32) -> BTreeMap<[Sight; 2], u32> {
    let mut states = HashSet::from([(T::default(), World::default())]);
    let mut first_steps = BTreeMap::new();
    for step in 1..=depth {
        let ways =
            states.iter().flat_map(|state| (0..4).map(move |choice| (state.clone(), choice)));
        let next = ways.map(|((mut tree, mut world), choice)| {
            let before = sight(&tree, &world);
            receive(&mut world, choice);
            tree.tick((&mut world, &Micros(PERIOD.0 * u64::from(step))));
            first_steps.entry([before, sight(&tree, &world)]).or_insert(step);
            (tree, world)
        });
        states = next.collect();
    }
    first_steps
}

fn agrees<T: Subject>(receive: fn(&mut World, u8), depth: u32) {
    let (first_steps, latest) = (RefCell::new(BTreeMap::new()), RefCell::new(None));
    let search = || {
        Search::new(T::default(), World::default(), PERIOD, |run, world| {
            let before = sight(run.tree(), world);
            receive(world, run.choose("inputs", 0..4));
            run.tick((&mut *world, &run.now()));
            let (sights, step) = ([before, sight(run.tree(), world)], run.now().0 / PERIOD.0);
            first_steps.borrow_mut().entry(sights.clone()).or_insert(step as u32);
            latest.replace(Some(sights));
        })
    };
    search().bound(20_000).prove().coverage().assert_complete();
    let expected = plain_search::<T>(receive, depth);
    assert_eq!(*first_steps.borrow(), expected);

    let (rarest, &steps) = expected.iter().max_by_key(|(_, step)| **step).unwrap();
    latest.take();
    let run = broken(search().always("", |_, _| latest.borrow().as_ref() != Some(rarest)).run());
    assert_eq!(run.trial.ticks(), steps);
}

macro_rules! subjects {
    ($($test:ident($receive:ident, $depth:literal): $name:ident($me:ident, $($attribute:meta)?) { $($nodes:tt)* })*) => {$(
        behavior_tree! {
            #[derive(Clone, PartialEq, Eq, Hash)]
            $(#[$attribute])?
            tree $name($me: &mut World, time: &Micros) {
                clock = *time;
                $($nodes)*
            }
        }

        #[test]
        fn $test() {
            agrees::<$name>(World::$receive, $depth);
        }
    )*};
}

subjects! {
    waits_and_timeouts(receive, 20): Waits(me,) {
        race {
            forever { timeout(400ms) { uninterruptible { wait_until(me.inputs[0]) }, wait(300ms) } },
            sequence { wait_until(me.inputs[1]), wait(700ms), action(me.did = 1) },
        }
    }

    cooldowns(receive, 20): Cools(me,) {
        parallel {
            forever { condition(me.inputs[0]), cooldown(500ms) { action(me.did |= 1) } },
            forever { condition(me.inputs[1]), cooldown(300ms, shared = me.shared) { action(me.did |= 2) } },
        }
    }

    // Only a pass that ends late by the right phase is followed by two in a row.
    an_every_that_is_overdue(receive, 24): Beats(me,) {
        every(500ms) { selector { condition(me.inputs[1]), sequence { wait(600ms), wait_until(me.inputs[0]) } }, action(me.did = 1) }
    }

    an_every_with_a_computed_period(receive, 24): ComputedBeats(me,) {
        every(Micros(PERIOD.0 * 5)) { selector { condition(me.inputs[1]), sequence { wait(600ms), wait_until(me.inputs[0]) } }, action(me.did = 1) }
    }

    paused_timers(receive, 20): Pauses(me,) {
        priority(resume) {
            guard(me.inputs[0]) { wait_until(false) },
            timeout(600ms) { every(200ms) { wait_until(me.inputs[1]), action(me.did = 1) } },
        }
    }

    outros(receive, 20): Outros(me,) {
        priority {
            guard(me.inputs[0]) { timeout(300ms) { wait_until(me.inputs[1]) } },
            try { wait(Micros(u64::MAX)) } on_halt { wait(400ms), action(me.did = 1) },
        }
    }

    events(receive_firings, 9): Listens(me,) {
        parallel {
            forever { wait(200ms), fired(me.bell), action(me.did |= 1) },
            forever { wait_for(*me.button), wait(100ms), fired(me.bell), action(me.did |= 2) },
            forever { fresh { fired(*me.button) }, action(me.did |= 4) },
        }
    }

    events_in_a_durable_tree(receive_firings, 9): Keeps(me, save(durable)) {
        forever { wait(200ms), fired(me.bell), action(me.did = 1) }
    }

    a_tree_as_a_task(receive, 20): Nests(me,) {
        task::<Waits>(Waits::new(), ..)
    }
}
