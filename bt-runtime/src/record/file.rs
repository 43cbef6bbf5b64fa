//! Recording to a file.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::{format, fs};

use super::{Recorder, Sink};

/// The [`Sink`] of [`Recorder::create`].
#[derive(Debug)]
pub struct FileSink(io::Result<BufWriter<fs::File>>);

impl Recorder<FileSink> {
    /// Records to a file, replacing any that is there.
    ///
    /// # Errors
    ///
    /// If the file cannot be made.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot record to {}: {error}", path.display()))
        };
        Ok(Self::new(FileSink(Ok(BufWriter::new(fs::File::create(path).map_err(named)?)))))
    }

    /// Writes out what is left, as dropping does, and says whether all was written.
    ///
    /// # Errors
    ///
    /// The first that any write gave. Recording stopped there, and the trees ran on.
    pub fn finish(self) -> io::Result<()> {
        self.sink.0?.flush()
    }
}

impl Sink for FileSink {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if let Some(Err(error)) = self.0.as_mut().ok().map(|file| file.write_all(bytes)) {
            self.0 = Err(error);
        }
    }

    #[inline]
    fn is_ready(&mut self) -> bool {
        self.0.is_ok()
    }
}
