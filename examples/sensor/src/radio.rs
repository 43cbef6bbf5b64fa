//! The driver of a packet radio on SPI.

use embedded_hal_async::digital::Wait;
use embedded_hal_async::spi::SpiDevice;

use crate::Fault;

/// Sends the two bytes that follow, in place of any packet that is under way.
pub(crate) const TRANSMIT: u8 = 0x10;
pub(crate) const READ_STATUS: u8 = 0x20;
pub(crate) const ACKNOWLEDGED: u8 = 1;

pub struct Radio<Spi, Pin> {
    pub spi: Spi,
    /// Goes high when a packet has been sent.
    pub done: Pin,
}

impl<Spi: SpiDevice, Pin: Wait> Radio<Spi, Pin> {
    /// Fails if the packet is not acknowledged, and never ends if the radio hangs.
    pub async fn send(&mut self, value: u16) -> Result<(), Fault> {
        let [high, low] = value.to_be_bytes();
        self.spi.write(&[TRANSMIT, high, low]).await.map_err(|_| Fault)?;
        self.done.wait_for_high().await.map_err(|_| Fault)?;
        let mut status = [READ_STATUS];
        self.spi.transfer_in_place(&mut status).await.map_err(|_| Fault)?;
        if status == [ACKNOWLEDGED] { Ok(()) } else { Err(Fault) }
    }
}
