//! `cargo bt check`: reports the mistakes in trees, without building them.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anyhow::{Result, bail, ensure};

use crate::project::{self, Problem, Scan, Source, Survey, Unreadable};

/// Find the mistakes in the trees of a file or a crate, without building it
#[derive(clap::Args)]
pub struct Arguments {
    /// A Rust file, or a folder to search
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(Arguments { path }: &Arguments) -> Result<()> {
    let Scan { sources, unreadable } = project::scan(path)?;
    let Survey { mut problems, tree_count, .. } = project::survey(&sources);
    problems.retain(|problem| !problem.is_echo);

    let mut stderr = std::io::stderr().lock();
    let is_plain =
        !stderr.is_terminal() || std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty());
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    let excerpts = problems.iter().map(|problem| excerpt(problem, &sources[problem.source]));
    // If the reader has left, the exit status still tells.
    let _ = (unreadable.iter().map(refusal).chain(excerpts))
        .try_for_each(|report| writeln!(stderr, "{}\n", renderer.render(&[report])));

    let mistakes = unreadable.len() + problems.len();
    if mistakes > 0 {
        bail!("found {}", counted(mistakes, "mistake"));
    }
    ensure!(tree_count > 0, "there is no `behavior_tree!` in {}", path.display());
    let _ = writeln!(stderr, "no mistakes in {}", counted(tree_count, "tree"));
    Ok(())
}

fn excerpt<'a>(Problem { range, message, .. }: &'a Problem, source: &'a Source) -> Group<'a> {
    let text = &source.text;
    // Only its own lines, and no byte order mark, which would count as a column.
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let range = range.start.max(first)..range.end.max(first);
    let start = text[..range.start].rfind('\n').map_or(first, |at| at + 1);
    let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1);
    let snippet = Snippet::source(&text[start..end])
        .line_start(project::place(text, start).0)
        .path(source.path.to_string_lossy())
        .annotation(AnnotationKind::Primary.span(range.start - start..range.end - start));
    Level::ERROR.primary_title(message).element(snippet)
}

fn refusal(file: &Unreadable) -> Group<'_> {
    let origin = Origin::path(file.path.to_string_lossy()).line(file.line).char_column(file.column);
    Level::ERROR.primary_title(&file.message).element(origin)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
