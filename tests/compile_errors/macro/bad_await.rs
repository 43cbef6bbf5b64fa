use bt_runtime::behavior_tree;
use bt_runtime::job::Job;

behavior_tree! {
    tree Bad(read: &mut impl Job<Output = Option<u8>>) {
        await(),
        await(read, 1, 2),
        let a: u8 = await(read).unwrap(),
        let b: u8 = 1 + await(read)?,
        action(await(read)),
    }

    tree Instant(read: &mut impl Job<Output = Option<u8>>) {
        all(i in 0..2) { let c: u8 = await(read)?, condition(c > i) }
    }
}

fn main() {}
