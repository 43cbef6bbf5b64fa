//! The outros workload as a hand-written state machine. An outro is one more state, and a stun
//! stands beside the state that it pauses.

use bt_runtime::Status::{Running, Success};
use bt_runtime::{Micros, Status, Task};

use super::{Aim, Brake, Reel, Run, SeesFoe, Sheathe, Steady, Strike, Walk};
use crate::harness::Machine;
use crate::leaves::Context;

enum State {
    Idle,
    Aim(Aim),
    Strike(Strike),
    Sheathe(Sheathe),
    Walk(Walk),
    Run(Run),
    Brake(Brake),
}

pub struct Hand {
    stun: Option<Reel>,
    state: State,
}

/// Starts a task, and stores it only if it outlasts its first tick.
macro_rules! start {
    ($hand:ident, $cx:ident, $Task:ident, $then:ident) => {{
        let mut task = $Task::new($cx);
        if task.tick($cx) != Running {
            return $hand.$then($cx);
        }
        $hand.state = State::$Task(task);
        Running
    }};
}

impl Machine for Hand {
    fn new() -> Self {
        Self { stun: None, state: State::Idle }
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
        if !Steady::holds(cx) {
            if self.stun.get_or_insert_with(|| Reel::new(cx)).tick(cx) != Running {
                self.stun = None;
            }
            return Running;
        }
        if let Some(reel) = &mut self.stun {
            reel.halt(cx);
            self.stun = None;
        }
        self.resume(cx)
    }
}

impl Hand {
    #[inline(always)]
    fn resume(&mut self, cx: &mut Context) -> Status {
        /// Ticks a task, unless the test says that it is to give way.
        macro_rules! tick {
            ($task:ident, $then:ident $(, unless $test:expr => $instead:ident)?) => {{
                $(if $test {
                    $task.halt(cx);
                    return self.$instead(cx);
                })?
                if $task.tick(cx) == Running { Running } else { self.$then(cx) }
            }};
        }
        match &mut self.state {
            State::Idle => self.choose(cx),
            State::Aim(task) => tick!(task, strike, unless !SeesFoe::holds(cx) => walk),
            State::Strike(task) => tick!(task, succeed, unless !SeesFoe::holds(cx) => sheathe),
            State::Sheathe(task) => tick!(task, walk),
            State::Walk(task) => tick!(task, run, unless SeesFoe::holds(cx) => brake),
            State::Run(task) => tick!(task, succeed, unless SeesFoe::holds(cx) => brake),
            State::Brake(task) => tick!(task, choose),
        }
    }

    #[inline(always)]
    fn choose(&mut self, cx: &mut Context) -> Status {
        if SeesFoe::holds(cx) { self.aim(cx) } else { self.walk(cx) }
    }

    #[inline(always)]
    fn aim(&mut self, cx: &mut Context) -> Status {
        start!(self, cx, Aim, strike)
    }

    #[inline(always)]
    fn strike(&mut self, cx: &mut Context) -> Status {
        start!(self, cx, Strike, succeed)
    }

    #[inline(always)]
    fn sheathe(&mut self, cx: &mut Context) -> Status {
        start!(self, cx, Sheathe, walk)
    }

    #[inline(always)]
    fn walk(&mut self, cx: &mut Context) -> Status {
        start!(self, cx, Walk, run)
    }

    #[inline(always)]
    fn run(&mut self, cx: &mut Context) -> Status {
        start!(self, cx, Run, succeed)
    }

    #[inline(always)]
    fn brake(&mut self, cx: &mut Context) -> Status {
        start!(self, cx, Brake, aim)
    }

    #[inline(always)]
    fn succeed(&mut self, _: &mut Context) -> Status {
        self.state = State::Idle;
        Success
    }
}
