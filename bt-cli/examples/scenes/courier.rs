//! A tree whose branches pause, and whose halts wait for outros. Tests find its nodes by label.

use bt_runtime::behavior_tree;

/// The courier's days are this many ticks long.
pub const DAY: u32 = 20;

behavior_tree! {
    #[derive(Clone)]
    pub tree Courier(hour: &u32) {
        priority "day" {
            guard((13..19).contains(hour)) "storm" { wait_until(false) "shelter" },
            priority(resume) "duty" {
                guard([3, 9].contains(hour)) "phone" { wait_until(false) "talk" },
                guard((2..5).contains(hour) || *hour == 12) "dog" { wait_until(false) "dodge" },
                subtree Deliver(hour) "deliver",
            },
        }
    }

    #[derive(Clone)]
    tree Deliver(hour: &u32) {
        guard(*hour != 7) "road" {
            parallel "ride" {
                try "cycle" { wait_until(false) "pedal" } on_halt { wait_ticks(6) "brake" },
                wait_until(false) "whistle",
            }
        }
    }
}
