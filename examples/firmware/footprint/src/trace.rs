//! Runs an image in QEMU one instruction at a time, and follows each tick to its return.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Result;

/// Far more than a measured run takes. Without a limit, a hung image would be traced forever.
const INSTRUCTION_LIMIT: u64 = 10_000_000;

/// What the ticks of one run cost, with everything that they call.
#[derive(Debug, Default, PartialEq)]
pub struct Run {
    pub ticks: u64,
    pub worst_instructions: u64,
    pub total_instructions: u64,
    pub peak_stack: u64,
    /// What the image printed.
    pub output: Vec<u8>,
}

impl Run {
    pub fn trace(image: &Path, tick_address: u64) -> Result<Self> {
        let mut qemu = Command::new("qemu-system-arm")
            .args(["-M", "microbit", "-display", "none", "-monitor", "none", "-serial", "none"])
            .args(["-semihosting-config", "enable=on,target=native", "-d", "cpu,nochain"])
            .args(single_step_arguments()?)
            .arg("-kernel")
            .arg(image)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let log = BufReader::new(qemu.stderr.take().ok_or("QEMU has no log")?);
        let run = Self::from_log(log, tick_address);
        if run.is_err() {
            qemu.kill()?;
        }
        let exit = qemu.wait_with_output()?;
        let run = run?;
        if !exit.status.success() || run.ticks == 0 {
            let (image, ticks) = (image.display(), run.ticks);
            return Err(format!("{image} ended after {ticks} ticks with {}", exit.status).into());
        }
        Ok(Self { output: exit.stdout, ..run })
    }

    fn from_log(log: impl BufRead, tick_address: u64) -> Result<Self> {
        let mut run = Self::default();
        // The registers on entry to the tick that is under way, and its instructions so far.
        let mut tick: Option<(Registers, u64)> = None;
        let mut executed = 0;
        for line in log.lines() {
            let Some(now) = Registers::parse(&line?) else { continue };
            executed += 1;
            if executed > INSTRUCTION_LIMIT {
                return Err("the image does not end".into());
            }
            if now.pc == tick_address {
                tick = Some((now, 0));
            }
            let Some((entry, instructions)) = &mut tick else { continue };
            if now.pc == entry.lr & !1 {
                run.ticks += 1;
                run.total_instructions += *instructions;
                run.worst_instructions = run.worst_instructions.max(*instructions);
                tick = None;
            } else {
                *instructions += 1;
                run.peak_stack = run.peak_stack.max(entry.sp - now.sp);
            }
        }
        Ok(run)
    }
}

/// Newer versions of QEMU have replaced `-singlestep`.
fn single_step_arguments() -> Result<&'static [&'static str]> {
    let help = Command::new("qemu-system-arm")
        .arg("-help")
        .output()
        .map_err(|error| format!("cannot run qemu-system-arm: {error}"))?;
    let is_newer = String::from_utf8_lossy(&help.stdout).contains("one-insn-per-tb");
    Ok(if is_newer { &["-accel", "tcg,one-insn-per-tb=on"] } else { &["-singlestep"] })
}

/// The state just before an instruction.
#[derive(Clone, Copy)]
struct Registers {
    sp: u64,
    lr: u64,
    pc: u64,
}

impl Registers {
    /// Reads the one line of each register dump that has R12 to R15.
    fn parse(line: &str) -> Option<Self> {
        let mut values = line
            .strip_prefix("R12=")?
            .split(' ')
            .skip(1)
            .map(|field| u64::from_str_radix(field.split_once('=')?.1, 16).ok());
        Some(Self { sp: values.next()??, lr: values.next()??, pc: values.next()?? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_counts_its_callees_and_not_its_caller() {
        let log = "\
R12=00000000 R13=20000f00 R14=00000000 R15=00000100
R12=00000000 R13=20001000 R14=00000105 R15=00000200
XPSR=41000000 -Z-- T priv-thread
R12=00000000 R13=20000ff8 R14=00000105 R15=00000202
R12=00000000 R13=20000ff0 R14=00000207 R15=00000300
R12=00000000 R13=20000ff8 R14=00000207 R15=00000206
R12=00000000 R13=20001000 R14=00000207 R15=00000104
R12=00000000 R13=20001000 R14=00000105 R15=00000200
R12=00000000 R13=20001000 R14=00000105 R15=00000104";
        let expected = Run {
            ticks: 2,
            worst_instructions: 4,
            total_instructions: 5,
            peak_stack: 16,
            output: Vec::new(),
        };
        assert_eq!(Run::from_log(log.as_bytes(), 0x200).unwrap(), expected);
    }
}
