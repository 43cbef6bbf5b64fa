//! Tells whether a blackboard field has changed, without formatting it.
//!
//! Only types whose `Debug` text is known to follow from their parts have a fingerprint. `Hash` would
//! not do: a user's may leave out what `Debug` shows, and the recording would then miss a change.

use core::time::Duration;

use crate::cooldown::Cooldown;
use crate::{Event, Micros, Status};

/// Bounds what a huge field costs in each tick. A change beyond this many parts goes unseen.
const MAX_PARTS: usize = 60_000;
const SCRAMBLED: u64 = 0x9E37_79B9_7F4A_7C15;

pub struct Fingerprint {
    hash: u64,
    parts: usize,
}

impl Fingerprint {
    #[inline]
    pub(crate) fn of(value: &impl Plain) -> u32 {
        let mut print = Self { hash: SCRAMBLED, parts: 0 };
        value.add_to(&mut print);
        print.hash as u32
    }

    /// Both halves of the product are kept, so that a difference in any bit spreads to all.
    #[inline]
    fn add(&mut self, word: u64) {
        let product = u128::from(self.hash ^ word) * u128::from(SCRAMBLED);
        self.hash = product as u64 ^ (product >> 64) as u64;
        self.parts += 1;
    }

    #[inline]
    fn add_all<'a, T: Plain + 'a>(&mut self, items: impl ExactSizeIterator<Item = &'a T>) {
        self.add(items.len() as u64);
        for item in items {
            if self.parts > MAX_PARTS {
                return;
            }
            item.add_to(self);
        }
    }
}

/// If two values add the same words, they have the same `Debug` text.
pub trait Plain {
    fn add_to(&self, print: &mut Fingerprint);
}

macro_rules! plain {
    ($($([$($generics:tt)*])? for $($ty:ty),+ => |$value:pat_param, $print:ident| $add:expr;)*) => {
        $(plain!(@each [$($($generics)*)?] $($ty),+ => |$value, $print| $add);)*
    };
    (@each $generics:tt $($ty:ty),+ => |$value:pat_param, $print:ident| $add:expr) => {
        $(plain!(@one $generics $ty => |$value, $print| $add);)+
    };
    (@one [$($generics:tt)*] $ty:ty => |$value:pat_param, $print:ident| $add:expr) => {
        impl<$($generics)*> Plain for $ty {
            #[inline]
            fn add_to(&self, $print: &mut Fingerprint) {
                let $value = self;
                $add;
            }
        }
    };
}

plain! {
    for bool, char, u8, u16, u32, usize, i8, i16, i32, i64, isize, Status => |it, print| print.add(*it as u64);
    for u64 => |it, print| print.add(*it);
    for u128, i128 => |it, print| (*it as u64, (*it >> 64) as u64).add_to(print);
    for f32, f64 => |it, print| it.to_bits().add_to(print);
    for () => |(), print| print.add(0);
    for Micros => |it, print| print.add(it.0);
    for Cooldown => |it, print| print.add(it.ready_at);
    [T: Plain] for Event<T> => |it, print| (&it.latest, it.count).add_to(print);
    for Duration => |it, print| (it.as_secs(), it.subsec_nanos()).add_to(print);
    for str => |it, print| it.as_bytes().add_to(print);
    [T: Plain + ?Sized] for &T => |it, print| T::add_to(it, print);
    [T: Plain] for [T] => |it, print| print.add_all(it.iter());
    [T: Plain, const N: usize] for [T; N] => |it, print| print.add_all(it.iter());
    [T: Plain] for Option<T> => |it, print| print.add_all(it.iter());
    [A: Plain, B: Plain] for (A, B) => |(a, b), print| (a.add_to(print), b.add_to(print));
    [A: Plain, B: Plain, C: Plain] for (A, B, C) => |(a, b, c), print| (a, (b, c)).add_to(print);
    [A: Plain, B: Plain, C: Plain, D: Plain] for (A, B, C, D) => |(a, b, c, d), print| (a, b, (c, d)).add_to(print);
}

#[cfg(feature = "alloc")]
plain! {
    for alloc::string::String => |it, print| it.as_str().add_to(print);
    [T: Plain + ?Sized] for alloc::boxed::Box<T> => |it, print| T::add_to(it, print);
    [T: Plain] for alloc::vec::Vec<T>, alloc::collections::VecDeque<T> => |it, print| print.add_all(it.iter());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differ<T: Plain>(a: T, b: T) -> bool {
        Fingerprint::of(&a) != Fingerprint::of(&b)
    }

    #[test]
    fn values_that_print_differently_differ() {
        assert!(differ(0.0, -0.0_f32) && differ(0, 1_u128 << 64) && differ(None, Some(0)));
        assert!(differ(Some(None), Some(Some(()))) && differ((1, 2), (2, 1)));
        assert!(differ(("a", ""), ("", "a")) && differ(&[0][..], &[0, 0]));
        assert!(differ((1.0, 1.0_f64), (-1.0, -1.0)));
        assert!(!differ(("a", [1.5]), ("a", [1.5])));
    }

    #[test]
    fn items_far_beyond_the_recorded_text_count() {
        let mut changed = [0_u8; 60_000];
        changed[59_999] = 1;
        assert!(differ([0; 60_000], changed));
    }
}
