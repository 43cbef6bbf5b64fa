//! `cargo bt view`, between the real recorder and an HTTP client.

mod agents;
mod counterexample;
#[path = "../../examples/scenes/courier.rs"]
mod courier;
mod damage;
mod firmware;
mod fixture;
mod holds;
mod large;
mod live;
mod panics;
mod program;
mod questions;
mod rejoining;
mod replay;
mod scale;
mod server;
#[path = "../../examples/scenes/tape.rs"]
mod tape;
mod tracks;
mod trees;
mod unfinished;
mod viewer;
