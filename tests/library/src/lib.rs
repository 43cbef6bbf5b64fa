//! Trees for the tests to use from another crate. Their tasks are private.

#![no_std]
#![deny(missing_docs)]

use bt_runtime::{Status, Task, behavior_tree};

/// What the trees act on.
#[derive(Default)]
pub struct Agent {
    /// Makes it flee.
    pub afraid: bool,
    /// Makes it hunt.
    pub prey: Option<u32>,
    /// What its legs are doing. Only one task may have them.
    pub gait: Option<&'static str>,
    /// How many times a task has been built.
    pub starts: u32,
}

/// Takes the legs when built, so it panics if the task before it has not been halted by then.
#[derive(Clone, Debug)]
struct Move;

impl Move {
    fn new(me: &mut Agent, gait: &'static str) -> Self {
        assert_eq!(me.gait.replace(gait), None, "the legs are busy");
        me.starts += 1;
        Self
    }
}

impl Task<&mut Agent> for Move {
    fn tick(&mut self, _: &mut Agent) -> Status {
        Status::Running
    }

    fn halt(&mut self, me: &mut Agent) {
        me.gait = None;
    }
}

behavior_tree! {
    /// Walks for ever.
    #[derive(Clone, Debug)]
    pub tree Walk(me: &mut Agent) {
        #[claims(legs)]
        task(Move::new(me, "walk"))
    }

    /// Runs away while afraid.
    #[derive(Clone, Debug)]
    pub tree Flee(me: &mut Agent) {
        guard(me.afraid) {
            #[claims(legs)]
            task(Move::new(me, "flee"))
        }
    }

    /// Chases prey that is within reach.
    #[derive(Clone, Debug)]
    pub tree Hunt(me: &mut Agent, reach: u32) {
        let distance: u32 = me.prey?,
        condition(distance <= reach),
        #[claims(legs)]
        task(Move::new(me, "hunt")),
    }

    /// Does its caller's work, unless afraid.
    pub tree Warily(me: &mut Agent) {
        priority { subtree Flee(me), slot work }
    }
}
