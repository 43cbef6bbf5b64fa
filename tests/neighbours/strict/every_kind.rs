//! Every kind of node and of signature.

use ::core::clone::Clone;
use ::core::marker::Copy;
use ::core::option::Option::{self, None, Some};
use ::core::time::Duration;
use ::engine::ai::cooldown::Cooldown;
use ::engine::ai::job::Job;
use ::engine::ai::{Event, Micros, Status, Task};

/// What the trees act on.
#[derive(Debug, Default)]
pub struct Agent {
    /// In microseconds.
    pub time: u64,
    /// Work done.
    pub count: u32,
    /// Halts heard.
    pub halts: u32,
}

impl Agent {
    fn find(&self) -> Option<u32> {
        self.count.checked_add(1)
    }
}

#[derive(Clone, Debug)]
struct Work;

impl Task<&mut Agent> for Work {
    fn tick(&mut self, me: &mut Agent) -> Status {
        me.count += 1;
        Status::Success
    }
}

fn restart() -> ! {
    ::std::process::abort()
}

::engine::ai::behavior_tree! {
    /// Ends in Success.
    #[derive(Clone, Debug)]
    pub tree Everything(me: &mut Agent, names: &[&str], patience: u32) {
        clock = Micros(me.time);
        random = me.count;
        blackboard { ping: Event<u32>, last: Option<u32> = None }

        priority {
            guard(me.halts > patience, hard) { fired(bb.ping), once { task(Work) } },
            sequence {
                let found: u32 = me.find()?,
                let ref pair: [u32; 2] = [found, 1],
                log("at {} with {pair:?}", now.0) { action(bb.last = Some(found)) },
                race {
                    wait_for(bb.ping),
                    every(1ms) { action(bb.ping.fire(found)) },
                    forever { wait(Duration::from_millis(3)) },
                },
                parallel(on_conflict = wait) {
                    #[claims(legs)]
                    uninterruptible { wait_ticks(found) },
                    #[claims(legs)]
                    subtree ::engine::Twice(&mut me.count) { body(count) => action(*count += 1) },
                },
                finally(|ending| me.halts += u32::from_ne_bytes([ending as u8, 0, 0, 0])) {
                    subtree Loops(me)
                },
                subtree Choices<u8>(me, names, first: 1),
            },
        }
    }

    #[derive(Clone, Debug)]
    const tree Loops(me: &mut Agent) {
        clock = super;

        reactive_selector {
            changed::<u32>(me.halts),
            force_failure { timeout(1s) { repeat(2) { retry(2) { task(Work) } } } },
            fresh { cooldown(1s) { invert { until_failure { condition(me.count == 0) } } } },
        }
    }

    #[derive(Clone, Debug)]
    tree Choices<T: Copy + Clone>(me: &mut Agent, names: &[&str], first: T) {
        random = super;

        match me.find() {
            Some(count: u32) if count > 1 => random { 1 => task(Work), count => task(Work) },
            _ => utility(margin = 0.1) { 1.0 => for step: u32 in 0..2 { wait_ticks(step) } },
        },
        reactive_sequence {
            all(name in names) { any(letter in name.chars()) { condition(letter == 'a') } },
            selector {
                if me.count == 0 { wait_until(me.time > 0) } else { force_success { task(Work) } },
                parallel(success = 1) {
                    control(::engine::First) { task(Work) },
                    until_success { task(Work) },
                },
            },
        },
    }

    /// Has code that never returns.
    pub tree Unfinished(me: &mut Agent) {
        finally(restart()) {
            condition(::core::todo!()),
            action(restart()),
            action(restart();),
            task::<Work>(::core::todo!()),
        }
    }

    /// Awaits in each way.
    #[derive(Clone, Debug)]
    #[save(durable)]
    pub tree Awaits(
        me: &mut Agent,
        find: &mut impl Job<u32, Output = Option<u32>>,
        rest: &mut dyn Job<Output = ()>,
    ) {
        let found: u32 = await(find, me.find()?)?,
        let again: Option<u32> = await(find, found),
        until_failure { condition(again.is_some()), await(rest) },
    }

    /// Winds down and pauses.
    #[derive(Clone, Debug)]
    #[save(durable)]
    pub tree Patient(me: &mut Agent) {
        clock = Micros(me.time);
        random = me.count;
        error = bb.fault;
        blackboard { fault: Option<u8> }

        priority(resume) {
            guard(me.find()? > 3, hard) { try { wait(1s) } on_end { wait_ticks(1) } },
            priority {
                sequence { condition(me.halts > 1), wait_ticks(1) },
                timeout(1s) { guard(me.halts > 0) { subtree Gentle(me) } },
                reactive_sequence {
                    condition(me.halts > 2),
                    action(me.count > 0),
                    race { subtree Gentle(me), wait(1s) },
                },
                subtree Choosy(me) { last(me, found: u32) => action(me.count = found) },
            },
        }
    }

    #[derive(Clone, Debug)]
    #[save(durable)]
    tree Gentle(me: &mut Agent) {
        #[save(restart)]
        try { wait_ticks(me.count) } on_halt { slot stop { wait_ticks(1) } }
    }

    #[derive(Clone, Debug)]
    #[save(durable)]
    tree Choosy(me: &mut Agent) {
        clock = super;
        random = super;
        error: u8 = super;
        blackboard { heavy: Cooldown }

        let found: u32 = me.find()?,
        round_robin {
            random(no_repeat) {
                1 => once(remember) { wait(1s..2s) },
                2 => repeat(2..=5) { action(me.find()? > 1) },
            },
            random(fallback) {
                1 => cooldown(1s, shared = bb.heavy) { wait_ticks(1) },
                1 => wait_ticks(0..found),
            },
            utility(fallback) { 1.0 => sequence(memory) { wait_ticks(1), condition(found > 1) } },
            utility(fallback, margin = 0.1) {
                1.0 => subtree Gentle(me),
                0.5 => every(1s..2s) { wait_ticks(1) },
            },
        },
        slot last(found: found),
    }

    /// Can be saved.
    #[derive(Debug)]
    #[save]
    pub tree Saved(count: &mut u32, limit: u32) {
        clock = Micros(0);
        blackboard { laps: u32 }

        subtree ::engine::Twice(count) { body => timeout(1s) { wait_ticks(limit) } },
        cooldown(1s) { changed::<u32>(bb.laps) },
    }
}
