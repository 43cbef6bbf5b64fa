//! BehaviorTree.CPP 4 and Nav2 as their sources describe them: each node keeps a status, which its
//! parent resets, and may be skipped. It knows nothing of the importer.

use Status::{Failure, Idle, Running, Skipped, Success};

pub const FLAGS: [&str; 2] = ["p", "q"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Status {
    #[default]
    Idle,
    Running,
    Success,
    Failure,
    Skipped,
}

#[derive(Default)]
struct World {
    tick: usize,
    mode: usize,
    flags: [bool; 2],
    transcript: String,
}

impl World {
    fn flag(&mut self, name: &str) -> &mut bool {
        &mut self.flags[usize::from(name.ends_with('q'))]
    }

    fn holds(&mut self, test: &str) -> bool {
        *self.flag(test) != test.starts_with('!')
    }
}

#[derive(Clone, Default)]
pub struct Node {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
    status: Status,
    /// The child that it is at, or for a `RateController` the tick at which it is due.
    at: usize,
    /// Of the children that have ended in this run.
    results: Vec<(usize, Status)>,
}

pub fn transcript(mut root: Node, moves: &str) -> String {
    let mut world = World::default();
    for next in moves.chars() {
        let status = if next == 'h' { Idle } else { root.execute(&mut world) };
        if status != Running {
            root.reset(&mut world);
        }
        world.tick += usize::from(next == 't');
        world.transcript += match status {
            Idle => "H | ",
            Running => "R | ",
            Failure => "F | ",
            Success | Skipped => "S | ",
        };
    }
    world.transcript.trim_end_matches(" | ").to_owned()
}

impl Node {
    pub fn new(
        tag: &'static str,
        attributes: Vec<(&'static str, String)>,
        children: Vec<Self>,
    ) -> Self {
        Self { tag, attributes, children, ..Self::default() }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    fn run_script(&self, name: &str, world: &mut World) {
        if let Some(flag) = self.get(name) {
            *world.flag(flag) ^= true;
        }
    }

    fn execute(&mut self, world: &mut World) -> Status {
        let mut is = |name, value| self.get(name).is_some_and(|it| world.holds(it) == value);
        let status = match self.status {
            Idle if is("_failureIf", true) => Failure,
            Idle if is("_successIf", true) => Success,
            Idle if is("_skipIf", true) => Skipped,
            Idle | Running if is("_while", false) => {
                self.reset(world);
                Skipped
            }
            _ => self.tick(world),
        };
        if let Success | Failure = status {
            self.run_script(if status == Success { "_onSuccess" } else { "_onFailure" }, world);
            self.run_script("_post", world);
        }
        self.status = if status == Skipped { Idle } else { status };
        status
    }

    /// What a parent does to a child that it is done with.
    fn reset(&mut self, world: &mut World) {
        if self.status == Running {
            if self.tag == "Act" {
                world.transcript += &format!("{}:halt ", self.get("id").unwrap());
            }
            self.end(Idle, world);
            self.run_script("_onHalted", world);
        }
        self.status = Idle;
    }

    /// Unless it is running, resets the children and forgets this run.
    fn end(&mut self, status: Status, world: &mut World) -> Status {
        if status != Running {
            self.children.iter_mut().for_each(|child| child.reset(world));
            (self.at, self.results) = (0, Vec::new());
        }
        status
    }

    fn count(&self, status: Status) -> usize {
        self.results.iter().filter(|it| it.1 == status).count()
    }

    fn threshold(&self, name: &str) -> usize {
        let number: isize = self.get(name).unwrap().parse().unwrap();
        if number < 0 {
            self.children.len().wrapping_add_signed(number + 1)
        } else {
            number as usize
        }
    }

    fn tick(&mut self, world: &mut World) -> Status {
        let status = match self.tag {
            "Act" | "Check" => self.leaf(world),
            "Script" => {
                world.mode = (world.mode + 1) % 5;
                world.flags[0] ^= world.mode > 2;
                world.flags[1] ^= world.mode == 1;
                Success
            }
            "Sequence" => self.in_order(self.children.len(), Success, world),
            "Fallback" => self.in_order(self.children.len(), Failure, world),
            "ReactiveSequence" => self.reactive(Success, world),
            "ReactiveFallback" => self.reactive(Failure, world),
            "Parallel" | "ParallelAll" => self.parallel(world),
            "IfThenElse" | "WhileDoElse" | "Switch2" | "TryCatch" => self.branch(world),
            "PipelineSequence" => self.pipeline(world),
            "RoundRobin" => return self.round_robin(world),
            "RateController" => return self.rate_controller(world),
            _ => self.decorate(world),
        };
        self.end(status, world)
    }

    fn leaf(&self, world: &mut World) -> Status {
        let (id, script) = (self.get("id").unwrap(), self.get("script").unwrap());
        let letter = &script[world.tick % script.len()..][..1];
        let call = match self.status {
            _ if self.tag == "Check" => "check",
            Running => "tick",
            _ => "start",
        };
        world.transcript += &format!("{id}:{call}:{letter} ");
        named(letter)
    }

    fn in_order(&mut self, count: usize, goes_on: Status, world: &mut World) -> Status {
        while self.at < count {
            match self.children[self.at].execute(world) {
                status if status == goes_on || status == Skipped => {
                    self.results.push((self.at, status))
                }
                status => return status,
            }
            self.at += 1;
        }
        if self.count(Skipped) == count { Skipped } else { goes_on }
    }

    fn reactive(&mut self, goes_on: Status, world: &mut World) -> Status {
        (self.at, self.results) = (0, Vec::new());
        let status = self.in_order(self.children.len(), goes_on, world);
        if status == Running {
            self.reset_all_but(self.at, 0, world);
        }
        status
    }

    fn reset_all_but(&mut self, kept: usize, first: usize, world: &mut World) {
        let others = self.children.iter_mut().enumerate().skip(first).filter(|it| it.0 != kept);
        others.for_each(|(_, child)| child.reset(world));
    }

    /// Skipped children are left out, since they always get a warning.
    fn parallel(&mut self, world: &mut World) -> Status {
        let count = self.children.len();
        for index in 0..count {
            if self.results.iter().all(|it| it.0 != index) {
                let status = self.children[index].execute(world);
                self.results.extend((status != Running).then_some((index, status)));
            }
            if self.tag == "Parallel" {
                let (needed, failures) = (self.threshold("success_count"), self.count(Failure));
                if self.count(Success) >= needed {
                    return Success;
                } else if count - failures < needed || failures == self.threshold("failure_count") {
                    return Failure;
                }
            }
        }
        match self.results.len() {
            ended if ended < count => Running,
            _ if self.count(Failure) >= self.threshold("max_failures") => Failure,
            _ => Success,
        }
    }

    fn branch(&mut self, world: &mut World) -> Status {
        let last = self.children.len() - 1;
        match self.tag {
            "Switch2" => {
                self.at = if let 1 | 2 = world.mode { world.mode - 1 } else { 2 };
                self.reset_all_but(self.at, 0, world);
            }
            "TryCatch" => {
                if self.at < last {
                    match self.in_order(last, Success, world) {
                        Failure => self.at = last,
                        status => return status,
                    }
                }
                return if self.children[last].execute(world) == Running {
                    Running
                } else {
                    Failure
                };
            }
            _ if self.at == 0 || self.tag == "WhileDoElse" => {
                self.at = match self.children[0].execute(world) {
                    Success => 1,
                    Failure if last == 2 => 2,
                    status => return status,
                };
                self.reset_all_but(self.at, 1, world);
            }
            _ => {}
        }
        self.children[self.at].execute(world)
    }

    fn pipeline(&mut self, world: &mut World) -> Status {
        let mut skipped = 0;
        for index in 0..self.children.len() {
            match self.children[index].execute(world) {
                Failure => return Failure,
                Running if index >= self.at => {
                    self.at = index;
                    return Running;
                }
                status => skipped += usize::from(status == Skipped),
            }
        }
        if skipped == self.children.len() { Skipped } else { Success }
    }

    fn round_robin(&mut self, world: &mut World) -> Status {
        let (count, mut skipped) = (self.children.len(), 0);
        while self.count(Failure) + skipped < count {
            let status = self.children[self.at].execute(world);
            if status == Running {
                return Running;
            }
            skipped += usize::from(status == Skipped);
            self.results.push((self.at, status));
            self.at = (self.at + 1) % count;
            if self.at == 0 && self.get("wrap_around") == Some("false") {
                break;
            } else if status == Success {
                let next = self.at;
                self.end(Success, world);
                self.at = next;
                return Success;
            }
        }
        self.end(if skipped == count { Skipped } else { Failure }, world)
    }

    /// At 4 Hz, which is three ticks.
    fn rate_controller(&mut self, world: &mut World) -> Status {
        let is_first = self.status == Idle;
        if is_first {
            self.at = world.tick + 3;
        }
        if !is_first && self.children[0].status != Running && world.tick < self.at {
            return Running;
        }
        let status = self.children[0].execute(world);
        if status == Success {
            self.at = world.tick + 3;
        }
        if status != Running {
            self.children[0].reset(world);
        }
        status
    }

    fn decorate(&mut self, world: &mut World) -> Status {
        let is_waiting = self.children[0].status != Running;
        if is_waiting && self.get("if").is_some_and(|test| !world.holds(test)) {
            return named(self.get("else").unwrap());
        }
        let status = self.children[0].execute(world);
        if status != Running {
            self.children[0].reset(world);
        }
        match (self.tag, status) {
            ("Inverter", Success) | ("ForceFailure", Success) => Failure,
            ("Inverter", Failure) | ("ForceSuccess", Failure) => Success,
            ("KeepRunningUntilFailure", Success | Skipped) => Running,
            _ => status,
        }
    }
}

fn named(status: &str) -> Status {
    match status {
        "S" | "SUCCESS" => Success,
        "F" | "FAILURE" => Failure,
        "SKIPPED" => Skipped,
        _ => Running,
    }
}
