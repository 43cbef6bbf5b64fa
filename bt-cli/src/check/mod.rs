//! `cargo bt check`: reports the mistakes in trees, without building them.

mod report;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use annotate_snippets::Renderer;
use anyhow::{Result, bail, ensure};

use crate::project::{self, Packages, Scan, Survey};
use crate::wording::counted;
use report::Report;

/// Find the mistakes in the trees of a file or a crate, without building it
#[derive(clap::Args)]
pub struct Arguments {
    /// A Rust file, or a folder to search
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t = Format::Human, value_name = "FORMAT")]
    message_format: Format,
    #[command(flatten)]
    packages: Packages,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Excerpts of the source, on standard error
    Human,
    /// A diagnostic in rustc's JSON on each line of standard output
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { path, deny_warnings, message_format, packages } = arguments;
    let selection = packages.or(path)?;
    let Scan { sources, unreadable } = selection.scan()?;
    let Survey { mut problems, warnings, tree_count, .. } = project::survey(&sources);
    problems.retain(|problem| !problem.is_echo);

    // Errors come last, where they are seen.
    let mut reports =
        (warnings.iter().map(|it| Report::of_warning(&it.found, &sources[it.source])))
            .chain(unreadable.iter().map(Report::of_file))
            .chain(problems.iter().map(|it| Report::of_problem(it, &sources[it.source])));
    let is_plain = !io::stderr().is_terminal()
        || std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty());
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    // If the reader has left, the exit status still tells.
    let _ = reports.try_for_each(|report| match message_format {
        Format::Human => writeln!(io::stderr(), "{}\n", report.render(&renderer)),
        Format::Json => writeln!(io::stdout(), "{}", report.to_json()),
    });

    let mistakes = unreadable.len() + problems.len();
    let suspect = (!warnings.is_empty()).then(|| counted(warnings.len(), "warning"));
    let beside = |word| suspect.as_ref().map(|it| format!("{word} {it}")).unwrap_or_default();
    if mistakes > 0 {
        bail!("found {}{}", counted(mistakes, "mistake"), beside(" and"));
    }
    ensure!(tree_count > 0, "there is no `behavior_tree!` in {}", selection.path.display());
    if let Some(warnings) = suspect.as_ref().filter(|_| *deny_warnings) {
        bail!("found {warnings}, and `--deny-warnings` allows none");
    }
    let _ =
        writeln!(io::stderr(), "no mistakes in {}{}", counted(tree_count, "tree"), beside(", but"));
    Ok(())
}
