//! Finds the cues in a node's own expressions.

use crate::expr::{Attempt, Cue, Number, Span};
use crate::tree::Kind;

pub(super) fn cues(kind: &Kind) -> Vec<&Cue> {
    match kind {
        Kind::Condition(test)
        | Kind::WaitUntil(test)
        | Kind::If(test)
        | Kind::Guard { test, .. } => of_attempt(&test.attempt).chain([&test.cue]).collect(),
        Kind::Action { attempt, cue, .. } => of_attempt(attempt).chain([cue]).collect(),
        Kind::Await { attempt, request, .. } => {
            of_attempt(attempt).chain(of_number(request)).collect()
        }
        Kind::Task { cue, .. }
        | Kind::Let(_, cue, _)
        | Kind::Changed(cue)
        | Kind::Log(Some(cue))
        | Kind::Match(cue, _)
        | Kind::All(_, cue)
        | Kind::Any(_, cue)
        | Kind::For(_, cue)
        | Kind::Control(cue, _)
        | Kind::Finally { cue, .. } => vec![cue],
        Kind::Wait(span)
        | Kind::Every(span)
        | Kind::Timeout { span, .. }
        | Kind::Cooldown { span, .. } => of_span(span),
        Kind::WaitTicks(count) | Kind::Repeat(count) | Kind::Retry(count) => of_number(count),
        Kind::Random { weights: numbers, .. } | Kind::Subtree { arguments: numbers, .. } => {
            numbers.iter().flat_map(of_number).collect()
        }
        Kind::Utility { scores, margin, .. } => scores.iter().chain(margin).collect(),
        _ => Vec::new(),
    }
}

fn of_attempt(attempt: &Option<Attempt>) -> impl Iterator<Item = &Cue> {
    attempt.iter().map(|attempt| &attempt.cue)
}

fn of_number(number: &Number) -> Vec<&Cue> {
    match number {
        Number::Literal(_) => Vec::new(),
        Number::Scripted(cue) => vec![cue],
        Number::Range(range) => [of_number(&range.start), of_number(&range.end)].concat(),
    }
}

fn of_span(span: &Span) -> Vec<&Cue> {
    match span {
        Span::Literal { .. } => Vec::new(),
        Span::Scripted(cue, _) => vec![cue],
        Span::Range(range) => [of_span(&range.start), of_span(&range.end)].concat(),
    }
}
