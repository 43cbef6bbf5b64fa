//! The base tree of every lane creature.

use bt_runtime::behavior_tree;

use super::running::Run;
use crate::body::{Body, Deed, FULL_HEALTH, Id};
use crate::field::{BLAST_RADIUS, CAPTURE_POINT, Field};
use crate::point::Point;
use crate::squad::{Order, Squad};

behavior_tree! {
    /// An archetype says how to `attack`, and may say how to `recover` afterwards.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Creature(me: &mut Body, squad: &mut Squad, field: &Field, reach: i32) {
        clock = super;
        random = super;

        // A stun only pauses the rest, so an attack goes on from the same blow, with its token.
        priority(resume) {
            sequence "stunned" {
                fired(me.stun),
                action(me.note(Deed::Reels)),
                wait(field.tuning.stun),
            },
            parallel {
                // A range, so that a squad does not react as one.
                every(field.tuning.quickest_look..field.tuning.slowest_look) "look" {
                    action(me.aim_at(field.nearest_foe(me, reach)))
                },
                subtree Obey(me, squad, field) {
                    fight(me, squad) => {
                        let target: Id = me.target?,
                        action(squad.take_token(field.tuning.attack_tokens)),
                        finally(squad.return_token()) { slot attack(target: target) },
                        slot recover { wait(300ms..600ms) "catch breath" },
                    }
                },
            },
        }
    }

    /// A shell comes before the order, and the order is taken up again after it.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    tree Obey(me: &mut Body, squad: &mut Squad, field: &Field) {
        clock = super;

        forever {
            priority {
                subtree Dive(me, field),
                // Runs and fights at once. A bandage needs the arms, so only the fight waits for it.
                guard(squad.order == Order::Capture) "assault" {
                    parallel(on_conflict = wait) {
                        subtree Run(me, to: CAPTURE_POINT),
                        subtree Bandage(me),
                        #[claims(arms)]
                        forever { slot fight },
                    }
                },
                sequence "regroup" {
                    let rally: Point = squad.order.rally()?,
                    guard(squad.order.rally() == Some(rally)) {
                        subtree Run(me, to: rally),
                        every(500ms) { action(me.heal(5, Deed::Rests)) },
                    },
                },
            }
        }
    }

    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    tree Dive(me: &mut Body, field: &Field) {
        clock = super;

        fired(field.whistle),
        let shell: Point = *field.whistle.latest()?,
        condition(me.at.distance(shell) <= BLAST_RADIUS),
        action(me.note(Deed::Dives)),
        subtree Run(me, to: me.at.clear_of(shell, BLAST_RADIUS)),
        wait(600ms) "lie low",
    }

    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    tree Bandage(me: &mut Body) {
        clock = super;

        #[claims(arms)]
        force_success {
            condition(me.health < FULL_HEALTH / 2),
            wait(1s),
            action(me.heal(15, Deed::Bandages)),
        }
    }
}
