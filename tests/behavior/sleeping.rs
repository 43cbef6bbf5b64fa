//! What each kind of node asks of an alarm. The random trees check that this is never too little.

use std::cell::Cell;
use std::future::{Pending, pending};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use bt_runtime::alarm::{self, Alarm};
use bt_runtime::behavior_tree;
use bt_runtime::{Control, Event, FutureTask, Last, Micros, Status, Step, Task, Turn};

use crate::stage::{Running, Success};

const POLL: u64 = 10;

#[derive(Default)]
struct World {
    ms: u64,
    flag: bool,
    event: Event,
    hits: Vec<u64>,
}

impl World {
    fn hit(&mut self) {
        self.hits.push(self.ms);
    }

    /// Ticks, and gives the milliseconds that the tree asks for.
    fn ask(&mut self, tree: &mut impl for<'w> Task<&'w mut Self>) -> Option<u64> {
        let mut alarm = Alarm::new(Micros::from_millis(POLL));
        tree.tick_with_alarm(self, &mut alarm);
        alarm.sleep().map(|time| time.0 / 1_000)
    }

    /// What it asks for when it is ticked only as it asks, until it asks for nothing or six times.
    fn follow(&mut self, tree: &mut impl for<'w> Task<&'w mut Self>) -> Vec<u64> {
        std::iter::from_fn(|| self.ask(tree).inspect(|time| self.ms += time)).take(6).collect()
    }
}

macro_rules! tree {
    ($w:ident => $($nodes:tt)*) => {{
        behavior_tree! { tree T($w: &mut World) { clock = Micros::from_millis($w.ms); $($nodes)* } }
        T::new()
    }};
}

macro_rules! asks {
    ($w:ident => $($nodes:tt)*) => {
        World::default().follow(&mut tree!($w => $($nodes)*))
    };
}

const NOTHING: [u64; 0] = [];

#[test]
fn timers_ask_for_the_nearest_deadline() {
    assert_eq!(asks!(w => wait(2s), wait(3s), wait_until(w.flag)), [2_000, 3_000, POLL]);
    assert_eq!(asks!(w => timeout(2s) { wait(30s) })[..2], [2_000, POLL]);
    assert_eq!(asks!(w => every(1s) { action(w.hit()) }), [1_000; 6]);
    assert_eq!(asks!(w => parallel { wait(3s), wait(1s) })[..2], [1_000, 2_000]);
}

#[test]
fn tests_ask_for_nothing() {
    assert_eq!(asks!(w => guard(!w.flag) { wait_for(w.event) }), NOTHING);
    assert_eq!(asks!(w => priority { condition(w.flag), wait_until(w.flag) }), NOTHING);
    assert_eq!(asks!(w => forever { condition(w.flag) }), NOTHING);
    assert_eq!(asks!(w => every(0ms) { condition(w.flag) }), NOTHING);
    assert_eq!(asks!(w => utility(margin = 0.0) { 1.0 => wait_until(w.flag) }), NOTHING);
    let mut tried_in_vain = tree!(w => priority {
        until_failure { condition(w.flag) },
        repeat(2) { condition(w.flag) },
        timeout(1s) { condition(w.flag), wait(1s) },
        cooldown(0ms) { condition(w.flag) },
        wait_until(w.flag),
    });
    assert_eq!(World::default().ask(&mut tried_in_vain), None);
}

#[test]
fn what_counts_ticks_or_reads_the_clock_is_polled() {
    assert_eq!(asks!(w => wait_ticks(9)), [POLL; 6]);
    assert_eq!(asks!(w => action(Running)), [POLL; 6]);
    assert_eq!(asks!(w => forever { action(w.hit()) }), [POLL; 6]);
    assert_eq!(asks!(w => every(0ms) { action(w.hit()) }), [POLL; 6]);
    assert_eq!(asks!(w => repeat(9) { condition(true) }), [POLL; 6]);
    assert_eq!(asks!(w => condition(w.flag)), [POLL; 6]);
    assert_eq!(asks!(w => wait_until(now > Micros::from_secs(1))), [POLL; 6]);
    assert_eq!(asks!(w => guard(now < Micros::from_secs(1)) { wait(1h) }), [POLL; 6]);
    assert_eq!(asks!(w => utility(margin = 0.0) { now.0 as f32 => wait(1h) }), [POLL; 6]);
}

