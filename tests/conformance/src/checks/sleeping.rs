//! What an alarm promises. Times are in microseconds.

use std::fmt::Debug;
use std::task::Waker;

use bt_model::interpreter::Interpreter;
use bt_model::random::{self, Case};
use bt_model::run::{Move, compare};
use bt_runtime::alarm::Alarm;
use bt_runtime::{Micros, Status, Task};

use super::timeline::{PERIOD, Timeline};
use super::{Compiled, Record, Verdict, ensure, outcomes, run};
use crate::agent::Agent;
use crate::ledger::World;
use crate::script::{Call, Deed};

/// Each zero takes a timer that has expired, and no tree has this many that expire one by one.
const MOST_TICKS_AT_ONCE: usize = 20;
/// A tree that has done nothing for longer than the longest scripted duration has no timer to come.
const TIME_TO_REST: u64 = 41 * PERIOD;

/// Ticks a tree with an alarm, which has a waker for its jobs.
fn tick(
    tree: &mut (impl for<'w> Task<&'w mut World> + ?Sized),
    world: &mut World,
) -> (Status, Option<u64>) {
    let mut alarm = Alarm::new(Micros(PERIOD)).with_waker(Waker::noop());
    let status = tree.tick_with_alarm(world, &mut alarm);
    (status, alarm.sleep().map(|time| time.0))
}

struct Life<T: ?Sized = dyn Agent> {
    tree: Box<T>,
    world: World,
}

struct Tick {
    record: Record,
    asked: Option<u64>,
}

impl Life {
    fn of(compiled: &Compiled) -> Self {
        Self { tree: (compiled.make)(), world: World::default() }
    }

    fn running(&self) -> Vec<usize> {
        self.tree.snapshot().iter().map(|stack| stack.top.id()).collect()
    }
}

impl<T: for<'w> Task<&'w mut World> + ?Sized> Life<T> {
    fn reach(&mut self, micros: u64, input: Option<Move>) {
        self.world.steady_micros = Some(micros);
        match input {
            Some(Move::Tick) => self.world.tick += 1,
            Some(Move::Halt) => self.tree.halt(&mut self.world),
            Some(Move::FireAlarm) => self.world.alarm.fire(self.world.tick),
            Some(Move::FireSignal) => self.world.signal.fire(),
            None => {}
        }
    }

    /// Ticks once, and again whenever the tree asks for zero.
    fn wake(&mut self) -> Result<Vec<Tick>, String> {
        let mut ticks = Vec::new();
        for _ in 0..MOST_TICKS_AT_ONCE {
            let (status, asked) = tick(&mut *self.tree, &mut self.world);
            ticks.push(Tick { record: Record::taken(Some(status), &self.world), asked });
            if asked != Some(0) {
                return Ok(ticks);
            }
        }
        Err(format!("it spins at {:?} µs", self.world.steady_micros))
    }
}

/// The results and the calls that are more than a look at the inputs.
fn deeds(ticks: &[Tick]) -> Vec<String> {
    let acts = |call: &Call| match call.deed {
        Deed::Check(_) | Deed::Read(_) | Deed::Source | Deed::Poll('R') => false,
        Deed::Tick('R') => call.id.is_multiple_of(4),
        _ => true,
    };
    let of_tick = |Tick { record, .. }: &Tick| {
        let result = record.status.filter(|&status| status != Status::Running);
        let calls = record.calls().filter(acts).map(|call| call.to_string());
        calls.chain(result.map(|status| format!("{status:?}"))).collect::<Vec<_>>()
    };
    ticks.iter().flat_map(of_tick).collect()
}

pub fn is_an_ordinary_tick(case: &Case, compiled: &Compiled) -> Verdict {
    struct Alarmed(Box<dyn Agent>);

    impl Task<&mut World> for Alarmed {
        fn tick(&mut self, world: &mut World) -> Status {
            tick(&mut *self.0, world).0
        }

        fn halt(&mut self, world: &mut World) {
            self.0.halt(world);
        }
    }

    let plain = outcomes(&run((compiled.make)(), &case.moves));
    compare(&case.moves, &plain, &outcomes(&run(Box::new(Alarmed((compiled.make)())), &case.moves)))
}

/// A tree that is ticked only when it asks, or when an input changes, does the same at each time as
/// one that is ticked at every stop of the timeline, and has the same nodes running.
pub fn acts_as_if_polled(case: &Case, compiled: &Compiled) -> Verdict {
    sleep_beside_polled(case, compiled, Life::of(compiled), |polled, sleeper| {
        agree(polled.running(), sleeper.running())
    })
}

