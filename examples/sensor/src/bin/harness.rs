//! Uses each shared part once and decides nothing, so its size is what the other two have in common.

#![no_std]
#![no_main]

use sensor::gateway::{COMMANDS, Command};
use sensor::log::{log, log_value};
use sensor::{board, simulated};

#[embassy_executor::task]
async fn node() {
    if let Ok(reading) = simulated::thermometer().measure().await
        && simulated::radio().send(reading).await.is_ok()
    {
        log("delivered");
    }
    if let Command::ReportEvery { secs } = COMMANDS.receive().await {
        log_value("new period", secs.into());
    }
    board::power_off()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::run(node())
}
