//! The boss, who stands on the capture point and fights both teams.

use bt_runtime::behavior_tree;
use bt_runtime::cooldown::Cooldown;

use crate::body::{Bark, Blow, Body, Deed, Id};
use crate::field::Field;

pub const WAKES_WITHIN: i32 = 10;
/// A slam scores one for each foe that it would hit, so it is the better blow against two.
const SWIPE_SCORE: f32 = 1.5;

behavior_tree! {
    /// It sleeps while no foe is near, and nothing stuns it.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Boss(me: &mut Body, field: &Field) {
        clock = field.time;
        random = field.seed_for(me);
        // Both phases slam. They share this, so that a change of phase gives no slam for free.
        blackboard { slam: Cooldown }

        guard(field.nearest_foe(me, WAKES_WITHIN).is_some()) "awake" {
            parallel {
                every(2s..4s) "bark" {
                    random(no_repeat) {
                        1 => action(me.note(Deed::Barks(Bark::Challenge))),
                        1 => action(me.note(Deed::Barks(Bark::Threat))),
                        1 => action(me.note(Deed::Barks(Bark::Insult))),
                    }
                },
                priority {
                    sequence "enraged" {
                        condition(me.health <= field.tuning.enraged_at),
                        // It does not roar again when it next wakes.
                        once(remember) { action(me.note(Deed::Roars)) },
                        subtree Enraged(me, &mut bb.slam, field),
                    },
                    subtree Calm(me, &mut bb.slam, field),
                },
            }
        }
    }

    /// Takes the better blow, or the other while that one cools down.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Calm(me: &mut Body, slam: &mut Cooldown, field: &Field) {
        clock = super;

        forever {
            utility(fallback) {
                field.foes_within(me, Blow::Slam.reach()).count() as f32 => cooldown(field.tuning.slam_cooldown, after = success, shared = slam) {
                    subtree Swing(me, field, blow: Blow::Slam)
                },
                SWIPE_SCORE => subtree Swing(me, field, blow: Blow::Swipe),
            },
            wait(600ms) "glower",
        }
    }

    /// Never rests, and ends a flurry with a slam even against one foe.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Enraged(me: &mut Body, slam: &mut Cooldown, field: &Field) {
        clock = super;
        random = super;

        forever {
            repeat(2..=3) "flurry" { subtree Swing(me, field, blow: Blow::Swipe) },
            cooldown(field.tuning.slam_cooldown, after = success, shared = slam) {
                subtree Swing(me, field, blow: Blow::Slam)
            },
        }
    }

    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    tree Swing(me: &mut Body, field: &Field, blow: Blow) {
        clock = super;

        let target: Id = field.nearest_foe(me, blow.reach())?,
        wait(400ms) "wind up",
        action(me.strike(blow, target)),
    }
}
