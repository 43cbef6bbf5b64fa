//! Choosing one child, by weight or by score.

use core::cell::Cell;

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
        // (draw * total) >> 32, in two halves that cannot overflow.
        let draw = u64::from(self.next());
        let mut point = draw * (total >> 32) + ((draw * (total & 0xFFFF_FFFF)) >> 32);
        weights.iter().position(|&weight| {
            let within = point < weight.into();
            point = point.wrapping_sub(weight.into());
            within
        })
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
