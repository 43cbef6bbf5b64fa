//! All that the sensor node's programs share: everything but the behavior.

#![no_std]

pub mod board;
pub mod gateway;
pub mod log;
pub mod radio;
pub mod simulated;
pub mod thermometer;

/// A device did not answer, or refused.
#[derive(Clone, Copy, Debug)]
pub struct Fault;
