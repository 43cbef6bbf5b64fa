//! The hand-written mixed machine under the roots that try higher branches on every tick.

use bt_runtime::{Micros, Status};

use super::hand::State;
use super::hand_flow::{Flow, Step};
use super::*;
use crate::harness::Machine;
use crate::leaves::Context;

#[derive(PartialEq)]
enum Branch {
    Flee,
    Fight,
    Forage,
    Patrol,
}

/// An idle machine counts as fleeing, because nothing outranks either.
#[inline(always)]
fn branch(state: &State) -> Branch {
    use State::*;
    match state {
        Idle | Startle(_) | Turn(_) | Sprint(_) => Branch::Flee,
        Lunge(_) | Bite(_) | Growl(_) | Recover(_) => Branch::Fight,
        CircleAim(..) | CircleSpit(..) | CloseAim(..) | CloseSpit(..) => Branch::Fight,
        Circle(_) | Close(_) | Aim(_) | Spit(_) => Branch::Fight,
        Search(_) | Approach(_) | Dig(_) | Eat(_) => Branch::Forage,
        Rise(_) | WalkLook(..) | Walk(_) | Look(_) | Rest(_) => Branch::Patrol,
    }
}

/// A higher branch runs first, and the running one is halted unless the higher one fails.
pub struct Reactive(State);

impl Machine for Reactive {
    fn new() -> Self {
        Self(State::Idle)
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
        let mut running = self.0;
        let Some(status) = self.try_higher_branches(cx) else { return self.0.tick(cx) };
        running.halt(cx);
        status
    }
}

impl Reactive {
    /// Gives the status of the first that does not fail, which has then overwritten the state.
    #[inline(always)]
    fn try_higher_branches(&mut self, cx: &mut Context) -> Option<Status> {
        let running = self.0;
        if branch(&running) == Branch::Flee {
            return None;
        }
        if Threatened::holds(cx)
            && CanEscape::holds(cx)
            && let Step::Done(status) = Flow::new(&mut self.0, cx).startle()
        {
            return Some(status);
        }
        if branch(&running) == Branch::Fight {
            return None;
        }
        if SensesPrey::holds(cx)
            && Healthy::holds(cx)
            && let Step::Done(status) = Flow::new(&mut self.0, cx).attack()
        {
            return Some(status);
        }
        if branch(&running) == Branch::Patrol
            && Hungry::holds(cx)
            && let Step::Done(status) = Flow::new(&mut self.0, cx).search()
        {
            return Some(status);
        }
        None
    }
}

/// The running branch is halted before a higher one starts its first task.
pub struct Priority(State);

/// The task at which a higher branch's tests arrive.
enum Opening {
    Startle,
    Lunge,
    Growl,
    Flank,
    Search,
}

impl Machine for Priority {
    fn new() -> Self {
        Self(State::Idle)
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
        let step = match self.test_higher_branches(cx) {
            None => self.0.resume(cx),
            Some(opening) => {
                self.0.halt(cx);
                let flow = Flow::new(&mut self.0, cx);
                match opening {
                    Opening::Startle => flow.startle(),
                    Opening::Lunge => flow.lunge(),
                    Opening::Growl => flow.growl(),
                    Opening::Flank => flow.flank(),
                    Opening::Search => flow.search(),
                }
            }
        };
        Flow::new(&mut self.0, cx).finish(step)
    }
}

impl Priority {
    #[inline(always)]
    fn test_higher_branches(&self, cx: &mut Context) -> Option<Opening> {
        let running = self.0;
        if branch(&running) == Branch::Flee {
            return None;
        }
        if Threatened::holds(cx) && CanEscape::holds(cx) {
            return Some(Opening::Startle);
        }
        if branch(&running) == Branch::Fight {
            return None;
        }
        if SensesPrey::holds(cx) && Healthy::holds(cx) {
            if InReach::holds(cx) {
                return Some(Opening::Lunge);
            }
            return Some(if Cornered::holds(cx) { Opening::Growl } else { Opening::Flank });
        }
        (branch(&running) == Branch::Patrol && Hungry::holds(cx)).then_some(Opening::Search)
    }
}