/// It also does the same when some of its branches are moved into subtrees and logs. Its nodes then
/// have other ids, so those that are running are not compared.
pub fn acts_as_if_polled_when_wrapped(case: &Case, compiled: &Compiled) -> Verdict {
    let Some(make_wrapped) = compiled.make_wrapped else { return Ok(()) };
    let sleeper = Life { tree: make_wrapped(), world: World::default() };
    sleep_beside_polled(case, compiled, sleeper, |_, _| Ok(()))
}

/// Compares the deeds at each stop, and then the states that they leave.
fn sleep_beside_polled<T: for<'w> Task<&'w mut World> + ?Sized>(
    case: &Case,
    compiled: &Compiled,
    mut sleeper: Life<T>,
    compare_states: impl Fn(&Life, &Life<T>) -> Verdict,
) -> Verdict {
    let (mut polled, mut timeline) = (Life::of(compiled), Timeline::of(case));
    while let Some((now, input)) = timeline.advance() {
        polled.reach(now, input);
        sleeper.reach(now, input);
        let due = timeline.due();
        let ticks = if input.is_some() || due == Some(now) { sleeper.wake()? } else { Vec::new() };
        if let Some(last) = ticks.last() {
            timeline.sleep(last.asked);
        }
        agree(deeds(&polled.wake()?), deeds(&ticks))
            .and_then(|()| compare_states(&polled, &sleeper))
            .map_err(|difference| format!("  at {now} µs, due at {due:?}\n{difference}"))?;
    }
    Ok(())
}

fn agree<T: Debug + PartialEq>(polled: T, asleep: T) -> Verdict {
    ensure(polled == asleep, || format!("  polled {polled:?}\n  asleep {asleep:?}"))
}

/// It asks for zero when the interpreter goes on at once, and otherwise only if what was to go on
/// has been stopped, or halted by a node that runs on. It asks for nothing once the interpreter rests.
pub fn neither_spins_nor_stirs(case: &Case, compiled: &Compiled) -> Verdict {
    follow_interpreter(case, compiled, &mut Seen::default())
}

#[derive(Debug, Default)]
struct Seen {
    zeros: usize,
    rests: usize,
    deadlines: usize,
}

fn follow_interpreter(case: &Case, compiled: &Compiled, seen: &mut Seen) -> Verdict {
    let (mut life, mut model) = (Life::of(compiled), Interpreter::new(&case.program));
    let (mut timeline, mut calm_since) = (Timeline::of(case), 0);
    while let Some((now, input)) = timeline.advance() {
        model.reach(now, input);
        life.reach(now, input);
        life.world.journal.take();
        for Tick { record, asked } in life.wake()? {
            timeline.sleep(asked);
            let (outcome, stirring) = model.tick_in_place();
            if stirring.is_restless || input.is_some() {
                calm_since = now;
            }
            let rests = now - calm_since > TIME_TO_REST;
            seen.zeros += usize::from(stirring.goes_on_at_once);
            seen.rests += usize::from(rests);
            seen.deadlines += usize::from(asked.is_some_and(|time| time > PERIOD));
            let is_right = match asked {
                Some(0) => stirring.goes_on_at_once || stirring.was_to_go_on_at_once,
                _ => !stirring.goes_on_at_once,
            } && (!rests || asked.is_none());
            let made = record.outcome();
            ensure(is_right && outcome == made, || {
                format!(
                    "  at {now} µs it asks for {asked:?} after {made}\n  \
                     expected {outcome}, {stirring:?}, calm since {calm_since} µs"
                )
            })?;
        }
    }
    Ok(())
}

/// On average each tree is seen to rest, to ask for a deadline and to ask for zero.
pub fn assert_exercised(seed: u64, trees: &[Compiled]) {
    let mut seen = Seen::default();
    for compiled in trees {
        // Failures are reported by the check itself.
        let _ = follow_interpreter(&random::case(seed, compiled.index), compiled, &mut seen);
    }
    println!("{seen:?}");
    // A few trees that are run alone need not do all of that.
    let least = if trees.len() < 100 { 0 } else { trees.len() };
    assert!(seen.zeros.min(seen.rests).min(seen.deadlines) >= least, "{seen:?}");
}
