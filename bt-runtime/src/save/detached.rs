//! Lists the lengths of a deep tree's state as if they were nested.

#![doc(hidden)]

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outline::Outline;
use super::parts::{Nodes, Part, Sink, Source};
use super::shift::Shift;
use crate::engine::{Activity, Detached, Marker, Split};

pub trait DetachedParts: Detached + Sized {
    fn put<S: Sink>(region: usize, sink: &mut Joined<'_, S, &Self>) -> Result<(), S::Error>;
    fn take<R: Nodes>(
        region: usize,
        source: &mut Joined<'_, R, Self>,
    ) -> Result<Activity, R::Error>;
    fn shift(&mut self, shift: Shift);
}

/// A sink or a source that can follow markers.
pub struct Joined<'a, List, Rest> {
    list: &'a mut List,
    pub detached: Rest,
}

impl<S: Sink, Rest: DetachedParts> Sink for Joined<'_, S, &Rest> {
    type Error = S::Error;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), S::Error> {
        self.list.put(value)
    }

    fn running(&mut self, outline: &'static Outline) {
        self.list.running(outline);
    }

    fn marker(&mut self, region: usize) -> Result<(), S::Error> {
        Rest::put(region, self)
    }
}

impl<R: Nodes, Rest> Source for Joined<'_, R, Rest> {
    type Error = R::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, R::Error> {
        self.list.take()
    }
}

impl<R: Nodes, Rest: DetachedParts> Nodes for Joined<'_, R, Rest> {
    fn node(&mut self) -> Result<i32, R::Error> {
        self.list.node()
    }

    fn unread(&mut self, node: i32) {
        self.list.unread(node);
    }

    fn set_restarts(&mut self, restarts: bool) -> bool {
        self.list.set_restarts(restarts)
    }

    fn marker(&mut self, region: usize) -> Result<Activity, R::Error> {
        Rest::take(region, self)
    }
}

impl<Top: Part, Rest: DetachedParts> Part for Split<Top, Rest> {
    fn put<S: Sink>(&self, list: &mut S) -> Result<(), S::Error> {
        self.top.put(&mut Joined { list, detached: &self.detached })
    }

    fn take<R: Nodes>(list: &mut R) -> Result<Self, R::Error> {
        let mut source = Joined { list, detached: Rest::IDLE };
        Ok(Self { top: Top::take(&mut source)?, detached: source.detached })
    }

    fn shift(&mut self, shift: Shift) {
        self.top.shift(shift);
        self.detached.shift(shift);
    }
}

impl<const REGION: usize> Part for Marker<REGION> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.marker(REGION)
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        source.marker(REGION).map(Self)
    }
}
