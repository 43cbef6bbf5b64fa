//! The state of a `guard`, a `priority` or a reactive node that waits for an outro.
//!
//! Such a node has no variant otherwise: its children's stand in its own region's enum. While it
//! waits it holds two values of that enum, its *sides*: the *loser* that is winding down, and the
//! *winner*, which is idle for a `guard`. An enum cannot hold itself, so each side is narrowed to a
//! smaller enum, with only the variants of one child. It is widened again to be run.

use core::mem::replace;

use super::{Spare, State, Stateless, Sweep, Tops, Walk, Watch, stored};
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
    /// Leaves it idle if it is waiting.
    fn take_sides(&mut self) -> Option<Sides<Self>>;

    fn from_sides(sides: Sides<Self>) -> Self;
}

/// Some of the variants of `Whole`.
pub trait Side<Whole>: Sized {
    fn narrow(whole: Whole) -> Result<Self, Whole>;
    fn widen(self) -> Whole;
}

/// For a winner that can leave no state.
impl<Whole: State> Side<Whole> for Stateless {
    fn narrow(whole: Whole) -> Result<Self, Whole> {
        Err(whole)
    }

    fn widen(self) -> Whole {
        Whole::idle()
    }
}

/// A winner and a loser that go together.
pub trait Pair<Whole>: Sized {
    fn narrow(winner: Whole, loser: Whole) -> Result<Self, (Whole, Whole)>;
    fn widen(self) -> (Whole, Whole);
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

impl<Whole, L: Side<Whole>, R: Side<Whole>> Side<Whole> for Either<L, R> {
    #[inline]
    fn narrow(whole: Whole) -> Result<Self, Whole> {
        L::narrow(whole).map(Self::Left).or_else(|whole| R::narrow(whole).map(Self::Right))
    }

    #[inline]
    fn widen(self) -> Whole {
        match self {
            Self::Left(side) => side.widen(),
            Self::Right(side) => side.widen(),
        }
    }
}

impl<L: Tops, R: Tops> Tops for Either<L, R> {
    fn tops(&self, walk: &mut Walk<'_>) {
        match self {
            Self::Left(side) => side.tops(walk),
            Self::Right(side) => side.tops(walk),
        }
    }
}

impl<Whole, L: Pair<Whole>, R: Pair<Whole>> Pair<Whole> for Either<L, R> {
    #[inline]
    fn narrow(winner: Whole, loser: Whole) -> Result<Self, (Whole, Whole)> {
        let left = L::narrow(winner, loser).map(Self::Left);
        left.or_else(|(winner, loser)| R::narrow(winner, loser).map(Self::Right))
    }

    #[inline]
    fn widen(self) -> (Whole, Whole) {
        match self {
            Self::Left(pair) => pair.widen(),
            Self::Right(pair) => pair.widen(),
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
    fn narrow(winner: Whole, loser: Whole) -> Result<Self, (Whole, Whole)> {
        let loser = match L::narrow(loser) {
            Ok(loser) => loser,
            Err(loser) => return Err((winner, loser)),
        };
        match winner.is_running().then(|| W::narrow(winner)).transpose() {
            Ok(winner) => Ok(Self { winner, loser }),
            Err(winner) => Err((winner, loser.widen())),
        }
    }

    #[inline]
    fn widen(self) -> (Whole, Whole) {
        (self.winner.map_or_else(Whole::idle, W::widen), self.loser.widen())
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
    /// `None` if the sides are not those of this node, which only a damaged save can bring about.
    #[inline]
    pub fn narrow<S: State>(sides: Sides<S>) -> Option<Self>
    where
        P: Pair<S>,
    {
        let Sides { child, result, winner, loser, .. } = sides;
        let is_protected = winner.is_protected();
        let pair = P::narrow(winner, loser).ok().filter(|_| ROOM > 0)?;
        Some(Self::of(Waiting { child, result, is_protected, pair }))
    }

    #[inline(always)]
    pub fn widen<S>(&mut self, node: u16) -> Option<Sides<S>>
    where
        P: Pair<S>,
    {
        let Waiting { child, result, pair, .. } = self.take()?;
        let (winner, loser) = pair.widen();
        Some(Sides { node, child, result, winner, loser })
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
    /// Has a node wait for what is in `state`.
    #[inline]
    pub fn begin(state: &mut S, node: u16, child: u8, status: Status, winner: S) {
        let loser = replace(state, S::idle());
        *state = S::from_sides(Self { node, child, result: result_of(status), winner, loser });
    }
}

#[inline(always)]
pub fn result_of(status: Status) -> Option<bool> {
    (status != Status::Running).then_some(status == Status::Success)
}

/// The sides of a state while they are run. They go back when this is dropped, also by a panic: the
/// node waits on if the loser is running, and otherwise the winner takes its place.
pub struct Opened<'a, S: Waits> {
    home: &'a mut S,
    pub sides: Sides<S>,
}

impl<'a, S: Waits> Opened<'a, S> {
    #[inline(always)]
    pub fn of(home: &'a mut S) -> Option<Self> {
        let sides = home.take_sides()?;
        Some(Self { home, sides })
    }
}

impl<S: Waits> Drop for Opened<'_, S> {
    #[inline]
    fn drop(&mut self) {
        let Sides { node, child, result, .. } = self.sides;
        let winner = replace(&mut self.sides.winner, S::idle());
        let loser = replace(&mut self.sides.loser, S::idle());
        *self.home = match loser.is_running() {
            true => S::from_sides(Sides { node, child, result, winner, loser }),
            false => winner,
        };
    }
}

/// Sweeps a region in which a node may wait. `one` sweeps any other state up to the node that it is
/// given. It first makes the checks of hard guards, and gives the sweep as those have left it.
#[inline(always)]
pub fn sweep_sides<S: Waits, W: Watch>(
    state: &mut S,
    (above, sweep): (u16, Sweep),
    watch: &mut W,
    mut one: impl FnMut(&mut S, (u16, Sweep), &mut W) -> Sweep,
) {
    let sweep = one(state, (above, sweep), watch);
    if W::LINGERS {
        sweep_both(state, (above, sweep), watch, &mut one);
    }
}

fn sweep_both<S: Waits, W: Watch>(
    state: &mut S,
    (above, sweep): (u16, Sweep),
    watch: &mut W,
    one: &mut impl FnMut(&mut S, (u16, Sweep), &mut W) -> Sweep,
) {
    let Some(mut opened) = Opened::of(state) else { return };
    let Sides { node, ref mut winner, ref mut loser, .. } = opened.sides;
    for side in [&mut *winner, &mut *loser] {
        let sweep = one(side, (node, sweep), watch);
        sweep_both(side, (node, sweep), watch, one);
    }
    // A halt drops the node's decision, so it has to hold two sides only while both wind down.
    if !watch.is_pausing(sweep) && !winner.is_running() {
        core::mem::swap(winner, loser);
    }
    drop(opened);
    watch.swept(sweep, state, node, above);
}
