use core::fmt::{self, Debug};
use core::time::Duration;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::choices::Choices;
use crate::engine::{Clocked, Halting, Mode, Observed, Sweep, Ticking};
use crate::record::{Recorder, Sink, Track};
use crate::testing::Trial;
use crate::{Micros, ObservedTask, Status, Tree};

/// What a step of a [`Search`](super::Search) works with: the choices, the clock and the tree.
pub struct Run<T> {
    pub(super) trial: Trial<T>,
    pub(super) now: Micros,
    pub(super) choices: Choices,
    /// Some expression of the tree's reads `now`.
    pub(super) reads_now: bool,
    /// Only a run that is being repeated, to be shown, has this.
    pub(super) notes: Option<Notes>,
    has_used_tree: bool,
}

pub(super) struct Notes {
    pub recorder: Recorder<Tape>,
    track: Track,
    /// Those of the current step.
    pub choices: Vec<String>,
}

pub(super) struct Tape(pub Vec<u8>);

impl Sink for Tape {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }
}

impl Notes {
    pub fn new() -> Self {
        let (recorder, track) = (Recorder::new(Tape(Vec::new())), Track::new("counterexample"));
        Self { recorder, track, choices: Vec::new() }
    }
}

impl<T: Tree> Run<T> {
    pub(super) fn new(tree: T, notes: Option<Notes>) -> Self {
        let (trial, choices) = (Trial::new(tree), Choices::default());
        Self { trial, now: Micros(0), choices, reads_now: false, notes, has_used_tree: false }
    }

    /// Gives one of the options. The search makes the step again with each of the others. A
    /// counterexample shows the choice by this name.
    ///
    /// # Panics
    ///
    /// If there is no option.
    #[track_caller]
    pub fn choose<C: Debug>(&mut self, name: &str, options: impl IntoIterator<Item = C>) -> C {
        let Some(choice) = self.choices.take(options.into_iter()) else {
            panic!("there is nothing to choose from for {name:?}");
        };
        if let Some(notes) = &mut self.notes {
            notes.choices.push(format!("{name} = {choice:?}"));
        }
        choice
    }

    /// The time of this step, which the tree's `clock` must give. The first is at one period.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// Makes this step later than its period would, as a slow frame does.
    pub fn delay(&mut self, time: Micros) {
        self.now += time;
    }

    /// The tree, for its blackboard.
    pub fn tree(&mut self) -> &mut T {
        &mut self.trial.tree
    }

    /// Ticks the tree, as [`Trial::tick`] does.
    #[track_caller]
    pub fn tick<Ctx>(&mut self, ctx: Ctx) -> Status
    where
        T: ObservedTask<Ctx>,
    {
        self.trial.recorder.ticks += 1;
        let Trial { tree, recorder: history, .. } = &mut self.trial;
        let status = match &mut self.notes {
            Some(it) => it.recorder.tick_observed(history, &mut it.track, tree, ctx),
            None => self.watching_clock(Ticking, ctx),
        };
        (self.trial.status, self.has_used_tree) = (Some(status), true);
        status
    }

    /// Halts the tree, as [`Trial::halt`] does.
    #[track_caller]
    pub fn halt<Ctx>(&mut self, ctx: Ctx)
    where
        T: ObservedTask<Ctx>,
    {
        let Trial { tree, recorder: history, .. } = &mut self.trial;
        match &mut self.notes {
            Some(it) => it.recorder.halt_observed(history, &mut it.track, tree, ctx),
            None => _ = self.watching_clock(Halting(Sweep::Halt), ctx),
        }
        (self.trial.status, self.has_used_tree) = (None, true);
    }

    /// Timers are compared by the search's clock, so with any other a proof could be false.
    #[track_caller]
    fn watching_clock<Ctx>(&mut self, mode: impl Mode, ctx: Ctx) -> Status
    where
        T: ObservedTask<Ctx>,
    {
        let observed = Observed::<_, T::__Uses>::new(&mut self.trial.recorder, T::INFO);
        let mut watch = Clocked::new(observed, self.now);
        let status = self.trial.tree.__step_alone(mode, &mut watch, ctx);
        self.reads_now |= watch.reads_now;
        if let Some(other) = watch.other_reading {
            let [theirs, ours] = [other, self.now].map(Duration::from);
            panic!(
                "a `clock` of the tree read {theirs:?} in the step at {ours:?}: \
                 each clock must give `Run::now`"
            );
        }
        status
    }

    /// Makes one step, in the way that `choices` is set to.
    pub(super) fn step<W>(
        &mut self,
        period: Micros,
        step: &dyn Fn(&mut Self, &mut W),
        world: &mut W,
    ) {
        self.now += period;
        self.has_used_tree = false;
        step(self, world);
        assert!(self.has_used_tree, "a step must call `Run::tick` or `Run::halt`");
    }
}

impl<T> Debug for Run<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("now", &self.now).finish_non_exhaustive()
    }
}
