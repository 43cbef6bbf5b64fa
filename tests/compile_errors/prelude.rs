// What the cases share.

#[allow(unused_imports)]
use bt_runtime::{Control, Event, Micros, Status, Step, Task, Turn, behavior_tree};

pub struct Agent {
    health: u32,
    hungry: bool,
    name: String,
    target: Option<u32>,
    friends: Vec<u32>,
    time: Micros,
}

impl Agent {
    fn eat(&mut self) {}

    fn step(&mut self) -> Status {
        Status::Running
    }
}

pub struct World;

pub struct Walk;

impl Task<&mut Agent> for Walk {
    fn tick(&mut self, me: &mut Agent) -> Status {
        me.step()
    }
}

fn main() {}
