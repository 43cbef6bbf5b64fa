//! What the macro writes down about a durable tree, for its saves to carry.

#![doc(hidden)]

use super::parts::Saved;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a durable save",
    label = "needs `#[save(durable)]`"
)]
pub trait Durable: Saved {
    const OUTLINE: &'static Outline;
}

#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "no tree can be durable"))]
pub struct Outline {
    /// As `docs/formats.md` defines them.
    pub(super) bytes: &'static [u8],
    /// One for each `subtree` node, in order.
    pub(super) callees: &'static [&'static Outline],
    /// Of the tree and its subtrees.
    pub(super) has: Has,
    /// The 64-bit FNV-1a hash of the bytes, and then of the callees' fingerprints.
    pub(super) fingerprint: u64,
}

#[derive(Clone, Copy)]
pub struct Has {
    /// A saved blackboard field, or lasting state.
    pub memory: bool,
    /// A node with `#[save(restart)]`, or a `version` other than 0.
    pub restart: bool,
}

impl Outline {
    pub const fn new(
        bytes: &'static [u8],
        callees: &'static [&'static Self],
        mut has: Has,
    ) -> Self {
        let (mut fingerprint, mut rest) = (hash(0xCBF2_9CE4_8422_2325, bytes), callees);
        while let [callee, later @ ..] = rest {
            fingerprint = hash(fingerprint, &callee.fingerprint.to_le_bytes());
            has.memory |= callee.has.memory;
            has.restart |= callee.has.restart;
            rest = later;
        }
        Self { bytes, callees, has, fingerprint }
    }
}

const fn hash(mut state: u64, mut bytes: &[u8]) -> u64 {
    while let [byte, rest @ ..] = bytes {
        (state, bytes) = ((state ^ *byte as u64).wrapping_mul(0x0100_0000_01B3), rest);
    }
    state
}
