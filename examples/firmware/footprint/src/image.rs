//! What a linked image puts in flash and RAM.

use std::fs;
use std::path::Path;

use object::elf::{SHF_ALLOC, SHF_WRITE};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags};

use crate::Result;

pub struct Image {
    /// The vectors, code, constants and initial values. Symbols are not loaded, so not included.
    flashed: Vec<u8>,
    /// The bytes of all statics that can be written.
    pub ram: u64,
    /// The first instruction of the harness's `measured_tick`.
    pub tick_address: u64,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)?;
        let file = object::File::parse(&*bytes)?;
        let (mut flashed, mut ram) = (Vec::new(), 0);
        for section in file.sections() {
            let SectionFlags::Elf { sh_flags } = section.flags() else { continue };
            if sh_flags & u64::from(SHF_ALLOC) != 0 {
                flashed.extend(section.data()?);
            }
            if sh_flags & u64::from(SHF_WRITE) != 0 {
                ram += section.size();
            }
        }
        let tick = file
            .symbols()
            .find(|symbol| symbol.name().is_ok_and(|name| name.contains("measured_tick")))
            .ok_or_else(|| format!("{} has no `measured_tick`", path.display()))?;
        // The lowest bit only marks Thumb code.
        Ok(Self { flashed, ram, tick_address: tick.address() & !1 })
    }

    pub fn flash(&self) -> u64 {
        self.flashed.len() as u64
    }

    pub fn contains(&self, text: &str) -> bool {
        self.flashed.windows(text.len()).any(|window| window == text.as_bytes())
    }
}
