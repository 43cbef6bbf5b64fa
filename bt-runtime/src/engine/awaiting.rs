//! What an `await` does with its job.

use core::fmt;
use core::marker::PhantomData;
use core::task::Poll;

use super::{Attempt, Outcome, Watch, stored};
use crate::Status;
use crate::job::Job;

stored! {
    /// Whether the job's request is this node's.
    pub enum Awaiting {
        /// It has made no request, or has had its output.
        Unasked,
        Asked,
        /// It comes from a save. It asks again, in place of any request that the job has.
        Restored,
    }
}

/// What an `await` is about to do.
pub enum Next {
    /// Fail, since the job has another's request.
    Fail,
    Ask,
    Poll,
}

/// Ties every use of a node's job to the type of its request.
pub struct Requests<Request>(PhantomData<fn(Request)>);

impl<Request> Requests<Request> {
    pub const ANY: Self = Self(PhantomData);

    /// Lends the job. rustc reports a wrong type here, and alike at each use, so only once.
    #[inline(always)]
    pub fn lend<'j, J>(&self, job: &'j mut J) -> Lent<'j, J, Request>
    where
        J: Job<Request>,
    {
        Lent { job, requests: PhantomData }
    }
}

pub struct Lent<'j, J, Request> {
    job: &'j mut J,
    requests: PhantomData<fn(Request)>,
}

impl Awaiting {
    #[inline(always)]
    pub fn next<R>(
        &self,
        Lent { job, .. }: Lent<'_, impl Job<R>, R>,
        watch: &mut impl Watch,
        node: u16,
    ) -> Next {
        // An idle job that was asked has been cancelled from outside.
        if !job.is_busy() || *self == Self::Restored {
            Next::Ask
        } else if *self == Self::Asked {
            Next::Poll
        } else {
            watch.error(node, Some(&Busy));
            Next::Fail
        }
    }

    #[inline(always)]
    pub fn ask<R>(
        &mut self,
        Lent { job, .. }: Lent<'_, impl Job<R>, R>,
        request: R,
        watch: &mut impl Watch,
    ) {
        *self = Self::Asked;
        job.start(request);
        watch.note_start();
    }

    #[inline(always)]
    pub fn poll<R, J: Job<R>>(
        &mut self,
        Lent { job, .. }: Lent<'_, J, R>,
        watch: &mut impl Watch,
    ) -> Option<J::Output> {
        let Poll::Ready(output) = watch.poll_future(|cx| job.poll(cx)) else { return None };
        *self = Self::Unasked;
        Some(output)
    }

    #[inline(always)]
    pub fn cancel<R>(self, Lent { job, .. }: Lent<'_, impl Job<R>, R>) {
        if self != Self::Unasked {
            job.cancel();
        }
    }
}

struct Busy;

impl fmt::Debug for Busy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the job is busy with another request")
    }
}

#[diagnostic::on_unimplemented(
    message = "this job gives `{Self}`, which is no result for an `await`",
    label = "expected a `Status`, a `bool`, `()`, or a `Result` of one of these",
    note = "to keep the output, write `let name: Type = await(…)`"
)]
pub trait JobOutcome {
    type Error;
    fn attempt(self) -> Attempt<Status, Self::Error>;
}

#[diagnostic::do_not_recommend]
impl<T: Outcome> JobOutcome for T {
    type Error = T::Error;

    #[inline(always)]
    fn attempt(self) -> Attempt<Status, T::Error> {
        Attempt(self.outcome(), Status::Failure)
    }
}
