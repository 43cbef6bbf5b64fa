//! A tree with every kind of node. Those that the frozen tree lacks are added here, beside it.

use std::task::{Context, Poll};

use bt_runtime::behavior_tree;
use bt_runtime::job::Job;

use crate::frozen::{Frozen, World};

/// Given the time and its request, is done at the time that is requested. So asking again changes nothing.
struct Until<'a>(u32, &'a mut Option<u32>);

impl Job<u32> for Until<'_> {
    type Output = bool;

    fn is_busy(&self) -> bool {
        self.1.is_some()
    }

    fn start(&mut self, time: u32) {
        *self.1 = Some(time);
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<bool> {
        let done = self.1.take_if(|time| *time <= self.0);
        done.map_or(Poll::Pending, |time| Poll::Ready(time % 3 != 0))
    }

    fn cancel(&mut self) {
        *self.1 = None;
    }
}

behavior_tree! {
    #[save]
    pub tree Everything(w: &mut World, stride: u32) {
        blackboard {
            #[save(skip)]
            request: Option<u32>,
        }

        race {
            subtree Frozen(w, stride: stride),
            forever {
                let start: u32 = w.t,
                let first: bool = await(Until(w.t, &mut bb.request), start + 2),
                await(Until(w.t, &mut bb.request), start + 4),
                action(w.calls.push(format!("awaited {first} from {start}"))),
            },
        }
    }
}
