/// What a tick gives.
///
/// ```
/// use bt_runtime::Status;
///
/// assert_eq!(Status::from(false), Status::Failure);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// Finished, and did its job.
    Success,
    /// Finished, and did not do its job.
    Failure,
    /// Not finished: tick it again, or halt it.
    Running,
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// How a node ended, as `finally(|ending| …)` receives it.
///
/// ```
/// use bt_runtime::{Ending, Status, behavior_tree};
///
/// behavior_tree! {
///     tree Work(last: &mut Option<Ending>) {
///         finally(|ending| *last = Some(ending)) { action(Status::Running) }
///     }
/// }
///
/// let (mut tree, mut last) = (Work::new(), None);
/// tree.tick(&mut last);
/// tree.halt(&mut last);
/// assert_eq!(last, Some(Ending::Halted));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Ending {
    /// It gave [`Status::Success`].
    Success,
    /// It gave [`Status::Failure`].
    Failure,
    /// It was stopped while running.
    Halted,
}
