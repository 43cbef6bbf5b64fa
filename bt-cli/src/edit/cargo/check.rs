//! Checks one target, as many times as it takes to compile each of its trees.

use std::collections::BTreeMap;

use cargo_metadata::cargo_platform::Cfg;

use super::diagnostics::{Error, Messages};
use super::features::Extras;
use super::inputs::Inputs;
use super::plan::Subject;
use super::report::Findings;
use super::runner::Turn;
use super::targets::Target;
use crate::edit::workspace::Workspace;

pub struct Check<'a> {
    pub turn: &'a Turn<'a>,
    pub workspace: &'a Workspace,
    pub target: &'a Target,
    pub inputs: &'a mut Inputs,
    pub findings: &'a mut Findings,
}

enum Outcome<'a> {
    Passed(Messages<'a>),
    /// With what else Cargo said.
    Failed(Vec<Error>, String),
}

impl<'a> Check<'a> {
    /// An error if Cargo cannot be run. Needs a large stack.
    pub fn run(mut self, subjects: &[Subject]) -> Result<(), String> {
        let usual = match self.compile(&Extras::default())? {
            Outcome::Passed(messages) => messages,
            Outcome::Failed(errors, output) => {
                if errors.is_empty() {
                    self.findings.note(&output);
                }
                self.findings.fail(errors);
                return Ok(());
            }
        };
        let (plain, gated): (Vec<_>, _) = subjects.iter().partition(|it| it.conditions.is_empty());
        self.confirm(&plain, &usual);
        if gated.is_empty() {
            return Ok(());
        }
        let cfg = self.cfg(&Extras::default())?;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for subject in gated {
            match Extras::to_meet(&subject.condition(), &cfg, &self.target.package) {
                Some(extras) if extras.is_empty() => self.confirm(&[subject], &usual),
                Some(extras) => groups.entry(extras).or_default().push(subject),
                None => self.rule_out(subject),
            }
        }
        groups.into_iter().try_for_each(|(extras, subjects)| self.run_with(&extras, subjects))
    }

    fn run_with(&mut self, extras: &Extras, subjects: Vec<&Subject>) -> Result<(), String> {
        match self.compile(extras)? {
            Outcome::Passed(messages) => {
                // One feature may turn on another, which a tree's condition forbids.
                let cfg = self.cfg(extras)?;
                let (met, unmet): (Vec<_>, _) =
                    subjects.into_iter().partition(|it| it.condition().matches(&cfg));
                self.confirm(&met, &messages);
                unmet.into_iter().for_each(|subject| self.rule_out(subject));
            }
            Outcome::Failed(errors, _) if errors.iter().any(Error::is_in_tree) => {
                self.findings.fail(errors);
            }
            // The user may never build this: its features may clash, or its platform have no tests.
            Outcome::Failed(errors, output) => {
                let first = errors.first().map_or(output, Error::to_string);
                let cause = format!("it needs `{extras}`, which fails: {first}");
                subjects.into_iter().for_each(|subject| self.findings.missed(subject, &cause));
            }
        }
        Ok(())
    }

    fn compile(&mut self, extras: &Extras) -> Result<Outcome<'a>, String> {
        let mut command = self.target.cargo("check");
        let printed = self.turn.run(command.arg("--message-format=json").args(extras.flags()))?;
        let messages = Messages::parse(&printed.out, &self.target.workspace_root);
        if printed.success {
            return Ok(Outcome::Passed(messages));
        }
        // The mend may be in another package.
        messages.files_with_errors().for_each(|file| _ = self.inputs.read(&file));
        let errors = messages.errors(&self.inputs.snapshot, &self.workspace.read());
        Ok(Outcome::Failed(errors, printed.error.text()))
    }

    /// All that holds for rustc: features, the platform, and what build scripts and flags add.
    fn cfg(&self, extras: &Extras) -> Result<Vec<Cfg>, String> {
        let mut command = self.target.cargo("rustc");
        command.args(extras.feature_flags()).args(["--profile=check", "--", "--print=cfg"]);
        let printed = self.turn.run(&mut command)?.into_output()?;
        Ok(printed.lines().flat_map(str::parse).chain(extras.test().cloned()).collect())
    }

    fn confirm(&mut self, subjects: &[&Subject], messages: &Messages) {
        for of_one_file in subjects.chunk_by(|a, b| a.file == b.file) {
            let was_read = messages.cover(&of_one_file[0].file);
            for subject in of_one_file {
                if was_read {
                    self.findings.compiled(subject);
                } else {
                    self.findings.missed(subject, "its file needs a `mod` line");
                }
            }
        }
    }

    fn rule_out(&mut self, subject: &Subject) {
        self.findings.missed(subject, &format!("`cfg({})` is off", subject.condition()));
    }
}
