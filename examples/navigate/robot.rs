//! A simulated robot in two rooms with one door between them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use bt_runtime::Micros;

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
pub enum Deed {
    Plans { cells: usize },
    FindsNoPath,
    ClearsCostmap,
    Spins,
    Waits,
    BacksUp,
    Stalls,
    Brakes,
    Arrives,
}

impl fmt::Display for Deed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Plans { cells } => return write!(out, "plans a path of length {cells}"),
            Self::FindsNoPath => "finds no path",
            Self::ClearsCostmap => "clears its costmap",
            Self::Spins => "spins",
            Self::Waits => "waits",
            Self::BacksUp => "backs up",
            Self::Stalls => "makes no progress",
            Self::Brakes => "brakes",
            Self::Arrives => "arrives",
        })
    }
}

#[derive(Default)]
pub struct Robot {
    pub time: Micros,
    pub at: Cell,
    pub goal: Cell,
    pub motors_on: bool,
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
        Self { at: START, goal: GOAL, ..Self::default() }
    }

    /// Lets the time between two ticks go by.
    pub fn pass_time(&mut self) {
        self.time += TICK;
        self.scan();
    }

    pub fn note(&mut self, deed: Deed) {
        self.log.push((self.time, self.at, deed));
    }

    /// Searches breadth first from the goal, round whatever is on the costmap.
    pub fn plan(&mut self) -> bool {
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
            self.note(Deed::FindsNoPath);
            return false;
        }
        let next = |cell: &Cell| (*cell != self.goal).then(|| towards_goal[cell]);
        self.path = std::iter::successors(next(&self.at), next).collect();
        self.path.reverse();
        self.note(Deed::Plans { cells: self.path.len() });
        true
    }

    /// Moves one cell along the path, if it can.
    pub fn advance(&mut self) -> bool {
        let next = self.path.pop_if(|next| !self.wheels_slip && !self.obstacles.contains(next));
        let Some(next) = next else { return false };
        self.trail.push(std::mem::replace(&mut self.at, next));
        true
    }

    /// Goes back to the cell before this one, if it can.
    pub fn back_up(&mut self) -> bool {
        let Some(behind) = self.trail.pop_if(|behind| !self.obstacles.contains(behind)) else {
            return false;
        };
        self.at = behind;
        self.note(Deed::BacksUp);
        true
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
        let is_floor = (0..COLUMNS).contains(&cell.0)
            && (0..ROWS).contains(&cell.1)
            && (cell.0 != DOOR.0 || cell == DOOR);
        is_floor && !self.costmap.contains(&cell)
    }
}
