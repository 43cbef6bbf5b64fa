//! Trees of different types behind `dyn DynTree`.

use std::fmt::{self, Write};

use bt_runtime::alarm::Alarm;
// With both globs, a method of a tree's own type must still have one meaning.
use bt_runtime::dynamic::*;
use bt_runtime::record::{Recorder, Track};
use bt_runtime::*;

use crate::stage::{Play, Stage, Success};

type Mind = dyn for<'a> DynTree<&'a mut Stage> + Send;

behavior_tree! {
    /// Calls every hook of an observer but `__unwind`.
    tree Busy(stage: &mut Stage) {
        clock = stage.now;
        blackboard { laps: u32 }

        priority(resume) {
            guard(stage.flag) { log("stunned after {}", bb.laps), wait(5ms) },
            sequence {
                force_success { action(Err::<(), _>(bb.laps)) },
                parallel(on_conflict = wait) {
                    #[claims(legs)]
                    timeout(3ms) {
                        try { task(Play::new(stage, "go", "R")) } on_halt { wait(2ms) }
                    },
                    #[claims(legs)]
                    subtree Counting(stage),
                    action(bb.laps += 1),
                },
            },
        }
    }

    tree Counting(stage: &mut Stage) {
        clock = stage.now;
        blackboard { count: u8 }

        forever { action(bb.count += 1), wait(2ms) }
    }
}

/// Writes down each hook that it hears.
#[derive(Default)]
struct Diary(String);

macro_rules! write_down {
    ($($hook:ident($($name:ident: $type:ty),*))*) => {
        impl Observer for Diary {
            $(fn $hook(&mut self, $($name: $type),*) {
                writeln!(self.0, "{} {:?}", stringify!($hook), ($($name,)*)).unwrap();
            })*
        }

        const HOOKS: &[&str] = &[$(stringify!($hook)),*];
    };
}

write_down! {
    on_start(node: Node)
    on_result(node: Node, status: Status)
    on_halt(node: Node, cause: Option<Node>)
    on_log(node: Node, text: fmt::Arguments<'_>)
    on_error(node: Node, error: Option<&dyn fmt::Debug>)
    on_conflict(conflict: Conflict)
    on_branch_pause(node: Node)
    on_branch_resume(node: Node)
    __wait_for_outro(node: Node, cause: Option<Node>)
    __visit(node: Node)
}

fn moments() -> impl Iterator<Item = (u64, bool)> {
    (0..30).map(|millis| (millis, millis % 11 == 2))
}

/// All that can be seen of a tree that is run in every way. A macro, so that the same words are
/// compiled for a tree's own type and for the trait object.
macro_rules! story {
    ($tree:expr) => {{
        let (mut tree, mut stage, mut diary) = ($tree, Stage::default(), Diary::default());
        let mut alarm = Alarm::new(Micros(10));
        for (millis, flag) in moments() {
            stage.at(millis).flag = flag;
            let status = match millis % 4 {
                0 => tree.tick(&mut stage),
                1 => tree.tick_with_alarm(&mut stage, &mut alarm),
                2 => tree.tick_observed(&mut diary, &mut stage),
                _ => tree.tick_observed_with_alarm(&mut diary, &mut stage, &mut alarm),
            };
            let (sleep, calls) = (alarm.sleep(), stage.calls());
            write!(diary.0, "{status:?} {sleep:?} {calls} {:?} {}", tree.stacks(), tree.display())
                .unwrap();
            match millis {
                17 => tree.halt(&mut stage),
                20 => tree.on_branch_pause(&mut stage),
                21 => tree.on_branch_resume(&mut stage),
                25 => tree.halt_observed(&mut diary, &mut stage),
                _ => {}
            }
        }
        diary.0
    }};
}

#[test]
fn a_boxed_tree_runs_and_shows_as_it_does_unboxed() {
    let minds: [Box<Mind>; 2] = [Box::new(Busy::new()), Box::new(Counting::new())];
    assert_eq!(minds.each_ref().map(|mind| mind.info().name()), ["Busy", "Counting"]);
    assert_eq!(minds.map(|mind| story!(mind)), [story!(Busy::new()), story!(Counting::new())]);
}

/// The bytes of two agents that take turns, and what an observer and an alarm were told.
macro_rules! recording {
    ($first:expr, $second:expr) => {{
        let (mut bytes, mut stage, mut diary) = (Vec::new(), Stage::default(), Diary::default());
        let mut recorder = Recorder::new(|written: &[u8]| bytes.extend_from_slice(written));
        let (mut first, mut second, mut alarm) = ($first, $second, Alarm::new(Micros(10)));
        let [mut one, mut two] = ["one", "two"].map(Track::new);
        for (millis, flag) in moments() {
            let stage = stage.at(millis);
            stage.flag = flag;
            let statuses = [
                recorder.tick_observed(&mut diary, &mut one, &mut first, stage),
                recorder.tick_with_alarm(&mut two, &mut second, stage, &mut alarm),
            ];
            writeln!(diary.0, "{statuses:?} {:?}", alarm.sleep()).unwrap();
        }
        recorder.halt(&mut one, &mut first, &mut stage);
        recorder.halt_observed(&mut diary, &mut two, &mut second, &mut stage);
        (bytes, diary.0)
    }};
}

#[test]
fn a_boxed_or_borrowed_tree_is_recorded_byte_for_byte_as_it_is_unboxed() {
    let plain = recording!(Busy::new(), Counting::new());
    let (mut busy, mut counting) = (Busy::new(), Counting::new());
    assert_eq!(recording!(&mut busy as &mut Mind, &mut counting as &mut Mind), plain);
    let [busy, counting]: [Box<Mind>; 2] = [Box::new(Busy::new()), Box::new(Counting::new())];
    assert_eq!(recording!(busy, counting), plain);
    assert_ne!(recording!(Counting::new(), Busy::new()).0, plain.0);
}

#[test]
fn a_panic_in_a_boxed_tree_is_recorded_as_it_is_unboxed() {
    behavior_tree! {
        tree Fragile() {
            blackboard { left: u8 = 1 }

            forever { action(bb.left = bb.left.checked_sub(1).expect("none left")) }
        }
    }
    fn bytes_of(mut tree: impl record::Recordable<()>) -> Vec<u8> {
        let (mut bytes, mut track) = (Vec::new(), Track::new("fragile"));
        let mut recorder = Recorder::new(|written: &[u8]| bytes.extend_from_slice(written));
        recorder.tick(&mut track, &mut tree, ());
        let tick = std::panic::AssertUnwindSafe(|| recorder.tick(&mut track, &mut tree, ()));
        std::panic::catch_unwind(tick).unwrap_err();
        bytes
    }
    assert_eq!(bytes_of(&mut Fragile::new() as &mut dyn DynTree<()>), bytes_of(Fragile::new()));
}

#[test]
fn any_context_and_any_tree_that_stands_alone_can_be_behind_the_trait() {
    struct Frame<'f>(&'f mut String);

    behavior_tree! {
        tree Say<'w>(frame: &mut Frame<'_>, out: &mut dyn Write, ref word: Option<&'w str>) {
            action(frame.0.push_str(word.unwrap_or("?"))),
            action(out.write_char('!')),
        }

        tree Fill<T: Copy>(shelf: &mut impl Extend<T>, item: T) { action(shelf.extend([item])) }
    }
    trait Speaker: for<'a, 'f> DynTree<(&'a mut Frame<'f>, &'a mut (dyn Write + 'a))> + Sync {}
    impl Speaker for Say<'_> {}

    let (word, mut text, mut out) = (String::from("hi"), String::new(), String::new());
    let mut speaker: Box<dyn Speaker + '_> = Box::new(Say::new(Some(&word)));
    let (mut recorder, mut track) = (Recorder::new(|_: &[u8]| {}), Track::new("speaker"));
    speaker.tick((&mut Frame(&mut text), &mut out));
    recorder.tick(&mut track, &mut speaker, (&mut Frame(&mut text), &mut out));
    assert_eq!((text.as_str(), out.as_str()), ("hihi", "!!"));

    let (fill, mut shelf): (&mut dyn for<'a> DynTree<&'a mut Vec<u8>>, _) =
        (&mut Fill::new(7), Vec::new());
    assert_eq!((fill.tick(&mut shelf), shelf), (Success, vec![7]));
}