#[test]
fn a_reading_of_the_clock_that_is_not_repeated_is_not_polled() {
    assert_eq!(asks!(w => condition(now == Micros(0)), wait(1s))[0], 1_000);
    assert_eq!(asks!(w => guard(!w.flag) { wait(Micros::from_secs(1) - now) })[0], 1_000);
    assert_eq!(asks!(w => forever { log("{now:?}") }), NOTHING);
    // Over a protected child, tests are put off.
    let guarded =
        asks!(w => guard(now.0 > 0 || !w.flag) { uninterruptible { wait_until(w.flag) } });
    let scored = asks!(w => utility(margin = 0.0) {
        now.0 as f32 => uninterruptible { wait_until(w.flag) }
    });
    assert_eq!([guarded, scored], [[POLL]; 2]);
}

#[test]
fn a_write_under_a_test_is_followed_by_one_poll() {
    assert_eq!(asks!(w => action(w.hit()), wait(1s))[0], 1_000);
    assert_eq!(asks!(w => guard(!w.flag) { action(w.hit()), wait(1s) })[..2], [POLL, 990]);
    let mut world = World::default();
    world.event.fire(());
    assert_eq!(world.follow(&mut tree!(w => forever { fired(w.event) })), [POLL]);
}

#[test]
fn a_loop_that_ends_in_a_later_pass_lets_a_priority_test_again() {
    fn assert_polls(mut tree: impl for<'w> Task<&'w mut World>) {
        let mut world = World::default();
        world.ask(&mut tree);
        world.flag = true;
        assert_eq!(world.ask(&mut tree), Some(POLL));
        world.ask(&mut tree);
        assert_eq!(world.hits.len(), 1);
    }
    macro_rules! after_a_skipped_branch {
        ($w:ident => $($nodes:tt)*) => {
            tree!($w => priority {
                selector { guard($w.flag) { action($w.hit()) }, force_failure { $($nodes)* } },
                wait(1h),
            })
        };
    }
    assert_polls(after_a_skipped_branch!(w => until_success { condition(w.flag) }));
    assert_polls(after_a_skipped_branch!(w => retry(9) { condition(w.flag) }));
    assert_polls(after_a_skipped_branch!(w => retry(2) { condition(false) }));
}

#[test]
fn a_loop_of_timers_does_not_drift() {
    let (mut world, mut tree) =
        (World::default(), tree!(w => forever { wait(400ms), action(w.hit()), wait(600ms) }));
    assert_eq!(world.follow(&mut tree), [400, 600, 0, 400, 600, 0]);
    world.follow(&mut tree);
    assert_eq!(world.hits, [400, 1_400, 2_400, 3_400]);
}

#[test]
fn only_a_timer_that_expires_leads_to_zero() {
    assert_eq!(asks!(w => retry(2) { timeout(1s) { wait(1h) } })[..3], [1_000, 0, 1_000]);
    assert_eq!(asks!(w => uninterruptible { wait(1s) }, wait(2s))[..3], [1_000, 0, 2_000]);
    assert_eq!(asks!(w => every(1s) { wait(1500ms) })[..3], [1_500, 0, 1_500]);
    assert_eq!(asks!(w => forever { wait(0ms) }), [POLL; 6]);
    assert_eq!(
        asks!(w => forever { timeout(0ms) { uninterruptible { wait_ticks(1) } } }),
        [POLL; 6]
    );
}

#[test]
fn a_deadline_that_cannot_take_effect_asks_for_nothing() {
    assert_eq!(asks!(w => timeout(1s) { uninterruptible { wait_until(w.flag) } }), [1_000]);
    assert_eq!(asks!(w => every(1s) { wait_until(w.flag) }), NOTHING);
    assert_eq!(asks!(w => wait(std::time::Duration::MAX)), NOTHING);
}

#[test]
fn what_is_halted_after_its_tick_asks_for_nothing() {
    assert_eq!(
        asks!(w => race { wait_ticks(9), wait(5s), action(w.hit()) }, wait(1min))[0],
        60_000
    );
    assert_eq!(asks!(w => selector { timeout(0ms) { wait(1s) }, wait(1min) })[0], 60_000);
}

