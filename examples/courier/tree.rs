//! The tree that picks a vehicle for each order. It knows nothing of tokio or of sockets.

use std::time::Duration;

use bt_runtime::behavior_tree;
use bt_runtime::job::Job;

use crate::city::{Order, Vehicle};
use crate::model::Chances;
use crate::wire::{Fault, Reply};

behavior_tree! {
    /// Tells `send` a vehicle for each order, and why. It fails when there are no more orders.
    pub tree Dispatch(
        uptime: &Duration,
        next_order: &mut impl Job<Output = Option<Order>>,
        model: &mut impl Job<Order, Output = Reply>,
        send: &mut impl FnMut(Vehicle, Reply),
        patience: Duration,
    ) {
        clock = *uptime;

        until_failure {
            let order: Order = await(next_order)?,
            selector {
                timeout(patience) {
                    let reply: Reply = await(model, order),
                    match reply {
                        Ok(chances: Chances) => utility {
                            chances.bike => action(send(Vehicle::Bike, reply)),
                            chances.van => action(send(Vehicle::Van, reply)),
                            chances.drone => action(send(Vehicle::Drone, reply)),
                        },
                        Err(_) => action(send(rule_of_thumb(order), reply)),
                    },
                },
                action(send(rule_of_thumb(order), Err(Fault::Slow))),
            },
        }
    }
}

pub fn rule_of_thumb(order: Order) -> Vehicle {
    if order.km < 5.5 { Vehicle::Bike } else { Vehicle::Van }
}
