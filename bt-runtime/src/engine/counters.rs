//! Counts, in the narrowest integer that the macro knows to be enough.

use super::stored;

stored! {
    /// Passes or ticks still to go.
    pub struct Countdown<C>(pub C);
}

stored! {
    /// How many branches of a `parallel` may still succeed, and fail, before it decides.
    pub struct Tally<C> {
        pub successes: Countdown<C>,
        pub failures: Countdown<C>,
    }
}

macro_rules! count_in {
    ($($count:ty),*) => {$(
        impl Countdown<$count> {
            #[inline(always)]
            pub fn is_over(&self) -> bool {
                self.0 == 0
            }

            /// Counts one, and says whether that was the last.
            #[inline(always)]
            pub fn count(&mut self) -> bool {
                self.0 = self.0.wrapping_sub(1);
                self.is_over()
            }

            /// Says whether it is over, and otherwise counts one.
            #[inline(always)]
            pub fn wait(&mut self) -> bool {
                let over = self.is_over();
                self.0 = self.0.wrapping_sub(1);
                over
            }
        }

        impl Tally<$count> {
            /// Counts a result, and says whether it decides the node, which then has that result.
            #[inline(always)]
            pub fn decides(&mut self, succeeded: bool) -> bool {
                if succeeded { self.successes.count() } else { self.failures.count() }
            }
        }
    )*};
}

count_in!(u8, u16, u32);

stored! {
    /// A result that waits for a branch that is protected, or winds down. `N` is 1, or 0 where none can.
    pub struct Verdict<const N: usize>([Option<bool>; N]);
}

impl<const N: usize> Verdict<N> {
    pub const OPEN: Self = Self([None; N]);

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.get().is_none()
    }

    #[inline(always)]
    pub fn get(&self) -> Option<bool> {
        *self.0.first()?
    }

    #[inline(always)]
    pub fn keep(&mut self, succeeded: bool) {
        self.0 = [Some(succeeded); N];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_runs_as_often_as_its_count() {
        let mut ticks = Countdown(2_u8);
        assert_eq!([ticks.wait(), ticks.wait(), ticks.wait()], [false, false, true]);
    }

    #[test]
    fn a_tally_decides_at_either_threshold() {
        let mut tally = Tally { successes: Countdown(2_u8), failures: Countdown(2) };
        assert_eq!([true, false, true].map(|result| tally.decides(result)), [false, false, true]);
    }

    #[test]
    fn a_verdict_that_cannot_wait_takes_no_room() {
        assert_eq!((size_of::<Verdict<0>>(), size_of::<Verdict<1>>()), (0, 1));
    }
}
