//! The state of a `guard`, a `priority` or a reactive node that waits for an outro.
//!
//! Such a node has no variant otherwise: its children's stand in its own region's enum. While it
//! waits it holds two values of that enum, its *sides*: the *loser* that is winding down, and the
//! *winner*, which is idle for a `guard`. An enum cannot hold itself, so each side is narrowed to a
//! smaller enum, with only the variants of one child. It is widened again to be run.
//!
//! Whole states are passed by reference here, since unoptimised code keeps each copy on the stack.

use super::{Spare, State, Stateless, Tops, Walk, move_state, stored};
use crate::Status;

pub struct Sides<S> {
    /// The node that waits.
    pub node: u16,
    /// The winner's place among that node's children.
    pub child: u8,
    /// The winner's result, once it has ended.
    pub result: Option<bool>,
    pub winner: S,
    pub loser: S,
}

/// The enum of a region in which some node may wait.
pub trait Waits: State {
    fn is_waiting(&self) -> bool;

    /// Leaves it idle.
    fn give_sides(&mut self, sides: &mut Sides<Self>);

    /// It must be idle, and stays so if the sides do not fit.
    fn take_sides(&mut self, sides: &mut Sides<Self>);
}

/// Some of the variants of `Whole`.
pub trait Side<Whole>: Sized {
    fn fits(whole: &Whole) -> bool;
    fn narrow(whole: &mut Whole) -> Option<Self>;
    fn widen(self, whole: &mut Whole);
}

/// For a winner that can leave no state.
impl<Whole> Side<Whole> for Stateless {
    fn fits(_: &Whole) -> bool {
        false
    }

    fn narrow(_: &mut Whole) -> Option<Self> {
        None
    }

    fn widen(self, _: &mut Whole) {}
}

/// A winner and a loser that go together.
pub trait Pair<Whole>: Sized {
    fn fits(sides: &Sides<Whole>) -> bool;
    fn narrow(sides: &mut Sides<Whole>) -> Option<Self>;
    fn widen(self, sides: &mut Sides<Whole>);
}

/// The part of [`Pair`] that needs no `Whole`.
pub trait PairTops {
    fn tops(&self, node: u16, walk: &mut Walk<'_>);
}

stored! {
    /// Of two [`Side`]s, or two [`Pair`]s.
    pub enum Either<L, R> {
        Left(L),
        Right(R),
    }
}

macro_rules! either {
    ($($Part:ident of $Whole:ty),*) => {$(
        impl<Whole, L: $Part<Whole>, R: $Part<Whole>> $Part<Whole> for Either<L, R> {
            #[inline]
            fn fits(whole: &$Whole) -> bool {
                L::fits(whole) || R::fits(whole)
            }

            #[inline]
            fn narrow(whole: &mut $Whole) -> Option<Self> {
                match L::fits(whole) {
                    true => L::narrow(whole).map(Self::Left),
                    false => R::narrow(whole).map(Self::Right),
                }
            }

            #[inline]
            fn widen(self, whole: &mut $Whole) {
                match self {
                    Self::Left(part) => part.widen(whole),
                    Self::Right(part) => part.widen(whole),
                }
            }
        }
    )*};
}

either!(Side of Whole, Pair of Sides<Whole>);

impl<L: Tops, R: Tops> Tops for Either<L, R> {
    fn tops(&self, walk: &mut Walk<'_>) {
        match self {
            Self::Left(side) => side.tops(walk),
            Self::Right(side) => side.tops(walk),
        }
    }
}

impl<L: PairTops, R: PairTops> PairTops for Either<L, R> {
    fn tops(&self, node: u16, walk: &mut Walk<'_>) {
        match self {
            Self::Left(pair) => pair.tops(node, walk),
            Self::Right(pair) => pair.tops(node, walk),
        }
    }
}

stored! {
    pub struct Both<W, L> {
        pub(crate) winner: Option<W>,
        pub(crate) loser: L,
    }
}

impl<Whole: State, W: Side<Whole>, L: Side<Whole>> Pair<Whole> for Both<W, L> {
    #[inline]
    fn fits(sides: &Sides<Whole>) -> bool {
        L::fits(&sides.loser) && (!sides.winner.is_running() || W::fits(&sides.winner))
    }

