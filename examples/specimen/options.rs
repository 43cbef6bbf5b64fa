//! The command line.

pub const USAGE: &str = "\
Usage: cargo run --example specimen [-- --seed N] [--record FILE | --serve]

A creature hunts four soldiers. In a terminal the hunt is drawn; in a pipe it is told.

  --seed N       Which hunt to play. The same seed always plays the same one.
  --record FILE  Record the creature's tree, for `cargo bt view FILE`.
  --serve        Play in real time, for `cargo bt view ADDRESS`, and print that address.
  --help         Print this.";

const DEFAULT_SEED: u64 = 5;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Play { seed: u64, recording: Option<Recording> },
    Help,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Recording {
    File(String),
    Live,
}

pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Request, String> {
    let (mut seed, mut recording) = (DEFAULT_SEED, None);
    while let Some(argument) = arguments.next() {
        let (name, attached) = argument
            .split_once('=')
            .map_or((&*argument, None), |(name, value)| (name, Some(value)));
        let mut value = |what| {
            attached
                .map(str::to_owned)
                .or_else(|| arguments.next())
                .ok_or(format!("{name} needs {what}"))
        };
        match name {
            "--help" | "-h" => return Ok(Request::Help),
            "--seed" => {
                let value = value("a number")?;
                seed = value.parse().map_err(|_| {
                    format!("the seed must be a whole number from 0 to {}, not {value:?}", u64::MAX)
                })?;
            }
            "--record" | "--serve" if recording.is_some() => {
                return Err("give only one of --record and --serve".to_owned());
            }
            "--record" => recording = Some(Recording::File(value("a file")?)),
            "--serve" if attached.is_none() => recording = Some(Recording::Live),
            _ => return Err(format!("unknown argument {argument:?}")),
        }
    }
    Ok(Request::Play { seed, recording })
}
