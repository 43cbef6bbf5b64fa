//! The module's text. XML's text reaches it only as comments, and every warning is one too.

use crate::import::convert::report::{Place, Report};
use crate::wording::printable;

pub const WIDTH: usize = 100;
pub const INDENT: &str = "    ";

pub struct Page<'r> {
    pub text: String,
    report: &'r mut Report,
}

impl<'r> Page<'r> {
    pub fn new(report: &'r mut Report) -> Self {
        Self { text: String::new(), report }
    }

    /// Each line of `code` is indented.
    pub fn line(&mut self, depth: usize, code: &str) {
        for line in code.split('\n') {
            self.text +=
                &format!("{}{line}\n", INDENT.repeat(if line.is_empty() { 0 } else { depth }));
        }
    }

    /// Never doc comments, in which text could become a test that runs.
    pub fn comments<T: AsRef<str>>(&mut self, depth: usize, comments: impl IntoIterator<Item = T>) {
        for comment in comments {
            for line in comment.as_ref().trim().lines() {
                self.line(
                    depth,
                    format!("// {}", printable(&line.trim().replace('\t', " "))).trim_end(),
                );
            }
        }
    }

    pub fn warning(&mut self, depth: usize, place: &Place, message: &str) {
        self.report.warnings.insert((place.clone(), message.to_owned()));
        self.wrapped(depth, &format!("WARNING ({}): {message}", place.briefly()));
    }

    pub fn list_errors(&mut self) {
        for (place, message) in self.report.errors.clone() {
            self.wrapped(0, &format!("ERROR ({}): {message}", place.briefly()));
        }
    }

    /// Prose, broken at spaces to fit.
    pub fn wrapped(&mut self, depth: usize, text: &str) {
        let room = WIDTH.saturating_sub(INDENT.len() * depth + "// ".len()).max(WIDTH / 2);
        let mut lines = vec![String::new()];
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() <= room => *line += &format!(" {word}"),
                _ => lines.push(format!(" {word}")),
            }
        }
        self.comments(depth, lines);
    }
}
