//! Reads a save without its shape and checksums, which the fuzzer could not guess.

use std::fmt;
use std::marker::PhantomData;

use bt_runtime::__private::Stateless;
use bt_runtime::save::__private::{Nodes, SavedAlone, Source};
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Deserialize)]
#[serde(bound = "", from = "Fields<T>")]
pub struct Unchecked<T: SavedAlone>(pub T);

#[derive(Deserialize)]
#[serde(bound = "")]
struct Fields<T: SavedAlone> {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(rename = "shape")]
    _shape: u32,
    #[serde(deserialize_with = "blackboard::<T, _>")]
    blackboard: T::Blackboard,
    #[serde(rename = "blackboard_check")]
    _blackboard_check: u32,
    #[serde(deserialize_with = "state::<T, _>")]
    state: State<T>,
}

struct State<T: SavedAlone>(T::Arguments, T::Lasting, T::Run<Stateless, 0>);

impl<T: SavedAlone> From<Fields<T>> for Unchecked<T> {
    fn from(Fields { blackboard, state, .. }: Fields<T>) -> Self {
        Self(T::assemble(blackboard, state.0, state.1, state.2))
    }
}

fn blackboard<'de, T: SavedAlone, D: Deserializer<'de>>(
    input: D,
) -> Result<T::Blackboard, D::Error> {
    input.deserialize_map(BlackboardVisitor::<T>(PhantomData))
}

fn state<'de, T: SavedAlone, D: Deserializer<'de>>(input: D) -> Result<State<T>, D::Error> {
    input.deserialize_seq(StateVisitor(PhantomData))
}

struct BlackboardVisitor<T>(PhantomData<T>);

impl<'de, T: SavedAlone> Visitor<'de> for BlackboardVisitor<T> {
    type Value = T::Blackboard;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a blackboard")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let (mut blackboard, mut entries) = (T::new_blackboard(), Entries(map, PhantomData));
        while let Some(name) = entries.0.next_key::<&str>()? {
            let field = T::FIELDS.iter().position(|known| *known == name);
            let field = field.ok_or_else(|| de::Error::unknown_field(name, T::FIELDS))?;
            T::take_field(&mut blackboard, field, &mut entries)?;
        }
        Ok(blackboard)
    }
}

struct Entries<'de, A>(A, PhantomData<&'de ()>);

impl<'de, A: MapAccess<'de>> Source for Entries<'de, A> {
    type Error = A::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, A::Error> {
        self.0.next_value()
    }
}

struct StateVisitor<T>(PhantomData<T>);

impl<'de, T: SavedAlone> Visitor<'de> for StateVisitor<T> {
    type Value = State<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a state")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<Self::Value, A::Error> {
        let list = &mut List { values, unread: None, input: PhantomData };
        Ok(State(T::take_arguments(list)?, T::take_lasting(list)?, T::take_run(list)?))
    }
}

struct List<'de, A> {
    values: A,
    unread: Option<i32>,
    input: PhantomData<&'de ()>,
}

impl<'de, A: SeqAccess<'de>> Source for List<'de, A> {
    type Error = A::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, A::Error> {
        self.values.next_element()?.ok_or_else(|| de::Error::custom("it ends too soon"))
    }
}

impl<'de, A: SeqAccess<'de>> Nodes for List<'de, A> {
    fn node(&mut self) -> Result<i32, A::Error> {
        self.unread.take().map_or_else(|| self.take(), Ok)
    }

    fn unread(&mut self, node: i32) {
        self.unread = Some(node);
    }
}
