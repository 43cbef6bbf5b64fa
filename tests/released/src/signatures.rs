//! Every form of a tree's heading.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Mutex;

use bt_runtime::Status::{Running, Success};
use bt_runtime::{Task, behavior_tree};

struct Frame<'a>(&'a mut u32);

behavior_tree! {
    /// Documented.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[allow(dead_code)]
    pub(crate) const tree Countdown(from: u32) {
        blackboard {
            /// Documented too.
            launches: u8 = 0,
        }

        wait_ticks(from),
        action(bb.launches += 1),
    }

    #[cfg(any())]
    tree Greet() { action(()) }

    #[cfg(not(any()))]
    pub tree Greet(out: &mut impl Write, name: &str, word: &'static str, ref titles: Vec<String>) {
        action(write!(out, "{word} {} {name}", titles.concat()))
    }

    tree Fill<T, const N: usize>(shelf: &mut Vec<T>, item: T) where T: Copy {
        until_success { action(shelf.push(item)), condition(shelf.len() == N) }
    }

    tree Borrowing<'a>(frame: &mut Frame<'_>, out: &mut dyn Write, words: &mut Vec<&'a str>) {
        subtree Fill<&'static str, 1>(&mut Vec::new(), item: "x"),
        action(*frame.0 += 1; out.write_str(words[0])),
    }
}

#[test]
fn each_heading_gives_the_items_that_it_did() {
    static TREE: Mutex<Countdown> = Mutex::new(Countdown::new(1));
    let mut tree = *TREE.lock().unwrap();
    assert_eq!([tree.tick(), Task::tick(&mut tree, ())], [Running, Success]);
    let blackboard: CountdownBlackboard = tree.blackboard;
    assert!(matches!(blackboard, CountdownBlackboard { launches: 1 }));
    assert!(tree > Countdown::new(1) && HashSet::from([tree]).contains(&tree));

    let (mut out, mut shelf, mut count) = (String::new(), Vec::new(), 0);
    assert_eq!(Greet::new("Halt", vec!["Sir".into()]).tick(&mut out, "Knight"), Success);
    assert_eq!(Fill::<char, 1>::new('x').tick(&mut shelf), Success);
    let mut borrowing = Borrowing::default();
    assert_eq!(borrowing.tick(&mut Frame(&mut count), &mut out, &mut vec!["!"]), Success);
    borrowing.halt(&mut Frame(&mut count), &mut out, &mut Vec::new());
    assert_eq!((out.as_str(), shelf, count), ("Halt Sir Knight!", vec!['x'], 1));
}
