//! `cargo bt edit`, between temporary crates and an HTTP client.

mod checking;
mod compiling;
mod editor;
mod guards;
mod limits;
#[cfg(target_os = "linux")]
mod listening;
mod listing;
#[cfg(target_os = "linux")]
mod processes;
mod running;
mod saving;
#[path = "../support/mod.rs"]
mod support;
mod unsaved;
#[allow(dead_code)] // The rest starts the debugger.
#[path = "../view/viewer.rs"]
mod viewer;