    #[inline]
    fn narrow(sides: &mut Sides<Whole>) -> Option<Self> {
        let winner = W::narrow(&mut sides.winner);
        L::narrow(&mut sides.loser).map(|loser| Self { winner, loser })
    }

    #[inline]
    fn widen(self, sides: &mut Sides<Whole>) {
        if let Some(winner) = self.winner {
            winner.widen(&mut sides.winner);
        }
        self.loser.widen(&mut sides.loser);
    }
}

impl<W: Tops, L: Tops> PairTops for Both<W, L> {
    fn tops(&self, node: u16, walk: &mut Walk<'_>) {
        if let Some(winner) = &self.winner {
            walk.beside(node, false, winner);
        }
        self.loser.tops(walk);
    }
}

stored! {
    /// [`Sides`], as they are stored between ticks.
    pub struct Waiting<P> {
        pub(crate) child: u8,
        pub(crate) result: Option<bool>,
        is_protected: bool,
        pub(crate) pair: P,
    }
}

impl<P, const ROOM: usize> Spare<Waiting<P>, ROOM> {
    #[inline]
    pub fn widen<S>(&mut self, node: u16, sides: &mut Sides<S>)
    where
        P: Pair<S>,
    {
        if let Some(Waiting { child, result, pair, .. }) = self.take() {
            (sides.node, sides.child, sides.result) = (node, child, result);
            pair.widen(sides);
        }
    }

    #[inline(always)]
    pub fn is_filled(&self) -> bool {
        self.get().is_some()
    }

    /// The winner's place among the children, or 0.
    #[inline(always)]
    pub fn winning_child(&self) -> usize {
        self.get().map_or(0, |waiting| waiting.child.into())
    }

    #[inline(always)]
    pub fn is_protected(&self) -> bool {
        self.get().is_some_and(|waiting| waiting.is_protected)
    }

    pub fn tops(&self, node: u16, walk: &mut Walk<'_>)
    where
        P: PairTops,
    {
        if let Some(waiting) = self.get() {
            waiting.pair.tops(node, walk);
        }
    }
}

impl<S: Waits> Sides<S> {
    #[inline]
    pub(super) fn idle() -> Self {
        Self { node: 0, child: 0, result: None, winner: S::idle(), loser: S::idle() }
    }

    /// Has a node wait for what is in `state`.
    #[inline]
    pub fn begin(state: &mut S, node: u16, child: u8, status: Status, winner: &mut S) {
        let mut sides = Self::idle();
        (sides.node, sides.child, sides.result) = (node, child, result_of(status));
        move_state(winner, &mut sides.winner);
        move_state(state, &mut sides.loser);
        state.take_sides(&mut sides);
    }

    /// As [`Self::begin`], for a `guard`.
    #[inline]
    pub fn begin_alone(state: &mut S, node: u16) {
        Self::begin(state, node, 0, Status::Failure, &mut S::idle());
    }
}

impl<S: State> Sides<S> {
    /// Gives them to `keep` as their node stores them. It is not called if they are not that node's,
    /// which only a damaged save can bring about.
    #[inline]
    pub fn narrow<P: Pair<S>, const ROOM: usize>(
        &mut self,
        keep: impl FnOnce(Spare<Waiting<P>, ROOM>),
    ) {
        let (child, result, is_protected) = (self.child, self.result, self.winner.is_protected());
        if ROOM > 0 && P::fits(self) {
            // With `map`, the copies that `keep` needs are not on the stack while `narrow` runs.
            _ = P::narrow(self)
                .map(|pair| keep(Spare::of(Waiting { child, result, is_protected, pair })));
        }
    }
}

#[inline(always)]
pub fn result_of(status: Status) -> Option<bool> {
    (status != Status::Running).then_some(status == Status::Success)
}
