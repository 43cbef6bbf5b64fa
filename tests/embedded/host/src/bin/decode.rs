//! `decode FIRMWARE < FRAMES` prints each defmt frame as its level and its text.

use std::error::Error;
use std::io::{self, Read};
use std::{env, fs};

use defmt_decoder::{DecodeError, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let firmware = fs::read(env::args_os().nth(1).ok_or("usage: decode FIRMWARE < FRAMES")?)?;
    let table = Table::parse(&firmware)?.ok_or("the firmware has no defmt table")?;
    let mut frames = Vec::new();
    io::stdin().read_to_end(&mut frames)?;

    let mut decoder = table.new_stream_decoder();
    decoder.received(&frames);
    loop {
        match decoder.decode() {
            Ok(frame) => println!("{}", frame.display(false)),
            Err(DecodeError::UnexpectedEof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
