//! The sensor node in plain async Rust.

#![no_std]
#![no_main]

use embassy_futures::select::{Either, select};
use embassy_time::{Duration, Ticker, Timer, with_timeout};
use embedded_hal_async::{digital::Wait, i2c::I2c, spi::SpiDevice};
use sensor::gateway::{COMMANDS, Command};
use sensor::log::{log, log_value};
use sensor::radio::Radio;
use sensor::thermometer::Thermometer;
use sensor::{Fault, board, simulated};

async fn report(
    thermometer: &mut Thermometer<impl I2c>,
    radio: &mut Radio<impl SpiDevice, impl Wait>,
) -> Result<(), Fault> {
    let reading = thermometer.measure().await?;
    for _ in 0..3 {
        if let Ok(Ok(())) = with_timeout(Duration::from_millis(200), radio.send(reading)).await {
            return Ok(());
        }
        log("no answer");
        Timer::after_millis(50).await;
    }
    Err(Fault)
}

#[embassy_executor::task]
async fn node() {
    let (mut thermometer, mut radio) = (simulated::thermometer(), simulated::radio());
    let mut period_secs: u8 = 10;
    loop {
        let reports = async {
            let mut ticker = Ticker::every(Duration::from_secs(period_secs.into()));
            loop {
                match report(&mut thermometer, &mut radio).await {
                    Ok(()) => log("delivered"),
                    Err(Fault) => log("report missed"),
                }
                ticker.next().await;
            }
        };
        let Either::Second(command) = select(reports, COMMANDS.receive()).await;
        match command {
            Command::ReportEvery { secs } => {
                period_secs = secs;
                log_value("new period", secs.into());
            }
            Command::PowerOff => break,
        }
    }
    log("power off");
    board::power_off()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::run(node())
}
