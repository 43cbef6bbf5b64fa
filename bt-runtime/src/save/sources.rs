//! Gives a tree the values of a plain save, and sums them on the way.

use core::marker::PhantomData;

use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess};
use serde::ser::Serialize;

use super::digest::Checksum;
use super::parts::{Nodes, Source};

/// The value of one blackboard field.
pub struct Entry<'de, A> {
    pub map: A,
    pub name: &'static str,
    pub check: Checksum,
    pub input: PhantomData<&'de ()>,
}

impl<'de, A: MapAccess<'de>> Source for Entry<'de, A> {
    type Error = A::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, A::Error> {
        let value = self.map.next_value()?;
        self.check.add_field(self.name, &value);
        Ok(value)
    }
}

/// The values of `state`.
pub struct List<'de, A> {
    pub values: A,
    pub check: Checksum,
    pub restarts: bool,
    pub unread: Option<i32>,
    pub input: PhantomData<&'de ()>,
}

impl<'de, A: SeqAccess<'de>> Source for List<'de, A> {
    type Error = A::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, A::Error> {
        let ended = || de::Error::custom("this save is damaged: its state ends too soon");
        let value = self.values.next_element()?.ok_or_else(ended)?;
        self.check.add(&value);
        Ok(value)
    }
}

impl<'de, A: SeqAccess<'de>> Nodes for List<'de, A> {
    fn node(&mut self) -> Result<i32, A::Error> {
        self.unread.take().map_or_else(|| self.take(), Ok)
    }

    fn unread(&mut self, node: i32) {
        self.unread = Some(node);
    }

    fn set_restarts(&mut self, restarts: bool) -> bool {
        core::mem::replace(&mut self.restarts, restarts)
    }
}
