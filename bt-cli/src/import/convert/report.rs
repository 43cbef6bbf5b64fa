//! What the importer tells its user, and where.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<Path>,
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub fn start_of(file: &Path) -> Self {
        Self { file: file.into(), line: 1, column: 1 }
    }

    /// Without the folders, which mean nothing where the module is used.
    pub fn briefly(&self) -> String {
        format!("{}:{}", self.file.file_name().unwrap_or_default().display(), self.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

pub type Remark = (Place, String);

#[derive(Default)]
pub struct Report {
    pub(super) warnings: BTreeSet<Remark>,
    /// Each names something that was left out.
    pub(super) errors: BTreeSet<Remark>,
}

impl Report {
    pub fn error(&mut self, place: &Place, message: String) {
        self.errors.insert((place.clone(), message));
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }
}

/// Errors come last, where they are seen.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (level, remarks) in [("warning", &self.warnings), ("error", &self.errors)] {
            for (place, message) in remarks {
                writeln!(out, "{}", visible(&format!("{place}: {level}: {message}")))?;
            }
        }
        Ok(())
    }
}

/// Escapes what would end a line, steer a terminal, or turn the direction of the text around.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_layout {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Text from the XML, on one line, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", text.split_whitespace().collect::<Vec<_>>().join(" "))
}
