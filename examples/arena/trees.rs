//! How creatures and their captains behave.

use bt_runtime::{Event, Status, Task, behavior_tree};

use crate::field::{
    BLAST_RADIUS, Body, CAPTURE_POINT, Deed, FULL_HEALTH, Field, MAGAZINE, Order, Point,
};

pub const STAGGERING_DAMAGE: u32 = 9;

behavior_tree! {
    /// Events come before orders, and the order is taken up again after them.
    #[derive(Clone, Debug, PartialEq)]
    pub tree Creature(me: &mut Body, field: &Field) {
        clock = field.time;
        blackboard { hit: Event<u32> }

        priority {
            sequence "dive" {
                fired(field.whistle),
                let shell: Point = *field.whistle.latest()?,
                condition(me.at.distance(shell) <= BLAST_RADIUS),
                action(me.note(Deed::Dive)),
                task(RunTo(me.at.clear_of(shell))),
                wait(600ms) "lie low",
            },
            sequence "stagger" {
                fired(bb.hit),
                condition(bb.hit.latest() >= Some(&STAGGERING_DAMAGE)),
                action(me.note(Deed::Stagger)),
                wait(300ms),
            },
            sequence "obey" {
                let order: Order = field.orders[me.team],
                guard(field.orders[me.team] == order) {
                    match order {
                        Order::Capture => subtree Assault(me, field),
                        Order::Regroup { at: Point } => {
                            task(RunTo(at)),
                            every(500ms) { action(me.heal(5, Deed::Rest)) },
                        },
                    }
                },
            },
        }
    }

    /// Runs and fires at once. A bandage needs the arms, so only the gun waits for it.
    #[derive(Clone, Debug, PartialEq)]
    tree Assault(me: &mut Body, field: &Field) {
        clock = super;

        parallel(on_conflict = wait) {
            #[claims(legs)]
            task(RunTo(CAPTURE_POINT)),
            #[claims(arms)]
            force_success {
                condition(me.health < FULL_HEALTH / 2),
                wait(1s),
                action(me.heal(15, Deed::Bandage)),
            },
            subtree Shoot(me, field),
        }
    }

    #[derive(Clone, Debug, PartialEq)]
    tree Shoot(me: &mut Body, field: &Field) {
        clock = super;

        #[claims(arms)]
        forever {
            if me.rounds == 0 "reload" {
                wait(800ms),
                action(me.rounds = MAGAZINE; me.note(Deed::Reload)),
            } else {
                let target: usize = field.nearest_enemy(me)?,
                action(me.fire(target)),
                wait(300ms),
            }
        }
    }

    /// Calls a battered team back for a while, but not too often.
    #[derive(Clone, Debug, PartialEq)]
    pub tree Captain(order: &mut Order, field: &Field, team: usize, base: Point) {
        clock = field.time;

        condition(field.team_health(team) < 2 * FULL_HEALTH),
        cooldown(15s) {
            finally(*order = Order::Capture) {
                action(*order = Order::Regroup { at: base }),
                wait(6s),
            }
        },
    }
}

#[derive(Clone, Debug, PartialEq)]
struct RunTo(Point);

impl Task<&mut Body> for RunTo {
    fn tick(&mut self, me: &mut Body) -> Status {
        if me.at == self.0 {
            return Status::Success;
        }
        me.at = me.at.step_towards(self.0);
        me.note(Deed::Step);
        Status::Running
    }
}
