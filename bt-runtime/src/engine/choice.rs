//! Choosing one child, by weight or by score.

use core::cell::Cell;

use super::{Span, stored};

/// One tick's random draws, shared with slot bodies and with subtrees that say `random = super`.
pub struct Draws(Cell<Option<u32>>);

impl Draws {
    #[inline(always)]
    pub const fn unseeded() -> Self {
        Self(Cell::new(None))
    }

    #[inline(always)]
    pub fn seed_once(&self, seed: impl FnOnce() -> u32) {
        if self.0.get().is_none() {
            self.0.set(Some(seed()));
        }
    }

    /// The index of a weight, in proportion to it; `None` if all are 0.
    pub fn pick(&self, weights: &[u32]) -> Option<usize> {
        let total: u64 = weights.iter().map(|&weight| u64::from(weight)).sum();
        if total == 0 {
            return None;
        }
        let mut point = self.below(total);
        weights.iter().position(|&weight| {
            let within = point < weight.into();
            point = point.wrapping_sub(weight.into());
            within
        })
    }

    /// A number in a range, or its start if it is empty.
    #[inline]
    pub fn between(&self, start: u64, end: u64, includes_end: bool) -> u64 {
        start + self.below(end.saturating_add(includes_end.into()).saturating_sub(start))
    }

    #[inline]
    pub fn span_between(&self, start: Span, end: Span, includes_end: bool) -> Span {
        Span(self.between(start.0, end.0, includes_end))
    }

    /// (draw * bound) >> 32, in two halves that cannot overflow.
    #[inline]
    fn below(&self, bound: u64) -> u64 {
        let draw = u64::from(self.next());
        draw * (bound >> 32) + ((draw * (bound & 0xFFFF_FFFF)) >> 32)
    }

    /// A Weyl sequence through MurmurHash3's finalizer, so that a counter is a good enough seed.
    fn next(&self) -> u32 {
        let mut bits = self.0.get().unwrap_or(0).wrapping_add(0x9E37_79B9);
        self.0.set(Some(bits));
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
        bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
        bits ^ (bits >> 16)
    }
}

stored! {
    /// A bit for each child.
    pub struct Marks<const BYTES: usize>(pub(crate) [u8; BYTES]);
}

impl<const BYTES: usize> Marks<BYTES> {
    pub const NONE: Self = Self([0; BYTES]);

    #[inline(always)]
    pub fn mark(&mut self, child: usize) {
        if let Some(byte) = self.0.get_mut(child / 8) {
            *byte |= 1 << (child % 8);
        }
    }

    /// The weights or scores, with `out` for each child that is marked.
    #[inline]
    pub fn without<T: Copy, const N: usize>(&self, mut keys: [T; N], out: T) -> [T; N] {
        for (child, key) in keys.iter_mut().enumerate() {
            if self.0.get(child / 8).is_some_and(|byte| byte >> (child % 8) & 1 == 1) {
                *key = out;
            }
        }
        keys
    }
}

stored! {
    /// What a `random(no_repeat)` has drawn since its round began.
    pub struct Round<Index, const BYTES: usize> {
        pub drawn: Marks<BYTES>,
        pub last: Index,
    }
}

impl<Index: Copy + Into<u32> + TryFrom<usize>, const BYTES: usize> Round<Index, BYTES> {
    pub fn pick<const N: usize>(&mut self, draws: &Draws, weights: [u32; N]) -> Option<usize> {
        let is_blank = |weights: &[u32; N]| weights.iter().all(|&weight| weight == 0);
        let (mut drawn, mut left) = (self.drawn, self.drawn.without(weights, 0));
        if is_blank(&left) {
            let mut last = Marks::<BYTES>::NONE;
            last.mark(self.last.into() as usize);
            let others = last.without(weights, 0);
            (drawn, left) = (Marks::NONE, if is_blank(&others) { weights } else { others });
        }
        let child = draws.pick(&left)?;
        drawn.mark(child);
        *self = Self { drawn, last: child.try_into().unwrap_or(self.last) };
        Some(child)
    }
}

/// The index of the first highest score; `None` if all are NaN.
#[inline]
pub fn best(scores: &[f32]) -> Option<usize> {
    let numbers = scores.iter().enumerate().filter(|(_, score)| !score.is_nan());
    numbers.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}

/// As [`best`], but `running` stays unless it is beaten by more than `margin`.
#[inline]
pub fn best_by_margin(scores: &[f32], running: usize, margin: f32) -> Option<usize> {
    let best = best(scores)?;
    let (highest, held) = (*scores.get(best)?, *scores.get(running)?);
    let beaten = held.is_nan() || (highest > held && highest - held > margin);
    Some(if beaten { best } else { running })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally<const N: usize>(weights: [u32; N]) -> [u32; N] {
        let mut picked = [0; N];
        for seed in 0..8_000 {
            let draws = Draws::unseeded();
            draws.seed_once(|| seed);
            picked[draws.pick(&weights).unwrap()] += 1;
        }
        picked
    }

    #[test]
    fn a_counter_for_a_seed_draws_in_proportion() {
        let [heavy, none, light] = tally([3, 0, 1]);
        assert_eq!((none, heavy + light), (0, 8_000));
        assert!(heavy.abs_diff(6_000) < 150, "{heavy}");
    }

    #[test]
    fn the_largest_weights_do_not_overflow() {
        assert!(tally([u32::MAX; 4]).iter().all(|picked| picked.abs_diff(2_000) < 150));
    }

    #[test]
    fn a_range_reaches_its_ends_and_no_further() {
        let drawn = |start, end, includes_end| {
            let values = (0..200).map(move |seed| {
                let draws = Draws::unseeded();
                draws.seed_once(|| seed);
                draws.between(start, end, includes_end)
            });
            (values.clone().min().unwrap(), values.max().unwrap())
        };
        assert_eq!(
            [drawn(2, 5, false), drawn(2, 5, true), drawn(5, 2, true)],
            [(2, 4), (2, 5), (5, 5)]
        );
        assert!(drawn(1 << 63, u64::MAX, true).0 >= 1 << 63);
    }

    #[test]
    fn no_weight_picks_nothing() {
        assert_eq!(Draws::unseeded().pick(&[0, 0]), None);
    }

    #[test]
    fn nan_never_wins_and_a_tie_goes_to_the_first() {
        assert_eq!(best(&[f32::NAN, f32::NEG_INFINITY]), Some(1));
        assert_eq!(best(&[1.0, 2.0, 2.0]), Some(1));
        assert_eq!(best(&[f32::NAN]), None);
    }

    #[test]
    fn a_margin_must_be_exceeded() {
        assert_eq!(best_by_margin(&[1.5, 1.0], 1, 0.5), Some(1));
        assert_eq!(best_by_margin(&[1.75, 1.0], 1, 0.5), Some(0));
        assert_eq!(best_by_margin(&[1.0, 1.0], 1, -1.0), Some(1));
        assert_eq!(best_by_margin(&[0.0, f32::NAN], 1, 9.0), Some(0));
    }
}
