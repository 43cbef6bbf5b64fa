//! Runs the tree as a tokio task, which sleeps until an order, a reply or a deadline wakes it.

use std::time::Duration;

use bt_runtime::alarm::{self, Alarm};
use bt_runtime::{Micros, Task, job};
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use crate::city::{Order, Vehicle};
use crate::tree::Dispatch;
use crate::wire::Reply;

/// How often to poll what has no waker or deadline. Here that is only the loop's next pass,
/// so orders that have queued up are taken one a period.
pub const PERIOD: Micros = Micros::from_millis(10);

pub struct Dispatcher {
    pub orders: mpsc::UnboundedSender<Order>,
    pub decisions: mpsc::UnboundedReceiver<(Vehicle, Reply)>,
    task: JoinHandle<u32>,
}

impl Dispatcher {
    pub fn spawn<F>(patience: Duration, ask: impl FnMut(Order) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Reply> + Send,
    {
        let (orders, inbox) = mpsc::unbounded_channel();
        let (outbox, decisions) = mpsc::unbounded_channel();
        let task = tokio::spawn(async move {
            // A job made of an `async` closure is not `Send`, and the future of a plain closure
            // cannot borrow the inbox mutably. So it borrows a lock.
            let inbox = Mutex::new(inbox);
            job!(next_order = |()| async { inbox.lock().await.recv().await });
            job!(model = ask);
            // This fails only once the dispatcher is dropped, which ends the orders too.
            let mut send = |vehicle, why| _ = outbox.send((vehicle, why));

            let (mut tree, started, mut ticks) = (Dispatch::new(patience), Instant::now(), 0);
            let tick = |alarm: &mut Alarm<'_>| {
                ticks += 1;
                let context = (&started.elapsed(), &mut next_order, &mut model, &mut send);
                tree.tick_with_alarm(context, alarm)
            };
            alarm::drive(PERIOD, tick, |time| sleep(time.into())).await;
            ticks
        });
        Self { orders, decisions, task }
    }

    /// Lets the tree finish the orders that it has, and returns how many ticks it took in all.
    pub async fn close(self) -> u32 {
        drop(self.orders);
        self.task.await.expect("the tree does not panic")
    }
}
