//! A tree with every kind of node. Those that the frozen tree lacks are added here, beside it.

use std::task::{Context, Poll};

use bt_runtime::job::Job;
use bt_runtime::{Micros, behavior_tree};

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
            forever { subtree Frozen(w, stride: stride) },
            forever {
                let start: u32 = w.t,
                let first: bool = await(Until(w.t, &mut bb.request), start + 2),
                await(Until(w.t, &mut bb.request), start + 4),
                action(w.calls.push(format!("awaited {first} from {start}"))),
            },
            forever { subtree WindingDown(w) },
            forever { subtree Pausing(w) },
            forever { subtree Choosing(w) },
        }
    }

    /// Takes some time, and says when it began and how it ended.
    #[save]
    tree Deed(w: &mut World, name: char, millis: u64) {
        clock = super;

        let start: u32 = w.t,
        finally(|ending| w.calls.push(format!("{} {name} from {start}: {ending:?}", w.t))) {
            wait(Micros::from_millis(millis)),
            slot outcome(start: start) { condition(start % 3 != 0) },
        },
    }

    #[save]
    tree Gentle(w: &mut World, name: char) {
        clock = super;

        try {
            subtree Deed(w, name: name, millis: 6)
        } on_halt {
            subtree Deed(w, name: '~', millis: 3)
        }
    }

    #[save]
    tree WindingDown(w: &mut World) {
        clock = w.time();

        force_success {
            priority {
                timeout(9ms) {
                    let at: u32 = w.t,
                    condition(at % 7 == 0),
                    subtree Gentle(w, name: 'a'),
                },
                guard(w.t % 11 != 0) { subtree Gentle(w, name: 'b') },
            }
        },
        force_success { timeout(2ms) { subtree Gentle(w, name: 'c') } },
        force_success { race { subtree Gentle(w, name: 'd'), wait_ticks(2) } },
        force_success {
            reactive_selector {
                if w.t % 5 == 0 { subtree Deed(w, name: 'e', millis: 2) },
                subtree Gentle(w, name: 'f'),
            }
        },
        try {
            subtree Deed(w, name: 'g', millis: 1) {
                outcome(_, start: u32) => condition(start % 2 == 0)
            }
        } on_end {
            subtree Deed(w, name: 'h', millis: 2)
        },
    }

    #[save]
    tree Pausing(w: &mut World) {
        clock = w.time();

        priority(resume) {
            guard(w.t % 29 < 2, hard) { wait(1h) },
            sequence { condition(w.t % 13 == 0), subtree Deed(w, name: 'i', millis: 4) },
            timeout(14ms) { every(8ms) { subtree Gentle(w, name: 'j') } },
        }
    }

    #[save]
    tree Choosing(w: &mut World) {
        clock = w.time();
        random = w.t;

        force_success { once(remember) { wait(1ms..4ms) } },
        force_success {
            random(no_repeat) {
                1 => subtree Deed(w, name: 'k', millis: 1),
                2 => random(fallback) {
                    1 => subtree Deed(w, name: 'l', millis: 1),
                    1 => repeat(1..=3) { action(w.calls.push(format!("{} m", w.t))) },
                },
                3 => round_robin {
                    subtree Deed(w, name: 'n', millis: 1),
                    subtree Deed(w, name: 'o', millis: 2),
                },
            }
        },
        force_success {
            utility(fallback, margin = 0.5) {
                (w.t % 9) as f32 => guard(w.t % 4 != 0) { subtree Gentle(w, name: 'p') },
                5.0 => subtree Gentle(w, name: 'q'),
            }
        },
        force_success {
            timeout(9ms) { every(2ms..5ms) { action(w.calls.push(format!("{} r", w.t))) } }
        },
        sequence(memory) {
            subtree Deed(w, name: 's', millis: 1),
            subtree Deed(w, name: 't', millis: 1),
        },
    }
}
