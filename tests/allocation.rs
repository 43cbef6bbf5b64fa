//! Nothing that a tree does allocates.

use std::cell::Cell;
use std::fmt::Write;
use std::future::{Ready, ready};
use std::hint::black_box;
use std::num::TryFromIntError;

use bt_runtime::alarm::Alarm;
use bt_runtime::cooldown::Cooldown;
use bt_runtime::dynamic::DynTree;
use bt_runtime::job::Job;
use bt_runtime::record::{Recorder, Track};
use bt_runtime::{
    Control, Event, FutureTask, Kind, Last, Micros, NodeState, Status, Step, Task, Tree, Turn,
    behavior_tree, job,
};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
mod counting {
    use std::alloc::{GlobalAlloc, Layout, System};

    struct Counting;

    #[global_allocator]
    static ALLOCATOR: Counting = Counting;

    // SAFETY: every call is passed on to the system's allocator unchanged.
    unsafe impl GlobalAlloc for Counting {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            super::ALLOCATIONS.set(super::ALLOCATIONS.get() + 1);
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

struct FirstChild;

impl<Ctx> Control<Ctx> for FirstChild {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        if let Last::Ticked(_, status) = turn.last { Step::End(status) } else { Step::Tick(0) }
    }
}

behavior_tree! {
    tree Everything(t: &u32, echo: &mut impl Job<u32, Output = bool>) {
        clock = Micros::from_millis((*t).into());
        random = *t;
        blackboard { ping: Event<u32> }

        priority {
            guard(t % 97 == 0) { fired(bb.ping), once { log("alarm at {t}") } },
            sequence {
                let n: u32 = t.checked_rem(3)?,
                race {
                    wait_for(bb.ping),
                    every(1ms) { action(bb.ping.fire(n)) },
                    forever { wait(1ms) },
                },
                parallel(on_conflict = wait) {
                    #[claims(legs)]
                    uninterruptible { wait_ticks(n) },
                    #[claims(legs)]
                    subtree Framed(t) { body => wait_until(t % 2 == 0) },
                },
                force_success {
                    selector {
                        changed::<u32>(n),
                        force_failure {
                            timeout(2ms) { repeat(2) { retry(2) { condition(n == 1) } } }
                        },
                        fresh {
                            cooldown(1ms) { invert { until_failure { condition(t % 4 != 0) } } }
                        },
                    }
                },
                match n {
                    0 => random { 1 => until_success { condition(t % 2 == 0) } },
                    _ => utility(margin = 0.5) { 1.0 => for i: u32 in 0..2 { wait_ticks(i) } },
                },
                reactive_sequence {
                    all(i in 0..3) { any(j in 0..3) { condition(i == j) } },
                    reactive_selector {
                        if n == 0 { condition(false) },
                        control(FirstChild) { wait(1ms) },
                    },
                },
                task::<FutureTask<Ready<()>>>(FutureTask::new(ready(()))),
                await(echo, n),
                force_success { subtree Patient(t) },
            },
        }
    }

    tree Patient(t: &u32) {
        clock = super;
        random = super;
        error = bb.fault;
        blackboard { fault: Option<TryFromIntError>, heavy: Cooldown }

        priority(resume) {
            guard(u8::try_from(t % 512)? % 5 == 0) { wait_ticks(1) },
            timeout(3ms) { try { wait(1ms..6ms) } on_halt { wait_ticks(1..=2) } },
        },
        round_robin {
            random(no_repeat) { 1 => once(remember) { wait_ticks(1) } },
            utility(fallback) { 1.0 => cooldown(9ms, shared = bb.heavy) { wait_ticks(1) } },
        },
    }

    tree Framed(t: &u32) { finally(black_box(t);) { slot body } }
}

struct Discard(usize);

impl Write for Discard {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn recording_allocates_nothing() {
    let mut written = 0;
    let allocations = allocations_in(|| {
        let mut recorder = Recorder::new(|bytes: &[u8]| written += bytes.len());
        let (mut tree, mut track) = (Everything::new(), Track::new(1));
        job!(echo = |_| ready(true));
        for t in 0..200 {
            recorder.tick(&mut track, &mut tree, (&t, &mut echo));
        }
        recorder.halt(&mut track, &mut tree, (&200, &mut echo));
    });
    assert_eq!(allocations, 0);
    assert!(written > 2_000, "only {written}");
}

#[test]
fn a_borrowed_trait_object_is_recorded_without_allocating() {
    behavior_tree! {
        tree Timed(t: &u32) {
            clock = Micros::from_millis((*t).into());
            random = *t;

            subtree Patient(t)
        }
    }
    let mut written = 0;
    let allocations = allocations_in(|| {
        let mut recorder = Recorder::new(|bytes: &[u8]| written += bytes.len());
        let mut tree: &mut dyn for<'a> DynTree<&'a u32> = &mut Timed::new();
        let mut track = Track::new(1);
        for t in 0..200 {
            recorder.tick(&mut track, &mut tree, &t);
        }
    });
    assert_eq!(allocations, 0);
    assert!(written > 2_000, "only {written}");
}

#[test]
fn no_node_allocates_to_be_made_ticked_halted_observed_or_printed() {
    let mut states = [NodeState::Ready; Everything::NODES];
    let (mut successes, mut printed) = (0, Discard(0));
    let allocations = allocations_in(|| {
        let (mut plain, mut observed) = (Everything::new(), Everything::new());
        let (mut sleeper, mut alarm) = (Everything::new(), Alarm::new(Micros(1)));
        job!(echo = async |n| n < 3);
        for t in 0..1_000 {
            successes += u32::from(plain.tick(&t, &mut echo) == Status::Success);
            observed.tick_observed(&mut states, &t, &mut echo);
            sleeper.tick_with_alarm((&t, &mut echo), &mut alarm);
            if t % 41 == 0 {
                write!(printed, "{}{:?}", plain.display(), plain.stacks()).unwrap();
                plain.halt(&t, &mut echo);
                observed.halt_observed(&mut states, &t, &mut echo);
            }
        }
    });
    assert_eq!(allocations, 0);

    let nodes = (0..Everything::NODES).filter_map(|id| Everything::INFO.node(id));
    let run: Vec<Kind> = nodes
        .filter(|node| states[node.id()] != NodeState::Ready)
        .map(|node| node.kind())
        .collect();
    let unused: Vec<_> = Kind::__ALL.iter().filter(|kind| !run.contains(kind)).collect();
    assert!(unused.is_empty() && successes > 0 && printed.0 > 0, "never started: {unused:?}");
}
