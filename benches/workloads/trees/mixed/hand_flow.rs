//! The transitions of the hand-written mixed machine.

use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::{Status, Task};

use super::hand::State;
use super::*;
use crate::leaves::Context;

/// Where a transition leaves the tick: at its result, or at the start of a lower branch.
pub enum Step {
    Done(Status),
    Fight,
    Forage,
    Patrol,
}

/// Each transition enters one step of the behavior and runs on to the end of its branch, or until a
/// task keeps running. It writes the state only if it gives [`Step::Done`].
pub struct Flow<'a> {
    state: &'a mut State,
    cx: &'a mut Context,
}

impl<'a> Flow<'a> {
    #[inline(always)]
    pub fn new(state: &'a mut State, cx: &'a mut Context) -> Self {
        Self { state, cx }
    }

    /// Runs the lower branches. They are entered here alone, so that inlining every transition
    /// makes one copy of each.
    #[inline(always)]
    pub fn finish(self, mut step: Step) -> Status {
        if let Step::Fight = step {
            step = Flow::new(self.state, self.cx).enter_fight();
        }
        if let Step::Forage = step {
            step = Flow::new(self.state, self.cx).enter_forage();
        }
        if let Step::Patrol = step {
            step = self.enter_patrol();
        }
        if let Step::Done(status) = step { status } else { Failure }
    }

    pub fn fight(self) -> Step {
        Step::Fight
    }

    pub fn forage(self) -> Step {
        Step::Forage
    }

    pub fn patrol(self) -> Step {
        Step::Patrol
    }
}

/// Starts a task, and stores it only if it outlasts its first tick.
macro_rules! start {
    ($flow:ident, $Task:ident, $success:ident $(else $failure:ident)?) => {{
        let mut task = $Task::new($flow.cx);
        match task.tick($flow.cx) {
            Running => $flow.store(State::$Task(task), Running),
            $(Failure => $flow.$failure(),)?
            _ => $flow.$success(),
        }
    }};
}

