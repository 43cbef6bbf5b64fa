//! The command line.

pub const USAGE: &str = "\
Usage: cargo run --example specimen [-- --seed N]

A creature hunts four soldiers. In a terminal the hunt is drawn; in a pipe it is told.

  --seed N   Which hunt to play. The same seed always plays the same one.
  --help     Print this.";

const DEFAULT_SEED: u64 = 5;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Play { seed: u64 },
    Help,
}

pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Request, String> {
    let mut seed = DEFAULT_SEED;
    while let Some(argument) = arguments.next() {
        let value = match (argument.as_str(), argument.strip_prefix("--seed=")) {
            ("--help" | "-h", _) => return Ok(Request::Help),
            ("--seed", _) => arguments.next().ok_or("--seed needs a number")?,
            (_, Some(value)) => value.to_owned(),
            _ => return Err(format!("unknown argument {argument:?}")),
        };
        seed = value.parse().map_err(|_| {
            format!("the seed must be a whole number from 0 to {}, not {value:?}", u64::MAX)
        })?;
    }
    Ok(Request::Play { seed })
}
