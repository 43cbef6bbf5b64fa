//! How the creature acts: it gives its body a route, and the world moves it.

use bt_runtime::{Status, Task};

use super::Senses;
use crate::geometry::Cell;
use crate::map::Route;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Gait {
    Creep,
    #[default]
    Prowl,
    Run,
    /// Strikes a soldier who is within reach of the landing.
    Leap,
}

/// What the creature is trying to do.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Body {
    pub gait: Gait,
    /// The steps still to take. The world takes them off, and drops them all at a wall.
    pub route: Route,
}

impl Body {
    pub fn next_step(&self) -> Option<Cell> {
        self.route.front().copied()
    }
}

/// Follows a route. It fails if there is none, or if a wall stops it short.
#[derive(Clone, Hash)]
pub struct Go {
    gait: Gait,
    /// Handed to the body on the first tick.
    route: Option<Route>,
    goal: Option<Cell>,
}

impl Go {
    pub fn new(gait: Gait, route: impl Into<Option<Route>>) -> Self {
        Self { gait, route: route.into(), goal: None }
    }
}

impl Task<(&Senses, &mut Body)> for Go {
    fn tick(&mut self, (senses, body): (&Senses, &mut Body)) -> Status {
        if let Some(route) = self.route.take() {
            self.goal = Some(route.back().copied().unwrap_or(senses.at));
            *body = Body { gait: self.gait, route };
        }
        if body.route.is_empty() { (self.goal == Some(senses.at)).into() } else { Status::Running }
    }

    fn halt(&mut self, (_, body): (&Senses, &mut Body)) {
        body.route.clear();
    }
}
