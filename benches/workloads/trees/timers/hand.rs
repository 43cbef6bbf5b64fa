//! The timers workload as a hand-written state machine. Every timer is a deadline in microseconds.

use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::{Micros, Status, Task};

use super::{Aim, Armed, HearsNoise, Investigate, Sweep, Track, find_target, fire_at, pause};
use crate::harness::Machine;
use crate::leaves::Context;

const RELOAD_TIME: u64 = 300_000;
const LOCK_ON_LIMIT: u64 = 80_000;
const CHARGE_TIME: u64 = 30_000;
const INVESTIGATE_LIMIT: u64 = 50_000;
const STAND_TIME: u64 = 40_000;

enum State {
    Idle,
    Track { task: Track, target: u32, deadline: u64 },
    Aim { task: Aim, target: u32, deadline: u64 },
    Charge { target: u32, until: u64 },
    Investigate { task: Investigate, deadline: u64 },
    Pause { until: u64 },
    Stand { until: u64 },
    Sweep(Sweep),
}

pub struct Hand {
    state: State,
    reloaded_at: u64,
}

impl Machine for Hand {
    fn new() -> Self {
        Self { state: State::Idle, reloaded_at: 0 }
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, Micros(now): Micros) -> Status {
        match &mut self.state {
            State::Idle => self.engage(cx, now),
            State::Track { task, target, deadline } => {
                if task.tick(cx) != Running {
                    let (target, deadline) = (*target, *deadline);
                    return self.aim(cx, now, target, deadline);
                }
                if now < *deadline {
                    return Running;
                }
                task.halt(cx);
                self.lose_target(cx, now)
            }
            State::Aim { task, target, deadline } => {
                if task.tick(cx) != Running {
                    let target = *target;
                    return self.charge(now, target);
                }
                if now < *deadline {
                    return Running;
                }
                task.halt(cx);
                self.lose_target(cx, now)
            }
            State::Charge { until, .. } if now < *until => Running,
            State::Charge { target, .. } => {
                fire_at(cx, *target);
                self.reloaded_at = now + RELOAD_TIME;
                self.store(State::Idle, Success)
            }
            State::Investigate { task, deadline } => {
                if HearsNoise::holds(cx) {
                    match task.tick(cx) {
                        Running if now < *deadline => return Running,
                        Running => {}
                        Success => return self.pause(cx, now),
                        Failure => return self.stand(now),
                    }
                }
                task.halt(cx);
                self.stand(now)
            }
            State::Pause { .. } if !HearsNoise::holds(cx) => self.stand(now),
            State::Pause { until } if now < *until => Running,
            State::Pause { .. } => self.store(State::Idle, Success),
            State::Stand { until } if now < *until => Running,
            State::Stand { .. } => self.sweep(cx),
            State::Sweep(task) => match task.tick(cx) {
                Running => Running,
                _ => self.store(State::Idle, Success),
            },
        }
    }
}

impl Hand {
    #[inline(always)]
    fn store(&mut self, state: State, status: Status) -> Status {
        self.state = state;
        status
    }

    #[inline(always)]
    fn engage(&mut self, cx: &mut Context, now: u64) -> Status {
        if Armed::holds(cx)
            && let Some(target) = find_target(cx)
            && now >= self.reloaded_at
        {
            let deadline = now + LOCK_ON_LIMIT;
            let mut task = Track::new(cx);
            return match task.tick(cx) {
                Running => self.store(State::Track { task, target, deadline }, Running),
                _ => self.aim(cx, now, target, deadline),
            };
        }
        self.investigate(cx, now)
    }

    #[inline(always)]
    fn aim(&mut self, cx: &mut Context, now: u64, target: u32, deadline: u64) -> Status {
        let mut task = Aim::new(cx);
        match task.tick(cx) {
            Running if now < deadline => self.store(State::Aim { task, target, deadline }, Running),
            Running => {
                task.halt(cx);
                self.lose_target(cx, now)
            }
            _ => self.charge(now, target),
        }
    }

    #[inline(always)]
    fn charge(&mut self, now: u64, target: u32) -> Status {
        self.store(State::Charge { target, until: now + CHARGE_TIME }, Running)
    }

    #[inline(always)]
    fn lose_target(&mut self, cx: &mut Context, now: u64) -> Status {
        self.reloaded_at = now + RELOAD_TIME;
        self.investigate(cx, now)
    }

    #[inline(always)]
    fn investigate(&mut self, cx: &mut Context, now: u64) -> Status {
        if !HearsNoise::holds(cx) {
            return self.stand(now);
        }
        let deadline = now + INVESTIGATE_LIMIT;
        let mut task = Investigate::new(cx);
        match task.tick(cx) {
            Running => self.store(State::Investigate { task, deadline }, Running),
            Success => self.pause(cx, now),
            Failure => self.stand(now),
        }
    }

    #[inline(always)]
    fn pause(&mut self, cx: &mut Context, now: u64) -> Status {
        match pause(cx) {
            Micros(0) => self.store(State::Idle, Success),
            Micros(length) => self.store(State::Pause { until: now + length }, Running),
        }
    }

    #[inline(always)]
    fn stand(&mut self, now: u64) -> Status {
        self.store(State::Stand { until: now + STAND_TIME }, Running)
    }

    #[inline(always)]
    fn sweep(&mut self, cx: &mut Context) -> Status {
        let mut task = Sweep::new(cx);
        match task.tick(cx) {
            Running => self.store(State::Sweep(task), Running),
            _ => self.store(State::Idle, Success),
        }
    }
}
