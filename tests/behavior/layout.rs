//! What a tree costs in bytes, and where it may be sent. These are checked as they compile.

use std::cell::Cell;
use std::rc::Rc;

use bt_runtime::{Micros, Status, Task, behavior_tree};
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any, const_assert_eq};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Holds<T>(T);

impl<T, Ctx> Task<Ctx> for Holds<T> {
    fn tick(&mut self, _: Ctx) -> Status {
        Status::Running
    }
}

type Words<const N: usize> = Holds<[u32; N]>;

behavior_tree! {
    tree OnlyTests(x: &u32) { selector { condition(*x > 1), invert { condition(*x > 2) } } }

    tree NoData(x: &u32) {
        guard(*x > 1) {
            forever { wait_until(*x > 2), selector { action(*x > 3), task(Holds::<()>(())) } }
        }
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    tree InTurn() {
        task(Words::<1>::default()),
        task(Words::<4>::default()),
        task(Words::<2>::default()),
    }

    tree InTurnAsSubtrees() { subtree InTurn(), subtree InTurn(), subtree InTurn() }

    tree Together() { parallel { task(Words::<4>::default()), task(Words::<2>::default()) } }

    tree TogetherAsSubtrees() { parallel { subtree InTurn(), subtree InTurn() } }

    tree Counted() { repeat(200) { wait_ticks(9) } }

    tree Timed(now: &Micros) {
        clock = *now;

        wait(1s),
        wait(2s),
        wait(3s),
    }

    tree Shared() { task(Holds::<Rc<u8>>::default()) }

    tree Celled() {
        blackboard { count: Cell<u8> }

        action(bb.count.set(1))
    }

    tree Borrower<T>(local: &mut Rc<T>) { wait_until(Rc::strong_count(local) > 1) }
}

// Frames without data vanish, and nodes that cannot run together share their bytes.
assert_eq_size!(OnlyTests, ());
assert_eq_size!(NoData, u8);
const_assert_eq!(size_of::<InTurn>(), 4 + 16);
const_assert_eq!(size_of::<Timed>(), 4 + 8);
const_assert_eq!(size_of::<Counted>(), 3);
// Each branch has a tag of its own, and nothing else is added.
const_assert_eq!(size_of::<Together>(), (4 + 16) + (4 + 8));
const_assert_eq!(size_of::<InTurnAsSubtrees>(), 4 + size_of::<InTurn>());
const_assert_eq!(size_of::<TogetherAsSubtrees>(), 2 * size_of::<InTurn>());

assert_impl_all!(InTurn: Send, Sync, Unpin, Copy, Default, Eq, std::hash::Hash, std::fmt::Debug);
assert_impl_all!(TogetherAsSubtrees: Send, Sync);
assert_not_impl_any!(Shared: Send, Sync, Clone);
assert_impl_all!(Celled: Send);
assert_not_impl_any!(Celled: Sync);
// What is only borrowed during a tick leaves no trace in the type.
assert_impl_all!(Borrower<Rc<u8>>: Send, Sync);

mod outros {
    use super::*;

    // From another invocation, the macro cannot tell which of these has a `try`.
    behavior_tree! {
        tree Brisk() { task(Words::<4>::default()) }

        tree Gentle() {
            try { task(Words::<4>::default()) } on_halt { task(Words::<2>::default()) }
        }

        tree Base(x: &u32) { priority { guard(*x > 1) { slot high }, guard(*x > 0) { slot low } } }
    }

    behavior_tree! {
        tree Direct(x: &u32) {
            priority { guard(*x > 1) { subtree Brisk() }, guard(*x > 0) { subtree Brisk() } }
        }

        tree Filled(x: &u32) { subtree Base(x) { high => subtree Brisk(), low => subtree Brisk() } }

        tree Waits(x: &u32) { priority { guard(*x > 1) { subtree Brisk() }, subtree Gentle() } }

        tree Stops(x: &u32) {
            priority { guard(*x > 1) { task(Words::<4>::default()) }, subtree Gentle() }
        }

        tree Two(x: &u32) { priority { guard(*x > 2) { subtree Waits(x) }, subtree Gentle() } }

        tree Three(x: &u32) { priority { guard(*x > 3) { subtree Two(x) }, subtree Gentle() } }
    }

    // Only a tree with a `try` has room for a winner, and one that has not acted takes little.
    const_assert_eq!(size_of::<Direct>(), 4 + size_of::<Brisk>());
    const_assert_eq!(size_of::<Filled>(), 8 + size_of::<Brisk>());
    const_assert_eq!(size_of::<Stops>(), 8 + size_of::<Gentle>());
    // Each level adds its loser, and does not double.
    const_assert_eq!(size_of::<Three>() - size_of::<Two>(), size_of::<Two>() - size_of::<Waits>());
}
