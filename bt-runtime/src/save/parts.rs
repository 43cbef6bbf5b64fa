//! A tree's state as a flat list of values. Generated code implements these traits.

#![doc(hidden)]

use serde::de::{self, DeserializeOwned};
use serde::ser::{self, Serialize};

use super::outline::Outline;
use super::shift::Shift;
use crate::checksum;
use crate::engine::{
    Activity, Awaiting, Beat, Countdown, Deadline, Marks, Round, Seen, SeenOrNew, Span, State,
    Stateless, Subtree, Tally, Verdict,
};

/// Stands for a node's index where nothing is running.
pub const IDLE: i32 = -1;
/// Stands for a node's index where a branch of a parallel has finished.
pub const FINISHED: i32 = -2;
/// Is added to the index of a node that is to be entered afresh.
pub const AFRESH: i32 = 0x1_0000;

pub trait Sink {
    type Error: ser::Error;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), Self::Error>;

    fn node(&mut self, node: i32) -> Result<(), Self::Error> {
        self.put(&node)
    }

    /// Lists what a `fired` has seen. Only a durable save can hold one that is new.
    fn count(&mut self, seen: Option<u32>) -> Result<(), Self::Error> {
        self.put(&seen.unwrap_or(0))
    }

    /// Hears of a durable tree whose run state comes next.
    fn running(&mut self, _: &'static Outline) {}

    /// Lists the state that a marker stands for.
    fn marker(&mut self, _region: usize) -> Result<(), Self::Error> {
        Err(self.interrupted())
    }

    fn interrupted(&self) -> Self::Error {
        ser::Error::custom("a panic interrupted this tree's tick; halt the tree before saving it")
    }
}

pub trait Source {
    type Error: de::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, Self::Error>;

    /// Takes one value that has an initial one to fall back on, as only a durable save does.
    fn attempt(
        &mut self,
        take: impl FnOnce(&mut Self) -> Result<(), Self::Error>,
    ) -> Result<(), Self::Error> {
        take(self)
    }

    /// See [`Sink::count`].
    fn count(&mut self) -> Result<Option<u32>, Self::Error> {
        self.take().map(Some)
    }
}

/// A source that can be read ahead by one node, so that where a tree is split leaves no trace.
pub trait Nodes: Source {
    fn node(&mut self) -> Result<i32, Self::Error>;

    fn unread(&mut self, node: i32);

    /// Sets whether a node with `#[save(restart)]` drops the state that is taken for it, and gives what
    /// held before. It is off within such a state, whose parts must first fit together.
    fn set_restarts(&mut self, _restarts: bool) -> bool {
        false
    }

    fn expect(&mut self, expected: i32) -> Result<(), Self::Error> {
        let node = self.node()?;
        if node == expected { Ok(()) } else { Err(self.misplaced(node)) }
    }

    /// Takes the state that a marker stands for.
    fn marker(&mut self, _region: usize) -> Result<Activity, Self::Error> {
        Ok(Activity::IDLE)
    }

    fn misplaced(&self, node: i32) -> Self::Error {
        de::Error::custom(format_args!("this save is damaged: node {node} cannot be running here"))
    }
}

/// Something of the user's.
#[diagnostic::on_unimplemented(
    message = "this tree has `#[save]`, but `{Self}` cannot be saved",
    label = "needs `#[derive(Serialize, Deserialize)]`",
    note = "a blackboard field can be left out with `#[save(skip)]`"
)]
pub trait Value: Sized {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;
    fn take<R: Source>(source: &mut R) -> Result<Self, R::Error>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Value for T {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.put(self)
    }

    fn take<R: Source>(source: &mut R) -> Result<Self, R::Error> {
        source.take()
    }
}

/// Something of ours.
pub trait Part: Sized {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error>;
    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error>;

    fn shift(&mut self, _: Shift) {}
}

#[diagnostic::on_unimplemented(message = "`{Self}` cannot be saved", label = "needs `#[save]`")]
pub trait Saved: Subtree {
    const SHAPE: u32;
    /// The blackboard's fields that are saved.
    const FIELDS: &'static [&'static str];

    fn new_blackboard() -> Self::Blackboard;
    fn put_fields<S: Sink>(from: &Self::Blackboard, sink: &mut S) -> Result<(), S::Error>;
    fn take_field<R: Source>(
        into: &mut Self::Blackboard,
        field: usize,
        source: &mut R,
    ) -> Result<(), R::Error>;

    fn shift_fields(blackboard: &mut Self::Blackboard, shift: Shift);

    /// Tells each new `fired` the count of its event, if that is in the blackboard.
    fn settle_events(_: &Self::Blackboard, _: &mut Self::Lasting) {}

    // Bounds on the associated types would say the same, but rustc loses them for a generic subtree.
    fn put_arguments<S: Sink>(arguments: &Self::Arguments, sink: &mut S) -> Result<(), S::Error>;
    fn take_arguments<R: Nodes>(source: &mut R) -> Result<Self::Arguments, R::Error>;

    fn put_lasting<S: Sink>(lasting: &Self::Lasting, sink: &mut S) -> Result<(), S::Error>;
    fn take_lasting<R: Nodes>(source: &mut R) -> Result<Self::Lasting, R::Error>;
    fn shift_lasting(lasting: &mut Self::Lasting, shift: Shift);

    fn put_run<B: State + Part, const ROOM: usize, S: Sink>(
        run: &Self::Run<B, ROOM>,
        sink: &mut S,
    ) -> Result<(), S::Error>;
    fn take_run<B: State + Part, const ROOM: usize, R: Nodes>(
        source: &mut R,
    ) -> Result<Self::Run<B, ROOM>, R::Error>;
    fn shift_run<B: State + Part, const ROOM: usize>(run: &mut Self::Run<B, ROOM>, shift: Shift);
}

