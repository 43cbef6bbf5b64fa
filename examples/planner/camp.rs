//! A camper's chores, and the tree that leaves their order to the planner.

use bt_runtime::{Ending, behavior_tree};

use crate::planner::{Facts, Operator, Planner};

pub const AXE: Facts = 1 << 0;
pub const WOOD: Facts = 1 << 1;
pub const FIRE: Facts = 1 << 2;
pub const FISH: Facts = 1 << 3;
pub const MEAL: Facts = 1 << 4;

const COOK: Operator = Operator { needs: FIRE | FISH, gives: MEAL, takes: FISH, cost: 3 };
const GO_FISHING: Operator = Operator { needs: 0, gives: FISH, takes: 0, cost: 3 };
const LIGHT_FIRE: Operator = Operator { needs: WOOD, gives: FIRE, takes: WOOD, cost: 1 };
const GATHER_TWIGS: Operator = Operator { needs: 0, gives: WOOD, takes: 0, cost: 6 };
const CHOP_WOOD: Operator = Operator { needs: AXE, gives: WOOD, takes: 0, cost: 2 };
const FETCH_AXE: Operator = Operator { needs: 0, gives: AXE, takes: 0, cost: 1 };

/// In the order of the children of [`Supper`].
const CHORES: &[Operator] = &[COOK, GO_FISHING, LIGHT_FIRE, GATHER_TWIGS, CHOP_WOOD, FETCH_AXE];

#[derive(Default)]
pub struct Camp {
    pub facts: Facts,
    pub axe_is_blunt: bool,
    pub fish_are_shy: bool,
    /// Each chore that has ended, and how.
    pub diary: Vec<(&'static str, Ending)>,
}

behavior_tree! {
    pub tree Supper(camp: &mut Camp) {
        control(Planner::new(MEAL, CHORES), camp.facts) {
            subtree Chore(camp, name: "cook", operator: &COOK) { work => wait_ticks(3) },
            subtree Chore(camp, name: "go fishing", operator: &GO_FISHING) {
                work(camp) => { wait_ticks(3), condition(!camp.fish_are_shy) }
            },
            subtree Chore(camp, name: "light a fire", operator: &LIGHT_FIRE) {
                work => wait_ticks(1)
            },
            subtree Chore(camp, name: "gather twigs", operator: &GATHER_TWIGS) {
                work => wait_ticks(6)
            },
            subtree Chore(camp, name: "chop wood", operator: &CHOP_WOOD) {
                work(camp) => { uninterruptible { wait_ticks(2) }, condition(!camp.axe_is_blunt) }
            },
            subtree Chore(camp, name: "fetch the axe", operator: &FETCH_AXE) {
                work => wait_ticks(1)
            },
        }
    }

    /// Does the work, and if that succeeds, brings about the operator's effects.
    tree Chore(camp: &mut Camp, name: &'static str, operator: &'static Operator) {
        finally(|ending| camp.diary.push((name, ending))) {
            slot work,
            action(camp.facts = camp.facts & !operator.takes | operator.gives),
        }
    }
}
