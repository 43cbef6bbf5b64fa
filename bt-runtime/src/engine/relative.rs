//! Hashes times and event counts so that a search can tell them from other numbers.
//!
//! A search reads a state through its `Hash`, which reaches into the user's own types too. It must
//! compare a deadline by the time that is left, and a count by who has seen it.

use core::hash::{Hash, Hasher};

use super::{Beat, Deadline, STORED_PERIOD, Seen, SeenOrNew, Span};
use crate::Event;
use crate::cooldown::Cooldown;

/// What the next `u64` is.
#[derive(Clone, Copy)]
pub(crate) enum Relative {
    Deadline,
    /// The deadline of an `every`, whose period is the last `Span`.
    Beat,
    Span,
    Firings,
    Seen,
}

/// An empty slice at one of these addresses is a tag. To other hashers it is no data.
#[cfg(feature = "testing")]
static TAGS: [u8; Relative::ALL.len()] = [0; Relative::ALL.len()];

impl Relative {
    #[cfg(feature = "testing")]
    const ALL: [Self; 5] = [Self::Deadline, Self::Beat, Self::Span, Self::Firings, Self::Seen];

    #[inline]
    pub(crate) fn hash(self, value: u64, hasher: &mut impl Hasher) {
        #[cfg(feature = "testing")]
        hasher.write(&TAGS[self as usize..self as usize]);
        hasher.write_u64(value);
    }

    #[cfg(feature = "testing")]
    #[inline]
    pub(crate) fn tagged_by(bytes: &[u8]) -> Option<Self> {
        let index = bytes.as_ptr().addr().wrapping_sub(TAGS.as_ptr().addr());
        Self::ALL.get(index).copied().filter(|_| bytes.is_empty())
    }
}

macro_rules! hash {
    ($($([$($generics:tt)*])? for $ty:ty => |$it:ident, $hasher:ident| $hash:expr;)*) => {$(
        impl<$($($generics)*)?> Hash for $ty {
            #[inline]
            fn hash<H: Hasher>(&self, $hasher: &mut H) {
                let $it = self;
                $hash;
            }
        }
    )*};
}

hash! {
    for Deadline => |it, hasher| Relative::Deadline.hash(it.0, hasher);
    for Cooldown => |it, hasher| Relative::Deadline.hash(it.ready_at, hasher);
    for Span => |it, hasher| Relative::Span.hash(it.0, hasher);
    [const PERIOD: u64] for Beat<PERIOD> => |it, hasher| {
        if PERIOD != STORED_PERIOD {
            Relative::Span.hash(PERIOD, hasher);
        }
        Relative::Beat.hash(it.0.0, hasher);
    };
    for Seen => |it, hasher| Relative::Seen.hash(it.0.into(), hasher);
    for SeenOrNew => |it, hasher| it.0.map(|count| Seen(u32::from_ne_bytes(count))).hash(hasher);
    [T: Hash] for Event<T> => |it, hasher| {
        it.latest.hash(hasher);
        Relative::Firings.hash(it.count.into(), hasher);
    };
}
