//! Writes a save.

use core::cell::Cell;
use core::marker::PhantomData;

use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

use super::digest::Digest;
use super::parts::{SavedAlone, Sink};
use super::{FIELDS, VERSION};
use crate::engine::Stateless;

/// A tree's `Serialize`.
pub fn serialize<T: SavedAlone, S: Serializer>(tree: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let digest = Digest::new(serializer.is_human_readable());
    // Formats such as postcard need the length first.
    let mut survey = Survey::<S::Error> { digest, len: 0, error: PhantomData };
    put_state(tree, &mut survey)?;
    let blackboard = Blackboard { tree, digest, check: Cell::new(0) };

    let mut save = serializer.serialize_struct("Save", FIELDS.len())?;
    save.serialize_field(FIELDS[0], &VERSION)?;
    save.serialize_field(FIELDS[1], &T::SHAPE)?;
    save.serialize_field(FIELDS[2], &blackboard)?;
    save.serialize_field(FIELDS[3], &blackboard.check.get())?;
    save.serialize_field(FIELDS[4], &State { tree, len: survey.len })?;
    save.serialize_field(FIELDS[5], &survey.digest.value)?;
    save.end()
}

fn put_state<T: SavedAlone, S: Sink>(tree: &T, sink: &mut S) -> Result<(), S::Error> {
    let (_, arguments, lasting, run) = tree.parts();
    T::put_arguments(arguments, sink)?;
    T::put_lasting(lasting, sink)?;
    T::put_run::<Stateless, 0, S>(run, sink)
}

struct Survey<E> {
    digest: Digest,
    len: usize,
    error: PhantomData<E>,
}

impl<E: ser::Error> Sink for Survey<E> {
    type Error = E;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), E> {
        self.digest.add(value);
        self.len += 1;
        Ok(())
    }
}

struct State<'a, T> {
    tree: &'a T,
    len: usize,
}

impl<T: SavedAlone> Serialize for State<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = List(serializer.serialize_seq(Some(self.len))?);
        put_state(self.tree, &mut list)?;
        list.0.end()
    }
}

struct List<S>(S);

impl<S: SerializeSeq> Sink for List<S> {
    type Error = S::Error;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), S::Error> {
        self.0.serialize_element(value)
    }
}

struct Blackboard<'a, T> {
    tree: &'a T,
    digest: Digest,
    /// Set when it is serialized.
    check: Cell<u32>,
}

impl<T: SavedAlone> Serialize for Blackboard<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let map = serializer.serialize_map(Some(T::FIELDS.len()))?;
        let mut fields = Fields { map, names: T::FIELDS.iter(), digest: self.digest, check: 0 };
        T::put_fields(self.tree.parts().0, &mut fields)?;
        self.check.set(fields.check);
        fields.map.end()
    }
}

struct Fields<M> {
    map: M,
    names: core::slice::Iter<'static, &'static str>,
    digest: Digest,
    check: u32,
}

impl<M: SerializeMap> Sink for Fields<M> {
    type Error = M::Error;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), M::Error> {
        let name = self.names.next().copied().unwrap_or_default();
        self.check = self.check.wrapping_add(self.digest.of(&(name, value)));
        self.map.serialize_entry(name, value)
    }
}
