//! Any save is refused or restored, and a restored tree saves, ticks and halts.

#![no_main]

#[path = "../../../tests/saving/everything.rs"]
mod everything;
#[allow(dead_code, reason = "the tests' helpers are not run")]
#[path = "../../../tests/saving/frozen.rs"]
mod frozen;
mod unchecked;
mod variations;

use bt_runtime::save::{BlackboardOnly, Restored, Save};
use bt_runtime::{Micros, Tree};

use everything::Everything;
use frozen::{Frozen, World};
use unchecked::Unchecked;
use variations::Variations;

const TICKS: u32 = 12;

// The time at which it is restored, the ticks before its halt, and then the save.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [t, halt_after, save @ ..] = input else { return };
    macro_rules! run {
        ($($tree:ty),*) => {$(
            for mut tree in restore::<$tree>(save) {
                let mut world = World { t: (*t).into(), ..World::default() };
                tree.shift_timers(Micros::from_millis((*halt_after / 16).into()), Micros(0));
                for tick in 0..TICKS {
                    assert!(tree.stacks().all(|stack| !stack.to_string().is_empty()));
                    if tick == u32::from(*halt_after % 16) {
                        tree.halt(&mut world);
                        assert_eq!(tree.stacks().count(), 0);
                    }
                    tree.tick(&mut world);
                    world.t += 1;
                }
                round_trip(&tree);
            }
        )*};
    }
    run!(Frozen, Everything, Variations);
});

/// As it is, and with the checksums that its values should have.
fn restore<T: Save>(save: &[u8]) -> impl Iterator<Item = T> {
    let _ = serde_json::from_slice::<BlackboardOnly<T>>(save);
    let _ = postcard::from_bytes::<BlackboardOnly<T>>(save);
    let _ = serde_json::from_slice::<Restored<T>>(save);
    let _ = postcard::from_bytes::<Restored<T>>(save);
    let unchecked = [serde_json::from_slice(save).ok(), postcard::from_bytes(save).ok()];
    unchecked.into_iter().flatten().map(|Unchecked::<T>(tree)| round_trip(&tree))
}

fn round_trip<T: Save>(tree: &T) -> T {
    let binary = postcard::to_stdvec(tree).unwrap();
    let json = serde_json::to_vec(&postcard::from_bytes::<T>(&binary).unwrap()).unwrap();
    let restored = serde_json::from_slice(&json).unwrap();
    assert_eq!(postcard::to_stdvec(&restored).unwrap(), binary);
    restored
}
