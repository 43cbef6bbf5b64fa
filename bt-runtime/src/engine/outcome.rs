//! What users' expressions may give.

use core::convert::Infallible;

use super::{Attempt, Failed, Sweep, Watch};
use crate::{Status, Task};

pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

/// `!`, which stable Rust cannot name: the type of `todo!()`.
type Never = <fn() -> ! as Returns>::Output;

#[diagnostic::on_unimplemented(
    message = "this is tested, so it must be a `bool`, but it is `{Self}`",
    label = "expected a `bool` or a `Result<bool, _>`",
    note = "a future, as of an `async fn`, does nothing here: make a job of it with `job!`, and run that with `await(job)`"
)]
pub trait Test {
    type Error;
    fn test(self) -> Result<bool, Self::Error>;
}

#[diagnostic::on_unimplemented(
    message = "an action cannot give `{Self}`",
    label = "expected a `Status`, a `bool`, `()`, or a `Result` of one of these",
    note = "a future, as of an `async fn`, does nothing here: make a job of it with `job!`, and run that with `await(job)`",
    note = "to ignore any other value and succeed, end the expression with `;`",
    note = "a `Task` is run with `task(…)`"
)]
pub trait Outcome {
    type Error;
    fn outcome(self) -> Result<Status, Self::Error>;
}

#[diagnostic::on_unimplemented(
    message = "an action under `all` or `any` must finish at once, so it cannot give `{Self}`",
    label = "expected a `bool`, `()`, or a `Result` of one of these",
    note = "to run a child over several ticks for each item, use `for`"
)]
pub trait InstantOutcome {
    type Error;
    fn succeeded(self) -> Result<bool, Self::Error>;
}

/// Implements a trait for each of some types, and for a `Result` of each.
macro_rules! gives {
    ($name:ident::$method:ident -> $output:ty: $($type:ty = |$value:pat_param| $converted:expr),*) => {
        $(
            #[diagnostic::do_not_recommend]
            impl $name for $type {
                type Error = Infallible;

                #[inline(always)]
                fn $method(self) -> Result<$output, Infallible> {
                    let $value = self;
                    Ok($converted)
                }
            }

            #[diagnostic::do_not_recommend]
            impl<E> $name for Result<$type, E> {
                type Error = Failed<E>;

                #[inline(always)]
                fn $method(self) -> Result<$output, Failed<E>> {
                    let $value = self.map_err(Failed)?;
                    Ok($converted)
                }
            }
        )*

        #[diagnostic::do_not_recommend]
        impl $name for Never {
            type Error = Infallible;

            fn $method(self) -> Result<$output, Infallible> {
                self
            }
        }
    };
}

gives!(Test::test -> bool: bool = |passed| passed);
gives!(InstantOutcome::succeeded -> bool: bool = |passed| passed, () = |()| true);
gives!(Outcome::outcome -> Status:
    Status = |status| status, bool = |passed| passed.into(), () = |()| Status::Success);

#[inline(always)]
pub fn test<E>(passed: Result<bool, E>) -> Attempt<bool, E> {
    Attempt(passed, false)
}

#[inline(always)]
pub fn action<E>(status: Result<Status, E>) -> Attempt<Status, E> {
    Attempt(status, Status::Failure)
}

/// Ticks a task, or has it follow a sweep. With one function for both, rustc reports a wrong type only once.
///
/// For a wrong context, rustc quotes the line with the function's name, and so the comment on it.
#[inline(always)]
#[rustfmt::skip]
pub fn drive_task<T: Task<Ctx>, Ctx>( // List what its `impl Task<…>` takes: `task(value, me, world)`.
    task: &mut T,
    ctx: Ctx,
    sweep: Option<Sweep>,
    watch: &mut impl Watch,
) -> Status {
    match sweep {
        None => return watch.tick_task(task, ctx),
        Some(sweep) if !watch.is_pausing(sweep) => task.halt(ctx),
        Some(Sweep::Pause) => task.on_branch_pause(ctx),
        Some(Sweep::Resume) => task.on_branch_resume(ctx),
        Some(_) => {}
    }
    Status::Failure
}

/// Has any type, and stands only in branches that are never taken.
pub const fn unreached<T>() -> T {
    unreachable!()
}

/// Runs a user's expression in a closure, so that a `return` in it leaves only that.
#[inline(always)]
pub fn evaluate<T>(expression: impl FnOnce() -> T) -> T {
    expression()
}

#[diagnostic::on_unimplemented(
    message = "a stored value is copied when it is read, but `{Self}` is not `Copy`",
    label = "not `Copy`",
    note = "write `ref` before its name to read it by reference",
    note = "a parameter that each `tick` borrows is written `&{Self}` or `&mut {Self}`"
)]
pub trait StoredByValue {
    fn copied(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Copy> StoredByValue for T {
    #[inline(always)]
    fn copied(&self) -> T {
        *self
    }
}

/// The item of a `for` at this index.
#[inline]
pub fn nth<T>(items: impl IntoIterator<Item = T>, index: u32) -> Option<T> {
    items.into_iter().nth(index as usize)
}
