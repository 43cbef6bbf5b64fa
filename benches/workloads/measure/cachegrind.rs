//! Counts instructions by running this program again under valgrind.

use std::process::Command;
use std::{env, fs};

pub fn is_installed() -> bool {
    Command::new("valgrind").arg("--version").output().is_ok_and(|run| run.status.success())
}

/// The instructions that this program executes, from start to exit, when given `arguments`.
pub fn count_instructions(arguments: &[&str]) -> Result<u64, String> {
    let program = env::current_exe().map_err(|error| format!("cannot find myself: {error}"))?;
    let profile = program.with_extension(format!("{}.cachegrind", std::process::id()));
    let run = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(format!("--cachegrind-out-file={}", profile.display()))
        .arg(program)
        .args(arguments)
        .output()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    let text = fs::read_to_string(&profile).unwrap_or_default();
    // There is no file if valgrind failed early.
    let _ = fs::remove_file(&profile);
    text.lines()
        .find_map(|line| line.strip_prefix("summary:")?.trim().parse().ok())
        .filter(|_| run.status.success())
        .ok_or_else(|| format!("valgrind gave no count:\n{}", String::from_utf8_lossy(&run.stderr)))
}
