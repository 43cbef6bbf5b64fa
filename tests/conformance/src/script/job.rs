//! Scripted jobs. Several nodes share each, and bring their own scripts.

use core::task::{Context, Poll};

use bt_runtime::job::Job;

use super::world::digit;
use super::{Cue, Deed, Fault, Journal, World};

struct Scripted<'w, J, T> {
    world: &'w mut World<J>,
    index: usize,
    cue: Cue,
    output: fn(char) -> T,
}

impl<J: Journal> World<J> {
    pub fn job(&mut self, index: usize, cue: Cue) -> impl Job<u32, Output = Result<bool, Fault>> {
        Scripted { world: self, index, cue, output: |answer| answer == 'S' }
    }

    pub fn number_job(
        &mut self,
        index: usize,
        cue: Cue,
    ) -> impl Job<u32, Output = Result<u32, Fault>> {
        Scripted { world: self, index, cue, output: digit }
    }
}

impl<J: Journal, T> Job<u32> for Scripted<'_, J, T> {
    type Output = Result<T, Fault>;

    fn is_busy(&self) -> bool {
        self.world.jobs[self.index].is_some()
    }

    fn start(&mut self, request: u32) {
        self.world.jobs[self.index] = Some(request);
        self.world.record(self.cue.shift(request), Deed::Ask);
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<Self::Output> {
        let request = self.world.jobs[self.index].expect("only a busy job is polled");
        let answer = self.world.try_answer(self.cue.shift(request), Deed::Poll);
        if let Ok('R') = answer {
            return Poll::Pending;
        }
        self.world.jobs[self.index] = None;
        Poll::Ready(answer.map(self.output))
    }

    fn cancel(&mut self) {
        self.world.jobs[self.index] = None;
        self.world.record(self.cue, Deed::Cancel);
    }
}
