//! A recording in memory.

use bt_runtime::record::Sink;

/// A sink that drops ticks while it is `busy`.
#[derive(Default)]
pub struct Tape {
    pub bytes: Vec<u8>,
    pub busy: bool,
}

impl Sink for Tape {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn is_ready(&mut self) -> bool {
        !self.busy
    }
}
