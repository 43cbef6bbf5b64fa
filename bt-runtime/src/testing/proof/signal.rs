use core::hash::{Hash, Hasher};
use core::ops::Deref;

use crate::Signal;
use crate::counter::Counter;
use crate::engine::Relative;

/// A [`Signal`] that can be part of a search's world, since it is `Clone`, `Eq` and `Hash`.
///
/// ```
/// use bt_runtime::{Signal, testing::proof::ModelSignal};
///
/// let button = ModelSignal::default();
/// let before = button.clone();
/// button.fire();
/// let lent: &Signal = &button;
/// assert_eq!((before.count(), lent.count()), (0, 1));
/// ```
#[derive(Debug, Default)]
pub struct ModelSignal(Signal);

impl Deref for ModelSignal {
    type Target = Signal;

    fn deref(&self) -> &Signal {
        &self.0
    }
}

impl Clone for ModelSignal {
    fn clone(&self) -> Self {
        Self(Signal(Counter::new(self.count())))
    }
}

impl PartialEq for ModelSignal {
    fn eq(&self, other: &Self) -> bool {
        self.count() == other.count()
    }
}

impl Eq for ModelSignal {}

impl Hash for ModelSignal {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // After a `fresh`, a node answers any signal that has ever fired.
        (self.count() == 0).hash(hasher);
        Relative::Firings.hash(self.count().into(), hasher);
    }
}
