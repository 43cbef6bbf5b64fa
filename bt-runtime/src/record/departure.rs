//! Lets a track that is dropped tell its recordings, though no recorder is at hand.

use core::fmt::Debug;
use core::panic::RefUnwindSafe;
use std::sync::{Arc, Weak};
use std::vec::Vec;

/// The part of a sink that any thread can reach.
pub trait Listener: Debug + Send + Sync + RefUnwindSafe {
    fn agent_is_gone(&self, agent: u64);
}

/// Weak, so that a track keeps no file open.
#[derive(Debug)]
pub struct Exit(Weak<dyn Listener>);

impl Exit {
    pub(super) fn to(listener: &Arc<impl Listener + 'static>) -> Self {
        Self(Arc::downgrade(listener) as _)
    }
}

/// The recordings that know a track, each with its agent's number there. Dropping it tells them.
///
/// The track has no `Drop` of its own, which would make it outlive a name that it borrows.
#[derive(Debug)]
pub struct Departures(Vec<(Exit, u64)>);

impl Departures {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, exit: Exit, agent: u64) {
        // An earlier number in the same recording is no longer used.
        self.0.retain(|(Exit(known), number)| match known.upgrade() {
            Some(listener) if known.ptr_eq(&exit.0) => {
                if *number != agent {
                    listener.agent_is_gone(*number);
                }
                false
            }
            listener => listener.is_some(),
        });
        self.0.reserve_exact(1);
        self.0.push((exit, agent));
    }
}

impl Drop for Departures {
    fn drop(&mut self) {
        for (Exit(listener), agent) in &self.0 {
            if let Some(listener) = listener.upgrade() {
                listener.agent_is_gone(*agent);
            }
        }
    }
}
