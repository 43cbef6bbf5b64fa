use core::future::pending;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use embassy_time::Timer;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::spi::{ErrorKind, ErrorType, Operation, SpiDevice};

use crate::log::log_value;
use crate::radio::{ACKNOWLEDGED, READ_STATUS, TRANSMIT};

const AIR_MILLIS: u64 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Heard,
    Unheard,
    Hangs,
}

static PACKETS: AtomicUsize = AtomicUsize::new(0);

fn fate_of_latest_packet() -> Fate {
    match PACKETS.load(Relaxed) {
        2 | 7..=9 | 15 => Fate::Hangs,
        4 | 17 => Fate::Unheard,
        _ => Fate::Heard,
    }
}

pub struct Spi;

impl ErrorType for Spi {
    type Error = ErrorKind;
}

impl SpiDevice for Spi {
    async fn transaction(&mut self, steps: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        super::transfer_time().await;
        match steps {
            [Operation::Write([TRANSMIT, high, low])] => {
                PACKETS.store(PACKETS.load(Relaxed) + 1, Relaxed);
                log_value("on air", u16::from_be_bytes([*high, *low]).into());
            }
            [Operation::TransferInPlace([byte @ READ_STATUS])] => {
                *byte = if fate_of_latest_packet() == Fate::Heard { ACKNOWLEDGED } else { 0 };
            }
            _ => return Err(ErrorKind::Other),
        }
        Ok(())
    }
}

/// Low while a packet is on the air. The driver waits only for it to go high.
pub struct DonePin;

impl embedded_hal::digital::ErrorType for DonePin {
    type Error = embedded_hal::digital::ErrorKind;
}

impl Wait for DonePin {
    async fn wait_for_high(&mut self) -> Result<(), Self::Error> {
        if fate_of_latest_packet() == Fate::Hangs {
            pending::<()>().await;
        }
        Timer::after_millis(AIR_MILLIS).await;
        Ok(())
    }

    async fn wait_for_low(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    async fn wait_for_rising_edge(&mut self) -> Result<(), Self::Error> {
        self.wait_for_high().await
    }

    async fn wait_for_falling_edge(&mut self) -> Result<(), Self::Error> {
        pending().await
    }

    async fn wait_for_any_edge(&mut self) -> Result<(), Self::Error> {
        self.wait_for_high().await
    }
}
