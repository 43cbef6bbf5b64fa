//! Every kind of node, with every option.

use std::collections::BTreeSet;
use std::future::{Ready, ready};
use std::time::Duration;

use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::testing::{Coverage, Trial};
use bt_runtime::{
    Control, Ending, Event, FutureTask, Last, Micros, Signal, Status, Step, Task, Tree, Turn,
    behavior_tree,
};

#[derive(Default)]
struct Agent {
    time: Micros,
    did: String,
    steps: u32,
}

impl Agent {
    fn note(&mut self, letter: char) {
        self.did.push(letter);
    }
}

#[derive(Default)]
struct World {
    bell: Signal,
}

/// Runs for this many ticks more.
struct Go(u32);

impl Go {
    fn new(ticks: u32) -> Self {
        Self(ticks)
    }

    fn slowly(self) -> Self {
        Self(self.0 + 1)
    }
}

impl<Ctx> Task<Ctx> for Go {
    fn tick(&mut self, _: Ctx) -> Status {
        self.0.checked_sub(1).map_or(Success, |left| {
            self.0 = left;
            Running
        })
    }
}

struct Stride {
    length: u32,
}

impl Task<(&mut Agent, &World)> for Stride {
    fn tick(&mut self, (me, _): (&mut Agent, &World)) -> Status {
        me.steps += self.length;
        Success
    }
}

impl Task<&mut u32> for Stride {
    fn tick(&mut self, steps: &mut u32) -> Status {
        *steps += self.length;
        Success
    }

    fn halt(&mut self, _: &mut u32) {}
}

/// Halts its first child, and runs its last.
struct OnlyLast;

impl<Ctx> Control<Ctx> for OnlyLast {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        match turn.last {
            Last::Began => Step::Tick(0),
            Last::Ticked(0, _) => Step::Halt(0),
            Last::Halted(_) | Last::Refused => Step::Tick(turn.children - 1),
            Last::Ticked(_, status) => Step::End(status),
            _ => Step::End(Failure),
        }
    }

    fn halt(&mut self, _: Ctx) {}
}

#[derive(Clone, Copy)]
enum Order {
    Hold(u32),
    Go { to: i32 },
}

