//! Any durable save is refused or restored, and a restored tree ticks, halts and saves again.

#![no_main]

#[allow(dead_code, reason = "the tests' helpers are not run")]
#[path = "../../tests/durable/frozen.rs"]
mod frozen;

use bt_runtime::Task;
use bt_runtime::save::{BlackboardOnly, Migrated, Save};

use frozen::{Stage, original, patched};

const TICKS: u32 = 8;

// The time at which it is restored, the ticks before its halt, and then the content.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [t, halt_after, content @ ..] = input else { return };
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    let check = content.iter().fold(0x811C_9DC5, step).to_le_bytes();
    let save = postcard::to_stdvec(&(2_u32, [content, &check].concat())).unwrap();
    run::<original::Show>(&save, (*t).into(), (*halt_after).into());
    run::<patched::Show>(&save, (*t).into(), (*halt_after).into());
    let _ = postcard::from_bytes::<BlackboardOnly<patched::Show>>(&save);
});

fn run<T: Save + for<'s> Task<&'s mut Stage>>(save: &[u8], start: u32, halt_after: u32) {
    let Ok(Migrated::<T> { mut tree, losses }) = postcard::from_bytes(save) else { return };
    assert!(losses.iter().all(|loss| loss.to_string().len() < 600));
    assert_saves_again(&tree);
    for tick in 0..TICKS {
        let stage = &mut Stage { t: start + tick, ..Stage::default() };
        assert!(tree.stacks().all(|stack| !stack.to_string().is_empty()));
        if tick == halt_after % 16 {
            tree.halt(stage);
            assert_eq!(tree.stacks().count(), 0);
        }
        tree.tick(stage);
    }
    assert_saves_again(&tree);
}

fn assert_saves_again<T: Save>(tree: &T) {
    let save = postcard::to_stdvec(tree).unwrap();
    let Migrated::<T> { tree, losses } = postcard::from_bytes(&save).unwrap();
    assert_eq!((postcard::to_stdvec(&tree).unwrap(), losses), (save, Vec::new()));
}
