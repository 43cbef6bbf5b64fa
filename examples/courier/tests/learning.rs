//! Is the model worth asking?

use std::future::ready;

use fastrand::Rng;

use super::PATIENCE;
use crate::PAST_DELIVERIES;
use crate::city::{Order, is_on_time};
use crate::dispatcher::Dispatcher;
use crate::model::Model;
use crate::wire::{Fault, Reply};

/// How many of 1,000 new orders the tree gets there on time. Each call has the same orders and luck.
async fn on_time(mut ask: impl FnMut(Order) -> Reply + Send + 'static) -> u32 {
    let mut dispatcher = Dispatcher::spawn(PATIENCE, move |order| ready(ask(order)));
    let (mut held_out, mut count) = (Rng::with_seed(2), 0);
    for _ in 0..1_000 {
        let order = Order::random(&mut held_out);
        dispatcher.orders.send(order).unwrap();
        let (vehicle, _) = dispatcher.decisions.recv().await.unwrap();
        count += u32::from(is_on_time(order, vehicle, &mut held_out));
    }
    count
}

#[tokio::test(start_paused = true)]
async fn training_is_what_makes_the_model_beat_the_rule_of_thumb() {
    let model = Model::train(PAST_DELIVERIES, &mut Rng::with_seed(1));
    let trained = on_time(move |order| Ok(model.predict(order))).await;
    let untrained = on_time(|order| Ok(Model::default().predict(order))).await;
    let rule = on_time(|_| Err(Fault::Gone)).await;
    println!("on time: trained {trained}, rule of thumb {rule}, untrained {untrained}");
    assert!(trained > rule + 50 && rule > untrained);
}
