//! The mixed workload as a hand-written state machine.
//!
//! One flat enum names what is running, with a variant for each combination of parallel tasks, so
//! a tick resumes with a single jump. The transitions are in [`super::hand_flow`].

use bt_runtime::Status::{Failure, Running};
use bt_runtime::{Micros, Status, Task};

use super::hand_flow::{Flow, Jaws, Legs, Step};
use super::*;
use crate::harness::Machine;
use crate::leaves::Context;

const RUNNING: Step = Step::Done(Running);

#[derive(Clone, Copy)]
pub enum State {
    Idle,

    Startle(Startle),
    Turn(Turn),
    Sprint(Sprint),

    Lunge(Lunge),
    Bite(Bite),
    CircleAim(Circle, Aim),
    CircleSpit(Circle, Spit),
    CloseAim(Close, Aim),
    CloseSpit(Close, Spit),
    Circle(Circle),
    Close(Close),
    Aim(Aim),
    Spit(Spit),
    Growl(Growl),
    Recover(Recover),

    Search(Search),
    Approach(Approach),
    Dig(Dig),
    Eat(Eat),

    Rise(Rise),
    WalkLook(Walk, Look),
    Walk(Walk),
    Look(Look),
    Rest(Rest),
}

pub struct Selector(State);

impl Machine for Selector {
    fn new() -> Self {
        Self(State::Idle)
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
        self.0.tick(cx)
    }
}

impl State {
    #[inline(always)]
    pub fn tick(&mut self, cx: &mut Context) -> Status {
        let step = self.resume(cx);
        Flow::new(self, cx).finish(step)
    }

    /// Ticks what is running, under its guard.
    #[inline(always)]
    pub fn resume(&mut self, cx: &mut Context) -> Step {
        /// Checks the guard and ticks the tasks. Leaves for another branch if the guard fails.
        macro_rules! guarded {
            ($guard:ident else $next:ident, $($task:ident),+) => {{
                if !$guard::holds(cx) {
                    $($task.halt(cx);)+
                    return Flow::new(self, cx).$next();
                }
                ($($task.tick(cx)),+)
            }};
        }
        /// Acts on the status of one task.
        macro_rules! then {
            ($status:expr, $success:ident $(else $failure:ident)?) => {
                match $status {
                    Running => RUNNING,
                    $(Failure => Flow::new(self, cx).$failure(),)?
                    _ => Flow::new(self, cx).$success(),
                }
            };
        }
        /// Ticks both lanes of the flanking parallel, in place while neither moves on.
        macro_rules! flank {
            ($legs:ident: $Legs:ident, $jaws:ident: $Jaws:ident) => {{
                if !SensesPrey::holds(cx) {
                    $legs.halt(cx);
                    $jaws.halt(cx);
                    return Flow::new(self, cx).forage();
                }
                let (legs, jaws) = if $legs.tick(cx) != Running {
                    (Legs::$Legs(*$legs).next(cx), Jaws::$Jaws(*$jaws).tick(cx))
                } else if $jaws.tick(cx) != Running {
                    (Legs::$Legs(*$legs), Jaws::$Jaws(*$jaws).next(cx))
                } else {
                    return RUNNING;
                };
                Flow::new(self, cx).flanking(legs, jaws)
            }};
        }

        match self {
            Self::Idle => Flow::new(self, cx).flee(),

            Self::Startle(task) => then!(guarded!(Threatened else fight, task), turn),
            Self::Turn(task) => then!(guarded!(Threatened else fight, task), sprint else fight),
            Self::Sprint(task) => then!(guarded!(Threatened else fight, task), succeed),

            Self::Lunge(task) => then!(guarded!(SensesPrey else forage, task), bite else stand_off),
            Self::Bite(task) => then!(guarded!(SensesPrey else forage, task), recover),
            Self::CircleAim(circle, aim) => flank!(circle: Circle, aim: Aim),
            Self::CircleSpit(circle, spit) => flank!(circle: Circle, spit: Spit),
            Self::CloseAim(close, aim) => flank!(close: Close, aim: Aim),
            Self::CloseSpit(close, spit) => flank!(close: Close, spit: Spit),
            Self::Circle(task) => then!(guarded!(SensesPrey else forage, task), close),
            Self::Close(task) => then!(guarded!(SensesPrey else forage, task), recover),
            Self::Aim(task) => then!(guarded!(SensesPrey else forage, task), spit),
            Self::Spit(task) => then!(guarded!(SensesPrey else forage, task), recover),
            Self::Growl(task) => then!(guarded!(SensesPrey else forage, task), recover),
            Self::Recover(task) => then!(guarded!(SensesPrey else forage, task), succeed),

            Self::Search(task) => then!(task.tick(cx), approach),
            Self::Approach(task) => then!(guarded!(SmellsFood else patrol, task), dig),
            Self::Dig(task) => then!(guarded!(SmellsFood else patrol, task), eat else patrol),
            Self::Eat(task) => then!(task.tick(cx), succeed),

            Self::Rise(task) => then!(task.tick(cx), walk_and_look),
            Self::WalkLook(walk, look) => match (walk.tick(cx), look.tick(cx)) {
                (Running, Running) => RUNNING,
                (Running, _) => {
                    *self = Self::Walk(*walk);
                    RUNNING
                }
                (_, Running) => {
                    *self = Self::Look(*look);
                    RUNNING
                }
                _ => Flow::new(self, cx).rest(),
            },
            Self::Walk(task) => then!(task.tick(cx), rest),
            Self::Look(task) => then!(task.tick(cx), rest),
            Self::Rest(task) => then!(task.tick(cx), succeed),
        }
    }

    /// Halts what is running. The caller overwrites the state.
    #[inline(always)]
    pub fn halt(&mut self, cx: &mut Context) {
        macro_rules! halt_each {
            ($($variant:ident($($task:ident),+))*) => {
                match self {
                    Self::Idle => {}
                    $(Self::$variant($($task),+) => { $($task.halt(cx);)+ })*
                }
            };
        }
        halt_each! {
            Startle(a) Turn(a) Sprint(a)
            Lunge(a) Bite(a) CircleAim(a, b) CircleSpit(a, b) CloseAim(a, b) CloseSpit(a, b)
            Circle(a) Close(a) Aim(a) Spit(a) Growl(a) Recover(a)
            Search(a) Approach(a) Dig(a) Eat(a)
            Rise(a) WalkLook(a, b) Walk(a) Look(a) Rest(a)
        }
    }
}
