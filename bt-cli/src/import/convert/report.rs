//! What the importer tells its user, and where.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::wording::printable;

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
                writeln!(out, "{}", printable(&format!("{place}: {level}: {message}")))?;
            }
        }
        Ok(())
    }
}

/// Text from the XML, on one line, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", text.split_whitespace().collect::<Vec<_>>().join(" "))
}
