//! `cargo bt`: the tools for behavior trees.

mod check;
mod edit;
mod format;
mod graph;
mod import;
mod project;
mod recording;
mod server;
mod view;
mod wording;

use std::process::ExitCode;

use clap::Parser;

/// Format, check, draw, debug, edit and import behavior trees.
#[derive(Parser)]
#[command(bin_name = "cargo bt", version)]
enum Command {
    Fmt(format::Arguments),
    Check(check::Arguments),
    Graph(graph::Arguments),
    View(view::Arguments),
    Edit(edit::Arguments),
    Import(import::Arguments),
}

fn main() -> ExitCode {
    // Cargo passes the name of the subcommand first.
    let arguments = std::env::args_os().enumerate().filter(|(at, word)| *at != 1 || word != "bt");
    let outcome = match Command::parse_from(arguments.map(|(_, word)| word)) {
        Command::Fmt(arguments) => format::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Graph(arguments) => graph::run(&arguments),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::View(arguments) => view::run(&arguments),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
    }
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
