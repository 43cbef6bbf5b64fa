//! Lists what nodes hold while they wait for an outro, or have a child paused.

#![doc(hidden)]

use core::marker::PhantomData;

use super::parts::{IDLE, Nodes, Part, Sink};
use super::shift::Shift;
use crate::engine::{Active, Both, Either, Halts, Pair, Sides, Spare, State, Stateless, Waiting};

/// Comes before what a node stores only while it waits. A save of any other has no trace of it.
pub(super) const WAITING: i32 = -3;

/// Stands for a node's index where a probe has stopped before that node. It is its own inverse.
pub const fn before(node: i32) -> i32 {
    (-4_i32).wrapping_sub(node)
}

/// One side of a waiting node, or both. It is read back as a value of its region's enum.
pub trait Listed {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;
    fn shift(&mut self, shift: Shift);
}

impl Listed for Stateless {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.node(IDLE)
    }

    fn shift(&mut self, _: Shift) {}
}

impl<L: Listed, R: Listed> Listed for Either<L, R> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        match self {
            Self::Left(part) => part.put(sink),
            Self::Right(part) => part.put(sink),
        }
    }

    fn shift(&mut self, shift: Shift) {
        match self {
            Self::Left(part) => part.shift(shift),
            Self::Right(part) => part.shift(shift),
        }
    }
}

impl<W: Listed, L: Listed> Listed for Both<W, L> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        match &self.winner {
            Some(winner) => winner.put(sink)?,
            None => sink.node(IDLE)?,
        }
        self.loser.put(sink)
    }

    fn shift(&mut self, shift: Shift) {
        self.winner.iter_mut().for_each(|winner| winner.shift(shift));
        self.loser.shift(shift);
    }
}

impl<P: Listed, const ROOM: usize> Listed for Spare<Waiting<P>, ROOM> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let Some(waiting) = self.get() else { return Err(sink.interrupted()) };
        sink.put(&u32::from(waiting.child))?;
        sink.put(&waiting.result)?;
        waiting.pair.put(sink)
    }

    fn shift(&mut self, shift: Shift) {
        self.get_mut().into_iter().for_each(|waiting| waiting.pair.shift(shift));
    }
}

pub fn take_sides<S: State + Part, P: Pair<S>, const ROOM: usize, R: Nodes>(
    (node, _): (u16, PhantomData<S>),
    source: &mut R,
) -> Result<Spare<Waiting<P>, ROOM>, R::Error> {
    let (child, result) = (source.take::<u32>()?, source.take()?);
    let (winner, loser) = (take_beneath::<S, R>(node, source)?, take_beneath(node, source)?);
    let sides = u8::try_from(child).ok().map(|child| Sides { node, child, result, winner, loser });
    let mut narrowed = None;
    if let Some(mut sides) = sides {
        sides.narrow(|it| narrowed = Some(it));
    }
    narrowed.ok_or_else(|| source.misplaced(node.into()))
}

/// A side starts further down the tree than its node, so no save can make this recurse without end.
fn take_beneath<S: Part, R: Nodes>(node: u16, source: &mut R) -> Result<S, R::Error> {
    let first = source.node()?;
    if first != IDLE && first.max(before(first)) <= node.into() {
        return Err(source.misplaced(first));
    }
    source.unread(first);
    S::take(source)
}

/// Whether the mark comes next. Otherwise a branch does.
fn take_mark<R: Nodes>(room: usize, source: &mut R) -> Result<bool, R::Error> {
    let next = source.node()?;
    let is_marked = next == WAITING && room > 0;
    if !is_marked {
        source.unread(next);
    }
    Ok(is_marked)
}

/// For a `timeout`.
impl<const ROOM: usize> Part for Spare<(), ROOM> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.get().map_or(Ok(()), |()| sink.node(WAITING))
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Ok(if take_mark(ROOM, source)? { Self::of(()) } else { Self::EMPTY })
    }
}

/// For a `utility`, with its leader.
impl<const ROOM: usize> Part for Spare<Option<u16>, ROOM> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.get().map_or(Ok(()), |leader| sink.node(WAITING).and_then(|()| sink.put(leader)))
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Ok(if take_mark(ROOM, source)? { Self::of(source.take()?) } else { Self::EMPTY })
    }
}

impl<const COUNT: usize, const ROOM: usize> Part for Halts<COUNT, ROOM> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let mut pending = (0..COUNT).map(|child| self.is_pending(child));
        if !pending.clone().any(|is_pending| is_pending) {
            return Ok(());
        }
        sink.node(WAITING)?;
        pending.try_for_each(|is_pending| sink.put(&is_pending))
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        let mut halts = Self::NONE;
        if take_mark(ROOM, source)? {
            for child in 0..COUNT {
                halts.set_pending(child, source.take()?);
            }
        }
        Ok(halts)
    }
}

impl Part for Active {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let (child, is_halting) = self.parts();
        sink.put(&child)?;
        sink.put(&is_halting)
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Ok(Self::from_parts(source.take()?, source.take()?))
    }
}
