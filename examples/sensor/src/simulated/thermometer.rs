use embedded_hal_async::i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation};

const REFUSED_CONVERSION: u16 = 5;

/// A thermometer that grows warmer with each conversion.
#[derive(Default)]
pub struct Bus {
    conversions: u16,
}

impl ErrorType for Bus {
    type Error = ErrorKind;
}

impl I2c for Bus {
    async fn transaction(&mut self, _: u8, steps: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        super::transfer_time().await;
        match steps {
            [Operation::Write(_)] => self.conversions += 1,
            [Operation::Read([high, low])] => {
                [*high, *low] = (2_000 + 7 * self.conversions).to_be_bytes();
            }
            _ => return Err(ErrorKind::Other),
        }
        match self.conversions {
            REFUSED_CONVERSION => Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Address)),
            _ => Ok(()),
        }
    }
}
