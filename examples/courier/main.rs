//! A courier's dispatcher on tokio. For each order its tree asks a learned model whether a bike, a
//! van or a drone will be on time, and uses a rule of thumb if the model is slow or gone.
//!
//! Start with `tree.rs`, and then `dispatcher.rs`, which runs the tree.

mod city;
mod dispatcher;
mod model;
mod server;
#[cfg(test)]
mod tests;
mod tree;
mod wire;

use std::error::Error;
use std::time::Duration;

use fastrand::Rng;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use city::Order;
use dispatcher::{Dispatcher, PERIOD};
use model::{Chances, Model};
use server::Health;
use wire::{Fault, Reply};

const PAST_DELIVERIES: u32 = 6_000;
const PATIENCE: Duration = Duration::from_millis(200);
const BETWEEN_ORDERS: Duration = Duration::from_millis(200);

const NEARBY: Order = Order { km: 3.0, traffic: 0.9, wind: 0.9 };
const IN_A_GALE: Order = Order { km: 8.0, traffic: 0.1, wind: 0.9 };
const IN_A_JAM: Order = Order { km: 8.0, traffic: 0.9, wind: 0.1 };

const DAY: [(Health, Order); 6] = [
    (Health::Well, NEARBY),
    (Health::Well, IN_A_GALE),
    (Health::Well, IN_A_JAM),
    (Health::Overloaded, IN_A_JAM),
    (Health::Down, NEARBY),
    (Health::Well, IN_A_JAM),
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let training = Instant::now();
    let model = Model::train(PAST_DELIVERIES, &mut Rng::with_seed(1));
    println!(
        "Learned from {PAST_DELIVERIES} simulated deliveries in {:.0?}.\n",
        training.elapsed()
    );

    let health = watch::Sender::new(Health::Well);
    let server = server::spawn(model, health.subscribe()).await?;
    let started = Instant::now();
    let mut dispatcher = Dispatcher::spawn(PATIENCE, move |order| wire::ask(server, order));

    println!("km  traffic  wind  sent   why");
    for (state, order @ Order { km, traffic, wind }) in DAY {
        sleep(BETWEEN_ORDERS).await;
        health.send(state)?;
        dispatcher.orders.send(order)?;
        let (vehicle, why) = dispatcher.decisions.recv().await.ok_or("the tree has stopped")?;
        println!("{km:2}  {traffic:7}  {wind:4}  {:5}  {}", format!("{vehicle:?}"), explain(why));
    }

    let (ticks, time, period) =
        (dispatcher.close().await, started.elapsed(), Duration::from(PERIOD));
    let polls = time.div_duration_f32(period);
    println!(
        "\n{ticks} ticks in {time:.1?}. Polling every {period:?} would have taken {polls:.0}."
    );
    Ok(())
}

fn explain(why: Reply) -> String {
    match why {
        Ok(Chances { bike, van, drone }) => {
            format!("chance of being on time: bike {bike:.2}, van {van:.2}, drone {drone:.2}")
        }
        Err(Fault::Slow) => format!("rule of thumb: the model gave no answer in {PATIENCE:?}"),
        Err(Fault::Gone) => "rule of thumb: the model is gone".into(),
        Err(Fault::Malformed) => "rule of thumb: the model's reply is malformed".into(),
    }
}
