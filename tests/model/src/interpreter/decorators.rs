//! Nodes with one child, subtrees and slots included.

use super::{Board, Id, Interpreter, LastingState};
use crate::expr::{Cue, Number, Span};
use crate::run::Status::{self, Failure, Running, Success};
use crate::tree::Kind;

impl Interpreter<'_> {
    pub(super) fn tick_decorator(&mut self, id: Id, child: Id) -> Status {
        let entering = self.is_entering(id);
        match self.kind(id) {
            Kind::Invert => self.translate(child, Failure, Success),
            Kind::ForceSuccess => self.translate(child, Success, Success),
            Kind::ForceFailure => self.translate(child, Failure, Failure),
            Kind::Forever => self.translate(child, Running, Running),
            Kind::UntilFailure => self.translate(child, Running, Failure),
            Kind::UntilSuccess => self.translate(child, Success, Running),
            Kind::Repeat(count) => self.counted(id, child, count, Success),
            Kind::Retry(count) => self.counted(id, child, count, Failure),
            Kind::Every(span) => self.every(id, child, span),
            Kind::Cooldown { span, after_success, .. } => {
                self.cooldown(id, child, span, *after_success)
            }
            Kind::Uninterruptible => self.uninterruptible(id, child),
            Kind::Finally { .. } | Kind::Slot { .. } | Kind::LetAwait(_) => self.tick(child),
            Kind::Guard { .. } | Kind::Timeout { .. } if self.is_halting(child) => {
                self.give_up(id, child, false)
            }
            Kind::Guard { test, hard } => {
                if (*hard || !self.is_protected(child)) && !self.test(id, test) {
                    return self.give_up(id, child, *hard);
                }
                self.tick(child)
            }
            Kind::Timeout { span, hard } => {
                self.start_timer(id, span);
                let status = self.tick(child);
                let may_expire = !self.is_stopping && (*hard || !self.is_protected(child));
                if status == Running && may_expire && self.expires(id) {
                    return self.give_up(id, child, *hard);
                }
                status
            }
            Kind::Once { remember } if self.places[id].lasting.spent => (*remember).into(),
            Kind::Once { .. } => {
                let status = self.tick(child);
                self.places[id].lasting.spent = status == Success;
                self.stirring.is_restless |= status == Success;
                status
            }
            Kind::Fresh => {
                if entering {
                    self.forget(child, self.places[id].scope);
                }
                self.tick(child)
            }
            Kind::Log(cue) => {
                if entering {
                    self.log(id, cue.as_ref(), "");
                }
                let status = self.tick(child);
                if status != Running {
                    self.log(id, cue.as_ref(), &format!(": {status:?}"));
                }
                status
            }
            Kind::Subtree { tree, arguments, .. } => {
                if entering {
                    self.pass_arguments(id, child, *tree, arguments);
                }
                self.tick(child)
            }
            other => panic!("{other:?} takes no children"),
        }
    }

    fn translate(&mut self, child: Id, on_success: Status, on_failure: Status) -> Status {
        match self.tick(child) {
            Success => on_success,
            Failure => on_failure,
            Running => Running,
        }
    }

    /// Runs passes until `count` of them have given `go_on`.
    fn counted(&mut self, id: Id, child: Id, count: &Number, go_on: Status) -> Status {
        if self.is_entering(id) {
            self.run(id).count = self.number(id, count);
        }
        if self.run(id).count > 0 {
            let status = self.tick(child);
            if status != go_on {
                return status;
            }
            self.run(id).count -= 1;
        }
        if self.run(id).count == 0 { go_on } else { Running }
    }

    fn every(&mut self, id: Id, child: Id, span: &Span) -> Status {
        if self.is_entering(id) {
            self.run(id).entered_at = self.now(id);
        }
        if !self.is_live(child) {
            let elapsed = self.elapsed(id);
            if elapsed < self.run(id).due {
                return Running;
            }
            if self.is_entering(id) || matches!(span, Span::Range(_)) {
                self.run(id).span = self.span(id, span);
            }
            let run = self.run(id);
            while run.span > 0 && run.due <= elapsed {
                run.due += run.span;
            }
        }
        self.tick(child);
        Running
    }

    fn uninterruptible(&mut self, id: Id, child: Id) -> Status {
        if let Some(result) = self.run(id).held {
            return result;
        }
        let status = self.tick(child);
        if status == Running || self.is_entering(id) {
            return status;
        }
        self.run(id).held = Some(status);
        Running
    }

    pub(super) fn finally(
        &mut self,
        id: Id,
        cue: &Cue,
        takes_ending: bool,
        result: Option<Status>,
    ) {
        let what = match (takes_ending, result) {
            (false, _) => "finally".into(),
            (true, None) => "finally:Halted".into(),
            (true, Some(result)) => format!("finally:{result:?}"),
        };
        self.record('f', cue, self.shift(id, cue), &what);
    }

    /// Resets lasting state for a `fresh` in `scope`, whose slots' bodies belong to its caller.
    fn forget(&mut self, id: Id, scope: usize) {
        self.places[id].lasting = LastingState::default();
        match self.kind(id) {
            Kind::Slot { .. } if self.places[id].scope == scope && self.filling(id).is_some() => {
                return;
            }
            Kind::Subtree { .. } => {
                let callee = self.scope(self.places[id].children[0]);
                callee.board = Board::new(callee.tree);
            }
            _ => {}
        }
        for child in self.children(id) {
            self.forget(child, scope);
        }
    }

    fn pass_arguments(&mut self, id: Id, callee_root: Id, tree: usize, arguments: &[Number]) {
        for (&parameter, argument) in self.program.trees[tree].parameters.iter().zip(arguments) {
            let value = self.number(id, argument);
            self.bind(callee_root, parameter, value);
        }
    }
}
