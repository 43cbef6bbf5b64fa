//! A tree that uses every kind of node. Its tests, counts, durations and scores all come from
//! [`Inputs`], so that an optimizer can rule out no path through it.

#![no_std]

use core::pin::Pin;
use core::task::{Context, Poll};
use core::time::Duration;

use bt_runtime::cooldown::Cooldown;
use bt_runtime::job::Job;
use bt_runtime::{
    Control, Event, FutureTask, Micros, Signal, Status, Step, Task, Turn, behavior_tree,
};

#[cfg(not(target_arch = "msp430"))]
pub static INTERRUPT: Signal = Signal::new();
/// Without atomics a `Signal` cannot be a `static`. On this target the tree is only compiled.
#[cfg(target_arch = "msp430")]
pub const INTERRUPT: Signal = Signal::new();

pub trait Inputs {
    fn time(&mut self) -> Micros;
    fn number(&mut self) -> u32;
    fn score(&mut self) -> f32;

    /// Called by the last leaf.
    fn finish(&mut self) {}

    fn test(&mut self) -> bool {
        self.number() != 0
    }

    fn checked_number(&mut self) -> Result<u32, Fault> {
        self.number().checked_sub(1).ok_or(Fault)
    }

    fn span(&mut self) -> Micros {
        Micros::from_millis(self.number().into())
    }

    fn status(&mut self) -> Status {
        match self.number() {
            0 => Status::Failure,
            1 => Status::Running,
            _ => Status::Success,
        }
    }
}

#[derive(Debug)]
pub struct Fault;

/// As a task or a control, does whatever the inputs say.
struct Obey;

impl<I: Inputs> Task<&mut I> for Obey {
    fn tick(&mut self, io: &mut I) -> Status {
        io.status()
    }

    fn halt(&mut self, io: &mut I) {
        io.number();
    }
}

impl<I: Inputs> Control<&mut I> for Obey {
    fn step(&mut self, io: &mut I, _: Turn) -> Step {
        match io.number() {
            0 => Step::End(io.status()),
            1 => Step::Halt(io.number() as usize),
            _ => Step::Tick(io.number() as usize),
        }
    }
}

/// Pending that many times. `core`'s `Ready` would link a panic of its own.
struct Delay(u32);

impl Future for Delay {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        let Some(left) = self.0.checked_sub(1) else { return Poll::Ready(()) };
        self.0 = left;
        Poll::Pending
    }
}

/// A job that does whatever the inputs say.
struct Lottery<'a, I>(&'a mut I);

impl<I: Inputs> Job<u32> for Lottery<'_, I> {
    type Output = bool;

    fn is_busy(&self) -> bool {
        INTERRUPT.count() % 8 == 7
    }

    fn start(&mut self, _: u32) {
        self.0.number();
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<bool> {
        if self.0.test() { Poll::Ready(self.0.test()) } else { Poll::Pending }
    }

    fn cancel(&mut self) {
        self.0.number();
    }
}

behavior_tree! {
    pub const tree EveryKind(io: &mut impl Inputs) {
        clock = io.time();
        random = io.number();
        error = bb.fault;
        blackboard { ping: Event<u32> = Event::new(), fault: Option<Fault> = None }

        priority {
            guard(io.test(), hard) {
                fired(INTERRUPT),
                once { log("alarm at {}", now.0), task(Obey) },
            },
            sequence {
                let n: u32 = io.checked_number()?,
                race {
                    wait_for(bb.ping),
                    every(io.span()) { action(bb.ping.fire(n)) },
                    forever { wait(io.span()) },
                },
                parallel(on_conflict = wait) {
                    #[claims(legs)]
                    uninterruptible { wait_ticks(n) },
                    #[claims(legs)]
                    subtree Framed(io) { body(io) => wait_until(io.test()) },
                },
                force_success { subtree Loops(io) },
                force_success { subtree Choices(io) },
                force_success { subtree Interruptions(io) },
                force_success { subtree Memories(io) },
                task::<FutureTask<Delay>>(FutureTask::new(Delay(io.number()))),
                let is_sent: bool = await(Lottery(&mut *io), n),
                force_success { await(Lottery(&mut *io), is_sent.into()) },
                action(io.finish()),
            },
        }
    }

    const tree Framed(io: &mut impl Inputs) { finally(io.number();) { slot body } }

    const tree Loops(io: &mut impl Inputs) {
        clock = Duration::from(io.time());

        selector {
            changed::<u32>(io.number()),
            force_failure {
                timeout(Duration::from(io.span())) {
                    repeat(io.number()) { retry(io.number()) { action(io.status()) } }
                }
            },
            fresh { cooldown(io.span()) { invert { until_failure { condition(now.is_zero()) } } } },
        }
    }

    const tree Choices(io: &mut impl Inputs) {
        random = super;

        match io.number() {
            0 => random { io.number() => until_success { condition(io.test()) }, 1 => task(Obey) },
            1 => utility { io.score() => task(Obey), io.score() => task(Obey) },
            _ => utility(margin = io.score()) {
                io.score() => for i: u32 in 0..io.number() { wait_ticks(i) },
                io.score() => task(Obey),
            },
        },
        reactive_sequence {
            all(i in 0..io.number()) { any(j in 0..io.number()) { condition(i == j) } },
            reactive_selector {
                if io.test() { condition(io.test()) } else { task(Obey) },
                control(Obey) { uninterruptible { task(Obey) }, task(Obey) },
            },
        },
    }

    const tree Gentle(io: &mut impl Inputs) {
        try { task(Obey) } on_halt { slot stop { task(Obey) } }
    }

    const tree Interruptions(io: &mut impl Inputs) {
        clock = super;

        priority(resume) {
            guard(!io.test()) { try { task(Obey) } on_end { task(Obey) } },
            match io.number() {
                0 => priority { guard(!io.test()) { task(Obey) }, subtree Gentle(io) },
                1 => reactive_sequence { task(Obey), subtree Gentle(io) },
                2 => race { timeout(io.span()) { subtree Gentle(io) }, wait(io.span()) },
                _ => control(Obey) { subtree Gentle(io), task(Obey) },
            },
        }
    }

    const tree Memories(io: &mut impl Inputs) {
        clock = super;
        random = super;
        error: Fault = super;
        blackboard { heavy: Cooldown = Cooldown::new() }

        round_robin {
            random(no_repeat) {
                io.number() => once(remember) { wait(io.span()..io.span()) },
                io.number() => repeat(io.number()..=io.number()) {
                    action(io.checked_number()? > 0)
                },
            },
            random(fallback) {
                io.number() => cooldown(io.span(), shared = bb.heavy) { task(Obey) },
                io.number() => sequence(memory) { task(Obey), task(Obey) },
            },
            utility(fallback, margin = io.score()) {
                io.score() => guard(io.test()) { subtree Gentle(io) },
                io.score() => timeout(io.span()) { every(io.span()..io.span()) { task(Obey) } },
            },
        }
    }
}
