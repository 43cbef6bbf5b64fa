//! `cargo bt view`, between the real recorder and an HTTP client.

mod counterexample;
#[path = "../../examples/scenes/courier.rs"]
mod courier;
mod damage;
mod firmware;
mod fixture;
mod holds;
mod live;
mod panics;
mod replay;
mod scale;
mod server;
#[path = "../../examples/scenes/tape.rs"]
mod tape;
mod tracks;
mod trees;
mod unfinished;
mod viewer;