#[test]
fn a_cooldown_asks_only_if_it_will_be_tried_again() {
    let mut retried = tree!(w => priority {
        cooldown(3s) { condition(w.flag) },
        wait(1min),
    });
    assert_eq!(World::default().follow(&mut retried)[..4], [POLL, 2_990, POLL, 2_990]);

    let mut passed_over = tree!(w => priority {
        condition(w.flag),
        selector { cooldown(3s) { action(w.hit()) }, wait(1min) },
    });
    assert_eq!(World::default().follow(&mut passed_over)[..2], [POLL, 60_000]);
}

#[test]
fn a_cooldown_is_tried_again_in_a_child_that_succeeds_above_a_paused_one() {
    let mut tree = tree!(w => priority(resume) {
        sequence {
            condition(w.flag),
            force_success { cooldown(3s) { action(w.hit()) } },
        },
        wait(1min),
    });
    let mut world = World::default();
    world.ask(&mut tree);
    world.flag = true;
    world.follow(&mut tree);
    assert_eq!(world.hits, [0, 3_000, 6_000]);
}

#[test]
fn a_child_is_tested_afresh_after_a_priority_that_resumes_has_ended_in_it() {
    let mut tree = tree!(w => priority {
        selector {
            sequence { fired(w.event), action(w.hit()) },
            priority(resume) { condition(!w.flag), condition(false) },
        },
        wait(1min),
    });
    let mut world = World::default();
    world.ask(&mut tree);
    world.event.fire(());
    world.flag = true;
    assert_eq!(world.follow(&mut tree)[0], POLL);
    assert_eq!(world.hits, [POLL]);
}

#[test]
fn a_subtree_with_its_own_clock_asks_in_relative_time() {
    behavior_tree! {
        tree Far(w: &mut World) {
            clock = Micros::from_millis(w.ms + 1_000_000);

            wait(2s)
        }
    }
    assert_eq!(asks!(w => subtree Far(w))[0], 2_000);
    assert_eq!(asks!(w => task(Far::new()))[0], 2_000);
    type Any = dyn for<'w> Task<&'w mut World>;
    assert_eq!(asks!(w => task::<Box<Any>>(Box::<Far>::default()))[0], 2_000);
}

/// Runs until the flag is set, and asks for this long, if at all.
struct Watchman(Option<u64>);

impl Task<&mut World> for Watchman {
    fn tick(&mut self, world: &mut World) -> Status {
        if world.flag { Success } else { Running }
    }

    fn tick_with_alarm(&mut self, world: &mut World, alarm: &mut Alarm<'_>) -> Status {
        self.0.into_iter().for_each(|ms| alarm.wake_after(Micros::from_millis(ms)));
        self.tick(world)
    }
}

struct Plain;

impl<Ctx> Task<Ctx> for Plain {
    fn tick(&mut self, _: Ctx) -> Status {
        Running
    }
}

impl<Ctx> Control<Ctx> for Plain {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        if let Last::Ticked(_, status) = turn.last { Step::End(status) } else { Step::Tick(0) }
    }
}

struct Quiet;

impl<Ctx> Control<Ctx> for Quiet {
    fn step(&mut self, ctx: Ctx, turn: Turn) -> Step {
        Plain.step(ctx, turn)
    }

    fn step_with_alarm(&mut self, ctx: Ctx, turn: Turn, _: &mut Alarm<'_>) -> Step {
        self.step(ctx, turn)
    }
}

#[test]
fn tasks_and_controls_are_polled_unless_they_say_otherwise() {
    assert_eq!(asks!(w => task(Plain)), [POLL; 6]);
    assert_eq!(asks!(w => task(Watchman(Some(300)))), [300; 6]);
    assert_eq!(asks!(w => task(Watchman(Some(0)))), [POLL; 6]);
    assert_eq!(asks!(w => parallel { task(Watchman(None)), task(Watchman(None)) }), NOTHING);
    assert_eq!(asks!(w => guard(!w.flag) { task(Watchman(None)) }), [POLL], "its start may write");
    assert_eq!(asks!(w => control(Plain) { wait(1s) }), [POLL; 6]);
    assert_eq!(asks!(w => control(Quiet) { wait(1s) }, wait(2s))[..2], [1_000, 2_000]);
    assert_eq!(asks!(w => control(Plain) { condition(true) }, wait(2s))[0], 2_000);
    let set = asks!(w => action(w.flag = true), task(Watchman(Some(300))), wait(2s));
    assert_eq!(set[0], 2_000);
}

