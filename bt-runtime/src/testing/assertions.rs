use core::fmt;
use std::vec::Vec;

use super::Trial;
use crate::{NodeState, Status, Tree};

/// Each assertion [prints the tree](Self#failures) if it fails.
impl<T: Tree> Trial<T> {
    /// Asserts that a node on the [path](Self#paths) is running.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Cat() { forever "feed" { wait_ticks(2) "chew" } } }
    ///
    /// let mut trial = Trial::new(Cat::new());
    /// trial.tick(());
    /// trial.assert_running(&["feed", "chew"]);
    /// ```
    #[track_caller]
    pub fn assert_running(&self, path: &[&str]) {
        self.assert(self.is_running(path), format_args!("{path:?} is not running"));
    }

    /// Asserts that no node on the [path](Self#paths) is running.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Night() { wait_ticks(2) "read", wait_ticks(9) "sleep" } }
    ///
    /// let mut trial = Trial::new(Night::new());
    /// trial.tick(());
    /// trial.assert_not_running(&["sleep"]);
    /// ```
    #[track_caller]
    pub fn assert_not_running(&self, path: &[&str]) {
        self.assert(!self.is_running(path), format_args!("{path:?} is running"));
    }

    /// Asserts all the states that the nodes on the [path](Self#paths) have entered, in order.
    /// Each start is a `Running`, even if the node ended in the same tick.
    ///
    /// ```
    /// # use bt_runtime::{NodeState::*, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Dial(ok: &bool) { retry(3) { condition(*ok) "ring" } } }
    ///
    /// let mut trial = Trial::new(Dial::new());
    /// trial.tick(&false);
    /// trial.tick(&true);
    /// trial.assert_history(&["ring"], &[Running, Failure, Running, Success]);
    /// ```
    #[track_caller]
    pub fn assert_history(&self, path: &[&str], expected: &[NodeState]) {
        let states: Vec<_> = self.history_of(path).iter().map(|record| record.state).collect();
        self.assert(
            states == expected,
            format_args!("the history of {path:?} is {states:?}, not {expected:?}"),
        );
    }

    /// Asserts what the last tick gave. It fails before the first tick, and after a halt.
    ///
    /// ```
    /// # use bt_runtime::{Status, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Nap() { wait_ticks(3) } }
    ///
    /// let mut trial = Trial::new(Nap::new());
    /// trial.run_to_end(10, |trial| trial.tick(()));
    /// trial.assert_status(Status::Success);
    /// ```
    #[track_caller]
    pub fn assert_status(&self, expected: Status) {
        let Some(status) = self.status else {
            self.fail(format_args!(
                "expected {expected:?}, but the tree is halted or not yet ticked"
            ))
        };
        self.assert(
            status == expected,
            format_args!("the last tick gave {status:?}, not {expected:?}"),
        );
    }

    /// Asserts anything else, such as a fact about your world.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Heat(degrees: &mut u32) { action(*degrees += 40) } }
    ///
    /// let (mut trial, mut degrees) = (Trial::new(Heat::new()), 20);
    /// trial.tick(&mut degrees);
    /// trial.assert(degrees < 100, format_args!("it boiled over, at {degrees} degrees"));
    /// ```
    #[track_caller]
    pub fn assert(&self, holds: bool, problem: impl fmt::Display) {
        if !holds {
            self.fail(problem);
        }
    }
}
