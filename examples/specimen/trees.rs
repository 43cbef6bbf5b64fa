//! The creature's mind.
//!
//! A tree is lent only `Senses`, which it cannot change and which hold no reference to the world,
//! and a `Body`, which takes a route to follow. So it cannot know or do anything else.

use std::time::Duration;

use bt_runtime::behavior_tree;

use crate::creature::{Body, Gait, Go, Senses, TICK, Zone, routes};
use crate::geometry::Cell;
use crate::map::Route;

/// How long it stays in the outer zone before it enters the inner one.
pub const PATIENCE: Duration = Duration::from_secs(3);

behavior_tree! {
    /// The whole creature. Higher behaviours interrupt lower ones.
    #[derive(Clone, Hash)]
    pub tree Specimen(senses: &Senses, body: &mut Body) {
        blackboard {
            last_known: Option<Cell>,
            flee_from: Option<Cell>,
            lurked: Duration,
        }

        parallel {
            forever { action(bb.last_known = senses.prey_at().or(bb.last_known)) },
            forever {
                priority {
                    subtree Evade(senses, body) "evade",
                    subtree Flee(senses, body, &mut bb.flee_from) "flee",
                    sequence "hunt" {
                        guard(senses.prey.is_some()) {
                            until_success {
                                subtree Stalk(senses, body, &mut bb.lurked) "stalk",
                                subtree Charge(senses, body) "charge",
                            }
                        },
                        let target: Cell = senses.prey_at()?,
                        // It flees next even if it has to evade as it lands.
                        finally(bb.flee_from = Some(senses.at)) {
                            subtree Leap(senses, body, target: target) "leap"
                        },
                    },
                    subtree Backtrack(senses, body, &mut bb.last_known) "backtrack",
                    subtree Patrol(senses, body) "patrol",
                }
            },
        }
    }

    /// Goes to the suggested point of interest, preferring cover.
    #[derive(Clone, Hash)]
    pub tree Patrol(senses: &Senses, body: &mut Body) {
        clock = senses.time;

        let point: Cell = senses.suggestion,
        log("patrols towards {}", point),
        // A route fails at a wall that it had not sensed yet, and the next goes round.
        until_success "roam" {
            task(Go::new(Gait::Prowl, routes::through_cover(senses, point)), ..)
        },
        wait(800ms) "listen",
    }

    /// Circles in the outer zone until its patience is spent, then creeps in until it can charge.
    #[derive(Clone, Hash)]
    pub tree Stalk(senses: &Senses, body: &mut Body, lurked: &mut Duration) {
        clock = senses.time;

        log("stalks its prey"),
        action(*lurked = Duration::ZERO),
        race "circle" {
            until_success {
                condition(senses.zone(senses.at) == Zone::Outer),
                action(*lurked += TICK),
                condition(*lurked >= PATIENCE),
            },
            // The prey moves, so no route is good for long.
            forever {
                guard(!body.next_step().is_some_and(|step| senses.enters_inner_zone(step))) {
                    timeout(1s) {
                        task(Go::new(Gait::Prowl, routes::around_prey(senses)), senses, body)
                    }
                }
            },
        },
        log("creeps closer"),
        race "creep" {
            wait_until(routes::at_prey(senses).is_some_and(|path| !senses.is_watched(&path))),
            forever {
                timeout(1s) {
                    task(Go::new(Gait::Creep, routes::behind_prey(senses)), senses, body)
                }
            },
        },
    }

    /// Runs straight at the prey, for as long as no soldier watches the path.
    #[derive(Clone, Hash)]
    pub tree Charge(senses: &Senses, body: &mut Body) {
        let ref path: Route = routes::at_prey(senses)?,
        selector {
            guard(!senses.is_watched(path)) {
                log("charges"),
                task(Go::new(Gait::Run, path.clone()), ..) "rush",
            },
            force_failure { log("gives up the charge: its path is watched") },
        },
    }

    /// Springs at the target. Once it has crouched, nothing can stop it.
    #[derive(Clone, Hash)]
    pub tree Leap(senses: &Senses, body: &mut Body, target: Cell) {
        clock = senses.time;

        uninterruptible {
            sequence "pounce" {
                log("leaps"),
                wait(300ms) "crouch",
                task(Go::new(Gait::Leap, routes::straight(senses, target)), ..) "fly",
            }
        }
    }

    /// Runs to a far point, and only then forgets the danger.
    #[derive(Clone, Hash)]
    pub tree Flee(senses: &Senses, body: &mut Body, flee_from: &mut Option<Cell>) {
        clock = senses.time;

        let danger: Cell = (*flee_from)?,
        log("flees"),
        until_success "bolt" {
            task(Go::new(Gait::Run, routes::far_from(senses, danger)), senses, body)
        },
        wait(1s) "hide",
        action(*flee_from = None),
    }

    /// Returns to where it last sensed a soldier, and forgets the place if nobody is there.
    #[derive(Clone, Hash)]
    pub tree Backtrack(senses: &Senses, body: &mut Body, last_known: &mut Option<Cell>) {
        clock = senses.time;

        let place: Cell = (*last_known)?,
        log("backtracks to {}", place),
        until_success "retrace" {
            task(Go::new(Gait::Prowl, routes::through_cover(senses, place)), senses, body)
        },
        wait(1s) "sniff",
        log("finds the trail cold"),
        action(*last_known = None),
    }

    /// Gets out of a line of fire, and into the dark.
    #[derive(Clone, Hash)]
    pub tree Evade(senses: &Senses, body: &mut Body) {
        condition(senses.is_in_line_of_fire(senses.at)),
        log("evades a line of fire"),
        until_success "dodge" {
            task(Go::new(Gait::Run, routes::out_of_fire(senses)), ..)
        },
    }
}