behavior_tree! {
    tree Everything(me: &mut Agent, world: &World) {
        clock = me.time;
        random = me.steps;

        subtree Leaves(me, world) "leaves",
        subtree Composites(me, order: Order::Hold(1)),
        subtree self::Composites(me, order: Order::Go { to: 2 }),
        subtree Decorators(me),
        subtree Framed(me, world) {
            first(me) => action(me.note('1')),
            second(_, world) => { condition(world.bell.count() > 0), wait_ticks(0) },
        },
    }

    tree Leaves(me: &mut Agent, world: &World) {
        clock = super;
        blackboard { ping: Event<u8>, pong: Event }

        condition(true),
        condition(Ok::<_, ()>(true)),
        action(Success),
        action(true),
        action(Ok::<_, String>(())),
        action(if me.steps > 99 { return false; } true),
        action(let letter = 'a'; me.note(letter);),
        task(Go(0)),
        task(Go::new(0).slowly()) "slow",
        task(Go::new(Some(0)?), world),
        task(Stride { length: 1 }, ..),
        task(Stride { length: 2 }, me, world),
        task(Stride { length: 4 }, &mut me.steps),
        task::<Box<dyn Task<()>>>(Box::new(Go(0)), ()),
        task::<FutureTask<Ready<bool>>>(FutureTask::new(ready(true))),
        wait(40us),
        wait(1.5s),
        wait(Duration::from_millis(1)),
        wait_ticks(me.steps - 6),
        wait_until(now >= Micros::from_secs(1)),
        let count: u32 = Some(me.steps)?,
        let ref text: String = Ok::<_, ()>(count.to_string())?,
        action(me.did += text; bb.ping.fire(1); bb.pong.fire(())),
        fired(bb.ping),
        fired(bb.pong),
        race { wait_for(world.bell), forever { action(world.bell.fire()) } },
        invert { changed::<u32>(count) },
        log("{count} {}", text),
        log("{at:?}", at = now) "logged" { action(()) },
    }

    tree Composites(me: &mut Agent, order: Order) {
        random = super;

        sequence "all of them" {
            selector { condition(false), action(me.note('s')) },
            priority { guard(me.steps == 0) { action(()) }, action(me.note('p')) },
            reactive_sequence { condition(true), wait_ticks(1) },
            reactive_selector { condition(false), wait_ticks(1) },
            parallel { wait_ticks(1), action(()) },
            parallel(success = 1) { wait_ticks(9), wait_ticks(1) },
            parallel(failure = 2) { condition(false), wait_ticks(1) },
            parallel(success = 1, failure = 2, on_conflict = fail) {
                #[claims(legs, voice)]
                wait_ticks(1),
                #[claims(legs)]
                wait_ticks(1),
            },
            race(on_conflict = wait) { wait_ticks(1), wait_ticks(9) },
            if let_go(order) "going" {
                action(me.note('g'))
            } else if me.steps > 0 {
                action(me.note('h'))
            } else {
                action(())
            },
            match order "order" {
                Order::Hold(ticks: u32) | Order::Hold(ticks: u32) if ticks > 5 => action(()),
                Order::Hold(ticks: u32) => wait_ticks(ticks),
                Order::Go { to: i32 } if to < 0 => action(()),
                Order::Go { to: goal: i32 } => { wait_ticks(1), condition(goal == 2) },
            },
            random { 0 => action(()), me.steps => action(me.note('r')) },
            utility { 0.5 => action(()), 1.0 => action(me.note('u')) },
            utility(margin = 0.2) { f32::NAN => action(()), 0.0 => wait_ticks(1) },
            all((index, letter) in "ab".chars().enumerate()) {
                any(other in "ba".chars()) { condition(other == letter && index < 2) }
            },
            for letter: char in "xy".chars() "letters" { action(me.note(letter)) },
            for ref word: String in ["z".to_owned()] { action(me.did += word) },
            control(OnlyLast) { wait_ticks(9), action(me.note('c')) },
            control::<OnlyLast>(OnlyLast, &mut me.steps) { wait_ticks(9), wait_ticks(1) },
        }
    }

    tree Decorators(me: &mut Agent) {
        clock = Duration::from(me.time);

        force_success { force_failure { action(()) } },
        guard(true, hard) { timeout(2min, hard) { uninterruptible { wait_ticks(1) } } },
        repeat(2) { action(me.note('2')) },
        invert { retry(me.steps - 5) { action(me.note('t'); false) } },
        until_success { action(()) },
        invert { until_failure { condition(false) } },
        invert { timeout(1s) { every(3h) { action(me.note('e')) } } },
        cooldown(250ms) { cooldown(Micros(1), after = success) { fresh { once { action(()) } } } },
        finally(|ending| me.note(if ending == Ending::Success { 'f' } else { '?' })) {
            finally(me.note('F')) { wait_ticks(1) }
        },
    }

    tree Framed(me: &mut Agent, world: &World) { slot first "one", slot second }
}

fn let_go(order: Order) -> bool {
    matches!(order, Order::Go { .. })
}

#[test]
fn every_node_does_what_it_did() {
    let (mut trial, mut me, world) =
        (Trial::new(Everything::new()), Agent::default(), World::default());
    let status = trial.run_to_end(100, |trial| {
        trial.tick((&mut me, &world));
        me.time += Micros::from_millis(500);
    });
    assert_eq!(
        (status, trial.ticks(), me.did.as_str()),
        (Success, 38, "a7sphruxyzcspgruxyzc22tteFf1")
    );

    let mut coverage = Coverage::new();
    coverage.add(&trial);
    let unreached = coverage.unreached();
    let nodes = (0..Everything::NODES).filter_map(|id| Everything::INFO.node(id));
    let started = nodes.filter(|node| !unreached.contains(node));
    let kinds: BTreeSet<_> = started.map(|node| node.kind().keyword()).collect();
    assert_eq!(kinds.len(), 44, "the release had that many kinds");
}
