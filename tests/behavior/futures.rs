//! Futures as leaves.

use std::fmt::Debug;
use std::future::{Ready, poll_fn, ready};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::Poll;

use bt_runtime::{FutureTask, Node, Observer, Task, behavior_tree};

use crate::stage::{Failure, Running, Success};

type Job = FutureTask<Pin<Box<dyn Future<Output = Result<bool, TryRecvError>>>>>;

fn reply(inbox: Rc<Receiver<u32>>) -> Job {
    FutureTask::new(Box::pin(async move {
        let receive = poll_fn(|_| match inbox.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            other => Poll::Ready(other),
        });
        Ok(receive.await? == 42)
    }))
}

behavior_tree! {
    tree Ask(inbox: &Rc<Receiver<u32>>) { task::<Job>(reply(Rc::clone(inbox))) }
}

#[test]
fn the_output_is_the_result() {
    let (sender, inbox) = channel();
    let (mut tree, inbox) = (Ask::new(), Rc::new(inbox));
    for (answer, status) in [(42, Success), (41, Failure)] {
        assert_eq!(tree.tick(&inbox), Running);
        sender.send(answer).unwrap();
        assert_eq!(tree.tick(&inbox), status);
    }
    drop(sender);
    assert_eq!(tree.tick(&inbox), Failure);
}

#[test]
fn a_halt_drops_the_future() {
    let (_sender, inbox) = channel();
    let (mut tree, inbox) = (Ask::new(), Rc::new(inbox));
    tree.tick(&inbox);
    assert_eq!(Rc::strong_count(&inbox), 2);
    tree.halt(&inbox);
    assert_eq!(Rc::strong_count(&inbox), 1);
}

#[test]
fn a_finished_future_is_not_polled_again() {
    let mut task = FutureTask::new(Box::pin(async {}));
    assert_eq!([task.tick(()), task.tick(())], [Success, Failure]);
}

#[test]
fn the_observer_hears_of_the_error() {
    struct Errors(Vec<String>);

    impl Observer for Errors {
        fn on_error(&mut self, node: Node, error: Option<&dyn Debug>) {
            self.0.push(format!("{} {error:?}", node.label().unwrap()));
        }
    }

    struct Opaque;
    type Fails<E> = FutureTask<Ready<Result<(), E>>>;

    behavior_tree! {
        tree T(inbox: &Rc<Receiver<u32>>) {
            selector {
                task::<Fails<u8>>(FutureTask::new(ready(Err(42)))) "at once",
                task::<Box<Fails<u8>>>(Box::new(FutureTask::new(ready(Err(7))))) "boxed",
                task::<Fails<Opaque>>(FutureTask::new(ready(Err(Opaque)))) "opaque",
                task::<Job>(reply(Rc::clone(inbox))) "later",
            }
        }
    }
    let (sender, inbox) = channel();
    let (mut tree, inbox, mut errors) = (T::new(), Rc::new(inbox), Errors(Vec::new()));
    assert_eq!(tree.tick_observed(&mut errors, &inbox), Running);
    drop(sender);
    assert_eq!(tree.tick_observed(&mut errors, &inbox), Failure);
    let expected = ["at once Some(42)", "boxed Some(7)", "opaque None", "later Some(Disconnected)"];
    assert_eq!(errors.0, expected);
}