#[test]
fn tasks_and_controls_see_what_a_later_branch_writes() {
    let mut tree = tree!(w => race {
        task(Watchman(None)),
        sequence { wait(1s), action(w.flag = true), wait(1h) },
    });
    assert_eq!(World::default().follow(&mut tree)[..2], [1_000, POLL]);

    let mut tree = tree!(w => race {
        control(Quiet) { wait(2h) },
        sequence { wait(1s), action(w.flag = true), wait(1h) },
    });
    assert_eq!(World::default().follow(&mut tree)[..2], [1_000, POLL]);
}

/// Starts its child again in the tick after each result.
struct Insistent;

impl<Ctx> Control<Ctx> for Insistent {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        if turn.last == Last::Began { Step::Tick(0) } else { Step::End(Running) }
    }

    fn step_with_alarm(&mut self, ctx: Ctx, turn: Turn, _: &mut Alarm<'_>) -> Step {
        self.step(ctx, turn)
    }
}

#[test]
fn a_control_is_woken_when_the_cooldown_that_refused_it_is_over() {
    let mut tree = tree!(w => control(Insistent) { cooldown(3s) { action(w.hit()) } });
    let mut world = World::default();
    world.ask(&mut tree);
    world.ms = 1_000;
    assert_eq!(world.ask(&mut tree), Some(2_000));
}

#[test]
fn a_future_is_polled_unless_it_has_a_waker() {
    let mut tree = tree!(w => task::<FutureTask<Pending<()>>>(FutureTask::new(pending())));
    assert_eq!(World::default().ask(&mut tree), Some(POLL));
    let mut alarm = Alarm::new(Micros(1)).with_waker(Waker::noop());
    tree.tick_with_alarm(&mut World::default(), &mut alarm);
    assert_eq!(alarm.sleep(), None);
}

#[test]
fn an_alarm_adds_up_until_it_is_read() {
    let (mut world, mut alarm) = (World::default(), Alarm::new(Micros(0)));
    let (mut short, mut long) = (tree!(w => wait(1s)), tree!(w => wait(2s)));
    short.tick_with_alarm(&mut world, &mut alarm);
    long.tick_with_alarm(&mut world, &mut alarm);
    assert_eq!([alarm.sleep(), alarm.sleep()], [Some(Micros::from_secs(1)); 2]);
    long.tick_with_alarm(&mut world, &mut alarm);
    assert_eq!(alarm.sleep(), Some(Micros::from_secs(2)));
    Plain.tick_with_alarm((), &mut alarm);
    assert_eq!(alarm.sleep(), Some(Micros(1)), "a period of zero would spin");
}

#[derive(Default)]
pub struct Wakes(AtomicU32);

impl Wakes {
    pub fn take(&self) -> u32 {
        self.0.swap(0, Ordering::Relaxed)
    }
}

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn drive_sets_a_timer_for_a_time_and_yields_for_zero() {
    let mut tree = tree!(w => repeat(2) { wait(1s) }, wait_until(w.flag));
    let (ms, flag, timer) = (Cell::new(0), Cell::new(false), Cell::new(None));
    let mut driven = pin!(alarm::drive(
        Micros::from_millis(POLL),
        |alarm| {
            tree.tick_with_alarm(
                &mut World { ms: ms.get(), flag: flag.get(), ..World::default() },
                alarm,
            )
        },
        |time| {
            timer.set(Some(time.0 / 1_000));
            pending::<()>()
        },
    ));
    let wakes = Arc::new(Wakes::default());
    let waker = Waker::from(Arc::clone(&wakes));
    let mut poll_at = |at| {
        ms.set(at);
        (driven.as_mut().poll(&mut Context::from_waker(&waker)), timer.take(), wakes.take())
    };
    assert_eq!(poll_at(0), (Poll::Pending, Some(1_000), 0));
    assert_eq!(poll_at(300), (Poll::Pending, Some(700), 0));
    assert_eq!(poll_at(1_000), (Poll::Pending, None, 1));
    assert_eq!(poll_at(1_000), (Poll::Pending, Some(1_000), 0));
    assert_eq!(poll_at(2_000), (Poll::Pending, Some(POLL), 0));
    assert_eq!(poll_at(2_010), (Poll::Pending, None, 0));
    flag.set(true);
    assert_eq!(poll_at(9_000), (Poll::Ready(Success), None, 0));
}
