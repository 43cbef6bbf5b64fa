//! Writes a plain save.

use core::marker::PhantomData;

use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

use super::digest::Digest;
use super::parts::{SavedAlone, Sink};
use super::{FIELDS, VERSION};
use crate::engine::Stateless;

/// A tree's `Serialize`.
pub fn serialize<T: SavedAlone, S: Serializer>(tree: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let is_text = serializer.is_human_readable();
    let state = Survey::<S::Error>::of(is_text, None, |survey| put_state(tree, survey))?;
    let fields = Survey::<S::Error>::of(is_text, Some(T::FIELDS), |survey| {
        T::put_fields(tree.parts().0, survey)
    })?;

    let mut save = serializer.serialize_struct("Save", FIELDS.len())?;
    save.serialize_field(FIELDS[0], &VERSION)?;
    save.serialize_field(FIELDS[1], &T::SHAPE)?;
    save.serialize_field(FIELDS[2], &Blackboard(tree))?;
    save.serialize_field(FIELDS[3], &fields.digest.value)?;
    save.serialize_field(FIELDS[4], &State { tree, len: state.len })?;
    save.serialize_field(FIELDS[5], &state.digest.value)?;
    save.end()
}

fn put_state<T: SavedAlone, S: Sink>(tree: &T, sink: &mut S) -> Result<(), S::Error> {
    let (_, arguments, lasting, run) = tree.parts();
    T::put_arguments(arguments, sink)?;
    T::put_lasting(lasting, sink)?;
    T::put_run::<Stateless, 0, S>(run, sink)
}

/// Finds the checksum of some values, and their number, which formats such as postcard need first.
struct Survey<E> {
    digest: Digest,
    len: usize,
    /// Of the values, if they are a blackboard's.
    names: Option<&'static [&'static str]>,
    has_all: bool,
    error: PhantomData<E>,
}

impl<E> Survey<E> {
    /// A value that a text format may change gets the exact checksum, which a reader accepts too. A
    /// format that does change it then gives an error, and not a wrong value.
    fn of(
        is_text: bool,
        names: Option<&'static [&'static str]>,
        put: impl Fn(&mut Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        let start = Digest::wary(is_text);
        let digest = if names.is_some() { start.of_no_fields() } else { start };
        let mut survey = Self { digest, len: 0, names, has_all: true, error: PhantomData };
        put(&mut survey)?;
        if survey.has_all || !is_text { Ok(survey) } else { Self::of(false, names, put) }
    }
}

impl<E: ser::Error> Sink for Survey<E> {
    type Error = E;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), E> {
        self.has_all &= match self.names.and_then(|names| names.get(self.len)) {
            Some(name) => self.digest.add_field(name, value),
            None => self.digest.add(value),
        };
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

struct Blackboard<'a, T>(&'a T);

impl<T: SavedAlone> Serialize for Blackboard<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let map = serializer.serialize_map(Some(T::FIELDS.len()))?;
        let mut fields = Fields { map, names: T::FIELDS.iter() };
        T::put_fields(self.0.parts().0, &mut fields)?;
        fields.map.end()
    }
}

struct Fields<M> {
    map: M,
    names: core::slice::Iter<'static, &'static str>,
}

impl<M: SerializeMap> Sink for Fields<M> {
    type Error = M::Error;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), M::Error> {
        self.map.serialize_entry(self.names.next().copied().unwrap_or_default(), value)
    }
}
