//! Prints through semihosting. It links neither `core::fmt` nor a division, whose size would hide
//! the difference between the programs.

use embassy_time::Instant;
use semihosting::io::{Write, stdout};

/// Prints the time in seconds, and what has happened.
pub fn log(event: &str) {
    start_line(event);
    print(b"\n");
}

pub fn log_value(event: &str, value: u32) {
    start_line(event);
    end_line(value);
}

/// Prints a measurement, in which the programs may differ.
pub(crate) fn log_figure(name: &str, value: u32) {
    print(b"# ");
    print(name.as_bytes());
    end_line(value);
}

fn start_line(event: &str) {
    let micros = digits(Instant::now().as_micros() as u32);
    for part in [&micros[..3], b".", &micros[3..6], b" ", event.as_bytes()] {
        print(part);
    }
}

fn end_line(value: u32) {
    let digits = digits(value);
    let mut digits = &digits[..];
    while let [b'0', rest @ ..] = digits
        && !rest.is_empty()
    {
        digits = rest;
    }
    print(b" ");
    print(digits);
    print(b"\n");
}

/// For a value below 1,000,000,000.
fn digits(mut value: u32) -> [u8; 9] {
    const POWERS: [u32; 9] =
        [100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1];
    let mut digits = [b'0'; 9];
    for (digit, &power) in digits.iter_mut().zip(&POWERS) {
        while value >= power {
            value -= power;
            *digit += 1;
        }
    }
    digits
}

fn print(text: &[u8]) {
    if let Ok(mut out) = stdout() {
        let _ = out.write(text);
    }
}
