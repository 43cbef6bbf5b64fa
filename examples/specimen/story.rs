//! What happened, in words: the trees' `log` lines and the world's events.

use std::fmt;
use std::time::Duration;

use bt_runtime::{Node, Observer};

use crate::world::{Event, SOLDIERS, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Creature,
    Soldiers,
    Blood,
    Ending,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    pub time: Duration,
    pub topic: Topic,
    pub text: String,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:5.1}s  {}", self.time.as_secs_f32(), self.text)
    }
}

#[derive(Default)]
pub struct Story {
    pub lines: Vec<Line>,
    time: Duration,
}

impl Story {
    /// Tells of the world's last tick.
    pub fn follow(&mut self, world: &World) {
        self.time = world.time;
        for event in &world.events {
            let (topic, text) = match event {
                Event::Shot { soldier, hit: true, .. } => {
                    (Topic::Blood, format!("Soldier {soldier} fires, and wounds it."))
                }
                Event::Shot { soldier, .. } => {
                    (Topic::Soldiers, format!("Soldier {soldier} fires, and misses."))
                }
                Event::Struck { soldier } => (Topic::Blood, format!("Soldier {soldier} falls.")),
                Event::LeapMissed => (Topic::Creature, "It lands on nothing.".to_owned()),
                Event::Crossed { soldier } => {
                    (Topic::Soldiers, format!("Soldier {soldier} gets across."))
                }
            };
            self.tell(topic, text);
        }
        if world.is_over() {
            let fate = if world.health == 0 { "is dead" } else { "lives" };
            let fallen = world.fallen.len();
            let text = format!("The specimen {fate}. It took {fallen} of the {SOLDIERS} soldiers.");
            self.tell(Topic::Ending, text);
        }
    }

    fn tell(&mut self, topic: Topic, text: String) {
        self.lines.push(Line { time: self.time, topic, text });
    }
}

impl Observer for Story {
    fn on_log(&mut self, _: Node, text: fmt::Arguments<'_>) {
        self.tell(Topic::Creature, format!("It {text}."));
    }
}
