//! Counts in an `AtomicU32` where the target has one. AVR, MSP430 and the oldest ARMs do not.
//!
//! Stable Rust has no `cfg` for that. So each block here imports all of `core::sync::atomic`, whose
//! `AtomicU32`, if there is one, hides the stand-in of that name around the block.

#![allow(dead_code, unused_imports, reason = "a target uses either the stand-in or the import")]

pub use {for_ids::next_id, for_signals::Counter};

/// Cortex-M0 can load and store, but not add. There two calls that interrupt each other count as one.
macro_rules! add_one {
    ($counter:expr, $order:expr) => {{
        #[cfg(target_has_atomic = "32")]
        let before = $counter.fetch_add(1, $order);
        #[cfg(not(target_has_atomic = "32"))]
        let before = $counter.load(Ordering::Relaxed);
        #[cfg(not(target_has_atomic = "32"))]
        $counter.store(before.wrapping_add(1), $order);
        before
    }};
}
pub(crate) use add_one;

mod for_signals {
    use core::cell::Cell;
    use core::sync::atomic::Ordering;

    pub type Counter = <() as Target>::Counter;

    pub trait Target {
        type Counter;
    }

    const _: () = {
        use core::sync::atomic::*;

        impl Target for () {
            type Counter = AtomicU32;
        }
    };

    /// It is not `Sync`, so an interrupt can reach it only through a lock.
    #[derive(Debug, Default)]
    pub struct AtomicU32(Cell<u32>);

    impl AtomicU32 {
        pub const fn new(count: u32) -> Self {
            Self(Cell::new(count))
        }

        pub fn load(&self, _: Ordering) -> u32 {
            self.0.get()
        }

        pub fn store(&self, count: u32, _: Ordering) {
            self.0.set(count);
        }
    }
}

mod for_ids {
    /// Another number at each call, or always 0 without atomics.
    pub fn next_id() -> u32 {
        use core::sync::atomic::*;

        static NEXT: AtomicU32 = AtomicU32::new(0);
        add_one!(NEXT, Ordering::Relaxed)
    }

    struct AtomicU32;

    impl AtomicU32 {
        const fn new(_: u32) -> Self {
            Self
        }

        fn load(&self, _: core::sync::atomic::Ordering) -> u32 {
            0
        }

        fn store(&self, _: u32, _: core::sync::atomic::Ordering) {}
    }
}
