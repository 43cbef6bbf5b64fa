//! Noticing that something has fired or changed.

use super::stored;
use crate::{Event, Signal};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    label = "expected an `Event` or a `Signal`",
    note = "to wait for a `bool`, use `wait_until`; to notice a new value, use `changed`"
)]
pub trait Fires {
    fn seen(&self) -> Seen;
}

#[diagnostic::do_not_recommend]
impl<T> Fires for Event<T> {
    #[inline(always)]
    fn seen(&self) -> Seen {
        Seen(self.count())
    }
}

#[diagnostic::do_not_recommend]
impl Fires for Signal {
    #[inline(always)]
    fn seen(&self) -> Seen {
        Seen(self.count())
    }
}

macro_rules! fires_through {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Fires> Fires for $pointer {
            #[inline(always)]
            fn seen(&self) -> Seen {
                T::seen(self)
            }
        }
    )*};
}

fires_through!(&T, &mut T);

stored! {
    relative
    /// The count that an event had when a node last looked.
    pub struct Seen(pub(crate) u32);
}

impl Seen {
    pub const NEVER: Self = Self(0);

    /// Catches up, and says whether the event had fired meanwhile.
    #[inline(always)]
    pub fn catch_up(&mut self, now: Self) -> bool {
        core::mem::replace(self, now) != now
    }
}

stored! {
    relative
    /// A [`Seen`] in a durable tree. It is `None` for a node that a patch has added, until that knows
    /// its event's count. The count is kept as bytes, so that it needs no padding.
    pub struct SeenOrNew(pub(crate) Option<[u8; 4]>);
}

impl SeenOrNew {
    pub const NEVER: Self = Self(Some([0; 4]));

    /// As [`Seen::catch_up`]. To a new node, all earlier firings are old.
    #[inline(always)]
    pub fn catch_up(&mut self, now: Seen) -> bool {
        let now = now.0.to_ne_bytes();
        self.0.replace(now).is_some_and(|seen| seen != now)
    }

    /// Tells a new node the count.
    pub fn settle(&mut self, now: Seen) {
        self.0.get_or_insert(now.0.to_ne_bytes());
    }
}

/// Remembers `value`, and says whether it differs from one seen before.
#[inline(always)]
pub fn changed<T: PartialEq>(last: &mut Option<T>, value: T) -> bool {
    let differs = last.as_ref().is_some_and(|last| *last != value);
    *last = Some(value);
    differs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_firings_between_looks_are_noticed_once() {
        let (mut event, mut seen) = (Event::new(), Seen::NEVER);
        assert!(!seen.catch_up(event.seen()));
        event.fire(());
        event.fire(());
        assert_eq!([seen.catch_up(event.seen()), seen.catch_up(event.seen())], [true, false]);
    }

    #[test]
    fn the_first_look_is_no_change() {
        let mut last = None;
        assert_eq!(
            [1, 1, 2, 2].map(|value| changed(&mut last, value)),
            [false, false, true, false]
        );
    }
}
