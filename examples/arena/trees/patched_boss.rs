//! The boss as a later patch has it. A real game would edit `boss.rs`, and keep no old version.

use bt_runtime::behavior_tree;
use bt_runtime::cooldown::Cooldown;

use super::boss::{Calm, Enraged, WAKES_WITHIN};
use crate::body::{Body, Deed};
use crate::field::Field;

behavior_tree! {
    /// It no longer barks, mends its wounds as it fights, and is enraged sooner.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree PatchedBoss(me: &mut Body, field: &Field) {
        clock = field.time;
        random = field.seed_for(me);
        blackboard { mended: u32, slam: Cooldown }

        guard(field.nearest_foe(me, WAKES_WITHIN).is_some()) "awake" {
            parallel {
                priority {
                    sequence "enraged" {
                        condition(me.health <= field.tuning.enraged_at + 30),
                        log("enraged at {}", me.health),
                        once(remember) { action(me.note(Deed::Roars)) },
                        subtree Enraged(me, &mut bb.slam, field),
                    },
                    subtree Calm(me, &mut bb.slam, field),
                },
                forever "mend" { wait(1s), action(bb.mended += 1; me.health += 1) },
            }
        }
    }
}
