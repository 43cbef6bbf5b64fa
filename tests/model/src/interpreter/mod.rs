//! The reference interpreter. It walks down from the root on every tick, keeps each node's state
//! in that node, and works out facts such as protection afresh whenever it needs them.

mod branches;
mod choices;
mod composites;
mod cooldowns;
mod decorators;
mod eval;
mod halting;
mod interrupts;
mod layout;
mod leaves;
mod memory;
mod outros;
mod pausing;
mod resting;
mod views;

use std::collections::{BTreeMap, BTreeSet};

use crate::expr::Binding;
use crate::run::{Move, Outcome, Status};
use crate::tree::{COOLDOWNS, JOBS, Kind, Node, Program, Source, Tree};
use interrupts::{Challenge, Handover};
use layout::Replaced;
use pausing::Pause;

pub use resting::Stirring;
pub use views::{Delay, Stack};

/// An index into [`Interpreter::places`].
type Id = usize;

pub struct Interpreter<'p> {
    program: &'p Program,
    /// Every node in depth-first order, through subtrees and slots.
    places: Vec<Place<'p>>,
    scopes: Vec<Scope<'p>>,
    /// The number that the scripts see.
    tick: u32,
    /// How many ticks have begun. It differs from `tick` if some were given the same inputs.
    ticks_begun: u32,
    /// Replaces the scripted clocks.
    steady_micros: Option<u64>,
    stirring: Stirring,
    /// Each job's request, while it is busy.
    jobs: [Option<u32>; JOBS],
    /// When each of the context's cooldowns is ready.
    ready_at: [u64; COOLDOWNS],
    alarm: Firings,
    signal: Firings,
    /// Set while a `priority`'s higher child or a `utility`'s leader has only made tests.
    challenge: Option<Challenge>,
    /// Set from when that child is stopped until its tick is back at that node.
    is_stopping: bool,
    halts: Vec<(Id, Option<Id>)>,
    calls: Vec<String>,
    reports: Vec<String>,
}

/// One use of a node.
struct Place<'p> {
    node: &'p Node,
    scope: usize,
    parent: Option<Id>,
    children: Vec<Id>,
    replaced: Replaced,
    running: bool,
    /// A winner was about to enter this node, and has had to wait for a halt.
    is_stopped: bool,
    last_ticked: Option<u32>,
    run: RunState,
    lasting: LastingState,
}

/// Reset at every ending. Each kind uses the fields that it needs.
#[derive(Clone, Default, PartialEq)]
struct RunState {
    entered_at: u64,
    span: u64,
    /// The time after entry at which the next pass of an `every` is due.
    due: u64,
    count: u32,
    shift: Option<u32>,
    /// A verdict or a result that is not yet handed over.
    held: Option<Status>,
    finished: BTreeMap<Id, Status>,
    /// The positions of the children that have failed, under `fallback`.
    out: BTreeSet<usize>,
    /// A soft halt has reached this node, and waits for an outro.
    is_halting: bool,
    handover: Option<Handover>,
    /// The child that a waiting `utility` has chosen.
    leader: Option<usize>,
    pause: Option<Pause>,
    /// A child that was paused, and has not had its turn since. It stays so while it is halted.
    is_set_aside: bool,
}

#[derive(Clone, Default, PartialEq)]
struct LastingState {
    /// What a `fired` or a `changed` saw last.
    seen: Option<u32>,
    /// When a `cooldown` that is not shared is ready.
    ready_at: u64,
    spent: bool,
    /// The position at which a `round_robin` or a `sequence(memory)` starts next.
    first: usize,
    /// The positions that a `random(no_repeat)` has drawn in this round, in order.
    round: Vec<usize>,
}

/// One use of a tree.
struct Scope<'p> {
    tree: &'p Tree,
    caller: Option<usize>,
    /// The caller's `subtree` node.
    call: Option<&'p Node>,
    values: BTreeMap<u32, u32>,
    board: Board,
    draws: u32,
}

struct Board {
    count: u32,
    event: Firings,
    /// The id of the stored error.
    fault: Option<u32>,
    /// When its cooldown is ready.
    ready_at: u64,
}

