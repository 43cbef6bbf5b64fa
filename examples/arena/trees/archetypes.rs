//! The two kinds of lane creature. Each fills the slots of the base tree.

use bt_runtime::behavior_tree;

use super::creature::Creature;
use crate::body::{Blow, Body, Deed, Id, MAGAZINE};
use crate::field::Field;
use crate::squad::Squad;

behavior_tree! {
    /// Shoots from afar. It reloads in `recover`, so that another may have the token meanwhile.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Gunner(me: &mut Body, squad: &mut Squad, field: &Field) {
        clock = field.time;
        random = field.seed_for(me);

        subtree Creature(me, squad, field, reach: Blow::Shot.reach()) {
            // The magazine is still empty if a reload was interrupted.
            attack(me, target: Id) => force_success {
                condition(me.rounds > 0),
                wait(300ms) "aim",
                action(me.rounds -= 1; me.strike(Blow::Shot, target)),
            },
            recover(me) => if me.rounds == 0 "reload" {
                wait(800ms),
                action(me.rounds = MAGAZINE; me.note(Deed::Reloads)),
            } else {
                wait(100ms) "recoil"
            },
        }
    }

    /// Fights at close quarters, with a combo whenever no other of its squad has just made one.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Brawler(me: &mut Body, squad: &mut Squad, field: &Field) {
        clock = field.time;
        random = field.seed_for(me);

        subtree Creature(me, squad, field, reach: Blow::Jab.reach()) {
            attack(me, squad, target: Id) => {
                wait(200ms) "wind up",
                action(me.strike(Blow::Jab, target)),
                force_success "combo" {
                    // A cooldown starts when its child ends. Around the whole combo, it would let a
                    // second brawler start one meanwhile.
                    cooldown(field.tuning.combo_cooldown, shared = squad.combo) { condition(true) },
                    repeat(1..=2) { wait(200ms), action(me.strike(Blow::Jab, target)) },
                    wait(400ms),
                    action(me.strike(Blow::Uppercut, target)),
                },
            }
        }
    }
}
