//! Programs with large trees. Each runs its tree to the end, and checks what it did.

pub struct Shape {
    pub name: String,
    /// The inside of a `behavior_tree!`, whose tree `Large` must end in Success.
    trees: String,
    /// How many `Work` tasks finish on the way.
    finished: usize,
}

const AROUND: &str = r#"
#![allow(dead_code)]
use bt_runtime::{Control, Last, Micros, Status, Step, Task, Tree, Turn, behavior_tree};

struct Me { time: u64, open: usize, finished: usize, rests: u64 }

/// Runs for one tick, then succeeds.
struct Work(bool);

impl Task<&mut Me> for Work {
    fn tick(&mut self, me: &mut Me) -> Status {
        if !std::mem::replace(&mut self.0, true) {
            return Status::Running;
        }
        me.finished += 1;
        Status::Success
    }
}

/// Runs for as many ticks as the program's argument says.
struct Rest;

impl Task<&mut Me> for Rest {
    fn tick(&mut self, me: &mut Me) -> Status {
        if me.time < 1000 * me.rests {
            return Status::Running;
        }
        me.finished += 1;
        Status::Success
    }
}

/// Runs for five ticks.
struct Bulky([u8; 1 << 16]);

impl Task<&mut Me> for Bulky {
    fn tick(&mut self, me: &mut Me) -> Status {
        self.0[0] += 1;
        Work(self.0[0] > 5).tick(me)
    }
}

/// Runs its last child.
struct Final;

impl Control<&mut Me> for Final {
    fn step(&mut self, _: &mut Me, turn: Turn) -> Step {
        match turn.last {
            Last::Ticked(_, status) => Step::End(status),
            _ => Step::Tick(turn.children - 1),
        }
    }
}

behavior_tree! { TREES }

fn main() {
    let mut tree = Large::new();
    if cfg!(debug_assertions) {
        println!("{}", size_of::<Large>());
        // `RUST_MIN_STACK` sets this thread's stack.
        std::thread::scope(|scope| drop(scope.spawn(|| run(&mut tree))));
    } else {
        run(&mut tree);
    }
}

fn run(tree: &mut Large) {
    let rests = std::env::args().nth(1).map_or(0, |ticks| ticks.parse().unwrap());
    let mut me = Me { time: 0, open: usize::MAX, finished: 0, rests };
    let status = loop {
        me.time += 1000;
        match tree.tick(std::hint::black_box(&mut me)) {
            Status::Running if cfg!(debug_assertions) => assert!(tree.stacks().next().is_some()),
            Status::Running => {}
            status => break status,
        }
    };
    assert_eq!((status, me.finished), (Status::Success, FINISHED));
}
"#;

pub const WORK: &str = "task(Work(false))";

fn tree(name: &str, body: &str) -> String {
    format!("tree {name}(me: &mut Me) {{ clock = Micros(me.time); random = 1;\n{body} }}\n")
}

pub fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(",\n")
}

impl Shape {
    pub fn new(name: String, body: &str, finished: usize) -> Self {
        Self::of_trees(name, tree("Large", body), finished)
    }

    pub fn of_trees(name: String, trees: String, finished: usize) -> Self {
        Self { name, trees, finished }
    }

    pub fn program(&self) -> String {
        AROUND.replace("FINISHED", &self.finished.to_string()).replace("TREES", &self.trees)
    }

    pub fn one_leaf() -> Self {
        Self::new("one leaf".to_owned(), WORK, 1)
    }

    /// Behaviours of ten nodes each, in sequences of ten, which add about a hundredth.
    pub fn mixed(nodes: usize) -> Self {
        let behaviour = |index| {
            format!(
                "guard(me.open != {index}) {{ sequence {{
                    condition(me.time > {index} || me.open > 0),
                    selector {{ condition(me.open == {index}), {WORK} }},
                    timeout(5ms) {{ {WORK} }},
                    action(me.time += 1),
                    wait(2ms),
                }} }}"
            )
        };
        let mut level: Vec<_> = (1..=nodes / 10).map(behaviour).collect();
        while level.len() > 1 {
            level =
                level.chunks(10).map(|ten| format!("sequence {{ {} }}", ten.join(","))).collect();
        }
        Self::new(format!("{nodes} nodes"), &level[0], nodes / 5)
    }

    /// One node with so many children.
    pub fn wide(kind: &str, children: usize) -> Self {
        let (head, finished) = match kind {
            "sequence" | "parallel" => (kind, children),
            "match" => ("match me.open", 1),
            "control" => ("control(Final)", 1),
            _ => (kind, 1),
        };
        let child = |index| match kind {
            "match" if index == children => format!("_ => {WORK}"),
            "match" | "random" => format!("{index} => {WORK}"),
            "priority" if index < children => format!("guard(me.open == {index}) {{ {WORK} }}"),
            _ => WORK.to_owned(),
        };
        let body = format!("{head} {{ {} }}", list((1..=children).map(child)));
        Self::new(format!("{kind} of {children}"), &body, finished)
    }

    /// Each level is another kind of node, and most of them store something.
    pub fn deep(levels: usize) -> Self {
        let (mut body, mut finished) = (WORK.to_owned(), 1);
        for level in 1..levels {
            body = match level % 7 {
                0 => format!("timeout(1h) {{ {body} }}"),
                1 => format!("retry(2) {{ {body} }}"),
                2 => format!("sequence {{ let time{level}: u64 = me.time, {body} }}"),
                3 => format!("finally(me.time += 1) {{ {body} }}"),
                4 => format!("priority {{ condition(me.open == 0), {body} }}"),
                5 => format!("match me.open {{ 0 => {WORK}, _ => {body} }}"),
                _ => {
                    finished += 1;
                    format!("parallel {{ {WORK}, {body} }}")
                }
            };
        }
        Self::new(format!("{levels} deep"), &body, finished)
    }

    /// Tree `n` uses trees `n / 2` and `n / 3`, and `Large` uses the later half.
    pub fn reuse(count: usize) -> Self {
        let user = |index| {
            let (first, second) = (index / 2, index / 3);
            let body = format!(
                "selector {{ guard(me.open == {index}) {{ subtree Part{first}(me) }},
                             subtree Part{second}(me) }}"
            );
            tree(&format!("Part{index}"), &body)
        };
        let calls = list((count / 2..count).map(|index| format!("subtree Part{index}(me)")));
        let mut shape = Self::new(format!("{count} trees"), &calls, count - count / 2);
        shape.trees.extend((1..count).map(user).chain([tree("Part0", WORK)]));
        shape
    }
}
