//! A second task, which commands the node through a channel.

use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use embassy_time::{Instant, Timer};

#[derive(Clone, Copy)]
pub enum Command {
    ReportEvery { secs: u8 },
    PowerOff,
}

pub static COMMANDS: Channel<CriticalSectionRawMutex, Command, 2> = Channel::new();

/// Each command, with the millisecond at which it is sent.
static SCRIPT: [(u32, Command); 3] = [
    // The node is asleep.
    (65_000, Command::ReportEvery { secs: 2 }),
    // The node is waiting for a radio that has hung.
    (73_100, Command::ReportEvery { secs: 30 }),
    (180_000, Command::PowerOff),
];

#[embassy_executor::task]
pub(crate) async fn gateway() {
    for (millis, command) in &SCRIPT {
        Timer::at(Instant::from_micros((millis * 1_000).into())).await;
        COMMANDS.send(*command).await;
    }
}
