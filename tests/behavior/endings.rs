//! Every task is dropped exactly once and halted at most once, even when user code panics.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use bt_runtime::{Control, Last, Status, Step, Task, Tree, Turn, behavior_tree};

#[derive(Default)]
struct Life {
    finished: bool,
    halts: u32,
    drops: u32,
}

#[derive(Default)]
struct Book {
    lives: Vec<Life>,
    calls: u32,
    panic_at: Option<u32>,
}

#[derive(Clone, Default)]
struct Ledger(Rc<RefCell<Book>>);

impl Ledger {
    /// Counts a call into user code, and panics if it is the chosen one.
    fn call(&self) -> u32 {
        let mut book = self.0.borrow_mut();
        book.calls += 1;
        if book.panic_at == Some(book.calls) {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(()));
        }
        book.calls
    }

    fn often(&self) -> bool {
        !self.call().is_multiple_of(11)
    }

    fn seldom(&self) -> bool {
        self.call().is_multiple_of(13)
    }

    fn alive(&self) -> usize {
        self.0.borrow().lives.iter().filter(|life| life.drops == 0).count()
    }
}

struct Tracked {
    ledger: Ledger,
    index: usize,
    ticks: u32,
}

impl Tracked {
    fn new(ledger: &Ledger, ticks: u32) -> Self {
        ledger.call();
        let lives = &mut ledger.0.borrow_mut().lives;
        lives.push(Life::default());
        Self { ledger: ledger.clone(), index: lives.len() - 1, ticks }
    }

    fn record(&self, change: impl FnOnce(&mut Life)) {
        change(&mut self.ledger.0.borrow_mut().lives[self.index]);
    }
}

impl Task<&Ledger> for Tracked {
    fn tick(&mut self, ledger: &Ledger) -> Status {
        let succeeds = ledger.often();
        if self.ticks > 0 {
            self.ticks -= 1;
            return Status::Running;
        }
        self.record(|life| life.finished = true);
        succeeds.into()
    }

    fn halt(&mut self, ledger: &Ledger) {
        self.record(|life| life.halts += 1);
        ledger.call();
    }
}

/// Ticks both children until the second finishes.
impl Control<&Ledger> for Tracked {
    fn step(&mut self, ledger: &Ledger, turn: Turn) -> Step {
        ledger.call();
        match turn.last {
            Last::Ticked(0, _) => Step::Tick(1),
            Last::Ticked(_, status) => {
                self.record(|life| life.finished = status != Status::Running);
                Step::End(status)
            }
            _ => Step::Tick(0),
        }
    }

    fn halt(&mut self, ledger: &Ledger) {
        Task::halt(self, ledger);
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        self.record(|life| life.drops += 1);
    }
}

behavior_tree! {
    tree Busy(l: &Ledger) {
        priority {
            subtree Alarm(l),
            sequence {
                task(Tracked::new(l, 0)),
                race {
                    guard(l.often()) { task(Tracked::new(l, 2)), task(Tracked::new(l, 1)) },
                    subtree Tidy(l) { work => repeat(2) { task(Tracked::new(l, 3)) } },
                },
                reactive_sequence { task(Tracked::new(l, l.call() % 2)), task(Tracked::new(l, 2)) },
                control(Tracked::new(l, 0)) { task(Tracked::new(l, 4)), task(Tracked::new(l, 1)) },
            },
        }
    }

    tree Alarm(l: &Ledger) { condition(l.seldom()), task(Tracked::new(l, 1)) }

    tree Tidy(l: &Ledger) { finally(l.call();) { slot work } }
}

const TICKS: usize = 60;

fn panics(action: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(action)).is_err()
}

#[test]
fn each_task_has_one_ending_and_is_dropped_with_it() {
    for ticks in 0..TICKS {
        let (mut tree, ledger) = (Busy::new(), Ledger::default());
        for _ in 0..ticks {
            tree.tick(&ledger);
            let book = ledger.0.borrow();
            assert!(
                book.lives.iter().all(|life| life.drops == u32::from(life.finished) + life.halts)
            );
        }
        tree.halt(&ledger);
        let book = ledger.0.borrow();
        assert!(
            book.lives
                .iter()
                .all(|life| (life.drops, u32::from(life.finished) + life.halts) == (1, 1))
        );
    }
}

#[test]
fn dropping_a_tree_drops_its_tasks_and_halts_nothing() {
    let (mut tree, ledger) = (Busy::new(), Ledger::default());
    tree.tick(&ledger);
    assert_eq!(ledger.alive(), 2);
    let calls = ledger.0.borrow().calls;
    drop(tree);
    assert_eq!((ledger.alive(), ledger.0.borrow().calls), (0, calls));
}

#[test]
fn after_a_panic_in_any_call_the_tree_can_be_halted_or_dropped() {
    let mut halts = 0;
    for (panic_at, then_halt) in (1..300).flat_map(|call| [(call, true), (call, false)]) {
        let (mut tree, ledger) = (Busy::new(), Ledger::default());
        ledger.0.borrow_mut().panic_at = Some(panic_at);
        assert!(panics(|| loop {
            for _ in 0..TICKS / 3 {
                tree.tick(&ledger);
            }
            tree.halt(&ledger);
        }));
        if then_halt {
            tree.halt(&ledger);
            assert_eq!((ledger.alive(), tree.stacks().count()), (0, 0), "call {panic_at}");
        }
        drop(tree);
        for life in &ledger.0.borrow().lives {
            assert_eq!(life.drops, 1, "call {panic_at}");
            assert!(life.halts + u32::from(life.finished) <= 1, "call {panic_at}");
            halts += life.halts;
        }
    }
    assert!(halts > 1_000, "the runs must reach halts, but made {halts}");
}
