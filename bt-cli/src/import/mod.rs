//! `cargo bt import`: BehaviorTree.CPP's XML as one Rust module.

mod convert;
mod find;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::project;
use convert::{Imported, Report};

/// Turn BehaviorTree.CPP's XML into a Rust module.
#[derive(clap::Args)]
pub struct Arguments {
    /// XML files, or folders to search for them
    #[arg(id = "path", value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the module to this new file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut report = Report::default();
    let imported = project::on_large_stack(|| {
        let files = find::files(&arguments.paths, &mut report)?;
        convert::module(&files, &mut report)
    });
    eprint!("{report}");
    let Imported { text, summary } = imported?;
    match &arguments.output {
        Some(path) => write_new(path, &text)?,
        None => std::io::stdout().write_all(text.as_bytes()).context("cannot print")?,
    }
    eprintln!("{summary}");
    ensure!(!report.has_errors(), "the module is written, but lacks what the errors above name");
    Ok(())
}

/// Users fill in the module by hand, so a second import must not replace it.
fn write_new(path: &Path, text: &str) -> Result<()> {
    let name = path.display();
    let written = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && !path.is_dir() => {
            let is_blank = path.metadata().is_ok_and(|it| it.len() == 0);
            if !is_blank && !fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
                bail!("{name} exists, and may hold your work; delete it, or name another file");
            }
            fs::write(path, text)
        }
        created => created.and_then(|mut file| file.write_all(text.as_bytes())),
    };
    written.with_context(|| format!("cannot write {name}"))
}
