//! A day and a night with a castle guard, who patrols, eats, sleeps and fights. A tick is an hour.

use bt_runtime::{Micros, Status, Task, Tree, behavior_tree};

behavior_tree! {
    /// The most urgent job comes first, and interrupts those below it.
    tree Duty(me: &mut Guard, castle: &mut Castle) {
        clock = Micros::from_secs(castle.hour * 3_600);

        priority {
            guard(castle.raiders > 0) "fight" { subtree Defend(me, castle) },
            guard(castle.is_night()) "sleep" { task(Sleep::default()) },
            sequence "eat" { condition(me.hunger >= 6), task(Eat { bowls: 2 }) },
            every(3h) "patrol" { action(me.say("All's well.")) },
        }
    }

    /// Each branch of a `parallel` runs on a stack of its own.
    tree Defend(me: &mut Guard, castle: &mut Castle) {
        parallel {
            repeat(2) { action(me.say("To arms!")) },
            task(Fight, me, castle),
        }
    }
}

struct Guard {
    hunger: u32,
    said: Vec<&'static str>,
}

impl Guard {
    fn say(&mut self, line: &'static str) {
        self.said.push(line);
    }
}

struct Castle {
    hour: u64,
    raiders: u32,
}

impl Castle {
    fn is_night(&self) -> bool {
        !(6..22).contains(&(self.hour % 24))
    }
}

/// A task is a leaf with state. It is built when its node is entered, and ticked until it
/// finishes or is halted.
struct Eat {
    bowls: u32,
}

impl Task<&mut Guard> for Eat {
    fn tick(&mut self, me: &mut Guard) -> Status {
        self.bowls -= 1;
        if self.bowls == 0 {
            me.hunger = 0;
            me.say("That's better.");
            return Status::Success;
        }
        me.say("Mmm, stew.");
        Status::Running
    }

    fn halt(&mut self, me: &mut Guard) {
        me.say("My stew!");
    }
}

#[derive(Default)]
struct Sleep {
    snoring: bool,
}

impl Task<&mut Guard> for Sleep {
    fn tick(&mut self, me: &mut Guard) -> Status {
        if !self.snoring {
            self.snoring = true;
            me.say("Zzz.");
        }
        Status::Running
    }

    fn halt(&mut self, me: &mut Guard) {
        me.say("I'm awake!");
    }
}

/// A task can borrow several things, as a tuple.
struct Fight;

impl Task<(&mut Guard, &mut Castle)> for Fight {
    fn tick(&mut self, (me, castle): (&mut Guard, &mut Castle)) -> Status {
        castle.raiders -= 1;
        if castle.raiders == 0 {
            me.say("And stay out!");
            return Status::Success;
        }
        me.say("Take that!");
        Status::Running
    }
}

/// Prints the story, and returns what the guard said at each hour.
fn live_a_day() -> Vec<String> {
    let mut me = Guard { hunger: 0, said: Vec::new() };
    let mut castle = Castle { hour: 0, raiders: 0 };
    let mut duty = Duty::new();
    let (mut story, mut shown, mut outline) = (Vec::new(), Vec::new(), String::new());

    for hour in 8..32 {
        let time = format!("{:02}:00", hour % 24);
        castle.hour = hour;
        me.hunger += 1;
        if time == "14:00" || time == "02:00" {
            castle.raiders = 3;
            println!("\n       Three raiders climb the wall!");
        }

        duty.tick(&mut me, &mut castle);

        if !me.said.is_empty() {
            let line = format!("{time}  {}", std::mem::take(&mut me.said).join(" "));
            println!("\n{line}");
            story.push(line);
        }
        let stacks: Vec<_> = duty.stacks().collect();
        if stacks != shown {
            for stack in &stacks {
                println!("       │ {stack}");
            }
            if stacks.is_empty() {
                println!("       (no stacks: the tree has finished)");
            }
            shown = stacks;
        }
        if time == "14:00" {
            outline = duty.display().to_string();
        }
    }

    print!("\nThe tree at 14:00, with ▶ at each running node:\n\n{outline}");
    story
}

fn main() {
    println!("What the guard says, and the execution stacks (│) whenever they change.");
    live_a_day();
}

#[test]
fn raids_interrupt_a_meal_and_a_sleep_and_both_are_taken_up_again() {
    let story = live_a_day();
    let mut rest = story.iter();
    for event in [
        "08:00  All's well.",
        "13:00  Mmm, stew.",
        "14:00  My stew! To arms! Take that!",
        "16:00  And stay out!",
        "17:00  Mmm, stew.",
        "18:00  That's better.",
        "22:00  Zzz.",
        "02:00  I'm awake! To arms! Take that!",
        "05:00  Zzz.",
        "06:00  I'm awake! Mmm, stew.",
    ] {
        assert!(rest.any(|line| line == event), "{event:?} is not in its place in {story:#?}");
    }
}