pub type Run<T> = <T as Subtree>::Run<Stateless, 0>;

#[diagnostic::on_unimplemented(message = "`{Self}` cannot be saved", label = "needs `#[save]`")]
pub trait SavedAlone: Saved + Sized {
    /// Only a durable tree has one, so no other links the code that it leads to.
    #[cfg(feature = "alloc")]
    const OPENER: Option<super::durable::Opener<Self>> = None;

    fn parts(&self) -> (&Self::Blackboard, &Self::Arguments, &Self::Lasting, &Run<Self>);
    fn shift_all(&mut self, shift: Shift);
    fn assemble(
        blackboard: Self::Blackboard,
        arguments: Self::Arguments,
        lasting: Self::Lasting,
        run: Run<Self>,
    ) -> Self;
}

/// Folds the shape of a subtree into that of its caller.
pub const fn shape_with(shape: u32, subtree: u32) -> u32 {
    checksum::hash(shape, &subtree.to_le_bytes())
}

/// The shape of a tree's own nodes, from the text that describes them.
pub const fn shape_of(description: &str) -> u32 {
    checksum::hash(checksum::START, description.as_bytes())
}

pub fn put_memory<T: Saved, S: Sink>(
    blackboard: &T::Blackboard,
    lasting: &T::Lasting,
    sink: &mut S,
) -> Result<(), S::Error> {
    T::put_fields(blackboard, sink)?;
    T::put_lasting(lasting, sink)
}

pub fn take_memory<T: Saved, R: Nodes>(
    source: &mut R,
) -> Result<(T::Blackboard, T::Lasting), R::Error> {
    let mut blackboard = T::new_blackboard();
    for field in 0..T::FIELDS.len() {
        source.attempt(|source| T::take_field(&mut blackboard, field, source))?;
    }
    let mut lasting = T::take_lasting(source)?;
    T::settle_events(&blackboard, &mut lasting);
    Ok((blackboard, lasting))
}

/// What `changed` last saw. The flag is a value of its own since JSON cannot nest options.
pub fn put_last<T, S: Sink>(
    last: &Option<T>,
    put: fn(&T, &mut S) -> Result<(), S::Error>,
    sink: &mut S,
) -> Result<(), S::Error> {
    sink.put(&last.is_some())?;
    last.iter().try_for_each(|value| put(value, sink))
}

pub fn take_last<T, R: Source>(
    take: fn(&mut R) -> Result<T, R::Error>,
    source: &mut R,
) -> Result<Option<T>, R::Error> {
    let mut last = None;
    if source.take()? {
        source.attempt(|source| take(source).map(|value| last = Some(value)))?;
    }
    Ok(last)
}

/// Implements [`Part`] for a type that is saved as one plain value.
macro_rules! saved_as {
    ($($part:ty: |$this:ident| $value:expr, $make:expr $(, $shift:item)?;)*) => {$(
        impl Part for $part {
            fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
                let $this = *self;
                sink.put(&{ $value })
            }

            fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
                source.take().map($make)
            }

            $($shift)?
        }
    )*};
}

saved_as! {
    bool: |flag| flag, |flag| flag;
    u32: |index| index, |index| index;
    Option<bool>: |result| result, |result| result;
    Seen: |seen| seen.0, Seen;
    Span: |span| span.0, Span;
    Countdown<u32>: |count| count.0, Countdown;
    Deadline: |deadline| deadline.0, Deadline, fn shift(&mut self, Shift { from, to }: Shift) {
        *self = self.shifted(from, to);
    };
}

impl<const PERIOD: u64> Part for Beat<PERIOD> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.0.put(sink)
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Deadline::take(source).map(Self)
    }

    fn shift(&mut self, shift: Shift) {
        self.0.shift(shift);
    }
}

impl Part for SeenOrNew {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.count(self.0.map(u32::from_ne_bytes))
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Ok(Self(source.count()?.map(u32::to_ne_bytes)))
    }
}

/// A job is not saved, so there is nothing to say of the request.
impl Part for Awaiting {
    fn put<S: Sink>(&self, _: &mut S) -> Result<(), S::Error> {
        Ok(())
    }

    fn take<R: Nodes>(_: &mut R) -> Result<Self, R::Error> {
        Ok(Self::Restored)
    }
}

/// Eight children to a `u8`, the first in its lowest bit.
impl<const BYTES: usize> Part for Marks<BYTES> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.0.iter().try_for_each(|byte| sink.put(byte))
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        let mut marks = Self::NONE;
        for byte in &mut marks.0 {
            *byte = source.take()?;
        }
        Ok(marks)
    }
}

impl<const BYTES: usize> Part for Round<u32, BYTES> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.drawn.put(sink)?;
        sink.put(&self.last)
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Ok(Self { drawn: Part::take(source)?, last: Part::take(source)? })
    }
}

impl Part for Tally<u32> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.successes.put(sink)?;
        self.failures.put(sink)
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        Ok(Self { successes: Part::take(source)?, failures: Part::take(source)? })
    }
}

impl<const N: usize> Part for Verdict<N> {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.put(&self.get())
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        let (mut verdict, saved) = (Self::OPEN, source.take()?);
        if let Some(succeeded) = saved {
            verdict.keep(succeeded);
        }
        if verdict.get() != saved {
            return Err(de::Error::custom("this save is damaged: nothing here delays a verdict"));
        }
        Ok(verdict)
    }
}

impl Part for Stateless {
    fn put<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.node(IDLE)
    }

    fn take<R: Nodes>(source: &mut R) -> Result<Self, R::Error> {
        source.expect(IDLE).map(|()| Self)
    }
}
