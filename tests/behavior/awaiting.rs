//! `await`, and the jobs that the library makes.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use bt_runtime::alarm::Alarm;
use bt_runtime::job::{Boxed, Job};
use bt_runtime::{Micros, Node, Observer, Status, Task, behavior_tree, job};

use crate::sleeping::Wakes;
use crate::stage::{Failure, Running, Success};

/// A driver whose calls end when they are answered.
#[derive(Clone, Default)]
struct Line(Arc<Mutex<Wire>>);

#[derive(Default)]
struct Wire {
    calls: Vec<String>,
    answer: Option<Result<u16, u8>>,
    waker: Option<Waker>,
}

struct Hangup(Line, u16);

impl Drop for Hangup {
    fn drop(&mut self) {
        self.0.note(format!("drop {}", self.1));
    }
}

impl Line {
    async fn call(self, request: u16) -> Result<u16, u8> {
        self.note(format!("call {request}"));
        let _hangup = Hangup(self.clone(), request);
        poll_fn(|cx| {
            let mut wire = self.0.lock().unwrap();
            wire.waker = Some(cx.waker().clone());
            wire.answer.take().map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    fn note(&self, call: String) {
        self.0.lock().unwrap().calls.push(call);
    }

    fn answer(&self, answer: Result<u16, u8>) {
        let mut wire = self.0.lock().unwrap();
        wire.answer = Some(answer);
        wire.waker.take().into_iter().for_each(Waker::wake);
    }

    fn calls(&self) -> String {
        std::mem::take(&mut self.0.lock().unwrap().calls).join(", ")
    }
}

type Call<'a> = dyn Job<u16, Output = Result<u16, u8>> + 'a;

/// Runs a test on each of the library's jobs.
fn with_each_job(test: impl Fn(&mut Call<'_>, &Line)) {
    let line = Line::default();
    job!(local = async |request| line.clone().call(request).await);
    job!(pinned = |request| line.clone().call(request));
    let owned = line.clone();
    let mut boxed = Boxed::new(move |request| owned.clone().call(request));
    for job in [&mut local as &mut Call<'_>, &mut pinned, &mut boxed] {
        test(job, &line);
        job.cancel();
        line.calls();
    }
}

#[derive(Default)]
struct Errors(Vec<String>);

impl Observer for Errors {
    fn on_error(&mut self, node: Node, error: Option<&dyn Debug>) {
        self.0.push(format!("{node}: {:?}", error.unwrap()));
    }
}

behavior_tree! {
    #[save]
    #[derive(Clone)]
    tree Relay(line: &mut Call<'_>) {
        blackboard { sum: u16 }

        let first: u16 = 1,
        let second: u16 = await(line, first)?,
        let third: Result<u16, u8> = await(line, second),
        action(bb.sum = first + second + third.unwrap_or(100)),
    }
}

#[test]
fn a_let_stores_the_output_and_fails_at_a_question() {
    with_each_job(|job, line| {
        let (mut tree, mut errors) = (Relay::new(), Errors::default());
        assert_eq!([tree.tick(job), tree.tick(job)], [Running; 2]);
        line.answer(Ok(20));
        assert_eq!((tree.tick(job), line.calls().as_str()), (Running, "call 1, drop 1, call 20"));
        line.answer(Err(9));
        assert_eq!((tree.tick(job), tree.blackboard.sum), (Success, 121));

        line.answer(Err(7));
        assert_eq!(tree.tick_observed(&mut errors, job), Failure);
        assert_eq!(errors.0, ["await(line, first): 7"]);
        assert!(!job.is_busy());
    });
}

#[test]
fn a_halt_drops_the_future_at_once() {
    with_each_job(|job, line| {
        let mut tree = Relay::new();
        tree.tick(job);
        tree.halt(job);
        assert_eq!((line.calls().as_str(), job.is_busy()), ("call 1, drop 1", false));
    });
}

#[test]
fn a_dropped_tree_leaves_its_job_busy_until_it_is_cancelled() {
    with_each_job(|job, line| {
        Relay::new().tick(job);
        let (mut tree, mut errors) = (Relay::new(), Errors::default());
        assert_eq!(tree.tick_observed(&mut errors, job), Failure);
        assert_eq!(errors.0, ["await(line, first): the job is busy with another request"]);
        assert_eq!(line.calls(), "call 1");
        job.cancel();
        assert_eq!((tree.tick(job), line.calls().as_str()), (Running, "drop 1, call 1"));
    });
}

#[test]
fn a_restored_node_asks_again_in_place_of_any_request() {
    with_each_job(|job, line| {
        let mut tree = Relay::new();
        line.answer(Ok(20));
        tree.tick(job);
        let save = serde_json::to_string(&tree).unwrap();
        line.calls();

        let mut restored: Relay = serde_json::from_str(&save).unwrap();
        assert_eq!([restored.tick(job), restored.tick(job)], [Running; 2]);
        assert_eq!(line.calls(), "drop 20, call 20");
        serde_json::from_str::<Relay>(&save).unwrap().halt(job);
        assert!(!job.is_busy());
    });
}

#[test]
fn a_clone_that_is_rolled_back_to_asks_again_once_the_job_is_cancelled() {
    with_each_job(|job, line| {
        let mut tree = Relay::new();
        tree.tick(job);
        let mut earlier = tree.clone();
        line.answer(Ok(20));
        tree.tick(job);
        job.cancel();
        line.calls();
        assert_eq!((earlier.tick(job), line.calls().as_str()), (Running, "call 1"));
    });
}

#[test]
fn a_job_gets_the_alarms_waker_or_else_is_polled() {
    with_each_job(|job, line| {
        let (mut tree, wakes) = (Relay::new(), Arc::new(Wakes::default()));
        let (mut alarm, waker) = (Alarm::new(Micros(10)), Waker::from(Arc::clone(&wakes)));
        tree.tick_with_alarm(&mut *job, &mut alarm);
        assert_eq!(alarm.sleep(), Some(Micros(10)));

        let mut alarm = alarm.with_waker(&waker);
        tree.tick_with_alarm(&mut *job, &mut alarm);
        assert_eq!((alarm.sleep(), wakes.take()), (None, 0));
        line.answer(Ok(1));
        assert_eq!(wakes.take(), 1);
    });
}

#[test]
fn a_priority_halts_its_running_child_before_it_awaits() {
    behavior_tree! {
        tree T(line: &mut Call<'_>, urgent: &bool) {
            priority {
                sequence { condition(*urgent), let _reply: u16 = await(line, 2)?, wait_ticks(1) },
                sequence { let _reply: u16 = await(line, 1)? },
            }
        }
    }
    with_each_job(|job, line| {
        let mut tree = T::new();
        assert_eq!([false, true].map(|urgent| tree.tick(job, &urgent)), [Running; 2]);
        assert_eq!(line.calls(), "call 1, drop 1, call 2");
    });
}

#[test]
fn the_output_counts_as_an_actions_does() {
    behavior_tree! {
        tree T(job: &mut impl Job<Output = Result<Status, u8>>) { await(job) }
    }
    let outputs = RefCell::new(vec![Err(3), Ok(Failure), Ok(Success), Ok(Running)]);
    job!(next = async |()| outputs.borrow_mut().pop().unwrap());
    let (mut tree, mut errors) = (T::new(), Errors::default());
    let statuses = [(); 4].map(|()| tree.tick_observed(&mut errors, &mut next));
    assert_eq!(statuses, [Running, Success, Failure, Failure]);
    assert_eq!(errors.0, ["await(job): 3"]);
}

#[test]
fn a_busy_job_leaves_the_request_unevaluated() {
    struct Robot {
        queue: Vec<u8>,
        send: Boxed<u8, ()>,
    }

    behavior_tree! {
        tree T(robot: &mut Robot) {
            parallel(success = 1) {
                await(robot.send, robot.queue.pop()?),
                await(&mut robot.send, robot.queue.pop()?),
            }
        }
    }
    let mut robot = Robot { queue: vec![1, 2], send: Boxed::new(|_| std::future::pending()) };
    let mut tree = T::new();
    assert_eq!((tree.tick(&mut robot), robot.queue.len()), (Running, 1));
    tree.halt(&mut robot);
    robot.queue.clear();
    assert_eq!((tree.tick(&mut robot), robot.send.is_busy()), (Failure, false));
}

#[test]
fn a_job_may_take_any_request_and_stand_in_a_slot() {
    struct Anything(bool);

    impl<Request> Job<Request> for Anything {
        type Output = ();

        fn is_busy(&self) -> bool {
            self.0
        }

        fn start(&mut self, _: Request) {
            self.0 = true;
        }

        fn poll(&mut self, _: &mut Context<'_>) -> Poll<()> {
            Poll::Pending
        }

        fn cancel(&mut self) {
            self.0 = false;
        }
    }

    behavior_tree! {
        tree Frame(job: &mut Anything) { slot work }

        tree T(job: &mut Anything) { subtree Frame(job) { work(job) => await(job, "text") } }
    }
    let (mut tree, mut job) = (T::new(), Anything(false));
    assert_eq!((tree.tick(&mut job), job.0), (Running, true));
    tree.halt(&mut job);
    assert!(!job.0);
}

#[test]
fn a_tree_can_be_halted_after_its_job_has_panicked() {
    let calls = Cell::new(0);
    job!(broken = async |_| -> Result<u16, u8> { panic!("call {}", calls.replace(1)) });
    let mut tree = Relay::new();
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut broken))).is_err());
    tree.halt(&mut broken);
    assert_eq!(tree.tick(&mut broken), Failure);
}

#[test]
fn a_future_that_drives_a_pinned_job_is_send() {
    let (line, mut tree) = (Line::default(), Relay::new());
    let driven = async {
        job!(call = |request| line.clone().call(request));
        let tick = |alarm: &mut Alarm<'_>| tree.tick_with_alarm(&mut call as &mut Call<'_>, alarm);
        bt_runtime::alarm::drive(Micros(10), tick, |_| std::future::pending::<()>()).await
    };
    std::thread::scope(|scope| {
        scope.spawn(move || std::pin::pin!(driven).poll(&mut Context::from_waker(Waker::noop())));
    });
    assert_eq!(line.calls(), "call 1, drop 1");
}
