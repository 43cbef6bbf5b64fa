//! Counts instructions by running a program under valgrind.

use std::fs;
use std::path::Path;
use std::process::Command;

pub fn is_installed() -> bool {
    Command::new("valgrind").arg("--version").output().is_ok_and(|run| run.status.success())
}

/// Runs this program again.
#[allow(dead_code, reason = "the scale benchmark runs only other programs")]
pub fn count_own_instructions(arguments: &[&str]) -> Result<u64, String> {
    let program =
        std::env::current_exe().map_err(|error| format!("cannot find myself: {error}"))?;
    count_instructions(&program, arguments)
}

/// The instructions that a program executes, from start to exit, when given `arguments`.
pub fn count_instructions(program: &Path, arguments: &[&str]) -> Result<u64, String> {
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
