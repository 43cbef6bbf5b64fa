//! `cargo bt graph`: draws the trees in source files.

mod caption;
mod catalog;
mod dot;
mod figure;
mod layout;
mod mermaid;
mod svg;
mod text;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::project::Packages;
use catalog::Catalog;

/// Draw the trees in a file or a crate, without building it
#[derive(clap::Args)]
pub struct Arguments {
    /// A Rust file, or a folder to search
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Draw only this tree: `Patrol`, or `guards::Patrol`
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// [default: by the extension of the output file, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw each subtree in place, with its slots filled
    #[arg(long)]
    expand: bool,
    #[command(flatten)]
    packages: Packages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Dot,
    Mermaid,
}

impl Format {
    fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Self::Svg),
            "dot" | "gv" => Some(Self::Dot),
            "mmd" | "mermaid" => Some(Self::Mermaid),
            _ => None,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    crate::project::on_large_stack(|| draw(arguments))
}

fn draw(arguments: &Arguments) -> Result<()> {
    let catalog = Catalog::read(&arguments.packages.or(&arguments.path)?)?;
    let chosen = catalog.choose(arguments.tree.as_deref())?;
    let figures = figure::of_trees(&catalog, &chosen, arguments.expand)?;
    let output = arguments.output.as_deref();
    let mut picture = String::new();
    let format = arguments.format.or_else(|| Format::of_file(output?)).unwrap_or(Format::Text);
    match format {
        Format::Text => text::write(&mut picture, &figures),
        Format::Svg => svg::write(&mut picture, &figures),
        Format::Dot => dot::write(&mut picture, &figures),
        Format::Mermaid => mermaid::write(&mut picture, &figures),
    }?;
    if let Format::Mermaid = format {
        mermaid::excesses(&picture).for_each(|excess| eprintln!("warning: {excess}"));
    }
    match output {
        Some(path) => {
            let name = path.display();
            ensure!(!catalog.has_read(path), "{name} is a source file; choose another for -o");
            std::fs::write(path, picture).with_context(|| format!("cannot write {name}"))
        }
        None => print(&picture),
    }
}

fn print(picture: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(picture.as_bytes()).and_then(|()| stdout.flush()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}
