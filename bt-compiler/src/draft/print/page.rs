//! The text that is being written: its lines, their indentation, and comments.

use crate::draft::model::{List, Notes};
use crate::draft::text::{self, INDENT};

/// As rustfmt's.
const MAX_WIDTH: usize = 100;

/// How a file ends and indents its lines.
#[derive(Clone, Copy, Default)]
pub struct Style {
    crlf: bool,
    tabs: bool,
}

impl Style {
    /// That of most lines of `part`, or of `file` where the part does not tell.
    pub fn of(part: &str, file: &str) -> Self {
        let prevails = |one: &str, other: &str| {
            let counts = |text: &str| (text.matches(one).count(), text.matches(other).count());
            [part, file].into_iter().map(counts).find(|&counts| counts != (0, 0))
        };
        Self {
            crlf: prevails("\r\n", "\n").is_some_and(|(crlf, all)| 2 * crlf > all),
            tabs: prevails("\n\t", "\n  ").is_some_and(|(tabs, spaces)| tabs > spaces),
        }
    }
}

pub struct Page {
    text: String,
    style: Style,
    /// The column at which the first line starts.
    start: usize,
    /// The indentation of a new line.
    pub margin: usize,
    /// Set while a line is tried, and to `Some(false)` once it cannot be one.
    one_line: Option<bool>,
}

impl Page {
    pub fn new(style: Style, start: usize, margin: usize) -> Self {
        Self { text: String::new(), style, start, margin, one_line: None }
    }

    pub fn into_text(self) -> String {
        if self.style.crlf { self.text.replace('\n', "\r\n") } else { self.text }
    }

    fn column(&self) -> usize {
        let line = text::last_line(&self.text);
        text::width(line) + if line.len() == self.text.len() { self.start } else { 0 }
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes it if it makes one line with `reserve` columns to spare, and says whether it did.
    pub fn try_line(&mut self, reserve: usize, write: impl FnOnce(&mut Self)) -> bool {
        let (len, outer) = (self.text.len(), self.one_line.replace(true));
        write(self);
        let fits = !self.has_failed()
            && !self.text[len..].contains('\n')
            && self.column() + reserve <= MAX_WIDTH;
        if !fits {
            self.text.truncate(len);
        }
        self.one_line = outer;
        fits
    }

    /// Whether a line is being tried, so that lists may not break.
    pub fn is_trying(&self) -> bool {
        self.one_line.is_some()
    }

    fn has_failed(&self) -> bool {
        self.one_line == Some(false)
    }

    pub fn new_line(&mut self) {
        self.new_line_at(self.margin);
    }

    fn new_line_at(&mut self, columns: usize) {
        let tabs = if self.style.tabs { columns / INDENT } else { 0 };
        self.text.extend(["\n", &"\t".repeat(tabs), &" ".repeat(columns - tabs * INDENT)]);
    }

    /// Users' text, with its later lines moved to the margin.
    pub fn code(&mut self, code: &str) {
        let lines = text::free_lines(code);
        self.push(lines[0]);
        for (index, line) in lines.iter().enumerate().skip(1) {
            let rest = text::unindented(line);
            let is_blank = rest.is_empty() && index + 1 < lines.len();
            self.new_line_at(if is_blank { 0 } else { self.margin + text::indentation(line) });
            self.push(rest);
        }
    }

    /// As [`Self::code`], where more follows on the line. Nothing is written for empty code.
    pub fn part(&mut self, before: &str, code: &str, after: &str) {
        if code.is_empty() {
            return;
        }
        self.push(before);
        self.code(code);
        if text::ends_in_line_comment(code) {
            self.new_line();
        }
        self.push(after);
    }

    /// Starts a line for each comment. A blank line is kept only if it follows something.
    pub fn comments(&mut self, lines: &[String], mut follows: bool) {
        for line in lines {
            if !line.is_empty() {
                self.new_line();
                self.code(line);
            } else if follows {
                self.push("\n");
            }
            follows = !line.is_empty();
        }
    }

    /// An item on a line of its own, with its comments.
    pub fn item(&mut self, notes: &Notes, follows: bool, write: impl FnOnce(&mut Self)) {
        self.comments(&notes.above, follows);
        self.new_line();
        write(self);
        if !notes.beside.is_empty() {
            self.push(" ");
            self.code(&notes.beside);
        }
    }

    /// Items with a line each, and then the start of the line of the closing bracket.
    pub fn indented(&mut self, closing: &[String], has_items: bool, write: impl FnOnce(&mut Self)) {
        self.margin += INDENT;
        write(self);
        self.comments(closing, has_items);
        self.margin -= INDENT;
        self.new_line();
    }

    /// A list's items within the line that is being tried.
    pub fn in_line<T>(
        &mut self,
        list: &List<T>,
        items: &[T],
        padding: &str,
        write: impl Fn(&mut Self, &T),
    ) {
        self.require(list.closing.is_empty() && (list.inline || items.is_empty()));
        for (index, item) in items.iter().enumerate() {
            // Giving up early keeps the cost of a try within that of a line.
            self.require(self.column() <= MAX_WIDTH);
            if self.has_failed() {
                return;
            }
            self.push(if index == 0 { padding } else { ", " });
            write(self, item);
        }
        self.push(if items.is_empty() { "" } else { padding });
    }

    /// Fails the line that is being tried, unless this holds.
    pub fn require(&mut self, holds: bool) {
        self.one_line = self.one_line.map(|so_far| so_far && holds);
    }
}
