//! When the tree is ticked, on clocks that jump from one deadline to the next.

use std::future::{pending, ready};
use std::task::{Context, Poll};
use std::time::Duration;

use bt_runtime::job::Job;
use bt_runtime::testing::Trial;
use tokio::time::sleep;

use super::{FOR_THE_DRONE, PATIENCE};
use crate::IN_A_JAM;
use crate::city::Vehicle;
use crate::dispatcher::{Dispatcher, PERIOD};
use crate::tree::Dispatch;
use crate::wire::Fault;

const DAY: Duration = Duration::from_secs(86_400);

#[tokio::test(start_paused = true)]
async fn idle_days_cost_no_ticks() {
    let mut dispatcher = Dispatcher::spawn(PATIENCE, |_| ready(Ok(FOR_THE_DRONE)));
    sleep(DAY).await;
    dispatcher.orders.send(IN_A_JAM).unwrap();
    sleep(DAY).await;
    assert_eq!(dispatcher.decisions.try_recv(), Ok((Vehicle::Drone, Ok(FOR_THE_DRONE))));
    // The start, the order, the loop's next pass and the close.
    assert_eq!(dispatcher.close().await, 4);
}

#[tokio::test(start_paused = true)]
async fn waiting_for_the_model_costs_no_ticks() {
    let mut dispatcher = Dispatcher::spawn(PATIENCE, |_| pending());
    dispatcher.orders.send(IN_A_JAM).unwrap();
    sleep(DAY).await;
    assert_eq!(dispatcher.decisions.try_recv(), Ok((Vehicle::Van, Err(Fault::Slow))));
    // The order, the deadline, the loop's next pass and the close.
    assert_eq!(dispatcher.close().await, 4);
}

/// A job that gives its one output, if it has one, and is silent from then on.
struct Mock<Output> {
    output: Option<Output>,
    is_busy: bool,
}

impl<Request, Output> Job<Request> for Mock<Output> {
    type Output = Output;

    fn is_busy(&self) -> bool {
        self.is_busy
    }

    fn start(&mut self, _: Request) {
        self.is_busy = true;
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<Output> {
        self.is_busy = self.output.is_none();
        self.output.take().map_or(Poll::Pending, Poll::Ready)
    }

    fn cancel(&mut self) {
        self.is_busy = false;
    }
}

#[test]
fn the_request_is_cancelled_exactly_at_the_deadline() {
    let mut orders = Mock { output: Some(Some(IN_A_JAM)), is_busy: false };
    let mut model = Mock { output: None, is_busy: false };
    let (mut trial, mut uptime, mut sent) =
        (Trial::new(Dispatch::new(PATIENCE)), Duration::ZERO, vec![]);
    trial.fast_forward((2 * PATIENCE).into(), PERIOD, |trial, slept, alarm| {
        uptime += slept.into();
        let mut send = |vehicle, why| sent.push((uptime, vehicle, why));
        trial.tick_with_alarm((&uptime, &mut orders, &mut model, &mut send), alarm)
    });
    assert_eq!(sent, [(PATIENCE, Vehicle::Van, Err(Fault::Slow))]);
    assert!(!model.is_busy && orders.is_busy);
}
