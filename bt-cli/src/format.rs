//! `cargo bt fmt`: lays out the trees, which rustfmt leaves alone.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bt_compiler::draft;
use similar::TextDiff;

use crate::project::{self, Packages, Source, atomic};

/// Format the trees in a file or a crate.
#[derive(clap::Args)]
pub struct Arguments {
    /// Rust files, or folders to search for them
    #[arg(id = "path", value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing: print the differences, and fail if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    packages: Packages,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut problems, mut unformatted) = (Vec::new(), 0);
    let scans = arguments.paths.iter().map(|path| arguments.packages.or(path)?.scan());
    let scans = scans.collect::<Result<Vec<_>>>()?;
    let mut seen = Seen::default();
    for scan in &scans {
        problems.extend(scan.unreadable.iter().map(ToString::to_string));
        for source in
            scan.sources.iter().filter(|it| it.text.contains("behavior_tree") && seen.is_new(it))
        {
            let formatted = project::on_large_stack(|| draft::format(&source.text));
            problems.extend(formatted.mistakes.iter().map(|mistake| {
                format!("{}: {}", source.locate(mistake.range.start), mistake.message)
            }));
            if formatted.text == source.text {
                continue;
            } else if arguments.check {
                unformatted += 1;
                print_difference(source, &formatted.text).context("cannot print")?;
            } else if let Err(error) = rewrite(source, &formatted.text) {
                problems.push(format!("{error:#}"));
            }
        }
    }
    ensure!(problems.is_empty(), "some trees were left as they are:\n{}", problems.join("\n"));
    let files = if unformatted == 1 { "file needs" } else { "files need" };
    ensure!(unformatted == 0, "{unformatted} {files} `cargo bt fmt`");
    Ok(())
}

/// Links, and paths that overlap, give a file several names. These are the names so far, by text.
#[derive(Default)]
struct Seen<'a>(HashMap<&'a str, Vec<&'a PathBuf>>);

impl<'a> Seen<'a> {
    fn is_new(&mut self, Source { path, text, .. }: &'a Source) -> bool {
        let alike = self.0.entry(text).or_default();
        let is_new = !alike.iter().any(|it| same_file::is_same_file(it, path).unwrap_or(false));
        alike.push(path);
        is_new
    }
}

fn rewrite(source: &Source, new: &str) -> Result<()> {
    let name = source.path.display();
    // The file behind a link is replaced, and not the link.
    let replaced =
        source.path.canonicalize().and_then(|it| atomic::replace(&it, &source.text, new));
    ensure!(replaced.with_context(|| format!("cannot write {name}"))?, "{name} changed meanwhile");
    Ok(())
}

fn print_difference(source: &Source, new: &str) -> std::io::Result<()> {
    let (name, diff) = (source.path.to_string_lossy(), TextDiff::from_lines(&*source.text, new));
    write!(std::io::stdout(), "{}", diff.unified_diff().header(&name, &name))
}
