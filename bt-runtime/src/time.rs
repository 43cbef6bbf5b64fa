use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::time::Duration;

/// A time or a duration in microseconds: cheaper than a [`Duration`], above all on a
/// microcontroller. Its arithmetic saturates.
///
/// ```
/// use core::time::Duration;
/// use bt_runtime::Micros;
///
/// assert_eq!(Micros::from_millis(3) - Micros(500), Micros(2_500));
/// assert_eq!(Micros(1) - Micros(2), Micros(0));
/// assert_eq!(Duration::from(Micros::from_secs(2)), Duration::from_secs(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Micros(pub u64);

impl Micros {
    /// That many milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1_000))
    }

    /// That many seconds.
    pub const fn from_secs(secs: u64) -> Self {
        Self(secs.saturating_mul(1_000_000))
    }
}

/// Drops what is finer than a microsecond.
impl From<Duration> for Micros {
    #[inline]
    fn from(duration: Duration) -> Self {
        Self::from_secs(duration.as_secs()) + Self(duration.subsec_micros().into())
    }
}

impl From<Micros> for Duration {
    #[inline]
    fn from(micros: Micros) -> Self {
        Self::from_micros(micros.0)
    }
}

impl Add for Micros {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Micros {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Micros {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Micros {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Extends a wrapping 32-bit timer that counts up `HZ` times a second into a clock that does not wrap.
///
/// Call [`update`](Self::update) at least once in each period of the timer.
///
/// ```
/// use bt_runtime::{Micros, Uptime};
///
/// let mut uptime = Uptime::<1_000>::new();
/// let before = uptime.update(u32::MAX - 1);
/// assert_eq!(uptime.update(3) - before, Micros::from_millis(5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Uptime<const HZ: u32> {
    counts: u64,
}

impl<const HZ: u32> Uptime<HZ> {
    /// Starts with the timer at zero.
    pub const fn new() -> Self {
        Self { counts: 0 }
    }

    /// Takes the timer's reading, and gives the time since it first read zero.
    pub fn update(&mut self, reading: u32) -> Micros {
        const { assert!(HZ > 0, "a timer counts at least once a second") };
        const SECOND: u64 = 1_000_000;
        let hz = u64::from(HZ);
        let passed = reading.wrapping_sub(self.counts as u32);
        self.counts = self.counts.wrapping_add(passed.into());
        // Usual rates take the first branch, which links no 64-bit division.
        Micros(if SECOND % hz == 0 {
            self.counts.wrapping_mul(SECOND / hz)
        } else {
            (self.counts / hz).wrapping_mul(SECOND).wrapping_add(self.counts % hz * SECOND / hz)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_that_does_not_divide_a_second_does_not_drift() {
        let mut uptime = Uptime::<32_768>::new();
        let mut now = Micros(0);
        for hour in 1..=1_000_u32 {
            now = uptime.update(hour.wrapping_mul(3_600 * 32_768));
        }
        assert_eq!(now, Micros::from_secs(3_600_000));
    }

    #[test]
    fn assigning_operators_saturate() {
        let mut time = Micros(u64::MAX - 1);
        time += Micros(5);
        assert_eq!(time, Micros(u64::MAX));
        time -= Micros(u64::MAX - 3);
        assert_eq!(time, Micros(3));
        time -= Micros(4);
        assert_eq!(time, Micros(0));
    }

    #[test]
    fn a_huge_duration_saturates() {
        assert_eq!(Micros::from(Duration::MAX), Micros(u64::MAX));
    }
}
