//! One error or warning, for a person or for a program.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use bt_compiler::outline::Warning;
use serde_json::{Value, json};

use crate::project::{self, Problem, Source, Unreadable};

pub struct Report<'a> {
    message: &'a str,
    path: &'a Path,
    place: Place<'a>,
    /// `None` for an error.
    warning: Option<&'a Warning>,
}

enum Place<'a> {
    Text(&'a str, Range<usize>),
    /// The line and the column, in a file that gives no text.
    Unread(usize, usize),
}

impl<'a> Report<'a> {
    pub fn of_problem(problem: &'a Problem, source: &'a Source) -> Self {
        let place = Place::Text(&source.text, problem.range.clone());
        Self { message: &problem.message, path: &source.path, place, warning: None }
    }

    pub fn of_warning(warning: &'a Warning, source: &'a Source) -> Self {
        let place = Place::Text(&source.text, warning.range.clone());
        Self { message: &warning.message, path: &source.path, place, warning: Some(warning) }
    }

    pub fn of_file(Unreadable { path, line, column, message }: &'a Unreadable) -> Self {
        Self { message, path, place: Place::Unread(*line, *column), warning: None }
    }

    fn helps(&self) -> Vec<String> {
        let helps = self.warning.into_iter().flat_map(|Warning { suspicion, mend, .. }| {
            [
                mend.clone(),
                format!("if this is meant, put `#[allow({})]` on the node", suspicion.name()),
            ]
        });
        helps.collect()
    }

    pub fn render(&self, renderer: &Renderer) -> String {
        let title = match self.warning {
            Some(it) => Level::WARNING.primary_title(self.message).id(it.suspicion.name()),
            None => Level::ERROR.primary_title(self.message),
        };
        let path = self.path.to_string_lossy();
        let group = match &self.place {
            Place::Text(text, range) => title.element(excerpt(text, range).path(path)),
            Place::Unread(line, column) => {
                title.element(Origin::path(path).line(*line).char_column(*column))
            }
        };
        let helps = self.helps().into_iter().map(|help| Level::HELP.message(help));
        renderer.render(&[group.elements(helps)])
    }

    /// In the form of `rustc --error-format json`, which editors and CI already read.
    pub fn to_json(&self) -> Value {
        let (bytes, start, end) = match &self.place {
            Place::Text(text, range) => {
                (range.clone(), project::place(text, range.start), project::place(text, range.end))
            }
            Place::Unread(line, column) => (0..0, (*line, *column), (*line, *column)),
        };
        let help = |message| json!({ "message": message, "code": null, "level": "help", "spans": [], "children": [], "rendered": null });
        json!({
            "$message_type": "diagnostic",
            "message": self.message,
            "code": self.warning.map(|it| json!({ "code": it.suspicion.name(), "explanation": null })),
            "level": if self.warning.is_some() { "warning" } else { "error" },
            "spans": [{
                "file_name": self.path.to_string_lossy(),
                "byte_start": bytes.start, "byte_end": bytes.end,
                "line_start": start.0, "column_start": start.1,
                "line_end": end.0, "column_end": end.1,
                "is_primary": true, "text": [], "label": null, "expansion": null,
                "suggested_replacement": null, "suggestion_applicability": null,
            }],
            "children": Vec::from_iter(self.helps().into_iter().map(help)),
            "rendered": self.render(&Renderer::plain()) + "\n",
        })
    }
}

/// Only its own lines, and no byte order mark, which would count as a column.
fn excerpt<'a>(
    text: &'a str,
    range: &Range<usize>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let range = range.start.max(first)..range.end.max(first);
    let start = text[..range.start].rfind('\n').map_or(first, |at| at + 1);
    let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1);
    Snippet::source(&text[start..end])
        .line_start(project::place(text, start).0)
        .annotation(AnnotationKind::Primary.span(range.start - start..range.end - start))
}
