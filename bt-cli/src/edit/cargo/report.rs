//! What a check has found, and what the page is told of it.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::cargo_platform::CfgExpr;
use serde::Serialize;

use super::diagnostics::Error;
use super::plan::Subject;

#[derive(Clone, Default, Serialize)]
pub struct Report {
    pub state: Phase,
    note: Option<String>,
    errors: Vec<Error>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Idle,
    Running,
    Passed,
    /// What could be checked has passed, and the note names the rest.
    Partial,
    Unavailable,
    Failed,
}

#[derive(Default)]
pub struct Findings {
    has_failed: bool,
    errors: Vec<Error>,
    notes: BTreeSet<String>,
    /// By a subject's title and condition: why no target has compiled it, or `None` once one has.
    gaps: BTreeMap<(String, CfgExpr), Option<String>>,
}

impl Findings {
    pub fn fail(&mut self, errors: Vec<Error>) {
        self.has_failed = true;
        for error in errors {
            // A file may be part of several targets.
            if !self.errors.contains(&error) {
                self.errors.push(error);
            }
        }
    }

    pub fn note(&mut self, note: &str) {
        self.notes.insert(note.trim_end().into());
    }

    pub fn compiled(&mut self, subject: &Subject) {
        self.gaps.insert((subject.title.clone(), subject.condition()), None);
    }

    pub fn missed(&mut self, subject: &Subject, cause: &str) {
        let note = format!("{} was not compiled: {}", subject.title, cause.trim_end());
        self.gaps.entry((subject.title.clone(), subject.condition())).or_insert(Some(note));
    }

    pub fn so_far(&self) -> Report {
        Report { state: Phase::Running, note: None, errors: self.errors.clone() }
    }

    pub fn conclude(self) -> Report {
        let has_passes = self.gaps.values().any(Option::is_none);
        let notes: Vec<_> =
            self.notes.into_iter().chain(self.gaps.into_values().flatten()).collect();
        let state = match (has_passes, notes.is_empty()) {
            _ if self.has_failed => Phase::Failed,
            (true, true) => Phase::Passed,
            (true, false) => Phase::Partial,
            (false, false) => Phase::Unavailable,
            (false, true) => Phase::Idle,
        };
        Report { state, note: (!notes.is_empty()).then(|| notes.join("\n")), errors: self.errors }
    }
}