#[test]
fn both_of_a_pair_hear_all_that_one_would_alone() {
    fn run(observer: &mut impl Observer) {
        let (mut tree, mut stage) = (Busy::new(), Stage::default());
        for (millis, flag) in moments() {
            stage.at(millis).flag = flag;
            tree.tick_observed(observer, &mut stage);
        }
    }
    let (mut alone, mut borrowed) = (Diary::default(), Diary::default());
    run(&mut alone);
    let unheard: Vec<_> = HOOKS.iter().filter(|hook| !alone.0.contains(*hook)).collect();
    assert!(unheard.is_empty(), "{unheard:?}");

    let mut three =
        (Diary::default(), (&mut borrowed as &mut dyn Observer, vec![NodeState::Ready]));
    run(&mut three);
    let (owned, (_, root)) = three;
    assert_eq!([&owned.0, &borrowed.0], [&alone.0; 2]);
    assert_ne!(root, [NodeState::Ready]);
}

#[test]
fn alarms_pauses_and_halts_reach_every_level_of_a_tree_that_boxes_itself() {
    behavior_tree! {
        tree Nested(stage: &mut Stage, depth: u32) {
            clock = stage.now;

            finally(stage.note(&format!("end {depth}"))) {
                if depth == 0 {
                    wait(5ms)
                } else {
                    task::<Box<Nested>>(Box::new(Nested::new(depth - 1)))
                }
            }
        }
    }
    let (mut tree, mut stage, mut alarm) =
        (Nested::new(2), Stage::default(), Alarm::new(Micros(1)));
    tree.tick(stage.at(0));
    tree.on_branch_pause(stage.at(2));
    tree.on_branch_resume(stage.at(100));
    tree.tick_with_alarm(stage.at(101), &mut alarm);
    assert_eq!(alarm.sleep(), Some(Micros::from_millis(2)));
    tree.halt(&mut stage);
    assert_eq!(stage.calls(), "end 0, end 1, end 2");
}
