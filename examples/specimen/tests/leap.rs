//! No run breaks a leap, in a corridor where prey and gunfire come and go at will.

use std::hash::Hash;

use bt_runtime::testing::proof::{Search, Unproven};
use bt_runtime::{NodeState, ObservedTask, Tree, behavior_tree};

use crate::creature::{Body, Gait, Go, Prey, Senses, TICK, routes};
use crate::geometry::{Cell, Heading};
use crate::map::{Ground, Map};
use crate::trees::{Backtrack, Charge, Evade, Flee, Patrol, Specimen, Stalk};

const HOME: Cell = Cell::new(1, 0);
/// Within a leap, and in the outer zone.
const PREY: [Option<Cell>; 3] = [None, Some(Cell::new(3, 0)), Some(Cell::new(13, 0))];

/// The world is the creature's body. To keep the states few, it is away from home only in a tick in
/// which it arrives somewhere, and a wall stops any route that it starts from there.
fn search<T>(tree: T) -> Search<'static, T, Body>
where
    T: Tree + Clone + Hash + for<'a> ObservedTask<(&'a Senses, &'a mut Body)>,
{
    let mut chart = Map::filled(Ground::Wall);
    (0..26).for_each(|x| chart[Cell::new(x, 0)] = Ground::Open);
    Search::new(tree, Body::default(), TICK.into(), move |run, body| {
        let (chart, time) = (chart.clone(), run.now().into());
        let mut senses = Senses { chart, time, ..Senses::newborn(HOME) };
        if !body.route.is_empty() && run.choose("arrives", [false, true]) {
            senses.at = body.route.drain(..).next_back().unwrap();
        }
        senses.prey = run.choose("prey", PREY).map(|at| Prey { at, facing: Heading::EAST });
        if run.choose("under fire", [false, true]) {
            senses.lines_of_fire.push(senses.at);
        }
        run.tick((&senses, &mut *body));
        if senses.at != HOME {
            body.route.clear();
        }
    })
    .always("a leap is never halted", |trial, _| {
        trial.history_of(&["pounce"]).iter().all(|it| it.state != NodeState::Halted)
    })
}

#[test]
fn nothing_breaks_a_leap() {
    let proof = search(Specimen::new()).prove();
    println!("{proof}");
    proof.coverage().assert_complete();
}

behavior_tree! {
    /// The creature's choices, with a leap that has lost its `uninterruptible`.
    #[derive(Clone, Hash)]
    tree Flincher(senses: &Senses, body: &mut Body) {
        clock = senses.time;
        blackboard {
            last_known: Option<Cell>,
            flee_from: Option<Cell>,
            lurked: std::time::Duration,
        }

        priority {
            subtree Evade(senses, body) "evade",
            subtree Flee(senses, body, &mut bb.flee_from),
            sequence {
                guard(senses.prey.is_some()) {
                    until_success {
                        subtree Stalk(senses, body, &mut bb.lurked),
                        subtree Charge(senses, body),
                    }
                },
                let target: Cell = senses.prey_at()?,
                sequence "pounce" {
                    wait(300ms) "crouch",
                    task(Go::new(Gait::Leap, routes::straight(senses, target)), ..),
                },
            },
            subtree Backtrack(senses, body, &mut bb.last_known),
            subtree Patrol(senses, body),
        }
    }
}

#[test]
fn a_leap_without_its_protection_is_found() {
    let Err(Unproven::Broken(run)) = search(Flincher::new()).run() else { panic!("not found") };
    run.trial.assert_history(&["crouch"], &[NodeState::Running, NodeState::Halted]);
    run.trial.assert_running(&["evade"]);
}
