//! A goal-oriented planner as a `Control`. A camper wants a meal, and nothing in the tree says in
//! which order to do the chores.

mod camp;
mod planner;
#[cfg(test)]
mod tests;

use bt_runtime::{Ending, Status};

use camp::{Camp, FIRE, Supper};

/// While the fish is cooking.
const RAIN_AT: u32 = 9;

fn rain(camp: &mut Camp) {
    camp.facts &= !FIRE;
    camp.axe_is_blunt = true;
}

fn main() {
    let (mut tree, mut camp) = (Supper::new(), Camp::default());
    for tick in 0.. {
        if tick == RAIN_AT {
            println!("{tick:2}  Rain puts out the fire and rusts the axe.");
            rain(&mut camp);
        }
        let status = tree.tick(&mut camp);
        for (chore, ending) in camp.diary.drain(..) {
            let outcome = match ending {
                Ending::Success => "done",
                Ending::Failure => "failed",
                Ending::Halted => "given up",
            };
            println!("{tick:2}  {chore}: {outcome}");
        }
        if status != Status::Running {
            println!("\n{status:?}");
            break;
        }
    }
}
