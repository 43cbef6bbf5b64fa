//! Makes the model's moves on a compiled tree.

use bt_model::run::{self, Move, Outcome};
use bt_runtime::{Status, Task};

use crate::script::{Call, Deed, World};

pub type AnyTree<J> = dyn for<'w> Task<&'w mut World<J>>;

/// Gives the status, if the move is a tick.
pub fn play<J: 'static>(tree: &mut AnyTree<J>, world: &mut World<J>, next: Move) -> Option<Status> {
    match next {
        Move::Tick => {
            let status = tree.tick(world);
            world.tick += 1;
            return Some(status);
        }
        Move::Halt => tree.halt(world),
        Move::FireAlarm => world.alarm.fire(world.tick),
        Move::FireSignal => world.signal.fire(),
    }
    None
}

/// Leaves out the readings of clocks and seeds, which a tree may make at any point in a tick.
pub fn outcome(status: Option<Status>, calls: impl Iterator<Item = Call>) -> Outcome {
    let status = status.map(|status| match status {
        Status::Success => run::Status::Success,
        Status::Failure => run::Status::Failure,
        Status::Running => run::Status::Running,
    });
    let calls = calls.filter(|call| !matches!(call.deed, Deed::Source));
    Outcome { status, calls: calls.map(|call| call.to_string()).collect() }
}

/// Fails with the shortest of the failures, each a name and an account, and names the rest.
pub fn assert_none_failed(mut failures: Vec<(String, String)>) {
    failures.sort_by_key(|(_, account)| account.len());
    if let Some((name, account)) = failures.first() {
        let names: Vec<&str> = failures.iter().map(|(name, _)| name.as_str()).collect();
        panic!("{name}\n{account}\n{} failed, shortest first: {}", names.len(), names.join("; "));
    }
}