impl Board {
    fn new(tree: &Tree) -> Self {
        let count = tree.blackboard.unwrap_or(0);
        Board { count, event: Firings::default(), fault: None, ready_at: 0 }
    }
}

#[derive(Clone, Copy, Default)]
struct Firings {
    count: u32,
    latest: u32,
}

impl Firings {
    fn fire(&mut self, value: u32) {
        *self = Firings { count: self.count + 1, latest: value };
    }
}

impl<'p> Interpreter<'p> {
    pub fn new(program: &'p Program) -> Self {
        let mut interpreter = Interpreter {
            program,
            places: Vec::new(),
            scopes: Vec::new(),
            tick: 0,
            ticks_begun: 0,
            steady_micros: None,
            stirring: Stirring::default(),
            jobs: [None; JOBS],
            ready_at: [0; COOLDOWNS],
            alarm: Firings::default(),
            signal: Firings::default(),
            challenge: None,
            is_stopping: false,
            halts: Vec::new(),
            calls: Vec::new(),
            reports: Vec::new(),
        };
        let root = program.root();
        interpreter.add_tree(root, None, None);
        for &parameter in &root.parameters {
            interpreter.bind(0, parameter, parameter.id);
        }
        interpreter
    }

    pub fn play(&mut self, next: Move) -> Outcome {
        self.reports.clear();
        self.halts.clear();
        let mut status = None;
        match next {
            Move::Tick => {
                status = Some(self.tick_root());
                self.tick += 1;
            }
            Move::Halt => self.halt_hard(0, None),
            Move::FireAlarm => self.alarm.fire(self.tick),
            Move::FireSignal => self.signal.fire(0),
        }
        Outcome { status, calls: std::mem::take(&mut self.calls) }
    }

    pub fn play_all(&mut self, moves: &[Move]) -> Vec<Outcome> {
        moves.iter().map(|&next| self.play(next)).collect()
    }

    /// The log lines, errors, conflicts, pauses and resumptions of the last move.
    pub fn reports(&self) -> &[String] {
        &self.reports
    }

    /// The nodes that the last move halted, in order, each with the node that ordered it.
    pub fn halts(&self) -> &[(usize, Option<usize>)] {
        &self.halts
    }

    /// The number of nodes, through subtrees and slots.
    pub fn node_count(&self) -> usize {
        self.places.len()
    }

    /// The number of further nodes that are in replaced defaults, and so cannot be reached.
    pub fn replaced_node_count(&self) -> usize {
        self.places.iter().map(|place| place.replaced.nodes).sum()
    }

    /// The depth-first positions of the running nodes.
    pub fn running(&self) -> Vec<usize> {
        (0..self.places.len()).filter(|&id| self.places[id].running).collect()
    }

    /// How many `ref` values are stored.
    pub fn ref_values(&self) -> usize {
        let stored_by = |id: Id| match self.kind(id) {
            Kind::For(item, _) => usize::from(item.by_ref),
            Kind::Subtree { tree, .. } => {
                self.program.trees[*tree].parameters.iter().filter(|value| value.by_ref).count()
            }
            _ => (self.places[id].children.iter())
                .take_while(|&&child| !self.is_live(child))
                .filter(|&&child| matches!(self.kind(child), Kind::Let(value, ..) if value.by_ref))
                .count(),
        };
        self.running().into_iter().map(stored_by).sum()
    }

