//! A simulated robot in two rooms with one door between them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use bt_runtime::Micros;

use crate::server::Server;

/// A column and a row.
pub type Cell = (i32, i32);

const COLUMNS: i32 = 16;
const ROWS: i32 = 5;
pub const START: Cell = (0, 2);
pub const DOOR: Cell = (11, 2);
pub const GOAL: Cell = (15, 2);
const SENSOR_RANGE: i32 = 3;
const TICK: Micros = Micros::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    GoalOffTheMap,
    NoPath,
    NoProgress,
    NoRoomBehind,
    ServerBusy,
}

impl Fault {
    /// Whether a remedy could help.
    pub fn may_pass(self) -> bool {
        matches!(self, Self::NoPath | Self::NoProgress)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::GoalOffTheMap => "has a goal that is off the map",
            Self::NoPath => "finds no path",
            Self::NoProgress => "makes no progress",
            Self::NoRoomBehind => "has no room to back up",
            Self::ServerBusy => "finds its server busy",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Plans { cells: usize },
    Fails(Fault),
    ClearsCostmap,
    Spins,
    Waits,
    BacksUp,
    Cancels,
    HearsAcknowledgement,
    Arrives,
}

impl fmt::Display for Deed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Plans { cells } => return write!(out, "plans a path of length {cells}"),
            Self::Fails(fault) => return fault.fmt(out),
            Self::ClearsCostmap => "clears its costmap",
            Self::Spins => "spins",
            Self::Waits => "waits",
            Self::BacksUp => "backs up",
            Self::Cancels => "cancels its motion",
            Self::HearsAcknowledgement => "hears that the cancel is acknowledged",
            Self::Arrives => "arrives",
        })
    }
}

#[derive(Default)]
pub struct Robot {
    pub time: Micros,
    pub at: Cell,
    pub goal: Cell,
    pub server: Server,
    pub time_to_cancel: Micros,
    pub wheels_slip: bool,
    /// What really stands on the floor.
    pub obstacles: BTreeSet<Cell>,
    /// Where obstacles have been seen. A mark stays when its obstacle goes.
    pub costmap: BTreeSet<Cell>,
    pub log: Vec<(Micros, Cell, Deed)>,
    /// The cells ahead, the nearest last.
    path: Vec<Cell>,
    trail: Vec<Cell>,
}

impl Robot {
    pub fn new() -> Self {
        Self { at: START, goal: GOAL, time_to_cancel: Micros::from_millis(200), ..Self::default() }
    }

    /// Lets the time between two ticks go by.
    pub fn pass_time(&mut self) {
        self.time += TICK;
        self.scan();
        self.acknowledge_cancel_if_due();
    }

    pub fn note(&mut self, deed: Deed) {
        self.log.push((self.time, self.at, deed));
    }

    pub fn fail(&mut self, fault: Fault) -> Fault {
        self.note(Deed::Fails(fault));
        fault
    }

    /// Searches breadth first from the goal, round whatever is on the costmap.
    pub fn plan(&mut self) -> Result<(), Fault> {
        if !is_floor(self.goal) {
            return Err(self.fail(Fault::GoalOffTheMap));
        }
        let mut towards_goal = BTreeMap::from([(self.goal, self.goal)]);
        let mut frontier = VecDeque::from([self.goal]);
        while let Some((x, y)) = frontier.pop_front() {
            for cell in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                if self.seems_free(cell) && !towards_goal.contains_key(&cell) {
                    towards_goal.insert(cell, (x, y));
                    frontier.push_back(cell);
                }
            }
        }
        if !towards_goal.contains_key(&self.at) {
            return Err(self.fail(Fault::NoPath));
        }
        let next = |cell: &Cell| (*cell != self.goal).then(|| towards_goal[cell]);
        self.path = std::iter::successors(next(&self.at), next).collect();
        self.path.reverse();
        self.note(Deed::Plans { cells: self.path.len() });
        Ok(())
    }

    /// Moves one cell along the path, if it can.
    pub fn advance(&mut self) -> bool {
        let next = self.path.pop_if(|next| !self.wheels_slip && !self.obstacles.contains(next));
        let Some(next) = next else { return false };
        self.trail.push(std::mem::replace(&mut self.at, next));
        true
    }

    /// Goes back to the cell before this one, if it can.
    pub fn back_up(&mut self) -> Result<(), Fault> {
        let Some(behind) = self.trail.pop_if(|behind| !self.obstacles.contains(behind)) else {
            return Err(self.fail(Fault::NoRoomBehind));
        };
        self.at = behind;
        self.note(Deed::BacksUp);
        Ok(())
    }

    pub fn clear_costmap(&mut self) {
        self.note(Deed::ClearsCostmap);
        self.costmap.clear();
        self.scan();
    }

    fn scan(&mut self) {
        let (x, y) = self.at;
        let in_range = |cell: &&Cell| (cell.0 - x).abs() + (cell.1 - y).abs() <= SENSOR_RANGE;
        self.costmap.extend(self.obstacles.iter().filter(in_range));
    }

    fn seems_free(&self, cell: Cell) -> bool {
        is_floor(cell) && !self.costmap.contains(&cell)
    }
}

fn is_floor((x, y): Cell) -> bool {
    (0..COLUMNS).contains(&x) && (0..ROWS).contains(&y) && (x != DOOR.0 || y == DOOR.1)
}
