//! A control that orders its children by their preconditions and effects.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::{Control, Last, Step, Turn};

/// A set of facts, one to a bit.
pub type Facts = u32;

/// What the planner believes about one child.
pub struct Operator {
    pub needs: Facts,
    pub gives: Facts,
    pub takes: Facts,
    pub cost: u32,
}

/// Runs the first child of the cheapest plan, and plans again whenever the facts change.
///
/// It is lent the facts. It succeeds once they include the goal, and fails if no plan is left.
pub struct Planner {
    goal: Facts,
    /// One for each child, in the children's order.
    operators: &'static [Operator],
    /// Children that have failed, or succeeded without their effects. They are not tried again.
    ruled_out: Vec<usize>,
    running: Option<usize>,
    /// The facts of the last search and the child that it chose, to spare searching on every tick.
    last_search: Option<(Facts, Option<usize>)>,
}

impl Planner {
    pub fn new(goal: Facts, operators: &'static [Operator]) -> Self {
        Self { goal, operators, ruled_out: Vec::new(), running: None, last_search: None }
    }

    /// Dijkstra's search over sets of facts. Gives nothing if the goal is met or out of reach.
    fn first_of_cheapest_plan(&self, facts: Facts) -> Option<usize> {
        let mut frontier = BinaryHeap::from([Reverse((0, None, facts))]);
        let mut visited = HashSet::new();
        while let Some(Reverse((cost, first, facts))) = frontier.pop() {
            if includes(facts, self.goal) {
                return first;
            }
            if !visited.insert(facts) {
                continue;
            }
            for (child, operator) in self.operators.iter().enumerate() {
                if includes(facts, operator.needs) && !self.ruled_out.contains(&child) {
                    let after = facts & !operator.takes | operator.gives;
                    frontier.push(Reverse((cost + operator.cost, first.or(Some(child)), after)));
                }
            }
        }
        None
    }

    fn choose(&mut self, facts: Facts) -> Step {
        let best = match self.last_search {
            Some((searched_from, best)) if searched_from == facts => best,
            _ => self.first_of_cheapest_plan(facts),
        };
        self.last_search = Some((facts, best));
        match (self.running, best) {
            (Some(child), _) if best != Some(child) => Step::Halt(child),
            (_, Some(child)) => Step::Tick(child),
            (_, None) => Step::End(includes(facts, self.goal).into()),
        }
    }
}

impl Control<Facts> for Planner {
    fn step(&mut self, facts: Facts, turn: Turn) -> Step {
        assert_eq!(turn.children, self.operators.len(), "each child needs one operator");
        match turn.last {
            Last::Began => {}
            Last::Ticked(child, Running) => {
                self.running = Some(child);
                return Step::End(Running);
            }
            Last::Ticked(child, status @ (Success | Failure)) => {
                self.running = None;
                if status == Failure || !includes(facts, self.operators[child].gives) {
                    self.ruled_out.push(child);
                    self.last_search = None;
                }
            }
            Last::Halted(_) => self.running = None,
            // Refused: an uninterruptible child runs to its end, and one that has had its tick waits.
            _ => return self.running.map_or(Step::End(Running), Step::Tick),
        }
        self.choose(facts)
    }
}

fn includes(facts: Facts, wanted: Facts) -> bool {
    facts & wanted == wanted
}