    /// Each node that has been ticked.
    pub fn visited(&self) -> impl Iterator<Item = &'p Node> {
        let visited = self.places.iter().filter(|place| place.last_ticked.is_some());
        visited.map(|place| place.node)
    }

    /// How many uses of trees have their own clock or seed with this cue.
    pub fn readers(&self, cue_id: u32) -> usize {
        let reads = |tree: &Tree| {
            matches!(&tree.clock, Source::Own(clock) if clock.cue.id == cue_id)
                || matches!(tree.random, Source::Own(id) if id == cue_id)
        };
        self.scopes.iter().filter(|scope| reads(scope.tree)).count()
    }

    fn tick_root(&mut self) -> Status {
        self.scopes.iter_mut().for_each(|scope| scope.draws = 0);
        self.ticks_begun += 1;
        self.tick(0)
    }

    fn tick(&mut self, id: Id) -> Status {
        let is_stopped = self.acts(id) && !self.make_way();
        self.places[id].is_stopped = is_stopped;
        if is_stopped {
            self.is_stopping = true;
            return Status::Running;
        }
        self.places[id].last_ticked = Some(self.ticks_begun);
        let status = match self.places[id].children[..] {
            [] => self.tick_leaf(id),
            _ => self.tick_parent(id),
        };
        self.note_stirring(id, status);
        if status == Status::Running {
            self.places[id].running = true;
        } else {
            self.end(id, Some(status));
        }
        status
    }

    /// Ends a node with its result, or with `None` for a halt.
    fn end(&mut self, id: Id, result: Option<Status>) {
        match self.kind(id) {
            Kind::Task { .. } | Kind::Control(..) if result.is_none() => self.tell(id, "halt"),
            Kind::Await { job, cue, .. } if result.is_none() => {
                self.jobs[*job] = None;
                self.record('j', cue, None, "cancel");
            }
            Kind::Finally { cue, takes_ending } => self.finally(id, cue, *takes_ending, result),
            Kind::Cooldown { after_success, .. } if result.is_none() && !after_success => {
                self.arm(id);
            }
            _ => {}
        }
        self.places[id].running = false;
        self.places[id].run = RunState::default();
    }

    /// Calls a task's or a control's `halt`, `on_branch_pause` or `on_branch_resume`.
    fn tell(&mut self, id: Id, what: &str) {
        let (prefix, cue, lent) = match self.kind(id) {
            Kind::Task { cue, lent, .. } => ('a', cue, lent),
            // One that holds a verdict has already ended its own work.
            Kind::Control(cue, lent) if self.run(id).held.is_none() => ('k', cue, lent),
            _ => return,
        };
        self.record(prefix, cue, self.places[id].run.shift, what);
        self.touch(id, *lent);
    }

    fn acts(&self, id: Id) -> bool {
        match self.kind(id) {
            Kind::All(..) | Kind::Any(..) => self.holds_acting_node(id),
            kind => kind.acts(),
        }
    }

    fn holds_acting_node(&self, id: Id) -> bool {
        let acts = |&child: &Id| self.kind(child).acts() || self.holds_acting_node(child);
        self.places[id].children.iter().any(acts)
    }

    /// Whether the child of an `uninterruptible` is running at or beneath this node. Those in outros
    /// and in branches that are paused or being halted do not count.
    fn is_protected(&self, id: Id) -> bool {
        let protects = matches!(self.kind(id), Kind::Uninterruptible);
        let protected = |&child: &Id| {
            self.is_live(child)
                && self.outro_of(id) != Some(child)
                && (protects || self.is_protected(child))
        };
        !self.is_paused(id)
            && !self.is_halting(id)
            && self.places[id].children.iter().any(protected)
    }

    fn kind(&self, id: Id) -> &'p Kind {
        &self.places[id].node.kind
    }

    fn children(&self, id: Id) -> Vec<Id> {
        self.places[id].children.clone()
    }

    fn running_child(&self, id: Id) -> Option<Id> {
        self.places[id].children.iter().copied().find(|&child| self.is_live(child))
    }

    /// Whether a tick of its parent would resume at this node.
    fn is_live(&self, id: Id) -> bool {
        self.places[id].running || self.places[id].is_stopped
    }

    fn was_ticked(&self, id: Id) -> bool {
        self.places[id].last_ticked == Some(self.ticks_begun)
    }

    fn is_entering(&self, id: Id) -> bool {
        !self.places[id].running
    }

    fn run(&mut self, id: Id) -> &mut RunState {
        &mut self.places[id].run
    }

    fn scope(&mut self, id: Id) -> &mut Scope<'p> {
        &mut self.scopes[self.places[id].scope]
    }

    fn bind(&mut self, id: Id, binding: Binding, value: u32) {
        self.scope(id).values.insert(binding.id, value);
    }
}
