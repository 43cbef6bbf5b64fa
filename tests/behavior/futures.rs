//! Futures as leaves.

use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::Poll;

use bt_runtime::{FutureTask, Task, behavior_tree};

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
