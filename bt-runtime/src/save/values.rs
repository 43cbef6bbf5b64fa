//! The runtime's own types, as they are saved in a blackboard.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::counter::Counter;
use crate::{Event, Signal};

/// The count, and the latest value. That is wrapped in a tuple since JSON cannot tell `Some(())`
/// from `None`.
impl<T: Serialize> Serialize for Event<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.count, self.latest().map(|value| (value,))).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Event<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (count, latest) = <(u32, Option<(T,)>)>::deserialize(deserializer)?;
        Ok(Self { latest: latest.map(|(value,)| value), count })
    }
}

/// The count.
impl Serialize for Signal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.count().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Signal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(|count| Self(Counter::new(count)))
    }
}
