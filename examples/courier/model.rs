//! Learns each vehicle's chance of being on time, by logistic regression on past deliveries.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::city::{LONGEST_KM, Order, VEHICLES, Vehicle, is_on_time};

const LEARNING_RATE: f32 = 0.2;

type Features = [f32; 4];

/// How likely each vehicle is to be on time, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chances {
    pub bike: f32,
    pub van: f32,
    pub drone: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Model {
    weights: [Features; VEHICLES.len()],
}

impl Model {
    /// Sends random orders by random vehicles, and takes one gradient step after each.
    pub fn train(deliveries: u32, rng: &mut Rng) -> Self {
        let mut model = Self::default();
        for _ in 0..deliveries {
            let (order, vehicle) = (Order::random(rng), VEHICLES[rng.usize(..VEHICLES.len())]);
            let error = f32::from(is_on_time(order, vehicle, rng)) - model.chance(order, vehicle);
            for (weight, feature) in model.weights[vehicle as usize].iter_mut().zip(features(order))
            {
                *weight += LEARNING_RATE * error * feature;
            }
        }
        model
    }

    pub fn predict(&self, order: Order) -> Chances {
        let [bike, van, drone] = VEHICLES.map(|vehicle| self.chance(order, vehicle));
        Chances { bike, van, drone }
    }

    fn chance(&self, order: Order, vehicle: Vehicle) -> f32 {
        let terms = self.weights[vehicle as usize].iter().zip(features(order));
        let log_odds: f32 = terms.map(|(weight, feature)| weight * feature).sum();
        1.0 / (1.0 + (-log_odds).exp())
    }
}

/// A bias and the inputs, all from -1 to 1 so that one learning rate suits them.
fn features(order: Order) -> Features {
    [1.0, order.km / LONGEST_KM, order.traffic, order.wind].map(|input| 2.0 * input - 1.0)
}
