//! Nav2's four control nodes.

use super::Outcome::{Failure, Success};
use super::{Parent, Site, Skip, Translate, Translated, Translator};
use crate::import::convert::controls::Control;
use crate::import::convert::plan::{Node, Piece, pieces};
use crate::import::convert::script::Key;
use crate::import::convert::types::Type;

impl<'a, 'r> Translator<'a, 'r> {
    pub(super) fn nav2(&mut self, site: &mut Site<'a>) -> Option<Translated> {
        let (children, translate): (_, Translate<'a, 'r>) = match site.id {
            "RecoveryNode" => (2..=2, Self::recovery),
            "PipelineSequence" => (1..=usize::MAX, Self::pipeline),
            "RateController" => (1..=1, Self::rate_controller),
            "RoundRobin" => (1..=usize::MAX, Self::round_robin),
            _ => return None,
        };
        Some(self.with_children(site, children, translate))
    }

    fn recovery(&mut self, site: &mut Site<'a>) -> Translated {
        let retries = Piece::Value(site.port_or("number_of_retries", "1"), Type::Number("u32"));
        let head = self.control(Control::RecoveryNode, pieces!["::with_retries(", retries, ")"]);
        site.warn("A child that has ended starts again on the next tick. Nav2 starts it at once.");
        let work = self.child(site, Success);
        let recovery = self.node(&site.element.children[1], Failure.into());
        site.settle(site.node(head, vec![work.node, recovery.node]), work.skip, Some(Success))
    }

    fn pipeline(&mut self, site: &mut Site<'a>) -> Translated {
        let head = self.control(Control::PipelineSequence, pieces!["::default()"]);
        let ((children, skips), timers) =
            self.with_timers(|it| it.children(site, Parent::KEEPING_STATE));
        let node = site.resetting(site.node(head, children), timers);
        site.settle(node, Skip::of_all(skips), Some(Success))
    }

    /// Its period starts anew whenever its parent resets it, as most do each time that it ends.
    fn rate_controller(&mut self, site: &mut Site<'a>) -> Translated {
        let rate = Piece::Value(site.port_or("hz", "1.0"), Type::Number("f64"));
        let due = self.plan.own_key("rate_due");
        let lent = Piece::Field(due.clone(), Type::Timer);
        let head = pieces!["::hertz(", rate, "), now, &mut ", lent];
        let head = self.control(Control::RateController, head);
        self.current().needs_clock = true;
        let Translated { node, skip } = self.child(site, site.skip_as());
        if skip.is_possible() {
            site.warn("A skipped child starts the period anew. In Nav2 it does not.");
        }
        let mut node = site.node(head, vec![node]);
        if site.parent.keeps_state {
            self.current().timers.push(due);
        } else {
            site.warn("As in Nav2, this limits nothing: its parent resets it whenever it ends.");
            node = site.resetting(node, vec![due]);
        }
        Translated { node, skip: skip.later() }
    }

    fn round_robin(&mut self, site: &mut Site<'a>) -> Translated {
        let is_older = self.is_version_3();
        if !is_older && site.element.attribute("wrap_around").is_none() {
            site.warn(
                "`RoundRobin` fails once its last child has run, as in Nav2. To start \
                 over, as releases of Nav2 without `wrap_around` do, pass it `true`.",
            );
        }
        let wraps = site.port_or("wrap_around", &is_older.to_string());
        let next = Piece::Field(self.plan.own_key("round_robin_next"), Type::Number("usize"));
        let head = self.control(Control::RoundRobin, pieces!["::new(", wraps, "), &mut ", next]);
        let (children, skips) = self.children(site, Failure);
        if skips.iter().any(Skip::is_possible) {
            site.warn("A skipped child counts as a failure. Nav2 counts it only within its tick.");
        }
        site.settle(site.node(head, children), Skip::of_all(skips).later(), Some(Failure))
    }
}

impl Site<'_> {
    /// Makes the `RateController`s with these timers due when `node` ends.
    pub fn resetting(&mut self, node: Node, timers: Vec<Key>) -> Node {
        timers.into_iter().fold(self.labelled(node), |node, due| {
            node.under(pieces!["finally(", Piece::Field(due, Type::Timer), " = None)"])
        })
    }
}
