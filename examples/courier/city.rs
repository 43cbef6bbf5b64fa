//! Orders, and a simulated city that says whether a delivery is on time.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub const LONGEST_KM: f32 = 10.0;
const PROMISED_MINUTES: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vehicle {
    Bike,
    Van,
    Drone,
}

pub const VEHICLES: [Vehicle; 3] = [Vehicle::Bike, Vehicle::Van, Vehicle::Drone];

/// A parcel to deliver. `traffic` and `wind` go from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub km: f32,
    pub traffic: f32,
    pub wind: f32,
}

impl Order {
    pub fn random(rng: &mut Rng) -> Self {
        Self { km: rng.f32() * LONGEST_KM, traffic: rng.f32(), wind: rng.f32() }
    }
}

/// Makes the trip. The model sees only the outcome, never these rules.
pub fn is_on_time(order: Order, vehicle: Vehicle, rng: &mut Rng) -> bool {
    let minutes = match vehicle {
        Vehicle::Bike => 2.0 + order.km * 5.0,
        Vehicle::Van => 10.0 + order.km * (1.0 + 5.0 * order.traffic),
        Vehicle::Drone => 8.0 + order.km * (1.0 + 7.0 * order.wind),
    };
    let luck = 0.8 + 0.4 * rng.f32();
    minutes * luck <= PROMISED_MINUTES
}
