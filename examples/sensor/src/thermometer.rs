//! The driver of a thermometer on I2C.

use embassy_time::Timer;
use embedded_hal_async::i2c::I2c;

use crate::Fault;

const ADDRESS: u8 = 0x48;
const CONVERT: u8 = 0x01;
const CONVERSION_MILLIS: u64 = 15;

pub struct Thermometer<Bus>(pub Bus);

impl<Bus: I2c> Thermometer<Bus> {
    /// Gives hundredths of a degree.
    pub async fn measure(&mut self) -> Result<u16, Fault> {
        self.0.write(ADDRESS, &[CONVERT]).await.map_err(|_| Fault)?;
        Timer::after_millis(CONVERSION_MILLIS).await;
        let mut reading = [0; 2];
        self.0.read(ADDRESS, &mut reading).await.map_err(|_| Fault)?;
        Ok(u16::from_be_bytes(reading))
    }
}
