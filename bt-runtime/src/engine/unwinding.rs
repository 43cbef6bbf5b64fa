//! Ends a branch that runs in a temporary, if a panic would otherwise drop it without a halt.

/// Calls `run(state, false)`. If that panics, it calls `run(state, true)` to halt the state.
///
/// Both need the tick's context, so they are one closure. Keeping the state for a later `halt`
/// would instead make every tree with a reactive node large enough for two branches at once.
#[inline(always)]
pub fn halt_if_unwinding<S, T>(state: &mut S, run: impl FnMut(&mut S, bool) -> T) -> T {
    let mut guard = Unwinding { state, run };
    let result = (guard.run)(guard.state, false);
    core::mem::forget(guard);
    result
}

struct Unwinding<'a, S, T, F: FnMut(&mut S, bool) -> T> {
    state: &'a mut S,
    run: F,
}

impl<S, T, F: FnMut(&mut S, bool) -> T> Drop for Unwinding<'_, S, T, F> {
    #[inline(always)]
    fn drop(&mut self) {
        // A second panic would abort the program, and only `std` can catch one.
        #[cfg(feature = "std")]
        let _ = std::panic::catch_unwind(core::panic::AssertUnwindSafe(|| {
            (self.run)(self.state, true);
        }));
        #[cfg(not(feature = "std"))]
        (self.run)(self.state, true);
    }
}