impl Flow<'_> {
    #[inline(always)]
    fn store(self, state: State, status: Status) -> Step {
        *self.state = state;
        Step::Done(status)
    }

    #[inline(always)]
    pub fn succeed(self) -> Step {
        self.store(State::Idle, Success)
    }

    #[inline(always)]
    pub fn flee(self) -> Step {
        if Threatened::holds(self.cx) && CanEscape::holds(self.cx) {
            return self.startle();
        }
        self.fight()
    }

    #[inline(always)]
    pub fn startle(self) -> Step {
        start!(self, Startle, turn)
    }

    #[inline(always)]
    pub fn turn(self) -> Step {
        start!(self, Turn, sprint else fight)
    }

    #[inline(always)]
    pub fn sprint(self) -> Step {
        start!(self, Sprint, succeed)
    }

    #[inline(always)]
    fn enter_fight(self) -> Step {
        if SensesPrey::holds(self.cx) && Healthy::holds(self.cx) {
            return self.attack();
        }
        self.forage()
    }

    #[inline(always)]
    pub fn attack(self) -> Step {
        if InReach::holds(self.cx) { self.lunge() } else { self.stand_off() }
    }

    #[inline(always)]
    pub fn lunge(self) -> Step {
        start!(self, Lunge, bite else stand_off)
    }

    #[inline(always)]
    pub fn bite(self) -> Step {
        start!(self, Bite, recover)
    }

    #[inline(always)]
    pub fn stand_off(self) -> Step {
        if Cornered::holds(self.cx) { self.growl() } else { self.flank() }
    }

    #[inline(always)]
    pub fn flank(self) -> Step {
        let legs = Legs::Circle(Circle::new(self.cx)).tick(self.cx);
        let jaws = Jaws::Aim(Aim::new(self.cx)).tick(self.cx);
        self.flanking(legs, jaws)
    }

    #[inline(always)]
    pub fn flanking(self, legs: Legs, jaws: Jaws) -> Step {
        let state = match (legs, jaws) {
            (Legs::Circle(circle), Jaws::Aim(aim)) => State::CircleAim(circle, aim),
            (Legs::Circle(circle), Jaws::Spit(spit)) => State::CircleSpit(circle, spit),
            (Legs::Close(close), Jaws::Aim(aim)) => State::CloseAim(close, aim),
            (Legs::Close(close), Jaws::Spit(spit)) => State::CloseSpit(close, spit),
            (Legs::Circle(circle), Jaws::Done) => State::Circle(circle),
            (Legs::Close(close), Jaws::Done) => State::Close(close),
            (Legs::Done, Jaws::Aim(aim)) => State::Aim(aim),
            (Legs::Done, Jaws::Spit(spit)) => State::Spit(spit),
            (Legs::Done, Jaws::Done) => return self.recover(),
        };
        self.store(state, Running)
    }

    #[inline(always)]
    pub fn close(self) -> Step {
        start!(self, Close, recover)
    }

    #[inline(always)]
    pub fn spit(self) -> Step {
        start!(self, Spit, recover)
    }

    #[inline(always)]
    pub fn growl(self) -> Step {
        start!(self, Growl, recover)
    }

    #[inline(always)]
    pub fn recover(self) -> Step {
        start!(self, Recover, succeed)
    }

    #[inline(always)]
    fn enter_forage(self) -> Step {
        if Hungry::holds(self.cx) { self.search() } else { self.patrol() }
    }

    #[inline(always)]
    pub fn search(self) -> Step {
        start!(self, Search, approach)
    }

    #[inline(always)]
    pub fn approach(self) -> Step {
        if SmellsFood::holds(self.cx) { start!(self, Approach, dig) } else { self.patrol() }
    }

    #[inline(always)]
    pub fn dig(self) -> Step {
        start!(self, Dig, eat else patrol)
    }

    #[inline(always)]
    pub fn eat(self) -> Step {
        if Sated::holds(self.cx) { self.succeed() } else { start!(self, Eat, succeed) }
    }

    #[inline(always)]
    fn enter_patrol(self) -> Step {
        start!(self, Rise, walk_and_look)
    }

    #[inline(always)]
    pub fn walk_and_look(self) -> Step {
        let mut walk = Walk::new(self.cx);
        let walking = walk.tick(self.cx);
        let mut look = Look::new(self.cx);
        match (walking, look.tick(self.cx)) {
            (Running, Running) => self.store(State::WalkLook(walk, look), Running),
            (Running, _) => self.store(State::Walk(walk), Running),
            (_, Running) => self.store(State::Look(look), Running),
            _ => self.rest(),
        }
    }

    #[inline(always)]
    pub fn rest(self) -> Step {
        if Lost::holds(self.cx) {
            return self.store(State::Idle, Failure);
        }
        start!(self, Rest, succeed)
    }
}

/// Declares one lane of the flanking parallel: two tasks in sequence. Lanes live in registers
/// during a transition and are never stored.
macro_rules! lane {
    ($Lane:ident: $First:ident, $Second:ident) => {
        pub enum $Lane {
            $First($First),
            $Second($Second),
            Done,
        }

        impl $Lane {
            #[inline(always)]
            pub fn tick(mut self, cx: &mut Context) -> Self {
                let status = match &mut self {
                    Self::$First(task) => task.tick(cx),
                    Self::$Second(task) => task.tick(cx),
                    Self::Done => Success,
                };
                if status == Running { self } else { self.next(cx) }
            }

            /// Moves on from a task that has finished.
            #[inline(always)]
            pub fn next(self, cx: &mut Context) -> Self {
                let Self::$First(_) = self else { return Self::Done };
                let mut task = $Second::new(cx);
                if task.tick(cx) == Running { Self::$Second(task) } else { Self::Done }
            }
        }
    };
}

lane!(Legs: Circle, Close);
lane!(Jaws: Aim, Spit);
